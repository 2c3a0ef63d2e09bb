//! Plays at random.

use fearless_simd::{Level, dispatch};

use super::trace::Silent;
use super::{Action, perform};
use crate::classic::Phase;
use crate::classic::fast::StateIn;
use crate::classic::fast::moves::Runs;
use crate::{Chance, Game, MoveSet, Rng};

/// The counts of a [`State::roll_out`](crate::classic::State::roll_out).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rollout {
    /// Moves made.
    pub actions: u32,
    /// The number of legal moves, summed over every step.
    pub legal_moves: u64,
}

/// The loop is compiled for each instruction set, since newer ones need fewer steps.
pub fn roll_out(
    state: &mut StateIn<'_>,
    rng: &mut Rng,
    chance: &mut dyn Chance,
    limit: u32,
) -> Rollout {
    dispatch!(Level::new(), _simd => play_on(state, rng, chance, limit))
}

/// Counts, chooses and makes moves in one loop, so that a move's kind is branched on only once.
#[inline(always)]
fn play_on(state: &mut StateIn<'_>, rng: &mut Rng, chance: &mut dyn Chance, limit: u32) -> Rollout {
    let mut action = Action::new(state, chance, Silent);
    let (mut left, mut legal_moves) = (limit, 0);
    while action.state.outcome.is_none() && left > 0 {
        left -= 1;
        if action.state.phase != Phase::Main {
            legal_moves += answer_at_random(action.state, rng, action.chance);
            continue;
        }
        let runs = Runs::new(action.state);
        legal_moves += u64::from(runs.len);
        action.perform(runs.nth(action.state, rng.below(runs.len)));
    }
    Rollout { actions: limit - left, legal_moves }
}

/// Tells how many answers there were.
#[cold]
fn answer_at_random(state: &mut StateIn<'_>, rng: &mut Rng, chance: &mut dyn Chance) -> u64 {
    let answers = state.legal_moves();
    let count = answers.len() as u64;
    if let Some(answer) = answers.random(rng) {
        perform(state, answer, chance);
    }
    count
}
