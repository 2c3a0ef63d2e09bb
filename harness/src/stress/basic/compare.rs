//! Compares answers and moves under the `basic` rules.

use std::collections::BTreeSet;

use stoker_engine::Game;
use stoker_engine::basic::{Log, MAX_MINIONS, Op, State};

use crate::judge::same_tokens;
use crate::stress::compare::{Discrepancy, of_moves};

const FACTS: [&str; 5] = ["result", "health", "board", "health", "board"];

/// Nothing, if the lines cannot be told apart.
pub fn answers(expected: &str, actual: &str, after: usize) -> Vec<Discrepancy> {
    let theirs: Vec<_> = actual.lines().filter(|line| !line.trim().is_empty()).collect();
    if theirs.len() != FACTS.len() {
        return Vec::new();
    }
    let lines = (1..).zip(FACTS).zip(expected.lines().zip(theirs));
    let differing = lines.filter(|(_, (a, b))| !same_tokens(a.as_bytes(), b.as_bytes()));
    let discrepancy = |((number, fact), (ours, theirs))| {
        let [ours, theirs] = [ours, theirs].map(|line| format!("line {number}: {line}"));
        Discrepancy::new(fact, after, &ours, &theirs)
    };
    differing.map(discrepancy).collect()
}

pub fn moves(log: &Log, end: &State, listed: &[String]) -> Vec<Discrepancy> {
    let legal = every_move().filter(|&op| end.check(op).is_ok());
    let ours: BTreeSet<String> = legal.map(|op| spelled(&op.to_string())).collect();
    let theirs = listed.iter().map(|line| spelled(line)).collect();
    of_moves([&ours, &theirs], log.ops.len(), |line| {
        let op = every_move().find(|op| spelled(&op.to_string()) == line)?;
        Some(end.check(op).err()?.into())
    })
}

fn every_move() -> impl Iterator<Item = Op> {
    let places = || 0..=MAX_MINIONS as u8 + 1;
    let attacks = places().flat_map(move |own| places().map(move |foe| Op::attack(own, foe)));
    places().map(|place| Op::summon(place, 1, 1)).chain(attacks).chain([Op::End])
}

/// A summon counts without its attack and health.
fn spelled(line: &str) -> String {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split_whitespace().collect();
    let kept = if words.first() == Some(&"summon") { words.len().min(2) } else { words.len() };
    words[..kept].join(" ")
}
