//! Checks that `stoker fuzz`, the libFuzzer targets and the property tests share.
//!
//! [`engines`], [`lanes`] and [`parser`] each take arbitrary bytes, and return what they find.

mod audit;
mod engines;
mod lanes;
mod parser;
#[cfg(test)]
mod tests;

use std::fmt;

use stoker_engine::basic::Log;

pub use engines::{Counterexample, engines, self_play};
pub use lanes::lanes;
pub use parser::parser;

/// Something that an oracle found. It prints as a log, with the reason in comments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong, on one or more lines.
    pub reason: String,
    /// The operations that lead to it.
    pub log: Log,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.lines().try_for_each(|line| writeln!(f, "# {line}"))?;
        self.log.fmt(f)
    }
}

/// The first `N` bytes, padded with zeros, and the rest.
fn split<const N: usize>(data: &[u8]) -> ([u8; N], &[u8]) {
    (
        std::array::from_fn(|index| data.get(index).copied().unwrap_or(0)),
        data.get(N..).unwrap_or(&[]),
    )
}
