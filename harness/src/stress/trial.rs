//! Runs the program on cases, in parallel, and takes their verdicts in order.

use std::ops::ControlFlow;
use std::time::Duration;

use super::WrongLines;
use super::compare::{Facts, Judged};
use super::report::excerpt;
use super::rule_set::RuleSet;
use crate::judge::{Execution, Run, same_lines};
use crate::run::{Ending, Ledger, Stage, Workers};
use crate::simulator::bench::{Abort, Bench, Cancelled, Process};
use crate::{Error, Runner};

#[derive(Clone)]
pub struct Failure<C> {
    pub case: C,
    pub run: Run,
}

pub struct Trial<'a, R> {
    pub rules: &'a R,
    pub bench: &'a Bench,
    pub runner: &'a Runner,
}

/// How the program did on a series of cases.
pub struct Series<C> {
    pub cases: u64,
    pub passed: u64,
    pub unsupported: u64,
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
        let passed = !run.failed() && !run.unsupported;
        series.passed += u64::from(passed);
        series.unsupported += u64::from(run.unsupported);
        if passed && !lines_fit {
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

impl<R: RuleSet> Trial<'_, R> {
    /// One run, unless it is interrupted or becomes `needless`.
    pub fn run(
        &self,
        case: &R::Case,
        process: Process,
        time: Duration,
        needless: impl Fn() -> bool,
    ) -> Result<Option<Run>, Error> {
        self.run_against(case, &self.rules.expected(case), process, time, &needless)
    }

    fn run_against(
        &self,
        case: &R::Case,
        expected: &str,
        process: Process,
        time: Duration,
        needless: Cancelled,
    ) -> Result<Option<Run>, Error> {
        let cancelled = || self.runner.stop.is_requested() || needless();
        let run = match self.bench.judge() {
            Some(judge) => {
                judge.run(&self.rules.input(case), expected.as_bytes(), time, cancelled)?
            }
            None => Abort::settle(self.exchange(case, process, time, &cancelled))?,
        };
        if let Some(run) = run.as_ref().filter(|run| !run.failed() && !run.unsupported) {
            self.bench.clock(run.execution.elapsed);
        }
        Ok(run)
    }

    fn exchange(
        &self,
        case: &R::Case,
        process: Process,
        time: Duration,
        cancelled: Cancelled,
    ) -> Result<Run, Abort> {
        let question = self.rules.question(case, &self.bench.extras);
        let (heard, elapsed) = self.bench.ask(question, process, time, cancelled)?;
        let judged = Judged::new(self.rules, case, heard, self.bench);
        let stderr = judged.heard.stderr.clone();
        let execution = Execution::exchange(judged.actual(), stderr, judged.exit(), elapsed);
        Ok(Run {
            discrepancies: judged.first(&Facts::new()).cloned().collect(),
            unsupported: judged.unsupported().is_some(),
            ..Run::new(judged.verdict(), execution)
        })
    }

    /// A run under the full limit. A server's failure is tried again in a new process.
    fn confirmed(
        &self,
        case: &R::Case,
        expected: &str,
        needless: Cancelled,
    ) -> Result<Option<Run>, Error> {
        let run =
            |process| self.run_against(case, expected, process, self.bench.time_limit, needless);
        Ok(match run(Process::Any)? {
            Some(first) if first.failed() && self.bench.judge().is_none() => run(Process::FRESH)?
                .map(|again| if again.failed() { again } else { Run { leaked: true, ..first } }),
            first => first,
        })
    }

    /// Tries up to `count` cases. `go_on` sees each once it is counted, and can end the series.
    pub fn series(
        &self,
        workers: &Workers<'_>,
        count: u64,
        case: impl Fn(u64) -> Result<R::Case, Error> + Sync,
        go_on: impl FnMut(&Series<R::Case>, &R::Case, &Run) -> bool,
    ) -> Result<(Series<R::Case>, Ending), Error> {
        let series =
            Series { cases: 0, passed: 0, unsupported: 0, first_failure: None, wrong_lines: None };
        let mut book = Book { series, go_on };
        let stage = Stage { unit: "cases", total: Some(count), batches: count, time: None };
        let ending = workers.run(stage, &mut book, |index, halt| {
            let case = case(index)?;
            let expected = self.rules.expected(&case);
            let run = self.confirmed(&case, &expected, &|| halt.is_due())?;
            Ok(run.map(|run| {
                let lines_fit = same_lines(&run.execution.stdout, expected.as_bytes());
                (case, run, lines_fit)
            }))
        })?;
        Ok((book.series, ending))
    }
}
