//! `stoker import`.

mod report;

use std::path::{Path, PathBuf};
use std::time::Instant;

use stoker_harness::Report;
use stoker_harness::import::Import;

use super::job::Job;
use crate::common::format::FormatOptions;
use crate::common::input::Input;
use crate::common::options::{Overwrite, Random, Reporting};
use crate::common::{Status, output};
pub use report::{print, status};

/// Check the classic rules against recorded games, and write the games as logs
///
/// Reads HSReplay XML of the Classic format, or with --format gvg of any game with those cards.
/// Each action is played by the rules, and all that the recording shows is compared, the server's
/// lists of legal moves too. The status is 1 for a difference that is not a known one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker import game.xml
  stoker import replays --out logs --json")]
// Nothing here is random, so only the threads matter.
#[command(mut_arg("seed", |seed| seed.hide(true)))]
pub struct Args {
    /// Replays, or folders of .xml files [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Write the games' logs to this folder, and the differences to DIR/cases
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (dashes, paths): (Vec<_>, Vec<_>) =
        args.files.iter().partition(|&path| path == Path::new("-"));
    let import = Import::new(paths).format(args.format.load()?);
    let mut import = args.out.iter().fold(import, Import::out);
    if !dashes.is_empty() {
        let Input { name, reader } = Input::open(None)?;
        import = import.read(name, reader)?;
    }
    let (job, start) = (Job::new(args.random, args.overwrite)?, Instant::now());
    let ran = import.run(&job.runner).inspect(|report| {
        let written = args.out.as_ref().map(|out| {
            format!("; logs written to {}: {}", output::shown(out), output::count(report.logs))
        });
        output::note(format_args!(
            "{:.2} s (threads: {}){}",
            start.elapsed().as_secs_f64(),
            args.random.threads(),
            written.unwrap_or_default(),
        ));
    });
    job.conclude(ran.map(Report::Import), &args.reporting.into())
}
