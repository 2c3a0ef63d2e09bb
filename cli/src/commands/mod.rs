//! A module per command.

mod stress;
mod suite;

use crate::common::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Suite(suite::Args),
    Stress(stress::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Suite(args) => suite::run(args),
            Command::Stress(args) => stress::run(args),
        }
    }
}
