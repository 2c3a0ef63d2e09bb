//! `stoker suite`: a small test set that catches wrong solutions.

mod report;

use std::path::PathBuf;

use stoker_search::basic::faults::Fault;
use stoker_search::basic::suite::Suite;

use crate::common::options::{Overwrite, Random, Reporting};
use crate::common::{Status, output, progress};
use crate::export::{Destination, Layout};
use report::Report;

/// Search for a small test set that catches wrong solutions (basic rules)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker suite --out tests
  stoker suite --out tests.zip
  stoker suite --out minions --format icpc-2025")]
pub struct Args {
    /// The folder to write, or an archive if the name ends in .zip
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many tests, at most 200: a fifth in each of subtasks 1 to 3, the rest in subtask 4
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u8).range(1..=200))]
    tests: u8,
    /// How the files are laid out
    #[arg(long = "format", value_name = "FORMAT", value_enum, default_value_t)]
    layout: Layout,
    /// Write an archive, DIR.zip, and no folder
    #[arg(long)]
    zip: bool,
    /// Also list every known fault with the tests that catch it
    #[arg(long)]
    faults: bool,
    /// The game that the tests are for
    #[arg(long, default_value = "basic", value_parser = ["basic"])]
    rules: String,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (size, seed) = (usize::from(args.tests), args.random.seed);
    let destination = Destination::new(&args.out, args.zip, args.overwrite.files())?;
    destination.check(&args.layout.names(&Suite::subtasks(size).collect::<Vec<_>>()))?;

    let faults: Vec<&Fault> = Fault::all().iter().collect();
    let suite = args.random.install(|| {
        let bar = progress::bar(Some(100), "per cent");
        Suite::search(size, seed, &faults, |done| bar.set_position((done * 100.0) as u64))
    })?;
    destination.write(&args.layout.files(&suite.tests)?)?;

    let report = Report::new(&suite, seed, args.layout, destination.path())?;
    if args.reporting.json { output::json(&report) } else { report.print(args.faults) }?;
    Ok(Status::Success)
}
