//! Runs the program on cases, in parallel, and takes their verdicts in order.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::WrongLines;
use super::report::excerpt;
use super::rule_set::RuleSet;
use crate::judge::{Judge, Run, same_lines};
use crate::run::{Ending, Ledger, Stage, Workers};
use crate::{Error, Runner};

#[derive(Clone)]
pub struct Failure<C> {
    pub case: C,
    pub run: Run,
}

pub struct Trial<'a, R> {
    pub rules: &'a R,
    pub judge: Judge,
    pub runner: &'a Runner,
    accepted: AtomicU64,
    accepted_micros: AtomicU64,
}

/// How the program did on a series of cases.
pub struct Series<C> {
    pub cases: u64,
    pub passed: u64,
    pub first_failure: Option<Failure<C>>,
    pub wrong_lines: Option<WrongLines>,
}

struct Book<C, F> {
    series: Series<C>,
    go_on: F,
}

impl<C: Send, F: FnMut(&Series<C>, &C, &Run) -> bool> Ledger for Book<C, F> {
    /// With whether the output's lines are the expected ones.
    type Batch = (C, Run, bool);

    fn count(&mut self, (case, run, lines_fit): Self::Batch) -> Result<ControlFlow<()>, Error> {
        let series = &mut self.series;
        series.cases += 1;
        series.passed += u64::from(!run.failed());
        if !run.failed() && !lines_fit {
            let first = || WrongLines { cases: 0, first: excerpt(&run.execution.stdout) };
            series.wrong_lines.get_or_insert_with(first).cases += 1;
        }
        let goes_on = (self.go_on)(series, &case, &run);
        if run.failed() {
            series.first_failure.get_or_insert(Failure { case, run });
        }
        Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn done(&self) -> u64 {
        self.series.cases
    }
}

impl<'a, R: RuleSet> Trial<'a, R> {
    pub fn new(rules: &'a R, judge: Judge, runner: &'a Runner) -> Self {
        Trial { rules, judge, runner, accepted: 0.into(), accepted_micros: 0.into() }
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
    ) -> Result<Option<Run>, Error> {
        self.run_against(case, &self.rules.expected(case), time, needless)
    }

    fn run_against(
        &self,
        case: &R::Case,
        expected: &str,
        time: Duration,
        needless: impl Fn() -> bool,
    ) -> Result<Option<Run>, Error> {
        let cancelled = || self.runner.stop.is_requested() || needless();
        let run = self.judge.run(&self.rules.input(case), expected.as_bytes(), time, cancelled)?;
        if let Some(run) = run.as_ref().filter(|run| !run.failed()) {
            self.accepted_micros.fetch_add(run.execution.elapsed.as_micros() as u64, Relaxed);
            self.accepted.fetch_add(1, Relaxed);
        }
        Ok(run)
    }

    /// Tries up to `count` cases. `go_on` sees each once it is counted, and can end the series.
    pub fn series(
        &self,
        workers: &Workers<'_>,
        count: u64,
        case: impl Fn(u64) -> Result<R::Case, Error> + Sync,
        go_on: impl FnMut(&Series<R::Case>, &R::Case, &Run) -> bool,
    ) -> Result<(Series<R::Case>, Ending), Error> {
        let series = Series { cases: 0, passed: 0, first_failure: None, wrong_lines: None };
        let mut book = Book { series, go_on };
        let stage = Stage { unit: "cases", total: Some(count), batches: count, time: None };
        let ending = workers.run(stage, &mut book, |index, halt| {
            let case = case(index)?;
            let expected = self.rules.expected(&case);
            let run =
                self.run_against(&case, &expected, self.judge.limits.time, || halt.is_due())?;
            Ok(run.map(|run| {
                let lines_fit = same_lines(&run.execution.stdout, expected.as_bytes());
                (case, run, lines_fit)
            }))
        })?;
        Ok((book.series, ending))
    }
}
