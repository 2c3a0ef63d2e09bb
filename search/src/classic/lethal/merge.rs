//! Which positions count as one.
//!
//! A random pick from a hand cannot tell its order, since every pick is tried. The order of a board
//! and the turn's deaths can be told only by a few cards, so they count only while one of those can
//! come into play.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::{CardId, Details, Position, Side, State};

use super::reach::Reach;

/// Whether a card that can tell where minions stand may yet act this turn.
pub(super) fn places_matter(position: &Position, reach: Reach) -> bool {
    if reach.is_complete {
        return reach.places;
    }
    let (own, enemy) =
        (&position.sides[position.mover], &position.sides[position.mover.opponent()]);
    let on_boards = position.sides.iter().flat_map(|side| &side.board).map(|minion| minion.card);
    let mut near = on_boards.chain(unplayed(own));
    let has = |card, wanted| position.format.card(card).traits().contains(wanted);
    let is_positional = |card| has(card, Traits::POSITIONAL);
    reach.places
        || near.clone().any(is_positional)
        || (near.any(|card| has(card, Traits::PRYING)) && unplayed(enemy).any(is_positional))
}

fn unplayed(side: &Side) -> impl Iterator<Item = CardId> + Clone {
    side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied())
}

/// Equal only for states in which the same turns are possible.
pub(super) fn exact_key(state: &State, places_matter: bool, reach: Reach) -> u64 {
    let mut ignored = Details::empty();
    ignored.set(Details::PLACES, !places_matter);
    ignored.set(Details::HAND_ORDER, !reach.hand_order && state.format().amended().is_empty());
    ignored.set(Details::DEATHS, reach.is_complete && !reach.deaths);
    state.fingerprint_without(ignored)
}

/// Also ignores places and the order of play. It only ever ranks positions.
pub(super) fn loose_key(position: &Position) -> u64 {
    let Position { phase, cards_played, minion_played, power_used, headcracks, .. } = *position;
    let mut key = hash((phase, cards_played, minion_played, power_used, headcracks));
    for side in &position.sides {
        let board = unordered(side.board.iter().map(|&(mut minion)| {
            minion.order = 0;
            minion
        }));
        let Side { hero, power, crystals, mana, overload, fatigue, boons, other_boons, .. } = side;
        let player = (hero, power, crystals, mana, overload, fatigue, boons, other_boons);
        let weapon = side.weapon.map(|weapon| (weapon.card, weapon.attack, weapon.durability));
        let secrets = unordered(side.secrets.iter().map(|secret| secret.card));
        key = hash((key, player, board, weapon, secrets, unordered(&side.hand), &side.deck));
    }
    key
}

/// A hash of the items that ignores their order.
pub(super) fn unordered(items: impl IntoIterator<Item = impl Hash>) -> u64 {
    items.into_iter().map(hash).fold(0, u64::wrapping_add)
}

/// The quick hash is nearly linear, so it is mixed again before hashes are added up.
pub(super) fn hash(value: impl Hash) -> u64 {
    let word = FxBuildHasher.hash_one(value) ^ 0x9e37_79b9_7f4a_7c15;
    let word = (word ^ word >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (word ^ word >> 29).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(32)
}
