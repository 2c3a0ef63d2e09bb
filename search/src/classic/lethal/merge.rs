//! Which positions count as one.
//!
//! A random pick from a hand cannot tell its order, since every pick is tried. The order of a board
//! and the turn's deaths can be told only by a few cards, so they count only while one of those can
//! come into play.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::{CardId, Position, Side};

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

/// Two hashes of a position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys {
    /// Equal only for positions in which the same turns are possible.
    pub exact: u64,
    /// Also ignores places and the order of play. It only ever ranks positions.
    pub loose: u64,
}

impl Keys {
    pub fn of(position: &Position, places_matter: bool, reach: Reach) -> Keys {
        let Position { phase, cards_played, minion_played, power_used, headcracks, .. } = *position;
        let remembers = !reach.is_complete || reach.deaths;
        let died = remembers.then_some(&position.died);
        let mut loose = hash((phase, cards_played, minion_played, power_used, headcracks, died));
        let hand_order = reach.hand_order || !position.format.amended().is_empty();
        let mut order = 0;
        for side in &position.sides {
            let (mut board, mut ranks) = (0_u64, 0_u64);
            for (minion, place) in side.board.iter().zip(0_u8..) {
                let mut unranked = *minion;
                unranked.order = 0;
                let unranked = hash(unranked);
                board = board.wrapping_add(unranked);
                let place = if places_matter { place } else { 0 };
                ranks = ranks.wrapping_add(hash((unranked, minion.order, place)));
            }
            let Side { hero, power, crystals, mana, overload, fatigue, boons, .. } = side;
            let player = (
                hero,
                power,
                crystals,
                mana,
                overload,
                fatigue,
                boons,
                &side.other_boons,
                remembers.then_some(&side.dead),
            );
            let weapon = side.weapon.map(|weapon| (weapon.card, weapon.attack, weapon.durability));
            let secrets = unordered(side.secrets.iter().map(|secret| secret.card));
            loose =
                hash((loose, player, board, weapon, secrets, unordered(&side.hand), &side.deck));
            order =
                hash((order, ranks, side.weapon, &side.secrets, hand_order.then_some(&side.hand)));
        }
        Keys { exact: hash((loose, order)), loose }
    }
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
