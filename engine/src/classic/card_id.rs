//! The names of cards. What a name means is for a [`Format`](super::Format) to say.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock, Weak};

use super::{Card, Class, Keywords, Kind, Tribe};

/// The build script calls this with the cards of `cards/`.
macro_rules! card_ids {
    (
        [$($variant:ident $slug:literal $name:literal { $($facts:tt)* })*]
        [$($spare:ident)*]
        [$($pack:expr),*]
    ) => {
        /// Names a card, token, hero or hero power. Ids sort as their slugs do, and their numeric
        /// values may change between releases.
        ///
        /// A card that a pack adds has an id past the built-in ones, for as long as a format with
        /// that card exists.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u16)]
        pub enum CardId {
            $(#[doc = $name] $variant,)*
            $(#[doc(hidden)] $spare,)*
        }

        impl CardId {
            /// Every id of the `classic` format, in order.
            pub const ALL: &'static [CardId] = &[$(CardId::$variant),*];
            /// An id's numeric value is below this.
            pub const COUNT: usize = CardId::ALL.len() + SPARE.len();
        }

        const SPARE: &[CardId] = &[$(CardId::$spare),*];
        static NAMES: [Names; CardId::ALL.len()] = [$(Names { slug: $slug, name: $name }),*];
        static CARDS: [Card; CardId::ALL.len()] = [$(Card { id: CardId::$variant, $($facts)* }),*];
        pub(super) const CLASSIC_PACKS: &[&str] = &[$($pack),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/card_ids.rs"));

#[derive(Clone, Copy, PartialEq)]
struct Names {
    slug: &'static str,
    name: &'static str,
}

/// The names behind the spare ids. They are interned for the whole process, so that an id prints
/// and sorts without its format.
static ADDED: RwLock<Vec<(Names, Weak<CardId>)>> = RwLock::new(Vec::new());

impl CardId {
    /// The built-in card with exactly this slug.
    pub fn from_slug(slug: &str) -> Option<CardId> {
        NAMES.binary_search_by_key(&slug, |names| names.slug).ok().map(|index| CardId::ALL[index])
    }

    /// What is printed on it in the `classic` format as it is built in, which is nothing for a
    /// card from a pack. [`Format::card`](super::Format::card) knows changes and packs.
    #[inline]
    pub const fn card(self) -> &'static Card {
        if self.is_built_in() { &CARDS[self as usize] } else { &Card::BLANK }
    }

    /// Its name in logs, such as `senjin-shieldmasta`.
    pub fn slug(self) -> &'static str {
        self.names().slug
    }

    /// Its name in the game, which a few tokens share with another card.
    pub fn name(self) -> &'static str {
        self.names().name
    }

    /// Whether a legal deck of the `classic` format, as it is built in, may hold it.
    pub const fn is_collectible(self) -> bool {
        self.card().collectible
    }

    pub(crate) const fn is_built_in(self) -> bool {
        (self as usize) < CARDS.len()
    }

    /// The id of this numeric value, or a spare one.
    pub(crate) const fn from_number(number: usize) -> CardId {
        match number.checked_sub(CardId::ALL.len()) {
            None => CardId::ALL[number],
            Some(spare) => SPARE[spare % SPARE.len()],
        }
    }

    /// An id with these names, which keeps them while the `Arc` lives. `None` if all are in use.
    pub(super) fn lease(slug: &str, name: &str) -> Option<Arc<CardId>> {
        let mut added = ADDED.write().unwrap_or_else(PoisonError::into_inner);
        let known = added.iter().position(|(names, _)| (names.slug, names.name) == (slug, name));
        if let Some(lease) = known.and_then(|index| added[index].1.upgrade()) {
            return Some(lease);
        }
        let unused = || Some(added.len()).filter(|&index| index < SPARE.len());
        let expired = || added.iter().position(|(_, lease)| lease.strong_count() == 0);
        let index = known.or_else(unused).or_else(expired)?;
        let names = known.map_or_else(
            || Names { slug: String::from(slug).leak(), name: String::from(name).leak() },
            |index| added[index].0,
        );
        let lease = Arc::new(SPARE[index]);
        let entry = (names, Arc::downgrade(&lease));
        match added.get_mut(index) {
            Some(old) => *old = entry,
            None => added.push(entry),
        }
        Some(lease)
    }

    /// How many cards packs can add, in all the formats that exist at one time.
    pub(super) const MOST_ADDED: usize = SPARE.len();

    fn names(self) -> Names {
        NAMES.get(self as usize).copied().unwrap_or_else(|| {
            let added = ADDED.read().unwrap_or_else(PoisonError::into_inner);
            let names = added.get(self as usize - NAMES.len()).map(|&(names, _)| names);
            names.unwrap_or(Names { slug: "no-card", name: "No card" })
        })
    }
}

impl Ord for CardId {
    #[inline]
    fn cmp(&self, other: &CardId) -> Ordering {
        let by_number = (*self as u16).cmp(&(*other as u16));
        if self.is_built_in() && other.is_built_in() {
            by_number
        } else {
            self.slug().cmp(other.slug()).then(by_number)
        }
    }
}

impl PartialOrd for CardId {
    #[inline]
    fn partial_cmp(&self, other: &CardId) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes the slug.
impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.slug())
    }
}
