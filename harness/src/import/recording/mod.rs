//! A game as HSReplay XML records it: entities, changes to their tags, and the blocks around those.

mod element;
mod face;
mod ids;
pub mod tags;
mod xml;

use stoker_engine::classic::{CardId, Choice, Format};

pub use face::{Enchantment, Face, Printing, home_of};
use tags::{BlockKind, Notice, Tag};
pub use xml::Games;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntityId(pub i32);

/// One game. It holds no name of a player.
#[derive(Default)]
pub struct Recording {
    /// What it is read and checked by.
    pub format: Format,
    pub game: EntityId,
    pub players: Vec<Participant>,
    pub packets: Vec<Packet>,
}

pub struct Participant {
    pub entity: EntityId,
    /// What its cards have as their controller.
    pub number: i32,
    /// Known for the recording player only, and in no order.
    pub deck_list: Vec<CardId>,
}

pub enum Packet {
    /// Makes an entity, shows it or transforms it.
    Describe {
        how: Description,
        entity: EntityId,
        face: Option<Face>,
        tags: Vec<(Tag, i32)>,
    },
    Hide(EntityId),
    Set {
        entity: EntityId,
        tag: Tag,
        value: i32,
    },
    Open(Block),
    Close,
    /// Comes just before the change of damage that it is about, if there is one.
    Notice(Notice, EntityId),
    /// Tracking shows these cards.
    Offer(Vec<EntityId>),
    Chosen(EntityId),
    /// The server's list of legal moves.
    Options(Vec<Use>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Description {
    New,
    Shown,
    Transformed,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub kind: Option<BlockKind>,
    pub source: Use,
}

/// A card, power or character, and how it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub entity: EntityId,
    pub choice: Option<Choice>,
    pub target: Option<EntityId>,
}
