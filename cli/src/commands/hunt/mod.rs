//! `stoker hunt`.

mod report;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use stoker_harness::Report;
use stoker_harness::hunt::Hunt;
use stoker_search::classic::hunt::Goal;

use super::job::Job;
use crate::common::format::FormatOptions;
use crate::common::options::{
    Checkpointing, Overwrite, Random, Reporting, Sharding, parse_seconds,
};
use crate::common::{Status, output};
pub use report::print;

/// Search the card pool for remarkable turns, and write each as a small log
///
/// loop: one card's trigger sets itself off again and again. suicide: the mover loses from 30
/// health, without aiming damage at its own hero. otk: the mover wins against 30 health.
///
/// Each finding is shrunk to the cards that matter, and findings are grouped by those cards.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker hunt --goal loop --out loops
  stoker hunt --goal otk --out kills --cases 8000 --shard 2/8 --json > part-2.json")]
pub struct Args {
    /// What to look for
    #[arg(long, ignore_case = true, value_parser = goal_parser())]
    goal: Goal,
    /// The folder for the logs, which are named GOAL-SEED-CASE.log
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How long to search
    #[arg(long, value_name = "S", default_value = "5", value_parser = parse_seconds)]
    seconds: Duration,
    /// Run this many cases instead; the result is then repeatable
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// The most logs to write; those with the fewest cards come first
    #[arg(long, value_name = "N", default_value_t = 50)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    keep: u16,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    checkpointing: Checkpointing,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    reporting: Reporting,
}

fn goal_parser() -> impl TypedValueParser<Value = Goal> {
    let names = PossibleValuesParser::new(Goal::ALL.iter().map(|goal| goal.name()));
    names.try_map(|name| name.to_ascii_lowercase().parse::<Goal>())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let hunt = Hunt::new(args.goal).seed(args.random.seed).keep(args.keep).out(&args.out);
    let hunt = hunt.format(args.format.load()?);
    let hunt = args.cases.into_iter().fold(hunt.time(args.seconds), Hunt::cases);
    let job = Job::new(args.random, args.overwrite)?;
    let (job, start) = (job.shard(args.sharding).checkpoint(&args.checkpointing), Instant::now());
    let ran = hunt.run(&job.runner).inspect(|report| {
        output::note(format_args!(
            "{:.2} s (threads: {}); logs written to {}: {}",
            start.elapsed().as_secs_f64(),
            args.random.threads(),
            output::shown(&args.out),
            report.findings.len(),
        ));
    });
    job.conclude(ran.map(Report::Hunt), &args.reporting.into())
}
