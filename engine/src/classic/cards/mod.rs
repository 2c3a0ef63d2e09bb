//! The card table, a file per class. Both simulators read it; docs/cards.md says how to add to it.

use std::fmt;

use super::{Card, Class};

/// Defines [`CardId`] and its table of identities from the rows in `ids.rs`.
macro_rules! card_ids {
    ($($variant:ident $slug:literal $name:literal [$($number:literal),*])*) => {
        /// Names a card, token, hero or hero power. Ids sort as their slugs do, and their numeric
        /// values may change between releases.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[repr(u16)]
        pub enum CardId {
            $(#[doc = $name] $variant,)*
        }

        impl CardId {
            /// Every id, in order.
            pub const ALL: &'static [CardId] = &[$(CardId::$variant),*];
        }

        pub(super) static IDENTITIES: [super::Identity; CardId::ALL.len()] =
            [$(super::Identity { slug: $slug, name: $name, numbers: &[$($number),*] }),*];
    };
}

mod druid;
mod hunter;
mod ids;
mod mage;
mod neutral;
mod paladin;
mod priest;
mod rogue;
mod shaman;
mod warlock;
mod warrior;
mod words;

pub use ids::CardId;

struct Identity {
    slug: &'static str,
    name: &'static str,
    numbers: &'static [u32],
}

pub(crate) const CARD_COUNT: usize = CardId::ALL.len();

/// Indexed by id. Compilation fails unless each id is defined exactly once.
pub(crate) static CARDS: [Card; CARD_COUNT] = by_id(&[
    (Class::Druid, druid::CARDS),
    (Class::Hunter, hunter::CARDS),
    (Class::Mage, mage::CARDS),
    (Class::Paladin, paladin::CARDS),
    (Class::Priest, priest::CARDS),
    (Class::Rogue, rogue::CARDS),
    (Class::Shaman, shaman::CARDS),
    (Class::Warlock, warlock::CARDS),
    (Class::Warrior, warrior::CARDS),
    (Class::Neutral, neutral::BASIC),
    (Class::Neutral, neutral::EXPERT),
    (Class::Neutral, neutral::LEGENDARY),
    (Class::Neutral, neutral::TOKENS),
]);

const fn by_id(mut lists: &[(Class, &[Card])]) -> [Card; CARD_COUNT] {
    let mut table = [words::spell(CardId::TheCoin, 0); CARD_COUNT];
    let mut defined = [false; CARD_COUNT];
    let mut count = 0;
    while let [(class, list), later_lists @ ..] = lists {
        let mut cards = *list;
        while let [card, later_cards @ ..] = cards {
            assert!(!defined[card.id as usize], "a card is defined twice");
            defined[card.id as usize] = true;
            table[card.id as usize] = Card { class: *class, ..*card };
            count += 1;
            cards = later_cards;
        }
        lists = later_lists;
    }
    assert!(count == CARD_COUNT, "a card in ids.rs has no definition");
    table
}

impl CardId {
    /// The card with exactly this slug.
    pub fn from_slug(slug: &str) -> Option<CardId> {
        let index = ids::IDENTITIES.binary_search_by_key(&slug, |identity| identity.slug);
        index.ok().map(|index| CardId::ALL[index])
    }

    /// What is printed on it.
    #[inline]
    pub const fn card(self) -> &'static Card {
        &CARDS[self as usize]
    }

    /// Its name in logs, such as `senjin-shieldmasta`.
    pub fn slug(self) -> &'static str {
        ids::IDENTITIES[self as usize].slug
    }

    /// Its name in the game, which a few tokens share with another card.
    pub fn name(self) -> &'static str {
        ids::IDENTITIES[self as usize].name
    }

    /// Whether a legal deck may hold it.
    pub const fn is_collectible(self) -> bool {
        !self.deck_code_numbers().is_empty()
    }

    /// Its numbers in deck codes, the Classic format's first.
    pub(crate) const fn deck_code_numbers(self) -> &'static [u32] {
        ids::IDENTITIES[self as usize].numbers
    }
}

/// Writes the slug.
impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.slug())
    }
}
