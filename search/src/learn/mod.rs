//! Games as arrays, for agents that learn: a flat space of actions with its mask, observations, and
//! a [`Batch`] that steps thousands of games in one call.
//!
//! `docs/learning.md` describes every action id and every field.
//!
//! ```
//! use stoker_engine::classic::{Class, Move, Position, State};
//! use stoker_engine::Player;
//! use stoker_search::learn::{Encode, Encoding};
//!
//! let game = State::new(&Position::new([Class::Hunter, Class::Mage]))?;
//! let encoding = game.encoding();
//! let mut observation = vec![0.0; encoding.observation_len()];
//! encoding.write_observation(&game, Player::First, &mut observation);
//!
//! let mut mask = vec![false; encoding.action_count()];
//! encoding.write_mask(&game, &mut mask);
//! assert!(mask[encoding.action_of(Move::End).unwrap().index()]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod basic;
mod batch;
mod classic;
mod layout;
mod prefetch;

use std::fmt;

use stoker_engine::{Game, Player};

use crate::agent::Evaluate;
pub use basic::BasicEncoding;
pub use batch::{Arrays, Batch, BatchError, Transition};
pub use classic::ClassicEncoding;
pub use layout::{BOUND, Field, Section};

/// The version of the action ids, the observations and the cards' numbers. It goes up whenever a
/// position would get other arrays, so store it with a dataset or a trained model.
pub const VERSION: u32 = 1;

/// A move's index in a mask. An id means the same move in every position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActionId(pub u32);

impl ActionId {
    /// Ends the turn, under either rules.
    pub const END: ActionId = ActionId(0);

    /// Its index in a mask.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<ActionId> for i64 {
    #[inline]
    fn from(action: ActionId) -> i64 {
        action.0.into()
    }
}

impl fmt::Display for ActionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game that can be written as arrays.
pub trait Encode: Evaluate<Move: fmt::Display> {
    /// How.
    type Encoding: Encoding<Game = Self>;

    /// The encoding of all games with this one's format, or its ranges. Keep it between calls.
    fn encoding(&self) -> Self::Encoding;
}

/// The action ids and observations of the games of one format.
pub trait Encoding: Copy + Send + Sync + private::Redraw<<Self as Encoding>::Game> {
    /// The simulator.
    type Game: Game;

    /// How many action ids there are, which is the length of a mask.
    fn action_count(&self) -> usize;

    /// The length of an observation.
    fn observation_len(&self) -> usize;

    /// The parts of an observation, in order.
    fn sections(&self) -> Vec<Section>;

    /// A move's id. Every move that a game lists as legal has one.
    fn action_of(&self, mv: <Self::Game as Game>::Move) -> Option<ActionId>;

    /// The move that an id stands for, legal or not. `None` past the last id.
    fn move_of(&self, action: ActionId) -> Option<<Self::Game as Game>::Move>;

    /// Overwrites `observation` with what `viewer` sees.
    ///
    /// # Panics
    ///
    /// Its length is not [`observation_len`](Encoding::observation_len).
    fn write_observation(&self, game: &Self::Game, viewer: Player, observation: &mut [f32]) {
        self.redraw_observation(game, viewer, observation, private::Footprint::ALL);
    }

    /// Overwrites `mask` with whether each action is legal for the mover.
    ///
    /// # Panics
    ///
    /// Its length is not [`action_count`](Encoding::action_count).
    fn write_mask(&self, game: &Self::Game, mask: &mut [bool]) {
        self.redraw_mask(game, mask, private::Footprint::ALL);
    }
}

mod private {
    use stoker_engine::Player;

    /// The parts of an array that may not be zero, in a way that only its encoding knows.
    #[derive(Clone, Copy, Debug)]
    pub struct Footprint(pub u32);

    impl Footprint {
        pub const ALL: Footprint = Footprint(!0);
    }

    /// Writes over an array with the footprint `old`, and gives the new one. Most of each array is
    /// zero, and clearing all of it would take longer than making the move.
    pub trait Redraw<G> {
        fn redraw_mask(&self, game: &G, mask: &mut [bool], old: Footprint) -> Footprint;

        fn redraw_observation(
            &self,
            game: &G,
            viewer: Player,
            observation: &mut [f32],
            old: Footprint,
        ) -> Footprint;

        /// Starts to load what the two write in any position.
        fn prefetch_fixed(&self, _observation: &[f32], _mask: &[bool]) {}

        /// Starts to load the rest of what `redraw_observation` will write or clear.
        fn prefetch_rows(&self, _game: &G, _viewer: Player, _observation: &[f32], _old: Footprint) {
        }
    }
}
