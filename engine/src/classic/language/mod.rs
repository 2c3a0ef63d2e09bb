//! The language in which cards are written. It is data only: each simulator interprets it alone.
//!
//! Text runs in a *context*:
//!
//! - its **controller**, from whom "friendly", "own" and "enemy" are seen;
//! - **this**, the minion that bears the text, if there is one;
//! - the **target** that the player chose;
//! - in a trigger, the event's **subject**, amount, card and player.
//!
//! A clause that names or measures a character that has left play does nothing, and a condition
//! on such a character is false.

mod ability;
mod effect;
mod select;

pub use ability::Grant;
pub(crate) use ability::{Cards, Need, On, Passive, Play, Trigger};
pub(crate) use effect::{Amount, Condition, Effect, Oddity};
pub(crate) use select::{Except, Filter, Group, Kinds, Who, Whose};
