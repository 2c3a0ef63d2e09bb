//! A module per command.

mod bench;
mod check;
mod fuzz;
mod generate;
mod play;
mod run;
mod stress;
mod suite;

use crate::common::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Args),
    Check(check::Args),
    Gen(generate::Args),
    Suite(suite::Args),
    Stress(stress::Args),
    Fuzz(fuzz::Args),
    Play(play::Args),
    Bench(bench::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Run(args) => run::run(args),
            Command::Check(args) => check::run(args),
            Command::Gen(args) => generate::run(args),
            Command::Suite(args) => suite::run(args),
            Command::Stress(args) => stress::run(args),
            Command::Fuzz(args) => fuzz::run(args),
            Command::Play(args) => play::run(args),
            Command::Bench(args) => bench::run(args),
        }
    }
}
