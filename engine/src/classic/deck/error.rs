//! Why a deck is refused.

use super::{MAX_BYTES, UnknownCard, names};
use crate::classic::{CardId, Class, limits};
use crate::text::NotText;

/// Why a deck cannot be read, or is illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum DeckError {
    #[error("the deck has {0} cards, but must have {size}", size = limits::DECK)]
    WrongSize(usize),
    #[error("the deck has {copies} copies of {card}, but may have at most 2")]
    TooManyCopies { card: CardId, copies: u32 },
    #[error("the deck has {copies} copies of {card}, but may have only 1 of a legendary card")]
    RepeatedLegendary { card: CardId, copies: u32 },
    #[error("{card} is a {} card, which a {class} deck cannot hold", card.card().class)]
    WrongClass { card: CardId, class: Class },
    #[error("{0} is not collectible, so no deck can hold it")]
    NotCollectible(CardId),
    #[error("no card shows the deck's class: write it as a file with a line such as `class mage`")]
    NoClass,
    #[error(transparent)]
    UnknownCard(#[from] UnknownCard),
    #[error(
        "the deck code holds card number {0}, which is outside the Classic pool and every other format"
    )]
    UnknownNumber(u32),
    #[error("the deck code is cut short")]
    TruncatedCode,
    #[error("this is no deck code: {0}")]
    BadCode(&'static str),
    #[error("{0}")]
    BadLine(String),
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error("a deck can take at most {} KiB", MAX_BYTES >> 10)]
    TooLarge,
    /// Takes the place of `WrongClass` for a card whose class comes from a pack.
    #[error("{card} is a {owner} card, which a {class} deck cannot hold")]
    WrongClassInPack { card: CardId, owner: Class, class: Class },
    #[error("{0} is no card of this format")]
    OutsideFormat(CardId),
    /// Takes the place of `OutsideFormat` and `UnknownNumber` for a card of a built-in format.
    #[error("{} is no card of this format: {}", .0, names::whereabouts(*.0))]
    OtherFormat(CardId),
}

impl DeckError {
    /// The card that is at fault.
    pub(super) fn card(&self) -> Option<CardId> {
        match *self {
            DeckError::TooManyCopies { card, .. }
            | DeckError::RepeatedLegendary { card, .. }
            | DeckError::WrongClass { card, .. }
            | DeckError::WrongClassInPack { card, .. }
            | DeckError::OutsideFormat(card)
            | DeckError::OtherFormat(card)
            | DeckError::NotCollectible(card) => Some(card),
            _ => None,
        }
    }
}
