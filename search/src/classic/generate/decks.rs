//! Openings of real games.

use stoker_engine::Rng;
use stoker_engine::classic::{CardId, Class, Format, Opening, Position, limits};

use super::{Pool, Theme, amended};

/// The most cards of a random deck that are chosen for being amended.
const FAVOURED_SLOTS: usize = 10;

/// Two random decks, which are legal if the pool has enough cards for that.
pub(crate) fn random_decks(pool: &Pool, rng: &mut Rng) -> Position {
    let classes = any_classes(pool, rng);
    deal(
        Opening { classes, decks: classes.map(|class| random_deck(class, pool, rng)) },
        pool.format(),
        rng,
    )
}

/// Two decks of a theme's cards, whatever their classes and numbers.
pub(crate) fn themed_decks(theme: &Theme, pool: &Pool, rng: &mut Rng) -> Position {
    let decks = [(); 2].map(|()| std::array::from_fn(|_| theme.card(rng)));
    deal(Opening { classes: any_classes(pool, rng), decks }, pool.format(), rng)
}

pub(crate) fn built_in_decks(format: &Format, rng: &mut Rng) -> Position {
    let decks = format.decks();
    let [first, second] = [(); 2].map(|()| &decks[rng.below(decks.len() as u32) as usize]);
    deal(first.against(second), format, rng)
}

pub(super) fn deal(opening: Opening, format: &Format, rng: &mut Rng) -> Position {
    format.dealt(&opening.shuffled(rng))
}

pub(super) fn any_classes(pool: &Pool, rng: &mut Rng) -> [Class; 2] {
    [(); 2].map(|()| {
        let favoured = amended::favourite_class(pool, rng);
        favoured.unwrap_or_else(|| pool.classes()[rng.below(pool.classes().len() as u32) as usize])
    })
}

fn random_deck(class: Class, pool: &Pool, rng: &mut Rng) -> [CardId; limits::DECK] {
    let (format, mut own, mut neutral) = (pool.format(), Vec::new(), Vec::new());
    for &id in pool.cards().iter().filter(|&&card| format.allows(class, card)) {
        let card = format.card(id);
        let pile = if card.class == Class::Neutral { &mut neutral } else { &mut own };
        pile.extend(std::iter::repeat_n(id, card.copy_limit()));
    }
    // A class has far fewer cards than there are neutral ones, but they fill half of a real deck.
    std::array::from_fn(|slot| {
        if let Some(card) = (slot < FAVOURED_SLOTS).then(|| amended::favourite(pool, rng)).flatten()
        {
            for pile in [&mut own, &mut neutral] {
                if let Some(index) = pile.iter().position(|&left| left == card) {
                    return pile.swap_remove(index);
                }
            }
        }
        let from_own = neutral.is_empty() || (!own.is_empty() && rng.one_in(2));
        let pile = if from_own { &mut own } else { &mut neutral };
        match pile.len() {
            0 => pool.cards()[rng.below(pool.cards().len() as u32) as usize],
            left => pile.swap_remove(rng.below(left as u32) as usize),
        }
    })
}
