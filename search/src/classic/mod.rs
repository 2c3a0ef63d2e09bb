//! Search under the `classic` rules.

mod evaluate;
pub mod generate;
pub mod hunt;
pub mod invent;
pub mod lethal;
pub mod oracle;
mod panics;
pub mod play;
pub mod shrink;
pub mod stress;
