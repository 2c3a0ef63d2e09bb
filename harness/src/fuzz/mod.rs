//! Plays the fast engines and the references in lockstep, and shrinks any divergence.
//!
//! ```
//! use stoker_harness::{Rules, Runner, fuzz::Campaign};
//!
//! let report = Campaign::new().rules(Rules::Classic).cases(100).seed(7).run(&Runner::new())?;
//! for part in &report.rule_sets {
//!     assert_eq!(part.divergence, None, "a log that `stoker run` replays");
//! }
//! assert_eq!(report.work.cases, 100);
//! # Ok::<(), stoker_harness::Error>(())
//! ```

mod cases;
mod counts;
mod report;
#[cfg(test)]
mod tests;

use std::panic;
use std::path::PathBuf;
use std::time::Duration;

use stoker_engine::basic;
use stoker_engine::classic::{self, Format};
use stoker_search::basic::oracle::self_play;
use stoker_search::classic::generate::Pool;
use stoker_search::classic::oracle::{Fuzzer, Mishap, Strategy};

use crate::error::keeping;
use crate::run::{Ending, Length, Workers};
use crate::{Error, Origin, Rules, Runner};
use cases::{Cases, Progress};
pub(crate) use report::Merged;
pub use report::{MadeUpCards, Part, Reach, Report, Work};

/// Which games to compare. Each rule set's stop at its first divergence.
#[derive(Clone, Debug)]
#[must_use]
pub struct Campaign {
    rule_sets: Vec<Rules>,
    length: Length,
    seed: u64,
    fuzzer: Fuzzer,
    format: Format,
    random_cards: bool,
    out: Option<PathBuf>,
}

impl Default for Campaign {
    fn default() -> Campaign {
        Campaign {
            rule_sets: vec![Rules::Basic, Rules::Classic],
            length: Length::Time(Duration::from_secs(4)),
            seed: 0,
            fuzzer: Fuzzer::default(),
            format: Format::default(),
            random_cards: false,
            out: None,
        }
    }
}

impl Campaign {
    /// Both rule sets, for 4 seconds in all.
    pub fn new() -> Campaign {
        Campaign::default()
    }

    /// Only this rule set.
    pub fn rules(self, rules: Rules) -> Campaign {
        Campaign { rule_sets: vec![rules], ..self }
    }

    /// This many games of each rule set. The seed then fixes the report.
    pub fn cases(self, cases: u64) -> Campaign {
        Campaign { length: Length::Cases(cases), ..self }
    }

    /// For this long in all, with the time that a checkpoint holds.
    pub fn time(self, time: Duration) -> Campaign {
        Campaign { length: Length::Time(time), ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Campaign {
        Campaign { seed, ..self }
    }

    /// What `classic` games to play, and what to check in them.
    pub fn fuzzer(self, fuzzer: Fuzzer) -> Campaign {
        Campaign { fuzzer, ..self }
    }

    /// The format of the games under the `classic` rules. They favour its amended cards.
    pub fn format(self, format: Format) -> Campaign {
        Campaign { format, ..self }
    }

    /// Plays the `classic` rules mostly with made-up cards, which join the format's.
    pub fn random_cards(self, random_cards: bool) -> Campaign {
        Campaign { random_cards, ..self }
    }

    /// Also writes each divergence to this folder, as `RULES-SEED.log`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Campaign {
        Campaign { out: Some(folder.into()), ..self }
    }

    /// Runs the games. While a panic in a simulator is being shrunk, no panic prints its message.
    ///
    /// # Errors
    ///
    /// The checkpoint is of another run, or a divergence cannot be written.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        let pool = Pool::of(&self.format);
        let fast = |start: &_| classic::State::within(&self.format, start);
        self.run_with(runner, |rules, cases| match rules {
            Rules::Basic => cases.run(
                |rng| (self_play(basic::State::new, rng), None),
                |found| found.shrink(basic::State::new).to_string(),
            ),
            Rules::Classic if self.random_cards => {
                let shrink = |found: Mishap| quietly(|| found.shrink().to_string());
                cases.run_made_up(&self.format, self.fuzzer, shrink)
            }
            Rules::Classic => cases.run(
                |rng| {
                    let (trial, notes) = self.fuzzer.case_in(&pool, fast, rng);
                    (trial, Some(notes))
                },
                |found| quietly(|| found.shrink(fast).to_string()),
            ),
        })
    }

    fn run_with(
        &self,
        runner: &Runner,
        mut play: impl FnMut(Rules, Cases<'_>) -> Result<Ending, Error>,
    ) -> Result<Report, Error> {
        let settings = serde_json::json!({
            "rules": self.rule_sets,
            "seed": self.seed,
            "cases": self.length.cases(),
            "strategy": self.fuzzer.strategy.map(Strategy::name),
            "lockstep_only": self.fuzzer.lockstep_only,
        });
        let mut origin = Origin::new("fuzz", runner, settings).in_format(&self.format);
        if self.random_cards {
            origin = origin.with("random_cards", true);
        }
        let numbers = self.length.numbers(runner);
        let mut workers = Workers::new(runner)?;
        let saved = workers.resume(
            origin.clone().with("seconds", self.length.seconds()),
            |saved: &Vec<Progress>| {
                let begun: Vec<Rules> = saved.iter().map(|it| it.part.rules).collect();
                self.rule_sets.starts_with(&begun)
                    && saved.iter().all(|it| it.part.work.cases <= numbers.end - numbers.start)
            },
        )?;
        // A run that goes on may have written its divergences already.
        if saved.is_none() {
            let paths = self.rule_sets.iter().filter_map(|&rules| self.path(rules, runner));
            paths.into_iter().try_for_each(|path| runner.files.check(&path))?;
        }

        let (mut progress, mut ending) = (saved.unwrap_or_default(), Ending::Finished);
        for (index, &rules) in self.rule_sets.iter().enumerate() {
            if index == progress.len() {
                progress.push(self.no_progress(rules));
            }
            let (workers, progress, length) = (&workers, &mut progress[..], self.length_of(rules));
            ending = play(rules, Cases { workers, progress, index, length, seed: self.seed })?;
            if ending == Ending::Interrupted {
                break;
            }
        }

        let parts: Vec<Part> = progress.into_iter().map(|it| it.part).collect();
        let found =
            parts.iter().filter_map(|it| self.path(it.rules, runner).zip(it.divergence.as_ref()));
        let saved =
            found.map(|(path, log)| runner.files.write(&path, log)).fold(Ok(()), Result::and);
        let report = Report::new(origin, self.seed, parts, ending == Ending::Interrupted);
        keeping(report, crate::Report::Fuzz, saved)
    }

    fn no_progress(&self, rules: Rules) -> Progress {
        let traces = !self.fuzzer.lockstep_only;
        if self.random_cards && rules == Rules::Classic {
            Progress::with_made_up_cards(traces)
        } else {
            Progress::new(rules, traces.then_some(&self.format))
        }
    }

    /// The classic rules have far more to get wrong.
    fn length_of(&self, rules: Rules) -> Length {
        match (self.length, rules) {
            (Length::Time(time), Rules::Basic) if self.rule_sets.len() > 1 => {
                Length::Time(time / 4)
            }
            (Length::Time(time), _) if self.rule_sets.len() > 1 => Length::Time(time / 4 * 3),
            (length, _) => length,
        }
    }

    /// Shards may share a folder.
    fn path(&self, rules: Rules, runner: &Runner) -> Option<PathBuf> {
        let shard = runner.shard.map(|shard| format!("-shard-{}", shard.index)).unwrap_or_default();
        Some(self.out.as_ref()?.join(format!("{rules}-{}{shard}.log", self.seed)))
    }
}

/// A panic that is being shrunk happens hundreds of times, and has been shown once already.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = work();
    panic::set_hook(hook);
    result
}
