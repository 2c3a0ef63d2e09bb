//! A Python object as an agent. It is told what the protocol tells a program, through the `Entrant`
//! of `stoker/agents.py`.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use serde::Serialize;
use stoker_engine::{Rng, basic, classic};
use stoker_harness::Rules;
use stoker_harness::files::shown;
use stoker_harness::play::Competitor;
use stoker_harness::play::protocol::{Briefing, Extras};
use stoker_search::agent::{EachGame, Ending, News, Participant, Start};
use stoker_search::classic::belief::Beliefs;
use stoker_search::play::{Forfeit, ForfeitReason};

use crate::caller::Caller;
use crate::errors::invalid;
use crate::game::rule_set::RuleSet;
use crate::game::view::Knowledge;

/// What `agents=` holds: a name as on the command line, or an `Entrant`.
pub fn competitor(agent: &Bound<'_, PyAny>, rules: Rules, caller: &Caller) -> PyResult<Competitor> {
    if let Ok(name) = agent.extract::<String>() {
        return name.parse().map_err(|why| invalid(format!("{name:?} is no agent: {why}")));
    }
    let name: String = agent.getattr("name")?.extract()?;
    let entrant = Entrant { object: Arc::new(agent.clone().unbind()), caller: caller.clone() };
    Ok(match rules {
        Rules::Basic => Competitor::basic(name, EachGame(move || entrant.seat::<basic::State>())),
        Rules::Classic => {
            Competitor::classic(name, EachGame(move || entrant.seat::<classic::State>()))
        }
    })
}

#[derive(Clone)]
struct Entrant {
    object: Arc<Py<PyAny>>,
    caller: Caller,
}

impl Entrant {
    fn seat<G: RuleSet>(&self) -> Seat<G> {
        Seat { entrant: self.clone(), game: None, beliefs: Beliefs::default(), attempt: None }
    }
}

/// One side of one game.
struct Seat<G: RuleSet> {
    entrant: Entrant,
    /// `None` if the call is being stopped.
    game: Option<(Arc<Py<PyAny>>, Briefing<G>)>,
    beliefs: Beliefs,
    /// The own move whose events come next.
    attempt: Option<(G::View, G::Move)>,
}

fn json(line: impl Serialize) -> String {
    serde_json::to_string(&line).expect("the protocol's lines are plain data")
}

fn no_move() -> Forfeit {
    Forfeit::new(ForfeitReason::NoMove, "it chose no move")
}

impl<G: RuleSet> Participant<G> for Seat<G> {
    fn start(&mut self, start: &Start<G>) {
        let Entrant { object, caller } = self.entrant.clone();
        self.beliefs = G::first_beliefs(&start.view);
        let briefing = Briefing::new(start.player, Extras::with_history());
        let line = json(briefing.start(start.game, &start.view, Duration::ZERO));
        let seat = caller.ask(move |py| object.call_method1(py, "sit_down", (line,)));
        self.game = seat.map(|seat| (Arc::new(seat), briefing));
    }

    fn hear(&mut self, news: &News<'_, G>) {
        if let Some((_, briefing)) = &mut self.game {
            let events = news.events();
            G::infer(&mut self.beliefs, self.attempt.take(), &events);
            briefing.hear(events);
        }
    }

    fn choose(&mut self, view: &G::View, _rng: &mut Rng) -> Result<G::Move, Forfeit> {
        let (seat, briefing) = self.game.as_mut().ok_or_else(no_move)?;
        let (seat, told) = (
            seat.clone(),
            (json(briefing.question(view)), Knowledge(G::known(view, self.beliefs.clone()))),
        );
        let answer = self
            .entrant
            .caller
            .ask(move |py| seat.bind(py).call_method1("choose", told)?.extract::<Option<String>>());
        let words = answer.flatten().ok_or_else(no_move)?;
        let mv = G::read_move(view, &words).map_err(|why| {
            Forfeit::new(ForfeitReason::IllegalMove, shown(format!("`{words:.200}`: {why}")))
        })?;
        self.attempt = Some((*view, mv));
        Ok(mv)
    }

    fn finish(&mut self, ending: &Ending<'_, G>) {
        let Some((seat, mut briefing)) = self.game.take() else { return };
        let told =
            (json(briefing.end(ending)), Knowledge(G::known(&ending.view, self.beliefs.clone())));
        self.entrant.caller.ask(move |py| seat.call_method1(py, "finish", told).map(drop));
    }
}
