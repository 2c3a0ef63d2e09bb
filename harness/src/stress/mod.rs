//! Tests someone's program against the rules, and shrinks the log on which it fails.
//!
//! ```
//! use stoker_harness::Runner;
//! use stoker_harness::stress::{Program, RunVerdict, Stress};
//!
//! # if cfg!(unix) {
//! // It prints the answer to an empty log, whatever it is given.
//! let program = Program::new("printf").args(["0\n30\n0\n30\n0\n"]);
//! let report = Stress::new(program).run(&Runner::new())?;
//! assert_eq!(report.verdict, Some(RunVerdict::WrongAnswer));
//! assert_eq!(report.finding.unwrap().log, "1\nsummon 1 0 1\n");
//! # }
//! # Ok::<(), stoker_harness::Error>(())
//! ```

mod basic;
mod classic;
mod evidence;
mod given;
mod reduce;
mod report;
mod rule_set;
#[cfg(all(test, unix))]
mod tests;
mod trial;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use stoker_search::classic::generate::Pool;

use crate::judge::{Judge, Run};
pub use crate::judge::{Program, RunVerdict};
use crate::run::{Ending, Workers};
use crate::{Error, Rules, Runner};
use evidence::{Evidence, Out};
use given::Given;
pub use report::{Finding, Hint, Recheck, Report, Scored, Shrinking, Transition, WrongLines};
use rule_set::RuleSet;
use trial::{Failure, Series, Trial};

const DEFAULT_CASES: u64 = 3000;
/// After this long, a slow program is let off the rest of the default cases.
const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// A program, and the logs on which to try it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    program: Program,
    logs: Logs,
    rules: Option<Rules>,
    pool: Option<Pool>,
    seed: u64,
    out: Out,
    shrink_time: Option<Duration>,
}

#[derive(Clone, Debug)]
enum Logs {
    /// Generated ones. Those past the rule set's fewest are tried only within the time.
    Generated {
        cases: u64,
        time: Duration,
    },
    One(Given),
    Folder(PathBuf),
}

impl Stress {
    /// Tries 3,000 generated logs of the `basic` rules, up to the first failure, and saves nothing.
    /// A slow program gets those that fit in 30 seconds, and at least 400.
    pub fn new(program: Program) -> Stress {
        let logs = Logs::Generated { cases: DEFAULT_CASES, time: DEFAULT_TIME };
        Stress {
            program,
            logs,
            rules: None,
            pool: None,
            seed: 0,
            out: Out::Nowhere,
            shrink_time: None,
        }
    }

    /// Tries this many generated logs, however long they take.
    pub fn cases(self, cases: u64) -> Stress {
        Stress { logs: Logs::Generated { cases, time: Duration::MAX }, ..self }
    }

    /// Tries this log alone. It may have 100,000 `basic` or 10,000 `classic` operations. `name` is
    /// for messages.
    ///
    /// # Errors
    ///
    /// It cannot be read, or has over 64 MiB.
    pub fn log(self, name: impl AsRef<Path>, source: impl Read) -> Result<Stress, Error> {
        Ok(Stress { logs: Logs::One(Given::read(name.as_ref(), source)?), ..self })
    }

    /// Gives a verdict on each `.in` file in this folder and those below it, or failing that on each
    /// `.log` file. The first failure is shrunk only for [`out`](Stress::out).
    pub fn folder(self, folder: impl Into<PathBuf>) -> Stress {
        Stress { logs: Logs::Folder(folder.into()), ..self }
    }

    /// The game that the program plays. Otherwise a given log names it, or a pool implies it.
    pub fn rules(self, rules: Rules) -> Stress {
        Stress { rules: Some(rules), ..self }
    }

    /// The format and the cards of `classic` logs. By default they are all `classic` cards that
    /// involve no chance. The format's amendments also apply to logs that are given.
    pub fn pool(self, pool: Pool) -> Stress {
        Stress { pool: Some(pool), ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Stress {
        Stress { seed, ..self }
    }

    /// Saves a failure in this folder: `original.in`, `min.in`, `min.out`, `min.actual` and
    /// `min.verdict`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Stress {
        Stress { out: Out::Folder(folder.into()), ..self }
    }

    /// Saves a failure in the first of `stress-1`, `stress-2`, … that the working folder lacks.
    pub fn out_in_new_folder(self) -> Stress {
        Stress { out: Out::NewFolder, ..self }
    }

    /// The time for shrinking. By default it is that of 2,000 runs, from 30 seconds to 3 minutes.
    pub fn shrink_time(self, time: Duration) -> Stress {
        Stress { shrink_time: Some(time), ..self }
    }

    /// Runs the program. A program that fails is a report, and no error.
    ///
    /// # Errors
    ///
    /// The program cannot start, a given log is illegal, or a file is in the way.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        runner.refuse_shard("a stress test")?;
        runner.refuse_checkpoint("a stress test")?;
        let tests = match &self.logs {
            Logs::Folder(folder) => given::tests_in(folder)?,
            _ => Vec::new(),
        };
        let rules = match (self.rules, &self.logs, tests.first()) {
            (Some(rules), ..) => rules,
            _ if self.pool.is_some() => Rules::Classic,
            (_, Logs::One(log), _) => log.rules(),
            (.., Some(test)) => Given::open(test)?.rules(),
            _ => Rules::Basic,
        };
        let certain = || Pool::all().without_chance().expect("most cards involve no chance");
        match rules {
            Rules::Basic => self.run_by(&basic::Basic, &tests, runner),
            Rules::Classic => {
                let pool = self.pool.clone().unwrap_or_else(certain);
                self.run_by(&classic::Classic(pool), &tests, runner)
            }
        }
    }

    fn run_by<R: RuleSet>(
        &self,
        rules: &R,
        tests: &[PathBuf],
        runner: &Runner,
    ) -> Result<Report, Error> {
        given::check(tests, rules, runner)?;
        let command = self.program.arguments.iter().chain([&self.program.name]);
        let files = runner.files.clone().sparing(tests).sparing(command);
        let evidence = Evidence::new(self.out.clone(), files, self.program.exact, runner)?;
        let (workers, trial) =
            (Workers::new(runner)?, Trial::new(rules, Judge::new(&self.program)?, runner));

        let (begun, mut scored) = (Instant::now(), Vec::new());
        let (series, ending) = self.try_logs(&trial, &workers, tests, &mut scored)?;
        let Series { cases, passed, first_failure, wrong_lines } = series;
        let interrupted = ending == Ending::Interrupted;
        let mut report = Report {
            verdict: (!interrupted).then_some(RunVerdict::Accepted),
            rules: R::RULES,
            format: self.pool.as_ref().and_then(|pool| pool.format().stated_name()),
            amendments: self.pool.iter().flat_map(|pool| pool.format().amendments()).collect(),
            seed: self.seed,
            cases,
            passed,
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
            let time = self.time_to_shrink(&trial, &failure, workers.pool.current_num_threads());
            let reduction =
                workers.pool.install(|| reduce::reduce(&trial, &failure, &evidence, time))?;
            report.finding = Some(Finding::new(rules, &failure, &reduction, evidence.folder()));
            failure = reduction.smallest;
        }
        Ok(Report {
            verdict: Some(failure.run.verdict),
            hints: Hint::all_for(&failure.run),
            ..report
        })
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
                let score = |_: &_, case: &_, Run { verdict, execution }: &Run| {
                    let (file, ops) = (tests[scored.len()].display().to_string(), rules.ops(case));
                    let seconds = execution.elapsed.as_secs_f64();
                    scored.push(Scored { file, ops, verdict: *verdict, seconds });
                    true
                };
                let read = |index| Given::open(&tests[index as usize])?.case(rules, None);
                trial.series(workers, tests.len() as u64, read, score)
            }
        }
    }

    fn time_to_shrink<R: RuleSet>(
        &self,
        trial: &Trial<'_, R>,
        failure: &Failure<R::Case>,
        threads: usize,
    ) -> Duration {
        let one_run = trial.usual_time().unwrap_or(failure.run.execution.elapsed);
        self.shrink_time.unwrap_or_else(|| reduce::fitting_time(one_run, threads))
    }
}
