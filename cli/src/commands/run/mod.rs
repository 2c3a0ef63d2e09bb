//! `stoker run`.

mod basic;

use std::path::PathBuf;

use anyhow::Context;

use crate::common::Status;
use crate::common::input::Input;
use crate::common::options::{Engine, Format};

/// Replay a log and print the answer
///
/// Forgiving about form, never about rules. A log may have any length.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'summon 1 3 6; attack 1 0' | stoker run --trace")]
pub struct Args {
    /// The log [default: standard input]
    file: Option<PathBuf>,
    /// The simulator
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// Show the position after each operation (on standard error with --json)
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let input = Input::open(args.file.as_deref())?;
    basic::run(input.reader, &args).context(input.name)
}
