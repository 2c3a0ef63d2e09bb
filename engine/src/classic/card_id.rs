//! The names of cards. What a name means is for a [`Format`](super::Format) to say.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock, Weak};

use super::{Card, Class, Keywords, Kind, Tribe, limits};

/// The build script calls this with the cards of `cards/`.
macro_rules! card_ids {
    (
        $classic:literal
        [$($variant:ident $rank:literal $slug:literal $name:literal { $($facts:tt)* })*]
        [$($spare:ident)*]
        [$($number:literal $numbered:ident)*]
        [$($format:literal [$($pack:expr),*])*]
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
            /// Every id of the `classic` format, in order. Their numeric values are the lowest.
            pub const ALL: &'static [CardId] = BUILT_IN.split_at($classic).0;
            /// An id's numeric value is below this.
            pub const COUNT: usize = BUILT_IN.len() + SPARE.len();

            /// The id with this numeric value, or else the first. The match compiles to a
            /// comparison, where a table would cost a load that every move waits for.
            #[inline]
            pub(super) const fn from_number(number: usize) -> CardId {
                match number {
                    $($number => CardId::$numbered,)*
                    _ => BUILT_IN[0],
                }
            }
        }

        /// By numeric value: each format's new cards follow those of the one before.
        pub(super) const BUILT_IN: &[CardId] = &[$(CardId::$variant),*];
        const SPARE: &[CardId] = &[$(CardId::$spare),*];
        static NAMES: [Names; BUILT_IN.len()] = [$(Names { slug: $slug, name: $name }),*];
        static CARDS: [Card; BUILT_IN.len()] = [$(Card { id: CardId::$variant, $($facts)* }),*];
        /// Each one's place in the order of the slugs.
        static RANKS: [u16; BUILT_IN.len()] = [$($rank),*];
        /// The built-in formats' names, and the packs that each adds to the one before.
        pub(super) const PACKS: &[(&str, &[&str])] = &[$(($format, &[$($pack),*])),*];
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
        static IN_ORDER: [CardId; BUILT_IN.len()] = {
            let (mut ids, mut number) = ([CardId::Wisp; BUILT_IN.len()], 0);
            while number < ids.len() {
                ids[RANKS[number] as usize] = BUILT_IN[number];
                number += 1;
            }
            ids
        };
        IN_ORDER.binary_search_by_key(&slug, |id| id.slug()).ok().map(|rank| IN_ORDER[rank])
    }

    /// What is printed on it in the first built-in format that has it, which is nothing for a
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

    /// Whether a legal deck of a built-in format may hold it.
    pub const fn is_collectible(self) -> bool {
        self.card().collectible
    }

    pub(crate) const fn is_built_in(self) -> bool {
        (self as usize) < CARDS.len()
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

/// As `sort_unstable`, but without a branch to mispredict: a card's place is the number of cards
/// that rank before it.
#[inline(always)]
pub(crate) fn sort_deck(cards: &mut [CardId]) {
    const ROOM: usize = limits::SET_UP_DECK.next_power_of_two();
    const _: () = assert!(RANKS.len() * ROOM <= 1 << u16::BITS);
    let (mut keys, mut unsorted) = ([i16::MAX; ROOM], [CardId::Wisp; ROOM]);
    for (index, &card) in cards.iter().enumerate() {
        let Some(&rank) = RANKS.get(card as usize) else { return cards.sort_unstable() };
        // Signed, since older vector instructions compare nothing else.
        keys[index] = ((usize::from(rank) * ROOM + index) as i16).wrapping_add(i16::MIN);
        unsorted[index] = card;
    }
    let count = cards.len();
    for (some_keys, some_cards) in keys.as_chunks::<32>().0.iter().zip(unsorted[..count].chunks(32))
    {
        let mut places = [0u16; 32];
        for &other in &keys[..count] {
            for (place, &key) in places.iter_mut().zip(some_keys) {
                *place += u16::from(other < key);
            }
        }
        for (&place, &card) in places.iter().zip(some_cards) {
            cards[usize::from(place)] = card;
        }
    }
}

impl Ord for CardId {
    #[inline]
    fn cmp(&self, other: &CardId) -> Ordering {
        match (RANKS.get(*self as usize), RANKS.get(*other as usize)) {
            (Some(rank), Some(other)) => rank.cmp(other),
            _ => (self.slug(), *self as u16).cmp(&(other.slug(), *other as u16)),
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
