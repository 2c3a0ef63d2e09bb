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

pub(crate) mod basic;
pub(crate) mod classic;
pub(crate) mod compare;
pub(crate) mod evidence;
pub(crate) mod given;
mod reduce;
pub(crate) mod report;
pub(crate) mod rule_set;
mod run;
#[cfg(all(test, unix))]
mod tests;
pub(crate) mod trace;
mod trial;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use stoker_search::classic::generate::Pool;

pub use crate::judge::{Program, RunVerdict};
use crate::simulator::Simulator;
use crate::simulator::bench::Subject;
use crate::{Error, Rules};
pub use classic::rulings::{Ruling, RulingKind};
pub use compare::Discrepancy;
use evidence::Out;
use given::Given;
pub use report::{Finding, Hint, Recheck, Report, Scored, Shrinking, Transition, WrongLines};

const DEFAULT_CASES: u64 = 3000;
/// After this long, a slow program is let off the rest of the default cases.
const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// A program, and the logs on which to try it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    pub(crate) subject: Subject,
    pub(crate) logs: Logs,
    rules: Option<Rules>,
    pool: Option<Pool>,
    has_one_format: bool,
    pub(crate) seed: u64,
    pub(crate) out: Out,
    shrink_time: Option<Duration>,
}

#[derive(Clone, Debug)]
pub(crate) enum Logs {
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
        Stress::on(Subject::Program { program, serves: false })
    }

    /// The same for a simulator in this process.
    pub fn of(simulator: impl Simulator + 'static) -> Stress {
        Stress::on(Subject::InProcess(Arc::new(simulator)))
    }

    fn on(subject: Subject) -> Stress {
        let logs = Logs::Generated { cases: DEFAULT_CASES, time: DEFAULT_TIME };
        Stress {
            subject,
            logs,
            rules: None,
            pool: None,
            has_one_format: false,
            seed: 0,
            out: Out::Nowhere,
            shrink_time: None,
        }
    }

    /// Whether the program lives on from log to log, and speaks the [protocol](crate::simulator).
    /// There is then one process for each thread.
    pub fn serve(mut self, serve: bool) -> Stress {
        if let Subject::Program { serves, .. } = &mut self.subject {
            *serves = serve;
        }
        self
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

    /// Whether to refuse a given log that names another format than the pool's.
    pub fn one_format(self, has_one_format: bool) -> Stress {
        Stress { has_one_format, ..self }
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
}
