//! The language in which cards are written. docs/language.md gives the meaning of every word, and
//! each simulator interprets them alone.

mod amount;
mod effect;
mod part;
mod passive;
mod query;
mod selector;
mod spelling;
mod text;
mod trigger;

pub(crate) use amount::{Amount, Condition};
pub(crate) use effect::{Effect, Effects};
pub(crate) use part::{GRAMMAR, Part};
pub(crate) use passive::{Aura, CostChange, Doubled, Passive};
pub(crate) use query::{Filter, Named, Quality, Query, Zone};
pub(crate) use selector::{Players, Selector, Sieve, Whose};
pub(crate) use text::{Attachment, Boon, Play, Text};
pub(crate) use trigger::{Moment, Trigger};
