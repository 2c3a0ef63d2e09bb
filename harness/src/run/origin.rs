//! Labels reports and checkpoints with their run, so that parts of different runs are never mixed.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stoker_engine::classic::Format;

use super::{Runner, Shard};
use crate::files::shown;

const FORMAT: &str = "format";
const AMENDMENTS: &str = "amendments";

/// The run that a report or a checkpoint is the whole or a part of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The job, by the name of its command.
    pub command: String,
    /// The version of Stoker that ran it.
    pub version: String,
    /// `None` for a whole run, merged or not.
    pub shard: Option<Shard>,
    pub(crate) settings: Value,
}

/// The first thing in which two runs differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Its name.
    pub what: String,
    /// Its value in each run.
    pub values: [String; 2],
}

impl Origin {
    /// `settings` must hold all that changes the result.
    pub(crate) fn new(command: &str, runner: &Runner, settings: impl Serialize) -> Origin {
        Origin {
            command: command.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            shard: runner.shard,
            settings: serde_json::to_value(settings).expect("settings are plain data"),
        }
    }

    /// Plain `classic` leaves no mark, so that it is the format of every report of 0.1.
    pub(crate) fn in_format(mut self, format: &Format) -> Origin {
        if let Some(name) = format.stated_name() {
            self = self.with(FORMAT, name);
        }
        let amendments = format.amendments();
        if amendments.is_empty() { self } else { self.with(AMENDMENTS, amendments) }
    }

    /// The name of the run's format, unless that is `classic`.
    pub fn format(&self) -> Option<&str> {
        self.settings[FORMAT].as_str()
    }

    /// The [amendments](Format::amendments) of the run's format, if it has any.
    pub fn amendments(&self) -> impl Iterator<Item = &str> {
        self.settings[AMENDMENTS].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    /// The names of the lists that the run's agents were told to expect, if there are any.
    pub fn expected(&self) -> impl Iterator<Item = &str> {
        self.settings["expect"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|it| it["name"].as_str())
    }

    /// With one more setting.
    pub(crate) fn with(mut self, key: &str, value: impl Serialize) -> Origin {
        self.settings[key] = serde_json::json!(value);
        self
    }

    /// The origin of the run of which this is a part.
    pub(crate) fn whole(self) -> Origin {
        Origin { shard: None, ..self }
    }

    /// The shards are not compared.
    pub(crate) fn difference(&self, other: &Origin) -> Option<Difference> {
        let both = [self, other];
        let unless_equal = |what: &str, [a, b]: [String; 2]| {
            let values = [&a, &b].map(|value| shown(format!("{value:.200}")));
            (a != b).then(|| Difference { what: shown(what), values })
        };
        let settings = both.map(|it| &it.settings);
        let mut keys = settings.into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
        let setting =
            |key| unless_equal(&format!("`{key}`"), settings.map(|it| it[key].to_string()));
        unless_equal("the command", both.map(|it| it.command.clone()))
            .or_else(|| {
                unless_equal("the version", both.map(|it| format!("stoker {}", it.version)))
            })
            .or_else(|| {
                unless_equal("the format", both.map(|it| it.format().unwrap_or("classic").into()))
            })
            .or_else(|| unless_equal("the format", amendment_in_dispute(both)?))
            .or_else(|| keys.find_map(setting))
            .or_else(|| unless_equal("the settings", settings.map(Value::to_string)))
    }
}

/// The first amendment that only one run has, and what the other has for that card.
fn amendment_in_dispute(both: [&Origin; 2]) -> Option<[String; 2]> {
    let card = |line: &'_ str| line.split([' ', ':']).nth(1).unwrap_or_default().to_owned();
    let is_shared = |line: &&str| both.iter().all(|it| it.amendments().any(|own| own == *line));
    let disputed = card(both.iter().flat_map(|it| it.amendments()).find(|it| !is_shared(it))?);
    Some(both.map(|origin| match origin.amendments().find(|line| card(line) == disputed) {
        Some(line) => format!("amended by `{line}`"),
        None => format!("without an amendment of {disputed}"),
    }))
}
