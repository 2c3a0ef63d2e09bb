//! The logs that `stoker stress` sends to another simulator.
//!
//! That simulator shows only its last state, and each log costs it a start. So each case is built
//! around one card, which it plays early, and the cases go through the pool in turn.

use stoker_engine::classic::{CardId, HandCard, Kind, Move, Position, Secret, limits};
use stoker_engine::{Player, Rng};

use super::generate::position::{CROWDED, set_up};
use super::generate::style::Style;
use super::generate::{Playthrough, Pool, Theme, Walk};
use super::shrink::{self, Bounds};
use crate::shrink::Oracle;

/// The cases over which set-ups and games grow to their full size.
const RAMP: u64 = 120;

/// Case number `index` of the series for `seed`: a set-up in the plain syntax, and at least one
/// move. Small cases come first, and none overflows.
pub fn case(pool: &Pool, seed: u64, index: u64) -> Playthrough {
    let rng = &mut Rng::new(seed, index);
    let focus = focus(pool, seed, index);
    let grown = |full: u32| 1 + (u64::from(full - 1) * index.min(RAMP) / RAMP) as u32;
    // A long game meets more, but a short one leaves less time for a wrong state to heal.
    let (others, crowd, moves) = match rng.below(4) {
        0 => (3, 3, 5),
        1 => (6, CROWDED, 12),
        2 => (10, CROWDED, 30),
        _ => (24, CROWDED, 80),
    };
    let theme = Theme::around(&[focus], rng.between(1, grown(others)), pool, rng);
    let mut start = set_up(&theme, pool, grown(crowd), rng);
    place(focus, &mut start, rng);

    let (mut walk, style) = (Walk::new(start, pool), Style::any(rng));
    // A move or two beforehand switch on Combo, and leave minions damaged or frozen.
    let lead_in = rng.below(3).min(grown(moves) - 1);
    for _ in 0..lead_in {
        let options = walk.options().into_iter().filter(|&mv| mv != Move::End).collect();
        walk.advance(options, style, rng);
    }
    let hand: Vec<_> = walk.state.hand(Player::First).collect();
    let plays_focus =
        |mv: &Move| matches!(mv, Move::Play { slot, .. } if hand[usize::from(slot.0)] == focus);
    walk.advance(walk.options().into_iter().filter(plays_focus).collect(), style, rng);
    walk.wander(style, rng.between(grown(moves).div_ceil(2), grown(moves)).into(), rng);
    walk.settle(style, rng);
    walk.finish()
}

/// The smallest failing log found that asks no more of the program than `failing` and `pool` do.
pub fn shrink(failing: Playthrough, pool: &Pool, oracle: &impl Oracle<Playthrough>) -> Playthrough {
    let pool = pool.widened_for(&failing);
    shrink::shrink(failing.clone(), Bounds::like(&failing, &pool), oracle)
}

/// Each round of cases takes every card once, in an order of its own. Amended cards have rounds of
/// their own, in every other case.
fn focus(pool: &Pool, seed: u64, index: u64) -> CardId {
    let (cards, index) = match pool.amended() {
        [] => (pool.cards(), index),
        amended => ([amended, pool.cards()][(index % 2) as usize], index / 2),
    };
    let mut cards = cards.to_vec();
    let count = cards.len() as u64;
    Rng::new(!seed, index / count).shuffle(&mut cards);
    cards[(index % count) as usize]
}

/// Puts the card in the mover's hand, and often in play as well.
fn place(card: CardId, position: &mut Position, rng: &mut Rng) {
    let hand = &mut position.sides[Player::First].hand;
    hand.truncate(limits::HAND - 1);
    hand.insert(rng.between(0, hand.len() as u32) as usize, HandCard::new(card));
    if rng.one_in(2) {
        return;
    }
    let (printed, side) = (position.format.card(card), &mut position.sides[rng.below(2) as usize]);
    match printed.kind {
        Kind::Minion => {
            side.board.truncate(limits::BOARD - 2);
            side.board.insert(rng.between(0, side.board.len() as u32) as usize, printed.minion());
        }
        Kind::Weapon => side.weapon = Some(printed.weapon()),
        _ if printed.is_secret() => {
            position.sides[Player::Second].secrets = vec![Secret::new(card)]
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests;
