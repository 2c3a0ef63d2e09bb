//! The card game of 2014.

mod ability;
mod card;
mod cards;
pub mod deck;
mod describe;
mod fast;
mod language;
pub mod limits;
pub mod log;
pub mod mechanics;
mod moves;
mod position;
pub mod reference;
mod snapshot;
mod story;
mod validate;

pub use ability::Ability;
pub use card::{Card, Class, Keywords, Kind, Tribe};
pub use cards::CardId;
pub use fast::{Character, Moves, State, View};
pub use language::Grant;
pub use moves::{Choice, HandSlot, Illegal, Move, Place, Target};
pub use position::{
    Boons, Grants, HandCard, Hero, Minion, Opening, Phase, Position, Secret, Side, Weapon,
};
pub use snapshot::{Current, Snapshot, Stats};
pub use story::{Actor, Cycle, Event, EventKind, Overflow, Story};
pub use validate::InvalidPosition;
