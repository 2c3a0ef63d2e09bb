//! The card game of 2014.
//!
//! [`State`] is the fast engine and [`reference::Reference`] the plain one. They share the [`Format`]
//! and the vocabulary of this module ([`Position`], [`Move`], [`Snapshot`]), and no logic. Either
//! starts from an [`Opening`] or from any [`Position`].
//!
//! ```
//! use stoker_engine::classic::{CardId, Class, Minion, Move, Place, Position, State};
//! use stoker_engine::{Game, Outcome, Player, chance::NoChance};
//!
//! let mut position = Position::new([Class::Priest, Class::Warrior]);
//! let board = [CardId::MistressOfPain, CardId::AuchenaiSoulpriest];
//! position.sides[Player::First].board = board.map(Minion::new).into();
//!
//! // Her healing becomes her own damage, which triggers her again.
//! let mut game = State::new(&position)?;
//! game.play(Move::Attack { attacker: Place(1), defender: Place::HERO }, &mut NoChance)?;
//! assert_eq!(game.hero(Player::First).health, -1);
//! assert_eq!(game.outcome(), Some(Outcome::Win(Player::Second)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ability;
mod boons;
mod card;
mod card_id;
pub mod deck;
mod describe;
mod fast;
mod format;
pub mod grammar;
mod grants;
mod history;
mod json;
mod language;
pub mod limits;
pub mod log;
pub mod mechanics;
mod moves;
mod position;
pub mod reference;
mod seen;
mod snapshot;
mod story;
mod validate;

pub use ability::Ability;
pub use boons::Boons;
pub use card::{Card, Class, Keywords, Kind, Tribe};
pub use card_id::CardId;
pub use fast::{
    Character, Details, Glance, Hidden, MinionLanes, MoveGroup, MoveSource, Moves, OpenSide,
    Rollout, State, View,
};
pub use format::{Definition, Format, InvalidChange, MAX_PACK_BYTES};
pub use grants::{Grant, Grants};
pub use history::History;
pub use moves::{BadMove, Choice, HandSlot, Illegal, Move, Place, Target};
pub use position::{HandCard, Hero, Minion, Opening, Phase, Position, Secret, Side, Weapon};
pub use seen::{Seen, SeenEvent};
pub use snapshot::{Current, Snapshot, Stats};
pub use story::{Actor, Cycle, Event, EventKind, HiddenZone, Overflow, Story};
pub use validate::InvalidPosition;
