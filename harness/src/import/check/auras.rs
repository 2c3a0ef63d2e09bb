//! The keywords that a recording shows as tags, and that the rules keep out of a position.

use stoker_engine::classic::{CardId, Keywords};

use crate::import::scene::{Fighter, Seat};

/// Those that an aura gives the hero.
pub fn on_hero(seat: &Seat) -> Keywords {
    given_by(seat.board.iter(), CardId::Malganis, Keywords::IMMUNE)
}

/// Those that an aura gives the minion with this index.
pub fn on_minion(seat: &Seat, index: usize) -> Keywords {
    let neighbours = [index.wrapping_sub(1), index + 1].into_iter();
    let neighbours = neighbours.filter_map(|index| seat.board.get(index));
    given_by(neighbours, CardId::WeeSpellstopper, Keywords::ELUSIVE)
}

fn given_by<'a>(
    mut minions: impl Iterator<Item = &'a Fighter>,
    giver: CardId,
    keywords: Keywords,
) -> Keywords {
    if minions.any(|it| it.card == giver && !it.silenced) { keywords } else { Keywords::empty() }
}
