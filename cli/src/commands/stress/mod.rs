//! `stoker stress`: tests someone's program, and shrinks what fails.

mod basic;
mod classic;
mod evidence;
mod reduce;
mod report;
mod rule_set;
mod trial;

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use stoker_engine::classic::log::{MAX_BYTES, is_classic};

use super::generate::card_list;
use crate::common::input::Input;
use crate::common::options::{Format, Overwrite, Random, Rules, parse_seconds};
use crate::common::{Status, output};
use crate::judge::{Interrupt, Judge, Limits};
use evidence::Evidence;
use report::{Finding, Report};
use rule_set::RuleSet;
use trial::Trial;

const MEGABYTE: u64 = 1 << 20;

/// Test a program on generated logs, and shrink the first one that it fails on
///
/// The program reads a log on standard input and prints the answer. It runs with your rights: this
/// is no sandbox.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker stress -- ./solution
  stoker stress --input big.in --out bug -- python3 solution.py
  stoker stress --rules classic --cards mine.txt -- ./simulator")]
pub struct Args {
    /// The game that the program plays [default: basic, or classic with one of its options]
    #[arg(long, value_enum)]
    rules: Option<Rules>,
    /// Keep to these cards: slugs or names, or the output of `cards --json` (classic rules)
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// Also send logs that involve chance, with each outcome written as `rolls` (classic rules)
    #[arg(long)]
    chance: bool,
    /// How many logs to try
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u64).range(1..=1 << 48))]
    cases: u64,
    /// Try this log alone, and shrink it if it fails (`-` for standard input)
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    input: Option<PathBuf>,
    /// Where a failure's min.in, min.out, min.actual and original.in go [default: a new stress-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The time for one run
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// The resident memory of the program and its children
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u64).range(1..=1 << 30))]
    memory_limit: u64,
    /// The standard output of one run
    #[arg(long, value_name = "MB", default_value_t = 1, value_parser = value_parser!(u64).range(1..=64))]
    output_limit: u64,
    /// The time for shrinking
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    shrink_time: Duration,
    /// Compare bytes, so that white space counts
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The program and its arguments, passed on as typed, through no shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let given = args.input.as_deref().map(Given::read).transpose()?;
    let classic_options = args.cards.is_some() || args.chance;
    let classic_log = given.as_ref().is_some_and(|given| is_classic(&given.bytes) == Some(true));
    let implied = if classic_options || classic_log { Rules::Classic } else { Rules::Basic };
    match args.rules.unwrap_or(implied) {
        Rules::Basic if classic_options => bail!("--cards and --chance are for the classic rules"),
        Rules::Basic => stress(&basic::Basic, given, &args),
        Rules::Classic => {
            let pool = card_list::pool(args.cards.as_deref(), args.chance)?;
            stress(&classic::Classic(pool), given, &args)
        }
    }
}

/// The file given with `--input`. It is read first, as a log names its own rules.
struct Given {
    name: String,
    bytes: Vec<u8>,
}

impl Given {
    fn read(path: &Path) -> anyhow::Result<Given> {
        let Input { name, reader } = Input::open(Some(path))?;
        let mut bytes = Vec::new();
        let read = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() <= MAX_BYTES, "{name}: `stress` takes at most {} MiB", MAX_BYTES >> 20);
        Ok(Given { name, bytes })
    }
}

fn stress<R: RuleSet>(rules: &R, given: Option<Given>, args: &Args) -> anyhow::Result<Status> {
    let given = given.map(|Given { name, bytes }| rules.read(&bytes).context(name));
    let given = given.transpose()?;
    let evidence = Evidence::new(args.out.as_deref(), args.overwrite.force)?;
    let limits = Limits {
        time: args.time_limit,
        memory: args.memory_limit * MEGABYTE,
        output: (args.output_limit * MEGABYTE) as usize,
    };
    let interrupt = Interrupt::catch()?;
    let trial =
        Trial::new(rules, Judge::new(args.command.clone(), limits, args.exact)?, &interrupt);

    let seed = args.random.seed;
    let report = args.random.install(|| {
        let started = Instant::now();
        let (cases, failure) = match &given {
            Some(case) => trial.first_failure(1, |_| case.clone()),
            None => trial.first_failure(args.cases, |index| rules.case(seed, index)),
        }?;
        let seconds = started.elapsed().as_secs_f64();
        let finding = failure.map(|original| {
            let reduction = reduce::reduce(&trial, &original, &evidence, args.shrink_time)?;
            anyhow::Ok(Finding::new(rules, &original, reduction, evidence.folder()))
        });
        let finding = finding.transpose()?;
        anyhow::Ok(Report::new(R::RULES, args, limits, cases, seconds, finding))
    })??;

    if interrupt.happened() && report.status() == Status::Success {
        output::note(format_args!("interrupted, with no failure in {} cases", report.cases));
        interrupt.resume()?;
    }
    if args.format.json { output::json(&report) } else { report.print() }?;
    Ok(report.status())
}
