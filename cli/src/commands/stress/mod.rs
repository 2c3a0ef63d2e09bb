//! `stoker stress`: tests someone's program, and shrinks what fails.

mod basic;
mod evidence;
mod reduce;
mod report;
mod rule_set;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;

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
  stoker stress --input big.in --out bug -- python3 solution.py")]
pub struct Args {
    /// The game that the program plays
    #[arg(long, value_enum, default_value_t)]
    rules: Rules,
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
    match args.rules {
        Rules::Classic => anyhow::bail!("not built yet"),
        Rules::Basic => stress(&basic::Basic, &args),
    }
}

fn stress<R: RuleSet>(rules: &R, args: &Args) -> anyhow::Result<Status> {
    let given = args.input.as_deref().map(|path| rules.read(Input::open(Some(path))?));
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
        anyhow::Ok(Report::new(args, limits, cases, seconds, finding))
    })??;

    if interrupt.happened() && report.status() == Status::Success {
        output::note(format_args!("interrupted, with no failure in {} cases", report.cases));
        interrupt.resume()?;
    }
    if args.format.json { output::json(&report) } else { report.print() }?;
    Ok(report.status())
}
