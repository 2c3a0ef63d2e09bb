//! Finds all the differences between a simulator and the rules in one run, and groups them by cause.
//!
//! ```
//! use stoker_engine::classic::log::{Answer, Log};
//! use stoker_engine::classic::{CardId, Format, reference::Reference};
//! use stoker_engine::Game;
//! use stoker_harness::simulator::{Question, Reply};
//! use stoker_harness::{Runner, stress::Stress, survey::Survey};
//! use stoker_search::classic::generate::Pool;
//!
//! // Stoker's own rules, with a wrong card.
//! let format = Format::classic().with_change("fireball:cost=3")?;
//! let simulator = move |question: &Question| {
//!     let log = Log::parse_in(&format, question.log.as_bytes()).unwrap();
//!     match log.replay(Reference::new) {
//!         Ok(game) => Reply::answer(Answer(&game.snapshot()).to_string()),
//!         Err(why) => Reply::illegal(why.to_string()),
//!     }
//! };
//! let pool = Pool::new(&[CardId::Wisp, CardId::Fireball, CardId::Frostbolt])?;
//! let report = Survey::new(Stress::of(simulator).pool(pool).cases(50)).run(&Runner::new())?;
//! assert_eq!(report.groups.len(), 1);
//! assert_eq!(report.groups[0].name(), "fireball: mana");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asker;
mod basic;
mod classic;
mod course;
mod examine;
mod filing;
mod generalize;
mod group;
mod investigate;
mod knowledge;
mod known;
mod leak;
mod merge;
mod pattern;
mod report;
mod save;
mod support;
mod terrain;

use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::json;
use stoker_engine::Rng;

use crate::error::keeping;
use crate::run::{Ending, Workers};
use crate::stress::basic::Basic;
use crate::stress::given::{self, Given};
use crate::stress::{Logs, Stress};
use crate::{Error, Origin, Runner};
use course::Course;
pub use group::Group;
use knowledge::Knowledge;
use known::KnownFile;
pub use known::{Entry, Standing};
pub(crate) use merge::Merged;
pub use report::{Cards, Report};
use terrain::Terrain;

/// A stress test that goes on after a failure.
#[derive(Clone, Debug)]
#[must_use]
pub struct Survey {
    stress: Stress,
    known: Option<KnownFile>,
    keeps_going: bool,
}

impl Survey {
    /// Surveys that test's simulator on its logs. Without a number of cases there are 10,000 of the
    /// `classic` rules or 3,000 of the `basic` ones, however long they take. Its time for shrinking
    /// is not used, since the seed must fix the report.
    pub fn new(stress: Stress) -> Survey {
        Survey { stress, known: None, keeps_going: true }
    }

    /// Passes over the differences that this file lists. `name` is for messages.
    ///
    /// # Errors
    ///
    /// It cannot be read, or has over 1 MiB.
    pub fn known(self, name: impl AsRef<Path>, source: impl Read) -> Result<Survey, Error> {
        Ok(Survey { known: Some(KnownFile::read(name.as_ref(), source)?), ..self })
    }

    /// Whether to go on after a difference that is not known. By default it does.
    pub fn keep_going(self, keeps_going: bool) -> Survey {
        Survey { keeps_going, ..self }
    }

    /// Runs the survey. For a simulator whose answer depends only on the log, the report is the same
    /// on any number of threads.
    ///
    /// # Errors
    ///
    /// The program cannot start, a given log or the known file is wrong, the checkpoint is of
    /// another run, or a file cannot be written.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        let tests = self.stress.tests()?;
        match self.stress.classic(&tests)? {
            None => self.run_by(&Basic, &tests, runner),
            Some(classic) => self.run_by(&classic, &tests, runner),
        }
    }

    fn run_by<R: Terrain>(
        &self,
        rules: &R,
        tests: &[PathBuf],
        runner: &Runner,
    ) -> Result<Report, Error> {
        let Survey { stress, keeps_going, .. } = self;
        let known = self.known.as_ref().map(|file| file.entries(rules.format())).transpose()?;
        let known = known.unwrap_or_default();
        let given = self.given(rules, tests, runner)?;
        let cases = match (&given, stress.chosen_cases()) {
            (Some(given), _) => given.len() as u64,
            (None, chosen) => chosen.unwrap_or(R::CASES),
        };
        let mut workers = Workers::new(runner)?;
        let bench = &stress.bench(&workers)?;
        let rules = &rules.declared(&bench.extras, runner)?;

        let logs = given.iter().flatten().map(|case| rules.text(case));
        let settings = json!({
            "rules": R::RULES,
            "seed": stress.seed,
            "cases": cases,
            "cards": checksum(rules.cards()),
            "given": checksum(logs),
            "known": checksum(known.iter().map(Entry::to_string)),
            "extras": bench.extras.names(),
            "exact": bench.exact,
            "keep_going": keeps_going,
        });
        let origin = Origin::new("stress", runner, settings).in_format(rules.format());
        let numbers = runner.share(cases);
        let command = stress.subject.program().map(|program| {
            let words = [&program.name].into_iter().chain(&program.arguments);
            words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
        });
        let saved = workers
            .resume(origin.clone().with("command", command), |saved: &Knowledge| {
                saved.cases <= numbers.end - numbers.start
            })?;
        // A run that goes on may have written its files already.
        let files = stress.files(tests, runner);
        let out = save::Place::new(&stress.out, runner, &files, saved.is_none())?;

        let mut knowledge = saved.unwrap_or_else(|| Knowledge::new(rules, bench));
        let stops_at_new = !keeps_going;
        let course = Course { rules, bench, known: &known, given, seed: stress.seed, stops_at_new };
        let ending = course.run(&workers, numbers.clone(), &mut knowledge)?;
        let is_whole = knowledge.cases == numbers.end - numbers.start;
        let mut report = Report::new(origin, R::RULES, stress.seed, bench.extras.names());
        report.interrupted = ending == Ending::Interrupted;
        report.fill(knowledge, &rules.cards(), known, is_whole);

        // The files of half a run would be in the way of the whole one's.
        let saved = if report.interrupted && runner.has_checkpoint() {
            Ok(())
        } else {
            out.save(&mut report, &files)
        };
        keeping(report, |report| crate::Report::Survey(report.into()), saved)
    }

    fn given<R: Terrain>(
        &self,
        rules: &R,
        tests: &[PathBuf],
        runner: &Runner,
    ) -> Result<Option<Vec<R::Case>>, Error> {
        given::check(tests, rules, runner)?;
        match &self.stress.logs {
            Logs::Generated { .. } => Ok(None),
            Logs::One(log) => Ok(Some(vec![log.case(rules, Some(runner))?])),
            Logs::Folder(_) => {
                tests.iter().map(|test| Given::open(test)?.case(rules, None).map(Some)).collect()
            }
        }
    }
}

/// Stands for a long list in a run's settings. It is the same on every machine.
fn checksum(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let (mut count, mut sum) = (0, 0);
    for text in texts {
        count += 1;
        sum = text.as_ref().bytes().fold(sum, |sum, byte| Rng::new(sum, byte.into()).next_u64());
    }
    format!("{count} with checksum {:08x}", sum as u32)
}
