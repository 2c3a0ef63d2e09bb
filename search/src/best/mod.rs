//! The best line for the rest of a turn.
//!
//! Look for a certain win first, with [`basic_win`] or [`lethal`](crate::classic::lethal). Where
//! there is none, [`advise`] gives an agent's line, and a [`Course`] one that keeps to a deadline.

mod timed;

use stoker_engine::basic::{self, MAX_MINIONS, MAX_STAT, Op};
use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::{Game, MoveSet, Player, Rng};

use crate::agent::{Agent, Candidate, Evaluate};
pub use timed::Counsel;

/// A line ends the turn after this many moves: a random agent might never.
const MAX_MOVES: usize = 100;

/// One move of an agent's line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice<G: Game> {
    /// The state before it.
    pub before: G,
    /// The move.
    pub mv: G::Move,
    /// The random outcomes with which the line goes on.
    pub rolls: Vec<Roll>,
    /// What the agent weighed, the best first.
    pub candidates: Vec<Candidate<G::Move>>,
}

/// The agent's moves until the other player is to move or the game is over. Before each, the agent
/// sees only its view. It works on the current rayon pool.
pub fn advise<G: Evaluate>(game: G, agent: Agent, seed: u64) -> Vec<Advice<G>> {
    let mut course = Course::new(game, seed);
    std::iter::from_fn(|| course.step(|view, rng| agent.analyse::<G>(view, rng))).collect()
}

/// A line in the making.
#[derive(Clone, Debug)]
pub struct Course<G> {
    game: G,
    player: Player,
    moves: usize,
    thought: Rng,
    luck: Rng,
}

impl<G: Evaluate> Course<G> {
    /// For the player to move. The seed serves the agent and the rolls.
    pub fn new(game: G, seed: u64) -> Course<G> {
        let (thought, luck) = (Rng::new(seed, 0), Rng::new(seed, 1));
        Course { game, player: game.mover(), moves: 0, thought, luck }
    }

    /// Whether it has no move yet.
    pub fn is_empty(&self) -> bool {
        self.moves == 0
    }

    /// The next move on the shortest way out of the turn, with no candidates.
    pub fn step_to_end(&mut self) -> Option<Advice<G>> {
        let first = self.game.legal_moves().get(0).filter(|_| self.goes_on())?;
        let mv = if self.game.check(G::END_TURN).is_ok() { G::END_TURN } else { first };
        Some(self.play(mv, Vec::new()))
    }

    fn goes_on(&self) -> bool {
        self.game.outcome().is_none() && self.game.mover() == self.player
    }

    fn step(
        &mut self,
        analyse: impl FnOnce(&G::View, &mut Rng) -> Vec<Candidate<G::Move>>,
    ) -> Option<Advice<G>> {
        let view = self.goes_on().then(|| self.game.view(self.player))?;
        let candidates = analyse(&view, &mut self.thought);
        let must_end = self.moves >= MAX_MOVES && self.game.check(G::END_TURN).is_ok();
        let mv = if must_end { G::END_TURN } else { candidates.first()?.mv };
        Some(self.play(mv, candidates))
    }

    fn play(&mut self, mv: G::Move, candidates: Vec<Candidate<G::Move>>) -> Advice<G> {
        let (before, mut chance) = (self.game, Recorder::new(&mut self.luck));
        self.game.play_unchecked(mv, &mut chance);
        self.moves += 1;
        Advice { before, mv, rolls: chance.into_rolls(), candidates }
    }
}

/// A shortest win under the `basic` rules. There is none only if the game is over, or the mover's
/// row is full of minions without attack.
pub fn basic_win(state: &basic::State) -> Option<Vec<Op>> {
    if state.outcome().is_some() {
        return None;
    }
    let health = state.hero(state.mover().opponent()).unsigned_abs();
    let minions = state.minions(state.mover());
    let next_place = (minions.len() < MAX_MINIONS).then_some(minions.len() as u8 + 1);
    let summoning = next_place.map(|at| vec![Op::summon(at, MAX_STAT, 1), Op::attack(at, 0)]);
    let attacking =
        minions.zip(1..).filter(|(minion, _)| minion.attack.0 > 0).map(|(minion, at)| {
            vec![Op::attack(at, 0); health.div_ceil(minion.attack.0.into()) as usize]
        });
    attacking.chain(summoning).min_by_key(Vec::len)
}
