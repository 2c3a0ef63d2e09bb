//! `stoker hunt`.

mod report;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stoker_search::classic::hunt::{Goal, hunt};

use crate::common::files::Folder;
use crate::common::interrupt::Interrupt;
use crate::common::options::{Format, Overwrite, Random, parse_seconds};
use crate::common::shard::Sharding;
use crate::common::{Status, output, progress};
use report::{Report, Settings};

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
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    format: Format,
}

fn goal_parser() -> impl TypedValueParser<Value = Goal> {
    let names = PossibleValuesParser::new(Goal::ALL.iter().map(|goal| goal.name()));
    names.try_map(|name| name.to_ascii_lowercase().parse::<Goal>())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Args { goal, cases, keep, random: Random { seed, .. }, .. } = args;
    let seconds = cases.is_none().then_some(args.seconds.as_secs_f64());
    let settings = Settings { goal, seed, cases, seconds, keep };
    // Timed shards split all the case numbers, so that no two run the same.
    let numbers = args.sharding.range(cases.unwrap_or(u64::MAX));
    let folder = Folder::new(&args.out, args.overwrite.force)?;
    earlier_logs(&args.out, &settings, &numbers).try_for_each(|name| folder.check(name))?;

    let (interrupt, start) = (Interrupt::catch()?, Instant::now());
    let bar = progress::bar(cases.map(|_| numbers.end - numbers.start), "cases");
    let go_on = |done| {
        bar.inc(done);
        !interrupt.happened() && (cases.is_some() || start.elapsed() < args.seconds)
    };
    let done = args.random.install(|| hunt(goal, seed, numbers, go_on))?;
    drop(bar);

    let origin = args.sharding.origin("hunt", settings)?;
    let mut report = Report::new(origin, settings, done.cases, done.hits, &done.findings);
    report.interrupted = interrupt.happened();
    let saved = (report.findings.iter())
        .try_for_each(|listed| folder.write(&listed.file, &listed.finding.log))
        .and_then(|()| folder.commit())
        .and_then(|()| {
            std::fs::create_dir_all(&args.out)
                .with_context(|| format!("cannot create {}", args.out.display()))
        });
    let shown = report.show(args.format);
    saved?;
    output::note(format_args!(
        "{:.2} s (threads: {}); logs written to {}: {}",
        start.elapsed().as_secs_f64(),
        args.random.threads(),
        args.out.display(),
        report.findings.len(),
    ));
    if report.interrupted {
        interrupt.resume()?;
    }
    shown.map(|()| Status::Success)
}

/// The files in the folder that this run might write again.
fn earlier_logs(
    folder: &Path,
    settings: &Settings,
    numbers: &Range<u64>,
) -> impl Iterator<Item = String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let case = name.strip_suffix(".log")?.rsplit('-').next()?.parse().ok()?;
        (numbers.contains(&case) && name == settings.file_name(case)).then_some(name)
    })
}

/// Reports the run of which these are all the shards.
pub fn merge(shards: Vec<serde_json::Value>, format: Format) -> anyhow::Result<Status> {
    Report::from_shards(shards)?.show(format)?;
    Ok(Status::Success)
}
