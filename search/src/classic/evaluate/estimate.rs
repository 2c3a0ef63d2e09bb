//! Weights for the cards of packs and changes, from their stats, cost and mechanics.
//!
//! The numbers are rough averages over the fitted weights of like cards.

use stoker_engine::classic::mechanics::Mechanics as M;
use stoker_engine::classic::{Definition, Kind};

/// What a held card gains by a point of Attack or health, or by costing half a mana less.
const STAT_POINT: i32 = 25;
/// The most points by which a card is taken to be better or worse than usual.
const MOST_POINTS: i32 = 6;
/// Text that keeps working while its card is in play.
const LASTING: M = M::DEATHRATTLE
    .union(M::AURA)
    .union(M::SPELL_DAMAGE)
    .union(M::TURN_TRIGGER)
    .union(M::PLAY_TRIGGER)
    .union(M::SUMMON_TRIGGER)
    .union(M::HIT_TRIGGER)
    .union(M::DEATH_TRIGGER)
    .union(M::ATTACK_TRIGGER);
/// Effects that are worth keeping for the right moment, and whose gain the evaluation sees.
const DECISIVE: M = M::DAMAGE.union(M::DESTROY).union(M::SUMMON).union(M::CONTROL);

/// In the hand, and in play.
pub(super) fn weights(card: &Definition) -> [i32; 2] {
    [held(card), if card.mechanics().intersects(LASTING) { 60 + 45 * size(card) } else { 0 }]
}

/// What a held card gains by its new numbers.
pub(super) fn shift(old: &Definition, new: &Definition) -> i32 {
    worth(points(new) - points(old))
}

/// It errs low, so that an agent plays the card rather than sits on it.
pub(super) fn held(card: &Definition) -> i32 {
    let cost = size(card).min(4);
    match card.kind {
        Kind::Minion => 35 * cost - 130 + worth(points(card)).min(0),
        Kind::Spell if card.mechanics().intersects(DECISIVE) => 30 * cost - 120,
        Kind::Spell => -250,
        _ => -150,
    }
}

/// Its stats beyond those that a minion of its cost usually has.
fn points(card: &Definition) -> i32 {
    i32::from(card.attack) + i32::from(card.health) - 2 * i32::from(card.cost) - 1
}

fn worth(points: i32) -> i32 {
    STAT_POINT * points.clamp(-MOST_POINTS, MOST_POINTS)
}

fn size(card: &Definition) -> i32 {
    card.cost.min(10).into()
}
