//! The swaps that a deck allows.

use serde::Serialize;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Class, limits};

use super::Tuner;

/// The most swaps that a run confirms.
pub const MAX_SWAPS: usize = 10;

/// A deck's cards, unsorted: a card that comes in has the slot, and so the luck, of the one it replaces.
pub type Slots = [CardId; limits::DECK];

/// One copy of a card for one of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Swap {
    /// The card that is taken out.
    pub out: CardId,
    /// The card that is put in.
    #[serde(rename = "in")]
    pub into: CardId,
}

/// Why the swaps that were asked for cannot be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum BadSwap {
    #[error("{0} cannot be cut: the deck does not hold it")]
    NotHeld(CardId),
    #[error("{card} cannot be added: no {class} deck of this format may hold it")]
    NotAllowed { card: CardId, class: Class },
    #[error("{0} cannot be added: the deck has as many copies as it may")]
    NoRoom(CardId),
    #[error("there is no swap to try: no card to add differs from the one to cut")]
    Nothing,
    #[error("a run confirms at least 1 and at most {MAX_SWAPS} swaps, not {0}")]
    Count(usize),
}

impl Swap {
    /// Makes it in a variant of `deck`, unless the card is gone or the result would be illegal.
    pub(super) fn made_in(self, mut slots: Slots, deck: &Deck) -> Option<Slots> {
        *slots.iter_mut().find(|card| **card == self.out)? = self.into;
        Deck::new_in(deck.format(), deck.class(), &slots).is_ok().then_some(slots)
    }
}

/// The different cards that may go out and come in, in order. Any set of different additions is
/// legal in place of any cuts.
pub struct Options {
    pub cuts: Vec<CardId>,
    pub additions: Vec<CardId>,
}

impl Options {
    pub fn new(tuner: &Tuner) -> Result<Options, BadSwap> {
        let (deck, format) = (&tuner.deck, tuner.deck.format());
        if !(1..=MAX_SWAPS).contains(&tuner.swaps) {
            return Err(BadSwap::Count(tuner.swaps));
        }
        let may_cut =
            |card| if copies(deck, card) > 0 { Ok(()) } else { Err(BadSwap::NotHeld(card)) };
        let may_add = |card| {
            let most = format.card(card).copy_limit();
            if !format.contains(card) || !format.allows(deck.class(), card) {
                Err(BadSwap::NotAllowed { card, class: deck.class() })
            } else if copies(deck, card) >= most {
                Err(BadSwap::NoRoom(card))
            } else {
                Ok(())
            }
        };
        let options = Options {
            cuts: asked_or_all(&tuner.cuts, deck.cards(), may_cut)?,
            additions: asked_or_all(&tuner.additions, format.cards(), may_add)?,
        };
        if options.swap_count() == 0 { Err(BadSwap::Nothing) } else { Ok(options) }
    }

    pub fn swap_count(&self) -> usize {
        let in_both = self.cuts.iter().filter(|card| self.additions.contains(card)).count();
        self.cuts.len() * self.additions.len() - in_both
    }
}

pub fn copies(deck: &Deck, card: CardId) -> usize {
    deck.cards().iter().filter(|&&held| held == card).count()
}

/// A card that was asked for must pass the check. Of all the cards, those that pass are taken.
fn asked_or_all(
    asked: &[CardId],
    all: &[CardId],
    check: impl Fn(CardId) -> Result<(), BadSwap>,
) -> Result<Vec<CardId>, BadSwap> {
    asked.iter().copied().try_for_each(&check)?;
    let mut cards = if asked.is_empty() { all } else { asked }.to_vec();
    cards.retain(|&card| check(card).is_ok());
    cards.sort();
    cards.dedup();
    Ok(cards)
}
