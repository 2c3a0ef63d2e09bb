//! The state that only the cards of a later built-in format than `classic` lead to.
//!
//! Nothing here draws a random number for a pool without such cards.

use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Format, Position};
use stoker_engine::{Player, Rng};

use super::{Pool, amended};

/// The most changes that [`adorn`] tries.
const ADORNMENTS: u32 = 8;

/// The cards that `classic` lacks, of the built-in format that this is or amends.
pub(crate) fn cards(format: &Format) -> impl Iterator<Item = CardId> {
    let built_in = Format::built_in(format.name()).map_or(&[][..], Format::cards);
    built_in.iter().copied().filter(|&card| !Format::classic().contains(card))
}

/// Adds attachments, boons, records of deaths, changed cards in hands, lost Attack and Mega-Windfury.
pub(super) fn adorn(position: &mut Position, pool: &Pool, rng: &mut Rng) {
    let leaves_trace = |&card: &CardId| {
        let card = pool.format().card(card);
        card.has_boon() || card.has_attachment() || card.traits().contains(Traits::REMEMBERS)
    };
    if pool.later().is_empty() {
        return;
    }
    let tracers: Vec<CardId> = pool.later().iter().copied().filter(leaves_trace).collect();
    for _ in 0..rng.between(0, ADORNMENTS) {
        let (mut adorned, player) = (position.clone(), Player::BOTH[rng.below(2) as usize]);
        match (rng.below(7), rng.choose(&tracers)) {
            (0..3, Some(&card)) => amended::leave_trace(&mut adorned, card, player, rng),
            (3, _) => {
                for minion in adorned.sides[player].board.iter_mut().filter(|_| rng.one_in(3)) {
                    minion.attack -= 2;
                }
            }
            _ => amended::stretch(&mut adorned, player, rng),
        }
        // Capacities are for the rules to know.
        if Reference::new(&adorned).is_ok() {
            *position = adorned;
        }
    }
}
