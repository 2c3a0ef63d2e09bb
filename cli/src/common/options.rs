//! Options that several commands take. Add a group with `#[command(flatten)]`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use stoker_engine::basic::{Ranges, Subtask};
use stoker_harness::Shard;
use stoker_harness::files::Files;
pub use stoker_harness::{Engine, Rules};

use super::input;

const MAX_THREADS: i64 = 1024;
const MAX_SECONDS: f64 = 1e9;

#[derive(clap::Args, Clone, Copy)]
pub struct Random {
    /// The seed. It fixes the result, whatever the thread count and processor
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Worker threads, at most 1024 [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Random {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }

    /// Runs `work` with rayon set to `--threads`.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        with_threads(self.threads(), work)
    }
}

pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    Ok(pool.with_context(|| format!("cannot start {threads} threads"))?.install(work))
}

#[derive(clap::Args, Clone, Copy)]
pub struct Reporting {
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Replaying {
    /// Replay a classic log by these rules and no others
    #[arg(long, value_enum, value_name = "RELEASE")]
    pub rulings: Option<Rulings>,
}

#[derive(clap::ValueEnum, serde::Serialize, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rulings {
    /// Today's rules
    #[default]
    #[serde(rename = "current")]
    Current,
    /// Those of release 0.1, which only the reference simulator knows
    #[value(name = "0.1")]
    #[serde(rename = "0.1")]
    Release0_1,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Overwrite {
    /// Overwrite files that exist
    #[arg(long)]
    pub force: bool,
}

impl Overwrite {
    /// Call it once the inputs are opened, so that they are spared.
    pub fn files(self) -> Files {
        Files::default().overwrite(self.force).sparing(input::opened().iter())
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Sharding {
    /// Run only part I of N, counted from 1; `stoker merge` combines the parts' --json reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args)]
pub struct Checkpointing {
    /// Keep the progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

#[derive(clap::Args, Clone)]
pub struct Stats {
    /// The attack of summoned minions, within 0..100 (basic rules)
    #[arg(long, value_name = "LO..HI", value_parser = parse_range, allow_hyphen_values = true)]
    attack: Option<RangeInclusive<u8>>,
    /// The health of summoned minions, within 1..100 (basic rules)
    #[arg(long, value_name = "LO..HI", value_parser = parse_range, allow_hyphen_values = true)]
    health: Option<RangeInclusive<u8>>,
}

impl Stats {
    pub fn are_given(&self) -> bool {
        self.attack.is_some() || self.health.is_some()
    }

    /// The ranges given, with `default` for those left out.
    pub fn or(&self, default: Ranges) -> anyhow::Result<Ranges> {
        let attack = self.attack.clone().unwrap_or(default.attack());
        Ok(Ranges::new(attack, self.health.clone().unwrap_or(default.health()))?)
    }
}

/// Reads `LO..HI`, or one number for both ends.
fn parse_range(text: &str) -> Result<RangeInclusive<u8>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.trim().parse(), high.trim_start_matches('=').trim().parse()) {
        (Ok(low), Ok(high)) => Ok(low..=high),
        _ => Err("write LO..HI with numbers from 0 to 100, such as 1..5".into()),
    }
}

pub fn parse_subtask(text: &str) -> Result<Subtask, String> {
    text.parse().ok().and_then(Subtask::from_number).ok_or("the subtasks are 1, 2, 3 and 4".into())
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!("write a number of seconds above 0 and at most {MAX_SECONDS}")),
    }
}
