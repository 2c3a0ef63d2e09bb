//! Games from logs and from pickles.

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::{self, Ranges};
use stoker_engine::classic::log::{Log, is_classic};
use stoker_engine::classic::{self, Format};
use stoker_engine::text::LineError;
use stoker_harness::Rules;

use super::course::Course;
use super::rule_set::RuleSet;
use super::{AnyCourse, Game};
use crate::errors::{bad_choice, failed, invalid, refused, warn};
use crate::input::contents;
use crate::keywords::Keywords;
use crate::options::GameOptions;

/// The version of a pickle's contents. A later Stoker must go on reading every earlier one.
pub const PICKLE_VERSION: u32 = 1;

/// All of a game, in its own words and so independent of the engine's layout.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(tag = "rules", rename_all = "lowercase")]
pub enum Pickled {
    Basic {
        log: String,
        seed: u64,
        attack: [u8; 2],
        health: [u8; 2],
    },
    /// A log has only the amendments that it needs so far, so all are kept beside it.
    Classic {
        log: String,
        seed: u64,
        format: String,
        amendments: Vec<String>,
    },
}

impl Pickled {
    pub fn of(course: &AnyCourse) -> PyResult<Pickled> {
        Ok(match course {
            AnyCourse::Basic(course) => {
                let ranges = course.start.ranges();
                let [attack, health] =
                    [ranges.attack(), ranges.health()].map(|it| [*it.start(), *it.end()]);
                Pickled::Basic { log: RuleSet::log(course)?, seed: course.seed, attack, health }
            }
            AnyCourse::Classic(course) => {
                let (log, cards) = (RuleSet::log(course)?, course.start.format());
                let (format, mut amendments) = (cards.name().into(), cards.amendments());
                amendments.sort();
                Pickled::Classic { log, seed: course.seed, format, amendments }
            }
        })
    }

    pub fn restore(self, py: Python<'_>) -> PyResult<AnyCourse> {
        let mut course = match &self {
            Pickled::Basic { log, attack: [a, b], health: [c, d], .. } => {
                read_basic(py, log.as_bytes(), Ranges::new(*a..=*b, *c..=*d).map_err(refused)?)?
            }
            Pickled::Classic { log, format, amendments, .. } => {
                let unknown = || invalid(format!("this version has no format {format:?}"));
                let built_in = Format::built_in(format).ok_or_else(unknown)?;
                let format = built_in.with_amendments(amendments.iter().map(String::as_str));
                read_classic(py, log.as_bytes(), &format.map_err(refused)?)?
            }
        };
        let (Pickled::Basic { seed, .. } | Pickled::Classic { seed, .. }) = self;
        course.reseed(seed);
        Ok(course)
    }
}

/// The game at the end of a log, which is text, bytes or a path. The log names its own rules.
pub fn read_log(log: &Bound<'_, PyAny>, options: &GameOptions<'_, '_>) -> PyResult<AnyCourse> {
    let (bytes, choice) = (contents(log, "a log")?, options.format_choice()?);
    let own = if is_classic(&bytes) == Some(true) { Rules::Classic } else { Rules::Basic };
    let name = own.to_string();
    if (GameOptions { rules: options.rules.or(Some(&name)), ..*options }).rules(&choice)? != own {
        return Err(invalid(format!("it is a {own} log: leave out rules")));
    }
    match own {
        Rules::Basic => read_basic(log.py(), &bytes, options.ranges(Ranges::FULL)?),
        Rules::Classic => {
            read_classic(log.py(), &bytes, &choice.for_log(&bytes).map_err(bad_choice)?)
        }
    }
}

fn read_basic(py: Python<'_>, bytes: &[u8], ranges: Ranges) -> PyResult<AnyCourse> {
    let (mut reader, mut judged) =
        (Reader::new(bytes).map_err(refused)?, basic::State::new(ranges));
    tell(py, reader.notes())?;
    let mut course = Course::new(judged, 0);
    while let Some(op) = reader.play_next(&mut judged).map_err(refused)? {
        course.play(op, &[]).map_err(failed)?;
        py.check_signals()?;
    }
    Ok(RuleSet::wrap(course))
}

fn read_classic(py: Python<'_>, bytes: &[u8], format: &Format) -> PyResult<AnyCourse> {
    let log = Log::parse_in(format, bytes).map_err(refused)?;
    tell(py, log.notes())?;
    let stopped = |stop| match log.old_rulings_needed() {
        Some(needed) => invalid(format!(
            "{stop}\nIt holds under the rules of 0.1, with their {needed}, by which only the \
             command line replays."
        )),
        None => refused(stop),
    };
    let mut replay = log.steps(classic::State::new).map_err(stopped)?;
    let mut course = Course::new(*replay.game(), log.seed());
    while let Some(step) = replay.step().map_err(stopped)? {
        let rolls: Vec<u32> = step.rolls.iter().map(|roll| roll.picked).collect();
        course.play(step.mv, &rolls).map_err(failed)?;
        py.check_signals()?;
    }
    Ok(RuleSet::wrap(course))
}

fn tell(py: Python<'_>, notes: &[LineError]) -> PyResult<()> {
    notes.iter().try_for_each(|note| warn(py, format_args!("the log: {note}")))
}

/// A job's argument that is a `Game` or a log.
pub fn game_or_log(given: &Bound<'_, PyAny>, keywords: &Keywords<'_>) -> PyResult<AnyCourse> {
    let Ok(game) = given.cast::<Game>() else {
        return keywords.with_game(|options| read_log(given, &options));
    };
    let fixed = ["rules", "format", "packs", "changes", "attack", "health"];
    keywords.refuse(&fixed, "cannot go with a Game, which has its own")?;
    Ok(game.try_borrow()?.0.clone())
}
