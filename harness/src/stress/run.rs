//! Runs a stress test up to its first failure.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use stoker_search::classic::generate::Pool;

use super::basic::Basic;
use super::classic::Classic;
use super::evidence::{Evidence, Out};
use super::given::{self, Given};
use super::reduce::{self, Reduction};
use super::rule_set::RuleSet;
use super::trial::{Failure, Series, Trial};
use super::{Finding, Hint, Logs, Report, RunVerdict, Scored, Stress};
use crate::files::Files;
use crate::judge::Run;
use crate::run::{Ending, Workers};
use crate::simulator::bench::{Bench, Process};
use crate::{Error, Rules, Runner};

impl Stress {
    /// Runs the program. A program that fails is a report, and no error.
    ///
    /// # Errors
    ///
    /// The program cannot start, a given log is illegal, or a file is in the way.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        runner.refuse_shard("a stress test that is no survey")?;
        runner.refuse_checkpoint("a stress test that is no survey")?;
        let tests = self.tests()?;
        match self.classic(&tests)? {
            None => self.run_by(&Basic, &tests, runner),
            Some(classic) => self.run_by(&classic, &tests, runner),
        }
    }

    /// The number of generated logs, unless that is the default.
    pub(crate) fn chosen_cases(&self) -> Option<u64> {
        if let Logs::Generated { cases, time: Duration::MAX } = self.logs {
            Some(cases)
        } else {
            None
        }
    }

    /// Those of the folder, if there is one.
    pub(crate) fn tests(&self) -> Result<Vec<PathBuf>, Error> {
        if let Logs::Folder(folder) = &self.logs { given::tests_in(folder) } else { Ok(Vec::new()) }
    }

    /// `None` for the `basic` rules.
    pub(crate) fn classic(&self, tests: &[PathBuf]) -> Result<Option<Classic>, Error> {
        let rules = match (self.rules, &self.logs, tests.first()) {
            (Some(rules), ..) => rules,
            _ if self.pool.is_some() => Rules::Classic,
            (_, Logs::One(log), _) => log.rules(),
            (.., Some(test)) => Given::open(test)?.rules(),
            _ => Rules::Basic,
        };
        let certain = || Pool::all().without_chance().expect("most cards involve no chance");
        Ok((rules == Rules::Classic).then(|| Classic {
            pool: self.pool.clone().unwrap_or_else(certain),
            has_one_format: self.has_one_format,
        }))
    }

    /// The runner's, without leave to replace a test or the program.
    pub(crate) fn files(&self, tests: &[PathBuf], runner: &Runner) -> Files {
        let program = self.subject.program().into_iter();
        let command = program.flat_map(|it| it.arguments.iter().chain([&it.name]));
        runner.files.clone().sparing(tests).sparing(command)
    }

    pub(crate) fn bench(&self, workers: &Workers<'_>) -> Result<Bench, Error> {
        let stopped = || workers.runner.stop.is_requested();
        Bench::new(&self.subject, workers.pool.current_num_threads(), &stopped)
    }

    fn run_by<R: RuleSet>(
        &self,
        rules: &R,
        tests: &[PathBuf],
        runner: &Runner,
    ) -> Result<Report, Error> {
        given::check(tests, rules, runner)?;
        let exact = self.subject.program().is_some_and(|program| program.exact);
        let evidence = Evidence::new(self.out.clone(), self.files(tests, runner), exact, runner)?;
        let workers = Workers::new(runner)?;
        let bench = &self.bench(&workers)?;
        let rules = &rules.declared(&bench.extras, runner)?;
        let trial = Trial { rules, bench, runner };

        let (begun, mut scored) = (Instant::now(), Vec::new());
        let misprint = self.misprint(&trial)?;
        let is_misprint = misprint.is_some();
        let (series, ending) = match misprint {
            Some(series) => (series, Ending::Finished),
            None => self.try_logs(&trial, &workers, tests, &mut scored)?,
        };
        let Series { cases, passed, unsupported, first_failure, wrong_lines } = series;
        let interrupted = ending == Ending::Interrupted;
        let mut report = Report {
            verdict: (!interrupted).then_some(RunVerdict::Accepted),
            rules: R::RULES,
            format: self.pool.as_ref().and_then(|pool| pool.format().stated_name()),
            amendments: self.pool.iter().flat_map(|pool| pool.format().amendments()).collect(),
            seed: self.seed,
            cases,
            passed,
            unsupported,
            seconds: begun.elapsed().as_secs_f64(),
            interrupted,
            fewer_cases: matches!(self.logs, Logs::Generated { cases: all, .. } if cases < all)
                && !interrupted
                && first_failure.is_none(),
            wrong_lines,
            hints: Vec::new(),
            tests: scored,
            finding: None,
        };
        let Some(mut failure) = first_failure else { return Ok(report) };
        if tests.is_empty() || matches!(self.out, Out::Folder(_)) {
            let time = self.time_to_shrink(bench, &failure.run, workers.pool.current_num_threads());
            let reduction = if is_misprint {
                evidence.save_first(rules, &failure);
                Reduction::none(failure.clone())
            } else {
                workers.pool.install(|| reduce::reduce(&trial, &failure, &evidence, time))?
            };
            report.finding = Some(Finding::new(rules, &failure, &reduction, evidence.folder()));
            failure = reduction.smallest;
        }
        Ok(Report {
            verdict: Some(failure.run.verdict),
            hints: Hint::all_for(&failure.run),
            ..report
        })
    }

    /// Printed values come before generated logs. The failure tells all that are wrong.
    fn misprint<R: RuleSet>(&self, trial: &Trial<'_, R>) -> Result<Option<Series<R::Case>>, Error> {
        let misprints = trial.rules.misprints(&trial.bench.extras);
        let (Some(first), Logs::Generated { .. }) = (misprints.first(), &self.logs) else {
            return Ok(None);
        };
        let case = first.case.clone();
        let discrepancies = misprints.into_iter().flat_map(|it| it.discrepancies).collect();
        let run = trial.run(&case, Process::Any, trial.bench.time_limit, || false)?;
        Ok(run.map(|run| {
            let run = Run { discrepancies, ..Run::new(RunVerdict::WrongAnswer, run.execution) };
            let first_failure = Some(Failure { case, run });
            Series { cases: 1, passed: 0, unsupported: 0, first_failure, wrong_lines: None }
        }))
    }

    fn try_logs<R: RuleSet>(
        &self,
        trial: &Trial<'_, R>,
        workers: &Workers<'_>,
        tests: &[PathBuf],
        scored: &mut Vec<Scored>,
    ) -> Result<(Series<R::Case>, Ending), Error> {
        let (rules, begun) = (trial.rules, Instant::now());
        match &self.logs {
            &Logs::Generated { cases, time } => {
                let go_on = |series: &Series<_>, _: &_, run: &Run| {
                    !run.failed() && (series.cases < rules.fewest_cases() || begun.elapsed() < time)
                };
                trial.series(workers, cases, |index| Ok(rules.case(self.seed, index)), go_on)
            }
            Logs::One(log) => {
                trial.series(workers, 1, |_| log.case(rules, Some(trial.runner)), |_, _, _| false)
            }
            Logs::Folder(_) => {
                let score = |_: &_, case: &_, run: &Run| {
                    let (file, ops) = (tests[scored.len()].display().to_string(), rules.ops(case));
                    let Run { verdict, unsupported, .. } = *run;
                    let seconds = run.execution.elapsed.as_secs_f64();
                    scored.push(Scored { file, ops, verdict, seconds, unsupported });
                    true
                };
                let read = |index| Given::open(&tests[index as usize])?.case(rules, None);
                trial.series(workers, tests.len() as u64, read, score)
            }
        }
    }

    fn time_to_shrink(&self, bench: &Bench, failed: &Run, threads: usize) -> Duration {
        let one_run = bench.usual_time().unwrap_or(failed.execution.elapsed);
        self.shrink_time.unwrap_or_else(|| reduce::fitting_time(one_run, threads))
    }
}
