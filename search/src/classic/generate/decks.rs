//! Openings of real games.

use stoker_engine::Rng;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Class, Opening, Position, limits};

use super::{Pool, Theme};

/// Two random decks, which are legal if the pool has enough cards for that.
pub(crate) fn random_decks(pool: &Pool, rng: &mut Rng) -> Position {
    let classes = any_classes(pool, rng);
    deal(Opening { classes, decks: classes.map(|class| random_deck(class, pool, rng)) }, rng)
}

/// Two decks of a theme's cards, whatever their classes and numbers.
pub(crate) fn themed_decks(theme: &Theme, pool: &Pool, rng: &mut Rng) -> Position {
    let decks = [(); 2].map(|()| std::array::from_fn(|_| theme.card(rng)));
    deal(Opening { classes: any_classes(pool, rng), decks }, rng)
}

pub(crate) fn built_in_decks(rng: &mut Rng) -> Position {
    let decks = Deck::built_ins();
    let [first, second] = [(); 2].map(|()| &decks[rng.below(decks.len() as u32) as usize]);
    deal(first.against(second), rng)
}

pub(super) fn deal(opening: Opening, rng: &mut Rng) -> Position {
    Position::from(&opening.shuffled(rng))
}

pub(super) fn any_classes(pool: &Pool, rng: &mut Rng) -> [Class; 2] {
    [(); 2].map(|()| pool.classes()[rng.below(pool.classes().len() as u32) as usize])
}

fn random_deck(class: Class, pool: &Pool, rng: &mut Rng) -> [CardId; limits::DECK] {
    let (mut own, mut neutral) = (Vec::new(), Vec::new());
    for &card in pool.cards().iter().filter(|&&card| Deck::allows(class, card)) {
        let pile = if card.card().class == Class::Neutral { &mut neutral } else { &mut own };
        pile.extend(std::iter::repeat_n(card, if card.card().legendary { 1 } else { 2 }));
    }
    // A class has far fewer cards than there are neutral ones, but they fill half of a real deck.
    std::array::from_fn(|_| {
        let from_own = neutral.is_empty() || (!own.is_empty() && rng.one_in(2));
        let pile = if from_own { &mut own } else { &mut neutral };
        match pile.len() {
            0 => pool.cards()[rng.below(pool.cards().len() as u32) as usize],
            left => pile.swap_remove(rng.below(left as u32) as usize),
        }
    })
}
