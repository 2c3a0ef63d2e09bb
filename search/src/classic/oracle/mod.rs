//! Checks that `stoker fuzz`, the libFuzzer targets and the tests share.
//!
//! [`Fuzzer`] plays generated games, and [`MadeUp`] those with made-up cards. [`engines`],
//! [`parser`], [`decks`] and [`packs`] each take arbitrary bytes, and return what they find.

mod audit;
mod bytes;
mod coverage;
mod facts;
mod finding;
mod made_up;
mod packs;
mod referee;
mod self_play;
mod smaller_cards;
mod strategy;
#[cfg(test)]
mod tests;
mod text;

pub use bytes::engines;
pub use coverage::Coverage;
pub use finding::{Counterexample, Finding};
pub use made_up::{MadeUp, Mishap};
pub use packs::packs;
pub use self_play::{Fuzzer, Notes};
pub use strategy::{Strategy, UnknownStrategy};
pub use text::{decks, parser};
