//! A module per command.

mod bench;
mod best;
mod cards;
mod check;
mod fuzz;
mod generate;
mod hunt;
mod import;
mod job;
mod manual;
mod merge;
mod play;
mod review;
mod run;
mod stress;
mod suite;
mod train;
mod tune;
mod view;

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
    Tune(tune::Args),
    Train(train::Args),
    Bench(bench::Args),
    Best(best::Args),
    Review(review::Args),
    Hunt(hunt::Args),
    Import(import::Args),
    Merge(merge::Args),
    View(view::Args),
    Cards(cards::Args),
    Decks(cards::DecksArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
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
            Command::Tune(args) => tune::run(args),
            Command::Train(args) => train::run(args),
            Command::Bench(args) => bench::run(args),
            Command::Best(args) => best::run(args),
            Command::Review(args) => review::run(args),
            Command::Hunt(args) => hunt::run(args),
            Command::Import(args) => import::run(args),
            Command::Merge(args) => merge::run(args),
            Command::View(args) => view::run(args),
            Command::Cards(args) => cards::run(args),
            Command::Decks(args) => cards::run_decks(args),
            Command::Completions(args) => manual::completions(args),
            Command::Man(args) => manual::man(args),
        }
    }
}
