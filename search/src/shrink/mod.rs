//! Makes a failing case small.
//!
//! A rule set supplies the edits and keeps its cases legal. The [`Shrinker`] holds the smallest
//! failing case so far, asks an [`Oracle`] about candidates, and never asks twice.
//!
//! ```
//! use stoker_search::shrink::{Case, Shrinker};
//!
//! #[derive(Clone, Hash)]
//! struct Word(String);
//!
//! impl Case for Word {
//!     type Size = usize;
//!     fn size(&self) -> usize {
//!         self.0.len()
//!     }
//! }
//!
//! let fails = |word: &Word| word.0.contains('k') && word.0.contains('s');
//! let mut shrinker = Shrinker::new(Word("stoker".into()), &fails);
//! shrinker.by_chunks(Word::size, |word, chunk| {
//!     Word([&word.0[..chunk.start], &word.0[chunk.end..]].concat())
//! });
//! assert_eq!(shrinker.into_best().0, "sk");
//! ```

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Something that can fail, and be smaller or larger.
pub trait Case: Clone + Hash + Send + Sync {
    /// What shrinking minimizes. No chain of ever smaller sizes may be endless.
    type Size: Ord;

    /// This case's size.
    fn size(&self) -> Self::Size;
}

/// Decides which cases fail. Any `Fn(&C) -> bool` is one.
pub trait Oracle<C>: Sync {
    /// Whether the case fails. Several threads may ask at once.
    fn fails(&self, case: &C) -> bool;

    /// Hears of each new smallest case.
    fn improved(&self, _case: &C) {}

    /// Whether to give up and keep the smallest case so far.
    fn stopped(&self) -> bool {
        false
    }
}

impl<C, F: Fn(&C) -> bool + Sync> Oracle<C> for F {
    fn fails(&self, case: &C) -> bool {
        self(case)
    }
}

/// The smallest failing case so far, and ways to look for a smaller one.
///
/// Candidates are tried on the threads of the current rayon pool. The first in order that fails
/// is taken, so the result is the same for any number of threads.
pub struct Shrinker<'a, C> {
    best: C,
    oracle: &'a dyn Oracle<C>,
    /// Whether each case failed, by its hash: cases can be long.
    verdicts: FxHashMap<u64, bool>,
}

impl<'a, C: Case> Shrinker<'a, C> {
    /// Starts from a case that is known to fail.
    pub fn new(failing: C, oracle: &'a dyn Oracle<C>) -> Self {
        Shrinker { best: failing, oracle, verdicts: FxHashMap::default() }
    }

    /// The smallest failing case so far.
    pub fn best(&self) -> &C {
        &self.best
    }

    /// Ends the search.
    pub fn into_best(self) -> C {
        self.best
    }

    /// Whether the oracle has called a stop. Every attempt then fails at once.
    pub fn stopped(&self) -> bool {
        self.oracle.stopped()
    }

    /// Takes the candidate if it is smaller and fails.
    pub fn attempt(&mut self, candidate: C) -> bool {
        self.attempt_any([candidate]).is_some()
    }

    /// Takes the first candidate that is smaller and fails, and returns its index.
    pub fn attempt_any(&mut self, candidates: impl IntoIterator<Item = C>) -> Option<usize> {
        let size = self.best.size();
        let (index, case) = self.search(candidates, |case| case.size() < size)?;
        self.best = case;
        self.oracle.improved(&self.best);
        Some(index)
    }

    /// The first candidate that fails, whatever its size, with its index. The best case stays.
    pub fn first_failing(&mut self, candidates: impl IntoIterator<Item = C>) -> Option<(usize, C)> {
        self.search(candidates, |_| true)
    }

    /// Repeats `passes` until they find nothing smaller.
    pub fn repeat(&mut self, mut passes: impl FnMut(&mut Self)) {
        loop {
            let before = self.best.size();
            passes(self);
            if self.best.size() >= before || self.stopped() {
                return;
            }
        }
    }

    /// Applies `edit` to ranges of a case's `count` parts: all of them, then halves, and so on
    /// down to single parts, each time from the back.
    pub fn by_chunks(&mut self, count: impl Fn(&C) -> usize, edit: impl Fn(&C, Range<usize>) -> C) {
        let mut width = count(&self.best);
        while width > 0 {
            let mut end = count(&self.best);
            loop {
                let base = self.best.clone();
                let chunks = (1..=end).rev().step_by(width).map(|to| to.saturating_sub(width)..to);
                let Some(index) = self.attempt_any(chunks.map(|chunk| edit(&base, chunk))) else {
                    break;
                };
                end = end.saturating_sub((index + 1) * width).min(count(&self.best));
            }
            width = if width == 1 { 0 } else { width.div_ceil(2) };
        }
    }

    /// Looks for the least number in `range` from which `build` makes a smaller failing case: the
    /// lowest three first, then by bisection.
    pub fn lower(&mut self, range: Range<usize>, build: impl Fn(usize) -> C) {
        if self.attempt_any(range.clone().take(3).map(&build)).is_some() {
            return;
        }
        let (mut low, mut high) = (range.start + 3, range.end);
        while low < high && !self.stopped() {
            let middle = low.midpoint(high - 1);
            let candidate = build(middle);
            if candidate.size() >= self.best.size() || self.attempt(candidate) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
    }

    fn search(
        &mut self,
        candidates: impl IntoIterator<Item = C>,
        wanted: impl Fn(&C) -> bool,
    ) -> Option<(usize, C)> {
        let oracle = self.oracle;
        let mut candidates = candidates.into_iter().enumerate().take_while(|_| !oracle.stopped());
        loop {
            let mut batch: Vec<_> = (candidates.by_ref())
                .filter(|(_, case)| wanted(case))
                .map(|(index, case)| (index, fingerprint(&case), case))
                .filter(|(_, key, _)| self.verdicts.get(key) != Some(&false))
                .take(rayon::current_num_threads())
                .collect();
            if batch.is_empty() {
                return None;
            }
            let failed: Vec<bool> = (batch.par_iter())
                .map(|(_, key, case)| self.verdicts.contains_key(key) || oracle.fails(case))
                .collect();
            self.verdicts.extend(batch.iter().zip(&failed).map(|((_, key, _), &it)| (*key, it)));
            if let Some(first) = failed.iter().position(|&failed| failed) {
                let (index, _, case) = batch.swap_remove(first);
                return Some((index, case));
            }
        }
    }
}

fn fingerprint(case: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.hash(&mut hasher);
    hasher.finish()
}
