//! The fast simulator: a `Copy` state with no heap.
//!
//! `state` and `parts` hold the data. `tables`, `hurdle`, `mask` and `watch` digest each card's text
//! once. `board`, `stats`, `weapons`, `attachments`, `auras`, `listing` and `signals` keep derived
//! values right. `select`, `query`, `filter`, `measure` and `cost` answer what texts ask.
//! `legality`, `count` and `moves` say what may be done, and `action` does it.

mod action;
mod attachments;
mod auras;
mod board;
mod ceiling;
mod context;
mod convert;
mod cost;
mod count;
mod filter;
mod fingerprint;
mod glance;
mod groups;
mod hurdle;
mod inspect;
mod lanes;
mod legality;
mod listing;
mod main_move;
mod mask;
mod measure;
mod moves;
mod parts;
mod query;
mod readable;
mod select;
mod signals;
mod state;
mod stats;
mod tables;
#[cfg(test)]
mod tests;
mod view;
mod watch;
mod weapons;

pub use action::Rollout;
pub use fingerprint::Details;
pub use glance::{Glance, OpenSide};
pub use groups::{MoveGroup, MoveSource};
pub use inspect::Character;
pub use lanes::MinionLanes;
pub(super) use mask::Mask;
pub use moves::Moves;
pub use state::State;
pub(super) use tables::{Derived, Tables};
pub use view::{Hidden, View};

use super::{Format, Illegal, Move, Snapshot, Story};
use crate::{Chance, Game, Outcome, Player, Rng};

/// A state whose format lives for at least `'f`.
type StateIn<'f> = State<&'f Format>;

impl Game for State<&Format> {
    type Move = Move;
    type Moves<'a>
        = Moves<'a>
    where
        Self: 'a;
    type Illegal = Illegal;
    type Snapshot = Snapshot;

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    #[inline]
    fn legal_moves(&self) -> Moves<'_> {
        Moves::new(self)
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        self.check_move(mv)
    }

    #[inline]
    fn play_unchecked(&mut self, mv: Move, chance: &mut impl Chance) {
        action::perform(self, mv, chance);
    }

    #[inline]
    fn play_random(&mut self, rng: &mut Rng, chance: &mut impl Chance) -> usize {
        self.roll_out(rng, chance, 1).legal_moves as usize
    }

    fn snapshot(&self) -> Snapshot {
        self.to_snapshot()
    }

    fn snapshot_into(&self, old: &mut Snapshot) {
        self.describe(old);
    }
}

impl State<&Format> {
    /// Repeats [`Game::play_random`] until the game is over, but at most `limit` times. This is the
    /// fastest way to play random games.
    #[inline]
    pub fn roll_out(&mut self, rng: &mut Rng, chance: &mut impl Chance, limit: u32) -> Rollout {
        action::roll_out(self, rng, chance, limit)
    }

    /// As [`Game::play`], and tells what happened. Tracing costs `play` nothing.
    ///
    /// # Errors
    ///
    /// Names the rule that the move breaks, and leaves the state and `chance` untouched.
    pub fn play_traced(&mut self, mv: Move, chance: &mut impl Chance) -> Result<Story, Illegal> {
        self.check_move(mv)?;
        Ok(action::perform_traced(self, mv, chance))
    }
}
