//! Varied decks, so that a network learns cards and not lists.

use std::sync::Arc;

use stoker_engine::Rng;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Class, Format, limits};

use crate::classic::belief::Usual;

/// The most cards in which a variation differs from its built-in deck.
const MOST_CHANGES: u32 = 14;
/// The most cards of a deck that are chosen for being amended.
const MOST_AMENDED: u32 = 6;
/// How much oftener a format's own decks are taken than an earlier format's.
const OWN_ODDS: usize = 6;

pub struct Decks {
    format: &'static Format,
    usual: Arc<Usual>,
    /// Each as often as it is to be taken.
    models: Vec<&'static Deck>,
}

impl Decks {
    pub fn new(format: &'static Format) -> Decks {
        let earlier = format.predecessors().flat_map(Format::decks);
        let own = std::iter::repeat_n(format.decks(), OWN_ODDS).flatten();
        Decks { format, usual: Usual::of(format), models: own.chain(earlier).collect() }
    }

    /// In a quarter of the draws a built-in deck, in half a variation of one, and otherwise a deck
    /// of random cards.
    pub fn any(&self, rng: &mut Rng) -> Deck {
        let changes = match rng.below(4) {
            0 => 0,
            1 | 2 => rng.between(1, MOST_CHANGES) as usize,
            _ => limits::DECK,
        };
        self.variation(changes, rng)
    }

    /// A built-in deck with so many cards drawn anew.
    pub fn variation(&self, changes: usize, rng: &mut Rng) -> Deck {
        let (format, model) =
            (self.format, self.models[rng.below(self.models.len() as u32) as usize]);
        let class = match changes {
            limits::DECK => Class::PLAYABLE[rng.below(Class::PLAYABLE.len() as u32) as usize],
            _ => model.class(),
        };
        let fits = |cards: &[CardId], card| {
            let copies = cards.iter().filter(|&&held| held == card).count();
            format.allows(class, card) && copies < format.card(card).copy_limit()
        };
        let mut kept = *model.cards();
        rng.shuffle(&mut kept);
        let amended = (0..rng.below(MOST_AMENDED + 1)).filter_map(|_| rng.choose(format.amended()));
        let mut cards = Vec::with_capacity(limits::DECK);
        for &card in amended.chain(&kept[changes..]) {
            if cards.len() < limits::DECK && fits(&cards, card) {
                cards.push(card);
            }
        }
        while cards.len() < limits::DECK {
            let Some(card) = self.usual.card(class, rng, |card| fits(&cards, card)) else { break };
            cards.push(card);
        }
        // A pack can leave too few cards for any legal deck.
        Deck::new_in(format, class, &cards).unwrap_or_else(|_| model.clone())
    }
}
