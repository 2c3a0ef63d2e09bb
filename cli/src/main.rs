//! The `stoker` command line.

mod commands;
mod common;
mod export;
mod judge;

use std::process::ExitCode;

use clap::Parser;

/// Self-play search and fuzz harness for Hearthstone.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status.into(),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
