//! The card game of 2014.

mod card;
mod cards;
pub mod deck;
mod language;
pub mod limits;
pub mod log;
mod moves;
mod position;
pub mod reference;
mod snapshot;
mod validate;

pub use card::{Card, Class, Keywords, Kind, Tribe};
pub use cards::CardId;
pub use language::Grant;
pub use moves::{Choice, HandSlot, Illegal, Move, Place, Target};
pub use position::{
    Boons, Grants, HandCard, Hero, Minion, Opening, Phase, Position, Secret, Side, Weapon,
};
pub use snapshot::{Current, Snapshot, Stats};
pub use validate::InvalidPosition;
