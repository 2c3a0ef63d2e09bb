//! Search under the `classic` rules.

pub mod belief;
mod evaluate;
pub mod generate;
pub mod hunt;
pub mod invent;
pub mod lethal;
pub mod network;
pub mod oracle;
mod panics;
mod per_format;
mod plan;
pub mod play;
pub mod review;
pub mod shrink;
pub mod strategy;
pub mod stress;
pub mod train;
