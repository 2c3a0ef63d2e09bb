//! Checks that `stoker fuzz`, the libFuzzer targets and the tests share.
//!
//! [`Fuzzer`] plays generated games. [`engines`], [`parser`] and [`decks`] each take arbitrary
//! bytes, and return what they find.

mod audit;
mod bytes;
mod coverage;
mod facts;
mod finding;
mod referee;
mod self_play;
mod strategy;
#[cfg(test)]
mod tests;
mod text;

pub use bytes::engines;
pub use coverage::Coverage;
pub use finding::{Counterexample, Finding};
pub use self_play::{Fuzzer, Notes};
pub use strategy::{Strategy, UnknownStrategy};
pub use text::{decks, parser};
