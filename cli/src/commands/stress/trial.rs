//! Runs the program on cases, in parallel, up to the first that it fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::rule_set::RuleSet;
use crate::common::progress;
use crate::judge::{Interrupt, Judge, Run};

#[derive(Clone)]
pub struct Failure<C> {
    pub case: C,
    pub run: Run,
}

pub struct Trial<'a, R> {
    pub rules: &'a R,
    pub judge: Judge,
    pub interrupt: &'a Interrupt,
    accepted: AtomicU64,
    accepted_micros: AtomicU64,
}

impl<'a, R: RuleSet> Trial<'a, R> {
    pub fn new(rules: &'a R, judge: Judge, interrupt: &'a Interrupt) -> Self {
        Trial { rules, judge, interrupt, accepted: 0.into(), accepted_micros: 0.into() }
    }

    /// The mean time of the accepted runs, once there is one.
    pub fn usual_time(&self) -> Option<Duration> {
        let mean = self.accepted_micros.load(Relaxed).checked_div(self.accepted.load(Relaxed));
        mean.map(Duration::from_micros)
    }

    /// One run, unless it is interrupted or becomes `needless`.
    pub fn run(
        &self,
        case: &R::Case,
        time: Duration,
        needless: impl Fn() -> bool,
    ) -> anyhow::Result<Option<Run>> {
        let cancelled = || self.interrupt.happened() || needless();
        if cancelled() {
            return Ok(None);
        }
        let (input, expected) = (self.rules.input(case), self.rules.expected(case));
        let run = self.judge.run(&input, expected.as_bytes(), time, cancelled)?;
        if let Some(run) = run.as_ref().filter(|run| !run.failed()) {
            self.accepted_micros.fetch_add(run.execution.elapsed.as_micros() as u64, Relaxed);
            self.accepted.fetch_add(1, Relaxed);
        }
        Ok(run)
    }

    /// The failure with the lowest index, and the number of cases up to it.
    ///
    /// Every case below a failure is run to its end, so threads do not change the result.
    pub fn first_failure(
        &self,
        count: u64,
        case: impl Fn(u64) -> R::Case + Sync,
    ) -> anyhow::Result<(u64, Option<Failure<R::Case>>)> {
        let bar = progress::bar(Some(count), "cases");
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
        let work = || loop {
            let index = next.fetch_add(1, Relaxed);
            let case = case(index);
            let run = self.run(&case, self.judge.limits.time, || index >= end.load(Relaxed));
            match run.inspect_err(|_| end.store(0, Relaxed))? {
                None => return anyhow::Ok(None),
                Some(run) if run.failed() => {
                    end.fetch_min(index, Relaxed);
                    return Ok(Some((index, Failure { case, run })));
                }
                Some(_) => bar.inc(1),
            }
        };
        let found: anyhow::Result<Vec<_>> = rayon::broadcast(|_| work()).into_iter().collect();
        Ok(match found?.into_iter().flatten().min_by_key(|(index, _)| *index) {
            Some((index, failure)) => (index + 1, Some(failure)),
            None => (bar.position(), None),
        })
    }
}
