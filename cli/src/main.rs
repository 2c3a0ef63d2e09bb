//! The `stoker` command line.

mod board;
mod commands;
mod common;
mod export;

use std::process::ExitCode;

use clap::Parser;

use common::output;

/// Self-play search and fuzz harness for Hearthstone.
#[derive(Parser)]
#[command(version, after_help = "Example:\n  stoker gen --ops 20 | stoker run --trace")]
pub struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// A usage error repeats the argument at fault, so it is made again from escaped arguments.
fn parse() -> Cli {
    let escaped = || Cli::try_parse_from(std::env::args_os().map(output::shown)).err();
    Cli::try_parse().unwrap_or_else(|error| escaped().unwrap_or(error).exit())
}

fn main() -> ExitCode {
    match parse().command.run() {
        Ok(status) => status.into(),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::from(2)
        }
    }
}
