//! Searches the card pool for remarkable turns.
//!
//! ```
//! use stoker_harness::{Runner, hunt::Hunt};
//! use stoker_search::classic::hunt::Goal;
//!
//! let report = Hunt::new(Goal::Otk).cases(4).run(&Runner::new())?;
//! assert!(report.findings[0].finding.log.contains("expect result 1"));
//! # Ok::<(), stoker_harness::Error>(())
//! ```

mod report;

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use stoker_engine::classic::Format;
use stoker_search::classic::hunt::{self as search, Goal};

use crate::error::keeping;
use crate::files::{Strays, check_folder, entries};
use crate::run::{Ending, Ledger, Length, Workers};
use crate::{Error, Origin, Runner};
pub(crate) use report::Merged;
use report::{Haul, Settings};
pub use report::{Listed, Report};

/// What to hunt for, and how long.
#[derive(Clone, Debug)]
#[must_use]
pub struct Hunt {
    goal: Goal,
    length: Length,
    seed: u64,
    keep: u16,
    format: Format,
    out: Option<PathBuf>,
}

/// What a checkpoint keeps.
#[derive(Default, Serialize, Deserialize)]
struct Progress<H> {
    haul: H,
    spent: Duration,
}

struct Book {
    haul: Haul,
    spent_before: Duration,
    begun: Instant,
}

impl Ledger for Book {
    type Batch = search::Hunt;

    fn count(&mut self, case: search::Hunt) -> Result<ControlFlow<()>, Error> {
        self.haul.add(Haul { cases: case.cases, hits: case.hits, groups: case.findings });
        Ok(ControlFlow::Continue(()))
    }

    fn done(&self) -> u64 {
        self.haul.cases
    }

    fn progress(&self) -> impl Serialize {
        Progress { haul: &self.haul, spent: self.spent_before.saturating_add(self.begun.elapsed()) }
    }
}

impl Hunt {
    /// For 5 seconds, listing at most 50 findings.
    pub fn new(goal: Goal) -> Hunt {
        Hunt {
            goal,
            length: Length::Time(Duration::from_secs(5)),
            seed: 0,
            keep: 50,
            format: Format::default(),
            out: None,
        }
    }

    /// This many cases. The seed then fixes the report.
    pub fn cases(self, cases: u64) -> Hunt {
        Hunt { length: Length::Cases(cases), ..self }
    }

    /// For this long, with the time that a checkpoint holds.
    pub fn time(self, time: Duration) -> Hunt {
        Hunt { length: Length::Time(time), ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Hunt {
        Hunt { seed, ..self }
    }

    /// The format, which is `classic` by default. The search favours its amended cards.
    pub fn format(self, format: Format) -> Hunt {
        Hunt { format, ..self }
    }

    /// The most findings to list.
    pub fn keep(self, keep: u16) -> Hunt {
        Hunt { keep, ..self }
    }

    /// Also writes the listed findings to this folder, as `GOAL-SEED-CASE.log`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Hunt {
        Hunt { out: Some(folder.into()), ..self }
    }

    /// Runs the cases.
    ///
    /// # Errors
    ///
    /// The checkpoint is of another run, or a log cannot be written.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        let Hunt { goal, length, seed, keep, .. } = *self;
        let settings =
            Settings { goal, seed, cases: length.cases(), seconds: length.seconds(), keep };
        let origin = Origin::new("hunt", runner, settings).in_format(&self.format);
        let numbers = length.numbers(runner);
        let mut workers = Workers::new(runner)?;
        let fits = |saved: &Progress<Haul>| saved.haul.cases <= numbers.end - numbers.start;
        let saved = workers.resume(origin.clone(), fits)?;
        let mut earlier = Vec::new();
        if let Some(folder) = &self.out {
            check_folder(folder)?;
            earlier = earlier_logs(folder, settings, &numbers)?;
        }
        // A run that goes on has made this check, and may have written logs when it was stopped.
        if saved.is_none() {
            earlier.iter().try_for_each(|path| runner.files.check(path))?;
        }

        let Progress { haul, spent } = saved.unwrap_or_default();
        let stage = length.stage("cases", &numbers, (haul.cases, spent), 1);
        let first = numbers.start + haul.cases;
        let mut book = Book { haul, spent_before: spent, begun: Instant::now() };
        let ending = workers.run(stage, &mut book, |number, _| {
            let case = first + number;
            Ok(Some(search::hunt_in(&self.format, goal, seed, case..case + 1, |_| true)))
        })?;

        let report = Report::new(origin, settings, book.haul, ending == Ending::Interrupted);
        let saved = self.out.as_ref().map_or(Ok(()), |out| save(&report, out, earlier, runner));
        keeping(report, crate::Report::Hunt, saved)
    }
}

/// The files in the folder that this run might write again.
fn earlier_logs(
    folder: &Path,
    settings: Settings,
    numbers: &Range<u64>,
) -> Result<Vec<PathBuf>, Error> {
    let is_ours = |path: &Path| {
        let case = path.file_stem()?.to_str()?.rsplit('-').next()?.parse().ok()?;
        Some(numbers.contains(&case) && path.ends_with(settings.file_name(case)))
    };
    entries(folder)
        .filter(|path| path.as_deref().map_or(true, |it| is_ours(it) == Some(true)))
        .collect()
}

fn save(
    report: &Report,
    folder: &Path,
    earlier: Vec<PathBuf>,
    runner: &Runner,
) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let mut strays = Strays::default();
    let is_listed = |path: &PathBuf| report.findings.iter().any(|it| path.ends_with(&it.file));
    earlier.into_iter().filter(|path| !is_listed(path)).for_each(|path| strays.add(path));
    strays.warn(runner);
    let write = |it: &Listed| runner.files.write(&folder.join(&it.file), &it.finding.log);
    report.findings.iter().map(write).fold(Ok(()), Result::and)
}
