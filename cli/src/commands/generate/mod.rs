//! `stoker gen`.

mod basic;
pub(super) mod card_list;
mod classic;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use stoker_engine::Rng;

use crate::common::files::{Folder, numbered};
use crate::common::interrupt::Interrupt;
use crate::common::options::{Format, Overwrite, Random, Rules};
use crate::common::shard::{Origin, Sharding};
use crate::common::{Status, output, progress};

const MAX_COUNT: u64 = 10_000_000;
/// Logs that each thread writes between looks for Ctrl-C.
const LOGS_PER_THREAD: usize = 16;

/// Write random legal logs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker gen --ops 20 --profile lethal
  stoker gen --count 50 --out tests --subtask 3 --seed 7
  stoker gen --decks zoo-warlock mage-mirror
  stoker gen --rules classic --profile set-up --cards mine.txt --no-chance")]
#[command(mut_arg("shard", |shard| shard.requires("out")))]
pub struct Args {
    /// The rule set [default: basic, or classic with one of its options]
    #[arg(long, value_enum)]
    rules: Option<Rules>,
    /// The number of operations: exact for basic logs but the uniform ones, and a maximum for
    /// classic logs, which are whole games
    #[arg(long, value_name = "N")]
    #[arg(default_value_t = stoker_engine::basic::JUDGE_MAX_OPS)]
    ops: u64,
    /// Basic: mixed (the default), full-boards, deaths, lethal, boundary or uniform. Classic: game
    /// (the default), uniform, set-up or dense
    #[arg(long, value_name = "P")]
    profile: Option<String>,
    #[command(flatten)]
    basic: basic::Options,
    #[command(flatten)]
    classic: classic::Options,
    /// How many logs; more than one needs --out
    #[arg(long, value_name = "C", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_COUNT))]
    count: u64,
    /// Write numbered .in and .out pairs to this folder
    #[arg(long, value_name = "DIR", required_if_eq("json", "true"))]
    out: Option<PathBuf>,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    format: Format,
}

/// A rule set's generator, with its options checked.
trait Source: Sync {
    /// Writes the log that `rng` leads to, and returns its answer.
    fn write(&self, rng: Rng, out: &mut dyn Write) -> io::Result<String>;

    /// All that decides its logs, besides the seed.
    fn settings(&self) -> serde_json::Value;
}

#[derive(Serialize, Deserialize)]
struct Report {
    rules: Rules,
    seed: u64,
    count: u64,
    /// The folder. Shards that wrote to different ones give them all, with commas between.
    out: String,
    interrupted: bool,
    origin: Origin,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let implied = if args.classic.are_given() { Rules::Classic } else { Rules::Basic };
    let (rules, profile) = (args.rules.unwrap_or(implied), args.profile.as_deref());
    let source: &dyn Source = match rules {
        Rules::Basic if args.classic.are_given() => {
            bail!("--decks, --cards and --no-chance are for the classic rules")
        }
        Rules::Classic if args.basic.are_given() => {
            bail!("--subtask, --attack and --health are for the basic rules")
        }
        Rules::Basic => &args.basic.spec(args.ops, profile)?,
        Rules::Classic => &args.classic.spec(args.ops, profile)?,
    };
    match &args.out {
        Some(out) => write_folder(rules, source, out, &args)?,
        None if args.count > 1 => bail!("--count {} needs --out DIR", args.count),
        None => {
            output::note(format_args!("seed {}", args.random.seed));
            let mut stdout = io::stdout().lock();
            source.write(Rng::new(args.random.seed, 0), &mut stdout)?;
            stdout.flush()?;
        }
    }
    Ok(Status::Success)
}

fn write_folder(rules: Rules, source: &dyn Source, out: &Path, args: &Args) -> anyhow::Result<()> {
    let Args { count, random: Random { seed, .. }, .. } = *args;
    let settings = serde_json::json!({ "rules": rules, "seed": seed, "count": count, "logs": source.settings() });
    let origin = args.sharding.origin("gen", settings)?;
    let interrupt = Interrupt::catch()?;
    let folder = Folder::new(out, args.overwrite.force)?;
    let share = args.sharding.range(count);
    let bar = progress::bar(Some(share.end - share.start), "logs");
    let write = |index: u64| {
        let (stem, rng) = (numbered(index + 1, count), Rng::new(seed, index));
        let answer = folder.write_with(format!("{stem}.in"), |file| {
            source.write(rng, &mut Abandonable { file, interrupt: &interrupt, written: 0 })
        })?;
        bar.inc(1);
        folder.write(format!("{stem}.out"), answer)
    };
    // Whole rounds leave no gap in the numbers when the run is interrupted.
    let round = LOGS_PER_THREAD * args.random.threads();
    let written = args.random.install(|| {
        let firsts = share.clone().step_by(round).take_while(|_| !interrupt.happened());
        let mut rounds = firsts.map(|first| first..share.end.min(first + round as u64));
        rounds.try_for_each(|numbers| numbers.into_par_iter().try_for_each(write))
    })?;
    let count = bar.position();
    drop(bar);
    let reported = written.and_then(|()| folder.commit()).and_then(|()| {
        let (out, interrupted) = (out.display().to_string(), count < share.end - share.start);
        Report { rules, seed, count, out, interrupted, origin }.show(args.format)
    });
    if interrupt.happened() {
        reported.as_ref().err().into_iter().for_each(output::error);
        interrupt.resume()?;
    }
    reported
}

/// A file that fails after Ctrl-C if it is so long that finishing it could take any time.
struct Abandonable<'a, W> {
    file: W,
    interrupt: &'a Interrupt,
    written: usize,
}

impl<W: Write> Write for Abandonable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const LONG: usize = 16 << 20;
        self.written = self.written.saturating_add(bytes.len());
        if self.written > LONG && self.interrupt.happened() {
            return Err(io::Error::other("interrupted"));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Report {
    fn show(&self, format: Format) -> anyhow::Result<()> {
        if format.json {
            return output::json(self);
        }
        let Report { count, out, seed, .. } = self;
        let cut = if self.interrupted { ", interrupted" } else { "" };
        Ok(writeln!(
            output::stdout(),
            "wrote {count} .in and .out pairs to {out} (seed {seed}{cut})"
        )?)
    }
}

pub fn merge(reports: Vec<serde_json::Value>, format: Format) -> anyhow::Result<Status> {
    let shards: Result<Vec<Report>, _> = reports.into_iter().map(serde_json::from_value).collect();
    let shards = shards.context("a report of `gen` is damaged")?;
    let count = shards.iter().map(|shard| shard.count).fold(0, u64::saturating_add);
    let mut folders: Vec<&str> = shards.iter().map(|shard| shard.out.as_str()).collect();
    folders.dedup();
    let out = folders.join(", ");
    let first = shards.into_iter().next().context("there is no report")?;
    Report { count, out, origin: Origin { shard: None, ..first.origin }, ..first }.show(format)?;
    Ok(Status::Success)
}
