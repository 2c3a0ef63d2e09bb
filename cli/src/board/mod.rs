//! Boards and events as people look at them: the same for both rule sets, and for the terminal
//! and the replay page.

pub mod basic;
pub mod retelling;
pub mod story;
pub mod terminal;

pub use stoker_harness::board::{Board, Piece, Side};
