//! Generates `basic` logs.

use std::io::{self, Write};

use stoker_engine::basic::{Ranges, Subtask};
use stoker_engine::{Game, Rng};
use stoker_search::basic::generate::{Profile, Spec};

use super::Source;
use crate::common::options::{Stats, parse_subtask};

#[derive(clap::Args)]
pub struct Options {
    /// mixed (the default), full-boards, deaths, lethal, boundary or uniform
    #[arg(long, value_name = "P")]
    profile: Option<Profile>,
    /// Keep this subtask's promise, 1 to 4
    #[arg(long, value_name = "K", value_parser = parse_subtask)]
    subtask: Option<Subtask>,
    #[command(flatten)]
    stats: Stats,
}

impl Options {
    pub fn spec(&self, ops: u64) -> anyhow::Result<Spec> {
        let (profile, subtask) =
            (self.profile.unwrap_or_default(), self.subtask.unwrap_or_default());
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
}
