//! Everything that chooses moves: agents, rollouts, generators and shrinking.

pub mod agent;
pub mod basic;
pub mod best;
pub mod classic;
pub mod fuzz;
pub mod play;
pub mod shrink;
