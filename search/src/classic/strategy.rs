//! An agent with a network, and with beliefs about one game.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//! use stoker_search::agent::Agent;
//! use stoker_search::classic::play::{Deal, FastTable};
//! use stoker_search::classic::strategy::Strategist;
//! use stoker_search::play::Match;
//!
//! let [zoo, freeze] = ["zoo-warlock", "freeze-mage"].map(|name| Deck::built_in(name).unwrap());
//! let informed = Strategist::new(Agent::Planner).expecting(std::slice::from_ref(freeze));
//! let agents = [informed, Strategist::new(Agent::Random)];
//! let contest = Match { agents, seed: 0, fixed_seats: false };
//! assert!(contest.play(&FastTable(Deal::new(zoo, freeze)), 0..10, |_| {}).score() > 0.8);
//! ```

use std::sync::Arc;

use rustc_hash::FxHashSet;
use stoker_engine::chance::{Recorder, Replayed, Roll};
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{Move, Phase, SeenEvent, State, View};
use stoker_engine::{Game, Narrate, Observe, Player, Rng};

use super::belief::{Beliefs, Guesser};
use super::network::Network;
use super::plan::{Effort, Line, Planner, halving};
use crate::agent::{Agent, Candidate, Evaluate, Meter, News, Participant, Policy, Purpose, Start};
use crate::play::{Forfeit, ForfeitReason};

const PLANNER: Effort = Effort { width: 10, throws: 3, redraws: 32 };
const CHAMPION: Effort = Effort { width: 32, throws: 6, redraws: 256 };
/// The plans that are weighed against each other.
const SHORTLIST: usize = 18;
/// The guesses at the opponent's secrets in which `champion` looks for lines.
const SECRET_GUESSES: usize = 3;
/// The playouts behind a [`Strategist::win_rate`].
const WIN_RATE_GUESSES: u32 = 64;
/// The most moves of a plan of an agent that goes move by move.
const MAX_MOVES: usize = 30;

/// One player's mind. It is given only what that player may know.
///
/// `planner` and `champion` use its network and beliefs. Any other agent plays as it does alone.
#[derive(Clone, Debug)]
pub struct Strategist {
    agent: Agent,
    network: Option<Arc<Network>>,
    beliefs: Beliefs,
    /// The rest of the plan, its next move last, each with the key of the position that it is for.
    agenda: Vec<(u64, Move)>,
}

/// Moves to the end of the turn, or to the first whose result depends on chance or hidden cards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// There is at least one.
    pub moves: Vec<Move>,
    /// The mover's estimated score after them, from 0 to 1.
    pub win_rate: f64,
    /// The playouts behind that estimate. With none, it is the network's alone.
    pub playouts: u64,
}

impl Strategist {
    /// With the format's built-in network, and nothing heard yet.
    pub fn new(agent: Agent) -> Strategist {
        Strategist { agent, network: None, beliefs: Beliefs::default(), agenda: Vec::new() }
    }

    /// With another network.
    #[must_use]
    pub fn network(self, network: Arc<Network>) -> Strategist {
        Strategist { network: Some(network), ..self }
    }

    /// With the opponent's list or likely lists, as in [`Beliefs::expecting`].
    #[must_use]
    pub fn expecting(self, lists: &[Deck]) -> Strategist {
        Strategist { beliefs: self.beliefs.expecting(lists), ..self }
    }

    /// With what its player has heard so far. It goes on expecting its own lists.
    #[must_use]
    pub fn believing(self, beliefs: Beliefs) -> Strategist {
        Strategist { beliefs: beliefs.expecting(self.beliefs.expected()), ..self }
    }

    /// With its player's first view of a game, as in [`Beliefs::join`].
    #[must_use]
    pub fn joining(mut self, view: &View) -> Strategist {
        self.beliefs.join(view);
        self
    }

    /// Who chooses.
    pub fn agent(&self) -> Agent {
        self.agent
    }

    /// Takes in the events of either player's move. Only a move that it has chosen itself, or
    /// [witnessed](Strategist::witness), can also rule out secrets.
    pub fn hear(&mut self, events: &[SeenEvent]) {
        self.beliefs.hear(events);
    }

    /// Takes in what `player` sees of a move that is made in `game`, with these rolls.
    pub fn witness(&mut self, player: Player, game: &State, mv: Move, rolls: &[Roll]) {
        if game.mover() == player {
            self.beliefs.attempt(&game.view(player), mv);
        }
        self.hear(&game.witness(mv, &mut Replayed::new(rolls), player));
    }

    /// A move for the viewer, or `None` if it has none. It works on one thread, keeps to its plan
    /// while all goes as foreseen, and gives its best move so far once `stopped` holds.
    pub fn decide(
        &mut self,
        view: &View,
        rng: &mut Rng,
        stopped: &dyn Fn() -> bool,
    ) -> Option<Move> {
        if !self.agent.has_network() {
            return self.agent.choose_until::<State>(view, rng, stopped);
        }
        let mut game = State::sample(view, &mut Rng::new(0, 0));
        let is_due = |&(key, mv): &(u64, Move)| key == game.key() && game.check(mv).is_ok();
        if !self.agenda.last().is_some_and(is_due) {
            self.agenda.clear();
            let plan = self.rank(view, rng, Purpose::Choice, stopped).into_iter().next()?;
            // The plan has no use for the secrets of this sample, and may not survive them.
            for mv in plan.moves {
                self.agenda.insert(0, (game.key(), mv));
                if game.play(mv, &mut Rng::new(0, 0)).is_err() {
                    break;
                }
            }
        }
        let (_, mv) = self.agenda.pop()?;
        self.beliefs.attempt(view, mv);
        Some(mv)
    }

    /// The first moves of its [plans](Strategist::plans), the best first.
    pub fn analyse(
        &self,
        view: &View,
        rng: &mut Rng,
        stopped: &dyn Fn() -> bool,
    ) -> Vec<Candidate<Move>> {
        match self.agent.has_network() {
            true => self.first_moves(view, rng, Purpose::Analysis, stopped),
            false => self.agent.analyse_until::<State>(view, rng, stopped),
        }
    }

    /// The plans that it has weighed for the viewer, the best first, or none if that is not to move.
    /// An agent without a network gives one. It works on the current rayon pool, and with a budget
    /// of playouts the result is the same for any number of threads.
    pub fn plans(&self, view: &View, rng: &mut Rng, stopped: &dyn Fn() -> bool) -> Vec<Plan> {
        match self.agent.has_network() {
            true => self.rank(view, rng, Purpose::Analysis, stopped),
            false => self.move_by_move(view, rng, stopped).into_iter().collect(),
        }
    }

    /// For each line and guess, the chance of winning of the player to move after that line. All
    /// lines have the same guesses and dice, so their differences are far surer than their means.
    ///
    /// A line is followed while it is legal and sets off no secret. `planner` plays the rest of the
    /// turn, and the next turns. It works on the current rayon pool.
    pub fn weigh(
        &self,
        view: &View,
        lines: &[&[Move]],
        guesses: u32,
        rng: &mut Rng,
    ) -> Vec<Vec<f32>> {
        let (planner, guesser) = (self.planner(view), Guesser::new(&self.beliefs, view));
        let (seed, numbers) = (rng.next_u64(), 0..guesses as usize);
        let scores = halving::play_all(&planner, &guesser, lines, seed, numbers, Purpose::Analysis);
        (0..lines.len()).map(|line| scores.iter().map(|by_line| by_line[line]).collect()).collect()
    }

    /// The chance of winning of the player to move, by what the viewer knows, if `planner` plays the
    /// turn.
    pub fn win_rate(&self, view: &View, rng: &mut Rng) -> f64 {
        let planner = Strategist { agent: Agent::Planner, ..self.clone() };
        let best = planner.rank(view, rng, Purpose::Choice, &|| false).into_iter().next();
        let moves = best.map_or(Vec::new(), |plan| plan.moves);
        let scores = self.weigh(view, &[&moves], WIN_RATE_GUESSES, rng).concat();
        scores.into_iter().map(f64::from).sum::<f64>() / f64::from(WIN_RATE_GUESSES)
    }

    pub(crate) fn first_moves(
        &self,
        view: &View,
        rng: &mut Rng,
        purpose: Purpose,
        stopped: &dyn Fn() -> bool,
    ) -> Vec<Candidate<Move>> {
        let mut candidates: Vec<Candidate<Move>> = Vec::new();
        for Plan { moves, win_rate, playouts } in self.rank(view, rng, purpose, stopped) {
            match candidates.iter_mut().find(|candidate| candidate.mv == moves[0]) {
                Some(candidate) => candidate.simulations += playouts,
                None => {
                    candidates.push(Candidate { mv: moves[0], win_rate, simulations: playouts })
                }
            }
        }
        candidates
    }

    fn planner(&self, view: &View) -> Planner {
        let network = self.network.as_ref().unwrap_or_else(|| Network::built_in(view.format()));
        Planner::new(network, view.format())
    }

    fn rank(
        &self,
        view: &View,
        rng: &mut Rng,
        purpose: Purpose,
        stopped: &dyn Fn() -> bool,
    ) -> Vec<Plan> {
        if view.outcome().is_some() || view.mover() != view.viewer() {
            return Vec::new();
        }
        let (mut planner, guesser) = (self.planner(view), Guesser::new(&self.beliefs, view));
        let Agent::Champion(budget) = self.agent else {
            let most = if purpose == Purpose::Choice { 1 } else { SHORTLIST };
            return best_plans(&mut planner, &guesser.guess(rng), most, PLANNER, rng);
        };
        let meter = Meter::start(budget, stopped);
        let plans = shortlist(&mut planner, &guesser, view, rng);
        let is_settled = plans.len() == 1 && purpose == Purpose::Choice
            || plans[0].win_rate == 1.0 && !faces_secrets(view);
        if is_settled || view.phase() == Phase::Mulligan {
            return plans;
        }
        halving::rank(&planner, &guesser, plans, meter, purpose, rng)
    }

    fn move_by_move(&self, view: &View, rng: &mut Rng, stopped: &dyn Fn() -> bool) -> Option<Plan> {
        let (player, mut game) = (view.viewer(), self.beliefs.sample(view, rng));
        let mut plan: Option<Plan> = None;
        while game.mover() == player && plan.as_ref().is_none_or(|it| it.moves.len() < MAX_MOVES) {
            let candidates = self.analyse(&game.view(player), rng, stopped);
            let Some(&Candidate { mv, win_rate, simulations }) = candidates.first() else { break };
            plan.get_or_insert(Plan { moves: Vec::new(), win_rate, playouts: simulations })
                .moves
                .push(mv);
            let mut dice = Recorder::new(&mut *rng);
            game.play_unchecked(mv, &mut dice);
            let drew = game.deck_len(player) < view.deck_len(player) || game.phase() != Phase::Main;
            if drew || !dice.into_rolls().is_empty() || faces_secrets(view) {
                break;
            }
        }
        plan
    }
}

fn faces_secrets(view: &View) -> bool {
    view.secret_classes(view.viewer().opponent()).next().is_some()
}

/// The lines that are worth playouts, the best first.
fn shortlist(planner: &mut Planner, guesser: &Guesser, view: &View, rng: &mut Rng) -> Vec<Plan> {
    let searches = if faces_secrets(view) { SECRET_GUESSES } else { 1 };
    let most = SHORTLIST / searches.min(2);
    let search = |_| best_plans(planner, &guesser.guess(rng), most, CHAMPION, rng);
    let mut plans: Vec<_> = (0..searches).flat_map(search).collect();
    plans.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
    distinct(plans)
}

fn best_plans(
    planner: &mut Planner,
    game: &State,
    most: usize,
    effort: Effort,
    rng: &mut Rng,
) -> Vec<Plan> {
    let plan = |mut line: Line| {
        line.spare_spells(game);
        if line.moves.is_empty() || !line.is_gamble && line.worth < 1.0 {
            line.moves.push(Move::End);
        }
        Plan { moves: line.moves, win_rate: line.worth.into(), playouts: 0 }
    };
    distinct(planner.lines(game, most, effort, rng).into_iter().map(plan).collect())
}

fn distinct(mut plans: Vec<Plan>) -> Vec<Plan> {
    let mut seen = FxHashSet::default();
    plans.retain(|plan| seen.insert(plan.moves.clone()));
    plans
}

impl Policy<State> for Strategist {
    fn choose(&self, view: &View, rng: &mut Rng) -> Option<Move> {
        self.clone().decide(view, rng, &|| false)
    }

    fn is_random(&self) -> bool {
        self.agent == Agent::Random
    }

    fn participant(&self) -> Option<Box<dyn Participant<State> + '_>> {
        self.agent.has_network().then(|| Box::new(self.clone()) as _)
    }
}

#[cfg(test)]
impl Strategist {
    pub(crate) fn beliefs(&self) -> &Beliefs {
        &self.beliefs
    }
}

impl Participant<State> for Strategist {
    fn start(&mut self, start: &Start<State>) {
        self.beliefs.join(&start.view);
    }

    fn hear(&mut self, news: &News<'_, State>) {
        self.beliefs.hear(&news.events());
    }

    fn choose(&mut self, view: &View, rng: &mut Rng) -> Result<Move, Forfeit> {
        let no_move = || Forfeit::new(ForfeitReason::NoMove, "it was asked out of turn");
        self.decide(view, rng, &|| false).ok_or_else(no_move)
    }
}
