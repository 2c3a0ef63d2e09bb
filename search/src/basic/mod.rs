//! Search under the `basic` rules.

pub mod faults;
pub mod generate;
pub mod oracle;
pub mod play;
pub mod shrink;
pub mod stress;
pub mod suite;
