//! `stoker gen`.

mod basic;
pub(super) mod card_list;
mod classic;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};
use stoker_harness::generate::{self, Tests};
use stoker_harness::{Report, Rules};

use super::job::Job;
use crate::common::format::{FormatOptions, with_amendments};
use crate::common::options::{Overwrite, Random, Reporting, Sharding};
use crate::common::{Status, output};

const MAX_COUNT: u64 = 10_000_000;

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
    format: FormatOptions,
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
    reporting: Reporting,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let is_classic = args.classic.are_given() || args.format.are_given();
    let implied = if is_classic { Rules::Classic } else { Rules::Basic };
    let (rules, profile) = (args.rules.unwrap_or(implied), args.profile.as_deref());
    let source = match rules {
        Rules::Basic if args.classic.are_given() => {
            bail!("--decks, --cards and --no-chance are for the classic rules")
        }
        Rules::Classic if args.basic.are_given() => {
            bail!("--subtask, --attack and --health are for the basic rules")
        }
        Rules::Basic => args.format.refuse().and_then(|()| args.basic.source(args.ops, profile))?,
        Rules::Classic => args.classic.source(&args.format, args.ops, profile)?,
    };
    let seed = args.random.seed;
    let Some(out) = &args.out else {
        ensure!(args.count == 1, "--count {} needs --out DIR", args.count);
        output::note(format_args!("seed {seed}"));
        let mut stdout = output::raw_stdout();
        source.write(seed, 0, &mut stdout)?;
        stdout.flush()?;
        return Ok(Status::Success);
    };
    let job = Job::new(args.random, args.overwrite)?.shard(args.sharding);
    let ran = Tests::new(source, out).count(args.count).seed(seed).run(&job.runner);
    job.conclude(ran.map(Report::Gen), &args.reporting.into())
}

pub fn print(report: &generate::Report) -> io::Result<()> {
    let (generate::Report { count, seed, .. }, out) = (report, output::shown(&report.out));
    let cut = if report.interrupted { ", interrupted" } else { "" };
    let with = with_amendments(&report.origin);
    writeln!(output::stdout(), "wrote {count} .in and .out pairs to {out} (seed {seed}{with}{cut})")
}
