//! The rules of Stoker's two games, each implemented twice.

pub mod basic;
pub mod chance;
pub mod classic;
mod game;
pub mod lockstep;
pub mod text;

pub use chance::{Chance, Rng};
pub use game::{Game, MoveList, MoveSet, Observe, Outcome, Player};
