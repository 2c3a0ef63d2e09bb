//! Knows a move again in a later position, where its slot and places may be others.

use stoker_engine::Game;
use stoker_engine::classic::{Keywords, Kind, Move, Place, State, Target};

/// Above this, a hero's health makes little difference to a blow.
const SAFE_HEALTH: i16 = 10;
/// Keeps a source's bits from cancelling those of a like target.
const SPREAD: u64 = 0xf135_7aea_2e62_a9c5;

/// A spell without a target has none, since its worth depends on the whole board.
#[inline]
pub fn of(state: &State, mv: Move) -> Option<u64> {
    let aimed = |target: Option<Target>| target.map_or(0, |target| character(state, target));
    let (source, target) = match mv {
        Move::Play { slot, choice, at, target } => {
            let card = state.hand(state.mover()).nth(slot.0.into())?;
            if at.is_none() && target.is_none() && state.format().card(card).kind == Kind::Spell {
                return None;
            }
            let way =
                choice.map_or(0, |it| it as u64 + 1) | at.map_or(0, |it| u64::from(it.0) << 8);
            (card as u64 | way << 16 | 1 << 63, aimed(target))
        }
        Move::Power { target } => (0, aimed(target)),
        Move::Attack { attacker, defender } => (
            character(state, Target::Friendly(attacker)),
            character(state, Target::Enemy(defender)),
        ),
        Move::End | Move::Pick(_) | Move::Mulligan(_) => return None,
    };
    Some(source.wrapping_mul(SPREAD) ^ target)
}

/// Its card, Attack, health, side and Divine Shield.
#[inline]
fn character(state: &State, target: Target) -> u64 {
    let (side, place) = match target {
        Target::Friendly(place) => (0, place),
        Target::Enemy(place) => (8, place),
    };
    let (lanes, lane) = (state.minion_lanes(), side + usize::from(place.0));
    let (attack, health) = lanes.attack_and_health(lane);
    let health = health.min(if place == Place::HERO { SAFE_HEALTH } else { i16::MAX });
    let marks = side as u16 | lanes.with(Keywords::DIVINE_SHIELD) >> lane & 1;
    let parts = [marks, health as u16, attack as u16, lanes.card(lane) as u16];
    parts.into_iter().fold(0, |word, part| word << u16::BITS | u64::from(part))
}
