//! Small test sets that wrong programs do not survive.
//!
//! Tests are chosen one at a time for what they add to the others, and then each is challenged by
//! new candidates. What counts is the faults caught, and the situations in which a small error
//! would reach the final answer. The situations are what catches mistakes that nobody has listed.
//! A log has only one opening in which to meet its first times, so that gets a search of its own.

mod candidate;
mod coverage;
mod firsts;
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
/// Batches that go into a very short test, and into the opening of a longer one.
const SHORT_STEPS: u64 = 60;
const OPENING_STEPS: u64 = 14;
/// Batches of new logs that challenge a longer test.
const FRESH_STEPS: u64 = 2;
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
    /// In how many rule situations a crash or a small error would change some test's answer.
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
        let (covered, faults) = (&self.covered_without(slot), self.faults);
        let worth = &|log: &Log| covered.added_by(log, faults).worth();
        let holder = self.chosen.get(slot).map(|(test, _)| (worth(&test.log), test.log.clone()));
        let peers = self.chosen[..slot].iter().filter(|(test, _)| test.subtask == subtask);
        let (_, log) = if let Some(limit) = length_limit(subtask, peers.count()) {
            let short = |parent: &Log, rng: &mut Rng| candidate::short(parent, subtask, limit, rng);
            self.climb(holder, SHORT_STEPS, worth, short)
        } else {
            let firsts = |log: &Log| covered.added_by_opening(log).worth();
            let open = |parent: &Log, rng: &mut Rng| candidate::opening(parent, subtask, rng);
            let (_, opening) = self.climb(None, OPENING_STEPS, firsts, open);
            let fresh = |_: &Log, rng: &mut Rng| candidate::fresh(&opening, subtask, covered, rng);
            let best = self.climb(holder, FRESH_STEPS, worth, fresh);
            let vary = |best: &Log, rng: &mut Rng| candidate::variant(best, subtask, covered, rng);
            self.climb(Some(best), 1, worth, vary)
        };
        let coverage = Coverage::default().added_by(&log, self.faults);
        let entry = (Test { subtask, log }, coverage);
        match self.chosen.get_mut(slot) {
            Some(old) => *old = entry,
            None => self.chosen.push(entry),
        }
    }

    /// Challenges `best` with `steps` batches of logs, each drawn from the best so far.
    fn climb(
        &mut self,
        mut best: Option<(u64, Log)>,
        steps: u64,
        worth: impl Fn(&Log) -> u64 + Sync,
        draw: impl Fn(&Log, &mut Rng) -> Log + Sync,
    ) -> (u64, Log) {
        let (blank, end) = (Log::default(), self.streams + steps * BATCH);
        loop {
            let parent = best.as_ref().map_or(&blank, |(_, log)| log);
            self.streams += BATCH;
            let rivals: Vec<(u64, Log)> = (self.streams - BATCH..self.streams)
                .into_par_iter()
                .map(|stream| draw(parent, &mut Rng::new(self.seed, stream)))
                .filter(|log| self.chosen.iter().all(|(test, _)| test.log != *log))
                .map(|log| (worth(&log), log))
                .collect();
            best = rivals.into_iter().chain(best).max_by_key(|(worth, _)| *worth);
            if let Some(best) = best.take_if(|_| self.streams >= end) {
                return best;
            }
        }
    }
}

/// The most operations that a subtask's test of this index may have, if it is kept very short.
///
/// Left to itself the search makes every test with attacks long. But only a short game can end
/// while most things have never happened, and it leaves no time for an early error to be erased.
fn length_limit(subtask: Subtask, index: usize) -> Option<usize> {
    match (subtask, index % 8) {
        (Subtask::NoDeaths, 1) => Some(4),
        (Subtask::NoDeaths, 3) => Some(12),
        (Subtask::Unrestricted, 3) => Some(8),
        _ => None,
    }
}
