//! The rules of Stoker's two games, each implemented twice: a fast engine with a `Copy` state, and
//! a plain reference against which [`lockstep`] checks it.
//!
//! [`basic`] is the summon, attack and end game of a programming contest, and [`classic`] is the
//! card game of 2014. All four simulators implement [`Game`].
//!
//! ```
//! use stoker_engine::classic::{State, deck::Deck};
//! use stoker_engine::{Game, MoveSet, Rng};
//!
//! let deck = Deck::built_in("mage-mirror").unwrap();
//! let mut rng = Rng::new(1, 0);
//! let mut game = State::from(&deck.against(deck).shuffled(&mut rng));
//! while let Some(mv) = game.legal_moves().random(&mut rng) {
//!     game.play(mv, &mut rng)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), stoker_engine::classic::Illegal>(())
//! ```

pub mod basic;
pub mod chance;
pub mod classic;
mod game;
pub mod lockstep;
pub mod text;

pub use chance::{Chance, Rng};
pub use game::{Game, MoveList, MoveSet, Narrate, Observe, Outcome, Player};
