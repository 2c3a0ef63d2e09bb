//! Weights for cards that were never fitted, from their stats, cost and mechanics.
//!
//! The numbers are rough averages over the fitted weights of like cards.

use stoker_engine::classic::mechanics::Mechanics as M;
use stoker_engine::classic::{CardId, Definition, Format, Kind};

use super::features::Zone;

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

/// A changed card that works as before keeps its fitted weight, moved by its new numbers. So a
/// small change to a card is a small change to the agents' play.
#[inline(never)]
pub(super) fn weight(format: &Format, zone: Zone, id: CardId, fitted: &[i32]) -> i32 {
    let (classic, card) = (Format::classic(), format.card(id));
    let old = classic.card(id);
    let is_alike =
        classic.contains(id) && (old.kind, old.mechanics()) == (card.kind, card.mechanics());
    match zone {
        Zone::Held if is_alike => fitted[zone.feature(id)] + worth(points(card) - points(old)),
        Zone::InPlay if is_alike => fitted[zone.feature(id)],
        Zone::Held => held(card),
        Zone::InPlay if card.mechanics().intersects(LASTING) => 60 + 45 * size(card),
        Zone::InPlay => 0,
    }
}

/// It errs low, so that an agent plays the card rather than sits on it.
fn held(card: &Definition) -> i32 {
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
