//! `stoker merge`.

use std::path::PathBuf;

use anyhow::bail;
use stoker_harness::Report;
use stoker_harness::merge::Merger;

use super::job;
use super::play::Presentation;
use super::stress::survey;
use crate::common::Status;
use crate::common::input::Input;

/// Combine the --json reports of a run's shards into the report of the whole run
#[derive(clap::Args)]
#[command(after_help = "Example:
  seq 8 | parallel 'stoker play --decks all --threads 1 --shard {}/8 --json > part-{}.json'
  stoker merge part-*.json")]
pub struct Args {
    /// The reports, in any order; a file may hold several [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Save a survey's groups, page and known.txt in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut merger = Merger::new();
    let standard_input = args.files.is_empty().then_some(None);
    for path in args.files.iter().map(|path| Some(path.as_path())).chain(standard_input) {
        let Input { name, reader } = Input::open(path)?;
        merger.read(&name, reader)?;
    }
    let mut report = merger.finish()?;
    if let Report::Play(report) = &report {
        args.presentation.check(&report.plan)?;
    }
    if let Some(folder) = &args.out {
        let Report::Survey(report) = &mut report else { bail!("--out is for shards of a survey") };
        let files = args.presentation.overwrite.files();
        report.save(folder, &files)?;
        survey::draw(report, folder, &files)?;
    }
    job::show(&report, &args.presentation)
}
