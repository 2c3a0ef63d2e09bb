//! Legal decks, and the forms in which people write them. docs/decks.md describes those.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//!
//! let zoo = Deck::built_in("zoo-warlock").unwrap();
//! let pasted = Deck::from_code(&zoo.code())?;
//! assert_eq!(pasted.cards(), zoo.cards());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod added;
mod built_in;
mod card_list;
mod code;
mod error;
mod file;
mod list;
pub(super) mod names;
mod quoted_code;

use std::fmt;

pub(super) use added::AddedNames;
pub use card_list::{MAX_CARD_LIST_BYTES, parse_card_list, parse_card_list_in, sift_card_list};
pub use error::DeckError;
pub use file::MAX_BYTES;
pub(super) use list::is_list_word;
pub use names::UnknownCard;

use super::{CardId, Class, Format, Opening, limits};

const LONGEST_NAME: usize = 100;

/// A legal deck of some [`Format`]. It prints as a deck file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    format: Format,
    name: Option<String>,
    class: Class,
    cards: [CardId; limits::DECK],
}

impl Deck {
    /// A deck of the `classic` format, without a name.
    ///
    /// # Errors
    ///
    /// Names the card or rule that makes it illegal.
    pub fn new(class: Class, cards: &[CardId]) -> Result<Deck, DeckError> {
        Deck::new_in(Format::classic(), class, cards)
    }

    /// As [`new`](Deck::new), in any format.
    ///
    /// # Errors
    ///
    /// Names the card or rule that makes it illegal.
    pub fn new_in(format: &Format, class: Class, cards: &[CardId]) -> Result<Deck, DeckError> {
        Deck::from_counts(format, Some(class), cards.iter().map(|&card| (card, 1)))
    }

    /// The same name, class and cards in another format.
    ///
    /// # Errors
    ///
    /// Names the card or rule that makes it illegal there.
    pub fn in_format(&self, format: &Format) -> Result<Deck, DeckError> {
        Ok(Deck { name: self.name.clone(), ..Deck::new_in(format, self.class, &self.cards)? })
    }

    /// Counts are added up and never expanded, so a huge one costs nothing.
    fn from_counts(
        format: &Format,
        class: Option<Class>,
        counts: impl Iterator<Item = (CardId, u32)> + Clone,
    ) -> Result<Deck, DeckError> {
        let counts = counts.filter(|&(_, count)| count > 0);
        let class = class.or_else(|| likeliest_class(format, counts.clone().map(|(card, _)| card)));
        let class = class.filter(|&class| class != Class::Neutral).ok_or(DeckError::NoClass)?;
        let mut cards = Vec::new();
        for (card, count) in counts {
            let printed = format.card(card);
            if !format.contains(card) {
                return Err(match card.is_built_in() {
                    true => DeckError::OtherFormat(card),
                    false => DeckError::OutsideFormat(card),
                });
            }
            if !printed.is_collectible() {
                return Err(DeckError::NotCollectible(card));
            }
            if !format.allows(class, card) {
                return Err(match printed.class {
                    owner if owner == card.card().class => DeckError::WrongClass { card, class },
                    owner => DeckError::WrongClassInPack { card, owner, class },
                });
            }
            let held = cards.iter().filter(|&&held| held == card).count() as u32;
            let copies = held.saturating_add(count);
            match printed.legendary {
                true if copies > 1 => return Err(DeckError::RepeatedLegendary { card, copies }),
                false if copies > 2 => return Err(DeckError::TooManyCopies { card, copies }),
                _ => cards.extend((0..count).map(|_| card)),
            }
        }
        // One order, so that a seed gives the same games however the deck was written.
        cards.sort();
        let cards = cards.as_slice().try_into().map_err(|_| DeckError::WrongSize(cards.len()))?;
        Ok(Deck { format: format.clone(), name: None, class, cards })
    }

    /// Whether a deck of this class may hold this card in the `classic` format.
    pub fn allows(class: Class, card: CardId) -> bool {
        Format::classic().allows(class, card)
    }

    /// The same deck under another name, which is cut to one line of 100 characters.
    #[must_use]
    pub fn named(mut self, name: &str) -> Deck {
        let visible = |character: char| if character.is_control() { ' ' } else { character };
        let name: String = name.trim().chars().take(LONGEST_NAME).map(visible).collect();
        self.name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        self
    }

    /// The format in which it is legal, and which says what its cards are.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Its name. A code has none, and a file may have none.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its class, which is never neutral.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Its cards, in the order of their slugs.
    pub fn cards(&self) -> &[CardId; limits::DECK] {
        &self.cards
    }

    /// Each different card with its number of copies, the cheapest first.
    pub fn counts(&self) -> Vec<(CardId, usize)> {
        let mut counts: Vec<_> =
            self.cards.chunk_by(|a, b| a == b).map(|copies| (copies[0], copies.len())).collect();
        counts.sort_by_key(|&(card, _)| self.format.card(card).cost);
        counts
    }

    /// A game in which this deck goes first. It is not yet [shuffled](Opening::shuffled), and has
    /// no format until it is [dealt](Format::dealt).
    pub fn against(&self, second: &Deck) -> Opening {
        Opening { classes: [self.class, second.class], decks: [self.cards, second.cards] }
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            writeln!(f, "### {name}")?;
        }
        writeln!(f, "class {}", self.class)?;
        self.counts().iter().try_for_each(|(card, count)| writeln!(f, "{count} {card}"))
    }
}

/// The class that may hold most of these cards, so that an error blames the stray one. `None` if
/// all are neutral.
fn likeliest_class(format: &Format, cards: impl Iterator<Item = CardId> + Clone) -> Option<Class> {
    let present = |&class: &Class| cards.clone().any(|card| format.card(card).class == class);
    let allowed = |&class: &Class| cards.clone().filter(|&card| format.allows(class, card)).count();
    Class::PLAYABLE.into_iter().filter(present).max_by_key(allowed)
}
