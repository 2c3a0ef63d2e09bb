//! The `stoker` command line.

mod board;
mod commands;
mod common;
mod export;
mod judge;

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

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status.into(),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::from(2)
        }
    }
}
