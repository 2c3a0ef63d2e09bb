//! Two agents of your own, in matches against greedy: `cargo run --release --example own_agent`.

use stoker_engine::Rng;
use stoker_engine::classic::{CardId, History, Move, Place, State, View, deck::Deck};
use stoker_search::agent::{Agent, EachGame, News, Participant, Policy};
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::play::{Forfeit, Match};

/// Attacks the enemy hero whenever it can, and otherwise asks greedy.
struct Face;

impl Policy<State> for Face {
    fn choose(&self, view: &View, rng: &mut Rng) -> Option<Move> {
        let at_hero = |mv: &Move| matches!(mv, Move::Attack { defender: Place::HERO, .. });
        view.legal_moves().find(at_hero).or_else(|| Agent::Greedy.choose::<State>(view, rng))
    }
}

/// Plays as greedy does until it has seen Leeroy Jenkins go, and then as `Face`.
#[derive(Default)]
struct Wary(History);

impl Participant<State> for Wary {
    fn hear(&mut self, news: &News<'_, State>) {
        self.0.record(&news.events());
    }

    fn choose(&mut self, view: &View, rng: &mut Rng) -> Result<Move, Forfeit> {
        let is_safe = self.0.played(view.viewer().opponent()).contains(&CardId::LeeroyJenkins);
        let policy: &dyn Policy<State> = if is_safe { &Face } else { &Agent::Greedy };
        Ok(policy.choose(view, rng).unwrap_or(Move::End))
    }
}

fn main() {
    let deck = Deck::built_in("face-hunter").expect("the deck is built in");
    for own in [&Face as &dyn Policy<State>, &EachGame(Wary::default)] {
        let contest = Match { agents: [own, &Agent::Greedy], seed: 0, fixed_seats: false };
        let result = contest.play(&FastTable(Deal::new(deck, deck)), 0..2000, |_| {}).estimate();
        println!("score {:.3}, Elo {:+.0} ± {:.0}", result.score, result.elo, result.elo_error);
    }
}
