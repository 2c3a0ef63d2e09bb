//! Runs one rule set's cases in batches, up to the first that diverges.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use stoker_engine::Rng;
use stoker_search::classic::oracle::{Coverage, Notes, Strategy};
use stoker_search::fuzz::{Trial, Verdict};

use super::{Part, Reach, Work};
use crate::run::{Ending, Ledger, Length, Workers};
use crate::{Error, Pace, Rules};

/// Some milliseconds' worth.
const BATCH: u64 = 32;

/// What a checkpoint keeps of one rule set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    pub part: Part,
    spent: Duration,
}

impl Progress {
    pub fn new(rules: Rules, with_coverage: bool) -> Progress {
        let coverage = (rules == Rules::Classic && with_coverage).then(Coverage::default);
        let part = Counts { coverage, ..Counts::default() }.part(rules);
        Progress { part, spent: Duration::ZERO }
    }
}

/// What is left to run of the rule set at `index`.
pub struct Cases<'a> {
    pub workers: &'a Workers<'a>,
    pub progress: &'a mut [Progress],
    pub index: usize,
    pub length: Length,
    pub seed: u64,
}

/// Cases, added up in a form that is quick to add to.
#[derive(Default)]
struct Counts {
    work: Work,
    strategies: BTreeMap<Strategy, Work>,
    coverage: Option<Coverage>,
    divergence: Option<String>,
}

impl Counts {
    fn add(
        &mut self,
        work: Work,
        by: impl Iterator<Item = (Strategy, Work)>,
        seen: Option<Coverage>,
    ) {
        self.work.add(work);
        by.for_each(|(strategy, work)| self.strategies.entry(strategy).or_default().add(work));
        match (&mut self.coverage, seen) {
            (Some(coverage), Some(seen)) => *coverage |= &seen,
            (coverage @ None, seen) => *coverage = seen,
            (Some(_), None) => {}
        }
    }

    fn part(&self, rules: Rules) -> Part {
        let coverage = self.coverage.as_ref();
        let effects = coverage.map(|coverage| {
            let named = coverage.effects();
            Reach::new(
                named.map(|(it, fired)| (format!("{}#{}", it.card(), it.index() + 1), fired)),
            )
        });
        let pairs =
            coverage.map(|it| Reach::new(it.pairs().map(|(it, met)| (it.to_string(), met))));
        Part {
            rules,
            work: self.work,
            divergence: self.divergence.clone(),
            strategies: self.strategies.iter().map(|(it, &work)| (it.to_string(), work)).collect(),
            effects,
            mechanic_pairs: pairs,
            pace: Pace::default(),
        }
    }
}

struct Book<'a, F> {
    cases: &'a Cases<'a>,
    /// Since `begun`.
    counts: Counts,
    begun: Instant,
    shrink: &'a (dyn Fn(F) -> String + Sync),
}

impl<F> Book<'_, F> {
    fn now(&self) -> Vec<Progress> {
        let mut all = self.cases.progress.to_vec();
        let (Progress { part, spent }, time) = (&mut all[self.cases.index], self.begun.elapsed());
        part.add(self.counts.part(part.rules));
        part.pace = Pace { time, games: self.counts.work.cases, actions: self.counts.work.ops };
        *spent = spent.saturating_add(time);
        all
    }
}

impl<F: Send> Ledger for Book<'_, F> {
    type Batch = (Counts, Option<F>);

    /// A finding is shrunk here, so that no checkpoint counts its case and lacks its log.
    fn count(&mut self, (batch, found): Self::Batch) -> Result<ControlFlow<()>, Error> {
        self.counts.add(batch.work, batch.strategies.into_iter(), batch.coverage);
        let (Some(found), shrink) = (found, self.shrink) else {
            return Ok(ControlFlow::Continue(()));
        };
        self.counts.divergence = Some(self.cases.workers.pool.install(|| shrink(found)));
        Ok(ControlFlow::Break(()))
    }

    fn done(&self) -> u64 {
        self.cases.progress[self.cases.index].part.work.cases + self.counts.work.cases
    }

    fn progress(&self) -> impl Serialize {
        self.now()
    }
}

impl Cases<'_> {
    pub fn run<F: Send>(
        self,
        case: impl Fn(Rng) -> (Trial<F>, Option<Notes>) + Sync,
        shrink: impl Fn(F) -> String + Sync,
    ) -> Result<Ending, Error> {
        let (Progress { part, spent }, seed) = (&self.progress[self.index], self.seed);
        if part.divergence.is_some() {
            return Ok(Ending::Finished);
        }
        let numbers = self.length.numbers(self.workers.runner);
        let stage = self.length.stage("games", &numbers, (part.work.cases, *spent), BATCH);
        let first = numbers.start + part.work.cases;
        let (counts, begun) = (Counts::default(), Instant::now());
        let mut book = Book { cases: &self, counts, begun, shrink: &shrink };
        let ending = self.workers.run(stage, &mut book, |batch, _| {
            let mut counts = Counts::default();
            for number in (first + batch * BATCH..numbers.end).take(BATCH as usize) {
                let (Trial { ops, refused, verdict }, notes) = case(Rng::new(seed, number));
                let discarded = matches!(verdict, Verdict::Discarded).into();
                let work = Work { cases: 1, ops, refused, discarded };
                let strategy = notes.as_ref().map(|notes| (notes.strategy, work));
                counts.add(work, strategy.into_iter(), notes.and_then(|notes| notes.coverage));
                if let Verdict::Diverged(found) = verdict {
                    return Ok(Some((counts, Some(found))));
                }
            }
            Ok(Some((counts, None)))
        });
        let now = book.now();
        self.progress.clone_from_slice(&now);
        ending
    }
}
