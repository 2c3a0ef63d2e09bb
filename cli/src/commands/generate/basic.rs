//! The options for `basic` logs.

use stoker_engine::basic::{Ranges, Subtask};
use stoker_harness::generate::Source;
use stoker_search::basic::generate::{Profile, Spec};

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
        self.subtask.is_some() || self.stats.are_given()
    }

    pub fn source(&self, ops: u64, profile: Option<&str>) -> anyhow::Result<Source> {
        let profile: Profile = profile.map(str::parse).transpose()?.unwrap_or_default();
        let subtask = self.subtask.unwrap_or_default();
        Ok(Source::basic(Spec { ops, profile, subtask, ranges: self.stats.or(Ranges::FULL)? })?)
    }
}
