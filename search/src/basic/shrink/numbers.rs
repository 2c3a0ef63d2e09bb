//! Edits that make numbers smaller.

use stoker_engine::basic::{Log, Op};

use super::length;
use super::script::{Deed, Script, clamped};
use crate::shrink::Shrinker;

/// Every summon's attack and health, in the log's order.
pub(super) fn stats(log: &Log) -> Vec<u8> {
    let of = |op: &Op| match *op {
        Op::Summon { attack, health, .. } => Some([attack.0, health.0]),
        _ => None,
    };
    log.ops.iter().filter_map(of).flatten().collect()
}

/// The log with each stat replaced by `change(index, stat)`, or by the least that is legal.
fn with_stats(log: &Log, change: impl Fn(usize, u8) -> u8) -> Log {
    Script::of(log).edited(|script| {
        let summons = script.steps.iter_mut().filter_map(|step| match step {
            Deed::Summon { attack, health, .. } => Some((attack, health)),
            _ => None,
        });
        for (index, (attack, health)) in summons.enumerate() {
            *attack = change(2 * index, *attack);
            *health = change(2 * index + 1, *health).max(1);
        }
    })
}

/// Lowers many stats at once, which takes few runs even on a long log.
pub(super) fn flatten(shrinker: &mut Shrinker<Log>) {
    let log = shrinker.best().clone();
    let mut distinct = stats(&log);
    distinct.push(0);
    distinct.sort_unstable();
    distinct.dedup();
    let rank = |stat| distinct.partition_point(|&other| other < stat) as u8;
    shrinker.attempt_any([
        with_stats(&log, |_, _| 0),
        with_stats(&log, |_, stat| stat.min(1)),
        with_stats(&log, |_, stat| stat.min(2)),
        with_stats(&log, |index, stat| if index % 2 == 0 { stat.min(1) } else { stat }),
        with_stats(&log, |_, stat| rank(stat)),
    ]);
}

/// Lowers runs of stats to 1 and to 0, and then each stat as far as it goes.
pub(super) fn lower_each(shrinker: &mut Shrinker<Log>) {
    for cap in [1, 0] {
        shrinker.by_chunks(
            |log| stats(log).len(),
            |log, chunk| {
                with_stats(log, |at, stat| if chunk.contains(&at) { stat.min(cap) } else { stat })
            },
        );
    }
    for index in 0..stats(shrinker.best()).len() {
        if shrinker.stopped() {
            return;
        }
        lower_together(shrinker, &[index]);
    }
}

/// Lowers stats that must stay equal, or the same distance apart.
pub(super) fn lower_related(shrinker: &mut Shrinker<Log>) {
    let stats = stats(shrinker.best());
    let large: Vec<usize> = (0..stats.len()).filter(|&index| stats[index] > 1).collect();
    lower_together(shrinker, &large);
    for (count, &first) in large.iter().enumerate() {
        let equal: Vec<usize> =
            large.iter().copied().filter(|&other| stats[other] == stats[first]).collect();
        lower_together(shrinker, &equal);
        large[..count].iter().for_each(|&second| lower_together(shrinker, &[first, second]));
    }
}

/// Lowers these stats by one amount.
fn lower_together(shrinker: &mut Shrinker<Log>, indices: &[usize]) {
    let log = shrinker.best().clone();
    let stats = stats(&log);
    let Some(&least) = indices.iter().filter_map(|&index| stats.get(index)).min() else { return };
    shrinker.lower(0..least.into(), |new| {
        let cut = least - new as u8;
        with_stats(&log, |index, stat| if indices.contains(&index) { stat - cut } else { stat })
    });
}

/// Tries every smaller value of each stat, since bisection misses a mistake that needs, say, a
/// multiple of 16.
pub(super) fn scan(shrinker: &mut Shrinker<Log>) {
    for index in 0..stats(shrinker.best()).len() {
        let log = shrinker.best().clone();
        let smaller = 0..stats(&log).get(index).copied().unwrap_or(0);
        shrinker.attempt_any(
            smaller.map(|new| with_stats(&log, |at, stat| if at == index { new } else { stat })),
        );
    }
}

/// Moves summons and fights to the left.
pub(super) fn lower_positions(shrinker: &mut Shrinker<Log>) {
    let edits: [fn(Op) -> Op; 3] = [
        |op| match op {
            Op::Summon { attack, health, .. } => Op::summon(1, attack.0, health.0),
            Op::Attack { defender, .. } => Op::attack(1, defender.0.min(1)),
            Op::End => op,
        },
        |op| match op {
            Op::Attack { defender, .. } => Op::attack(1, defender.0),
            _ => op,
        },
        |op| match op {
            Op::Attack { attacker, defender } => Op::attack(attacker.0, defender.0.min(1)),
            _ => op,
        },
    ];
    for edit in edits {
        shrinker.by_chunks(length, |log, chunk| {
            let ops = log.ops.iter().enumerate();
            clamped(ops.map(|(index, &op)| if chunk.contains(&index) { edit(op) } else { op }))
        });
    }
}
