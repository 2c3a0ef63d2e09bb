//! Small test sets that wrong programs do not survive.
//!
//! Tests are chosen one at a time for what they add to the others, and then each is challenged by
//! new candidates. What counts is the faults caught, and the situations in which a small error
//! would reach the final answer. The situations are what catches mistakes that nobody has listed.

mod candidate;
mod coverage;
mod history;
mod situation;
mod slip;

use rayon::prelude::*;
use stoker_engine::Rng;
use stoker_engine::basic::{Log, Subtask};

use super::faults::Fault;
use coverage::Coverage;

/// Candidates that are tried side by side.
const BATCH: u64 = 12;
/// Times that every test is chosen or challenged.
const ROUNDS: u64 = 3;
/// The rounds go on up to here while a few faults are at large. If many are, the suite is too
/// small to catch them.
const MAX_ROUNDS: u64 = 12;

/// One test of a [`Suite`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The subtask whose promise it keeps.
    pub subtask: Subtask,
    /// A legal log within the judge's limits.
    pub log: Log,
}

/// A test set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suite {
    /// Distinct tests, by subtask and then by length.
    pub tests: Vec<Test>,
    /// In how many rule situations a small error would change some test's answer.
    pub situations: usize,
}

impl Suite {
    /// Searches for `size` tests: a fifth of them in each of subtasks 1 to 3, the rest in 4.
    ///
    /// The search is shown `faults`, and tries to catch them all. It runs on the current rayon
    /// pool, whose size does not change the result, and tells `progress` the share that is done.
    pub fn search(size: usize, seed: u64, faults: &[&Fault], progress: impl Fn(f64)) -> Suite {
        let mut search = Search { seed, faults, streams: 0, chosen: Vec::new() };
        for round in 0..MAX_ROUNDS {
            // The narrow subtasks come first, which leaves the last with what only it can cover.
            for (slot, subtask) in Suite::subtasks(size).enumerate() {
                search.fill(slot, subtask);
                progress(
                    ((round as f64 + (slot + 1) as f64 / size as f64) / ROUNDS as f64).min(1.),
                );
            }
            let at_large = faults.len() - search.covered_without(size).faults();
            if round + 1 >= ROUNDS && !(1..=3).contains(&at_large) {
                break;
            }
        }
        let situations = search.covered_without(size).situations();
        let mut tests: Vec<Test> = search.chosen.into_iter().map(|(test, _)| test).collect();
        tests.sort_by_key(|test| (test.subtask, test.log.ops.len()));
        Suite { tests, situations }
    }

    /// The subtask of each test in a suite of this size.
    pub fn subtasks(size: usize) -> impl Iterator<Item = Subtask> {
        let share = (size + 1) / 5;
        let subtask = move |slot: usize| Subtask::ALL.get(slot.checked_div(share)?).copied();
        (0..size).map(move |slot| subtask(slot).unwrap_or(Subtask::Unrestricted))
    }
}

struct Search<'a> {
    seed: u64,
    faults: &'a [&'a Fault],
    /// How many random streams have been used.
    streams: u64,
    chosen: Vec<(Test, Coverage)>,
}

impl Search<'_> {
    fn covered_without(&self, slot: usize) -> Coverage {
        let mut covered = Coverage::default();
        let others = self.chosen.iter().enumerate().filter(|&(index, _)| index != slot);
        others.for_each(|(_, (_, coverage))| covered.merge(coverage));
        covered
    }

    /// Puts in `slot` the log that adds most to the other tests.
    fn fill(&mut self, slot: usize, subtask: Subtask) {
        let covered = &self.covered_without(slot);
        let holder = self.chosen.get(slot).map(|(test, _)| test.log.clone());
        let mut best = holder.map(|log| (covered.added_by(&log, self.faults).worth(), log));
        let log = loop {
            for _ in 0..2 {
                best = self.challenge(best, covered, |rng| candidate::fresh(subtask, covered, rng));
            }
            let Some((_, parent)) = best.clone() else { continue };
            let vary = |rng: &mut Rng| candidate::variant(&parent, subtask, covered, rng);
            break self
                .challenge(best, covered, vary)
                .map_or_else(|| parent.clone(), |(_, log)| log);
        };
        let coverage = Coverage::default().added_by(&log, self.faults);
        let entry = (Test { subtask, log }, coverage);
        match self.chosen.get_mut(slot) {
            Some(old) => *old = entry,
            None => self.chosen.push(entry),
        }
    }

    /// The worthiest of `best` and a batch of new logs.
    fn challenge(
        &mut self,
        best: Option<(u64, Log)>,
        covered: &Coverage,
        draw: impl Fn(&mut Rng) -> Log + Sync,
    ) -> Option<(u64, Log)> {
        self.streams += BATCH;
        let rivals: Vec<(u64, Log)> = (self.streams - BATCH..self.streams)
            .into_par_iter()
            .map(|stream| draw(&mut Rng::new(self.seed, stream)))
            .filter(|log| self.chosen.iter().all(|(test, _)| test.log != *log))
            .map(|log| (covered.added_by(&log, self.faults).worth(), log))
            .collect();
        rivals.into_iter().chain(best).max_by_key(|(worth, _)| *worth)
    }
}
