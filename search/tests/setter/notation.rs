//! The table of shortest logs, which the `faulty` example reads too.

use stoker_engine::basic::{Log, Op};

/// The shortest log known to show the fault.
pub fn shortest(fault: &str) -> Log {
    let mut rows = include_str!("shortest.txt").lines().filter_map(|line| line.split_once(':'));
    let (_, text) = rows.find(|(name, _)| *name == fault).unwrap_or_else(|| panic!("no {fault}"));
    parse(text)
}

/// Reads operations separated by `;` or line ends, with `3 x a, b` for repeats.
pub fn parse(text: &str) -> Log {
    let groups = text.split([';', '\n']).map(str::trim).filter(|group| !group.is_empty());
    let ops = groups.flat_map(|group| {
        let (times, ops) = group.split_once(" x ").unwrap_or(("1", group));
        ops.split(',').map(op).collect::<Vec<_>>().repeat(times.parse().expect("a count"))
    });
    ops.collect()
}

fn op(text: &str) -> Op {
    let numbers: Vec<u8> = text.split(' ').filter_map(|word| word.parse().ok()).collect();
    match numbers[..] {
        [position, attack, health] => Op::summon(position, attack, health),
        [attacker, defender] => Op::attack(attacker, defender),
        _ => Op::End,
    }
}
