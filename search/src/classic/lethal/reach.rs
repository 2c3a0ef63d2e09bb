//! Which short cuts are sound with the cards that can act in this turn.
//!
//! The `classic` texts are known to allow them all. Any other text may do what none of those does,
//! such as making a card that speaks of neighbours, or reading the cards that were drawn.

use rustc_hash::FxHashSet;
use stoker_engine::Player;
use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::{CardId, Format, Position};

use super::problem::BLANK;

/// What the texts in a game, and in all that they create, may do beyond the `classic` ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    /// A card that can tell where minions stand may come from anywhere.
    pub places: bool,
    /// A card may have an effect without being played, so no draw can be taken for a blank.
    pub drawn_cards: bool,
    /// A text may use a deck's order in other ways than by drawing.
    pub deck_order: bool,
}

impl Reach {
    pub fn of(position: &Position) -> Reach {
        let format = &position.format;
        if format == Format::classic() {
            return Reach::default();
        }
        let cards = family(position);
        let is_new = |&&card: &&CardId| has_new_text(format, card);
        let traits = |&card: &CardId| format.card(card).traits();
        let (all, new) = (cards.iter(), cards.iter().filter(is_new).collect::<Vec<_>>());
        Reach {
            places: !new.is_empty() && all.map(traits).any(|it| it.contains(Traits::POSITIONAL)),
            drawn_cards: !new.is_empty() || has_new_text(format, BLANK),
            deck_order: new
                .into_iter()
                .map(traits)
                .any(|it| it.intersects(Traits::READS_DECK | Traits::PRYING)),
        }
    }
}

fn has_new_text(format: &Format, card: CardId) -> bool {
    let classic = Format::classic();
    !classic.contains(card)
        || format.amended().contains(&card)
            && format.card(card).description() != classic.card(card).description()
}

/// Every card that the position names, and all that those create.
fn family(position: &Position) -> FxHashSet<CardId> {
    let mut left: Vec<CardId> = crate::classic::shrink::cards(position).collect();
    left.extend(&position.died);
    for player in Player::BOTH {
        let side = &position.sides[player];
        left.extend([side.hero.card, side.power].iter().chain(&side.dead));
        left.extend(position.boons(player).into_iter().map(|(giver, _)| giver));
        left.extend(side.board.iter().flat_map(|it| it.grants.attached()).map(|(giver, _)| giver));
    }
    let mut family = FxHashSet::default();
    while let Some(card) = left.pop() {
        if family.insert(card) {
            left.extend(position.format.creates(card));
        }
    }
    family
}
