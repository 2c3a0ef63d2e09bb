//! Generates `basic` logs.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use stoker_engine::basic::{Ranges, Subtask};
use stoker_engine::{Game, Rng};
use stoker_search::basic::generate::{Profile, Spec};

use super::Source;
use crate::common::options::{Stats, parse_subtask};

#[derive(clap::Args)]
pub struct Options {
    /// Keep this subtask's promise, 1 to 4 (basic rules)
    #[arg(long, value_name = "K", value_parser = parse_subtask)]
    subtask: Option<Subtask>,
    #[command(flatten)]
    stats: Stats,
}

impl Options {
    pub fn are_given(&self) -> bool {
        // A range that is given replaces either default.
        self.subtask.is_some()
            || [Ranges::FULL, Ranges::ROLLOUTS].iter().any(|&it| self.stats.or(it).ok() != Some(it))
    }

    pub fn spec(&self, ops: u64, profile: Option<&str>) -> anyhow::Result<Spec> {
        let profile: Profile = profile.map(str::parse).transpose()?.unwrap_or_default();
        let subtask = self.subtask.unwrap_or_default();
        let spec = Spec { ops, profile, subtask, ranges: self.stats.or(Ranges::FULL)? };
        // A spec that is possible for one seed is possible for all.
        spec.generator(Rng::new(0, 0))?;
        Ok(spec)
    }
}

impl Source for Spec {
    fn write(&self, rng: Rng, mut out: &mut dyn Write) -> io::Result<String> {
        let end = self.generator(rng).map_err(io::Error::other)?.write(&mut out)?;
        Ok(end.snapshot().answer())
    }

    fn settings(&self) -> serde_json::Value {
        let range = |range: RangeInclusive<u8>| format!("{}..{}", range.start(), range.end());
        serde_json::json!({
            "ops": self.ops,
            "profile": self.profile.name(),
            "subtask": self.subtask.number(),
            "attack": range(self.ranges.attack()),
            "health": range(self.ranges.health()),
        })
    }
}
