//! A random search for a smaller log where no single edit leads to one.
//!
//! A mistake can often be shown in several ways, and edits only find the shortest form of the way
//! that they started from. So wander among failing logs of the same length, and try fresh ones.

use stoker_engine::Rng;
use stoker_engine::basic::{Log, MAX_STAT, Op, Subtask};

use super::length;
use super::numbers::stats;
use super::script::{Script, clamped};
use crate::basic::stress::style::one_of;
use crate::basic::stress::walk::walk;
use crate::shrink::{Case, Shrinker};

/// Candidates for each operation of the log.
const EFFORT: usize = 200;
/// Failing runs are the slow ones when a program hangs, so there is a limit on them too.
const MAX_SIDESTEPS: usize = 24;

pub(super) fn explore(shrinker: &mut Shrinker<Log>) {
    let limit = length(shrinker.best());
    let effort = EFFORT * limit.min(12);
    let mut current = shrinker.best().clone();
    let mut tried = 0;
    for _ in 0..MAX_SIDESTEPS {
        // A stream per candidate, since the shrinker may look ahead by a varying amount.
        let candidates = (tried..effort).map(|index| {
            let rng = &mut Rng::new(limit as u64, index as u64);
            match index % 4 {
                0 => fresh(limit, rng),
                1 => mutant(&current, limit, rng),
                _ => mutant(&current, limit - 1, rng),
            }
        });
        let Some((index, found)) = shrinker.first_failing(candidates) else { return };
        tried += index + 1;
        if found.size() < shrinker.best().size() {
            shrinker.attempt(found);
            return;
        }
        current = found;
    }
}

fn fresh(limit: usize, rng: &mut Rng) -> Log {
    let length = if rng.one_in(2) { limit - 1 } else { rng.below(limit as u32) as usize };
    walk(Subtask::Unrestricted, length, rng)
}

/// `log` after a few random edits, with at most `limit` operations.
fn mutant(log: &Log, limit: usize, rng: &mut Rng) -> Log {
    let mut known = stats(log);
    known.extend([0, 1, 1, 2, 3]);
    let swapped = rng.one_in(6).then(|| Script::of(log).edited(Script::swap_sides));
    let mut ops = swapped.unwrap_or_else(|| log.clone()).ops;
    let any = |ops: &[Op], rng: &mut Rng| rng.below(ops.len() as u32) as usize;
    for _ in 0..rng.between(1, 3) {
        let (from, to) = (any(&ops, rng), any(&ops, rng));
        let Some(&op) = ops.get(from) else { break };
        match rng.below(8) {
            0 => ops[from.min(to)..=from.max(to)].rotate_left(1),
            1 => ops[from.min(to)..=from.max(to)].rotate_right(1),
            2 => ops.insert(to, altered(op, &known, rng)),
            3 => {
                let op = one_of(&[Op::End, Op::attack(1, 1), Op::summon(1, 1, 1)], rng);
                ops.insert(to + 1, altered(op, &known, rng));
            }
            _ => ops[from] = altered(op, &known, rng),
        }
    }
    while ops.len() > limit {
        ops.remove(any(&ops, rng));
    }
    clamped(ops)
}

/// The operation with one number changed.
fn altered(op: Op, known: &[u8], rng: &mut Rng) -> Op {
    let stat = match rng.below(6) {
        0 => one_of(known, rng) + one_of(known, rng),
        1 => one_of(&[10, 29, 30, 31, 99, 100], rng),
        _ => one_of(known, rng),
    };
    let (stat, place) = (stat.min(MAX_STAT), one_of(&[1, 1, 2, 2, 3, 4, 5, 6, 7, 7], rng));
    match (op, rng.below(3)) {
        (Op::Summon { attack, health, .. }, 0) => Op::summon(place, attack.0, health.0),
        (Op::Summon { position, health, .. }, 1) => Op::summon(position.0, stat, health.0),
        (Op::Summon { position, attack, .. }, _) => Op::summon(position.0, attack.0, stat.max(1)),
        (Op::Attack { defender, .. }, 0) => Op::attack(place, defender.0),
        (Op::Attack { attacker, .. }, 1) => Op::attack(attacker.0, place),
        (Op::Attack { attacker, defender }, _) => Op::attack(attacker.0, u8::from(defender.0 == 0)),
        (Op::End, _) => Op::End,
    }
}
