//! `stoker run`.

mod basic;
pub mod classic;
pub mod rulings;
pub mod source;

use std::path::PathBuf;

use anyhow::Context;

use crate::common::Status;
use crate::common::format::FormatOptions;
use crate::common::input::Input;
use crate::common::options::{Engine, Replaying, Reporting};
use source::Source;

/// Replay a log and print the answer
///
/// Forgiving about form, never about rules. A log names its own rules. A basic log may have any
/// length, and a classic one 64 MiB. The exit status is 1 if an `expect` line fails or the game
/// overflows. A classic log that today's rules refuse and those of 0.1 allow is replayed by those.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  echo 'summon 1 3 6; attack 1 0' | stoker run --trace\n  \
                        stoker run game.log --engine reference --json")]
pub struct Args {
    /// The log [default: standard input]
    file: Option<PathBuf>,
    /// The simulator
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// Tell each operation's events and draw the board (on standard error with --json)
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    replaying: Replaying,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Input { name, reader } = Input::open(args.file.as_deref())?;
    let status = match Source::open(reader).with_context(|| format!("cannot read {name}"))? {
        Source::Basic(reader) => {
            args.format.refuse().and_then(|()| basic::run(&name, reader, &args))
        }
        Source::Classic(bytes) => args
            .format
            .load_for_log(&bytes)
            .and_then(|format| classic::run(&name, &bytes, &format, &args)),
    };
    status.context(name)
}
