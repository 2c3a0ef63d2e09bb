//! The best line for the rest of a turn.
//!
//! Look for a certain win first, with [`basic_win`] or [`lethal`](crate::classic::lethal). Where
//! there is none, [`advise`] gives an agent's line.

use stoker_engine::basic::{self, MAX_MINIONS, MAX_STAT, Op};
use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::{Game, Rng};

use crate::agent::{Agent, Candidate, Evaluate};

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
    advise_until(game, agent, seed, &|| false)
}

/// As [`advise`], but once `stopped` holds, the rest of the line is chosen without a search.
pub fn advise_until<G: Evaluate>(
    mut game: G,
    agent: Agent,
    seed: u64,
    stopped: &dyn Fn() -> bool,
) -> Vec<Advice<G>> {
    let (player, mut line) = (game.mover(), Vec::new());
    let (mut thought, mut luck) = (Rng::new(seed, 0), Rng::new(seed, 1));
    while game.mover() == player {
        let candidates = agent.analyse_until::<G>(&game.view(player), &mut thought, stopped);
        let Some(best) = candidates.first() else { break };
        let must_end = line.len() >= MAX_MOVES && game.check(G::END_TURN).is_ok();
        let (before, mv) = (game, if must_end { G::END_TURN } else { best.mv });
        let mut chance = Recorder::new(&mut luck);
        game.play_unchecked(mv, &mut chance);
        line.push(Advice { before, mv, rolls: chance.into_rolls(), candidates });
    }
    line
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
