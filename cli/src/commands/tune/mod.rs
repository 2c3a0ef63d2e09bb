//! `stoker tune`.

mod report;

use std::path::PathBuf;

use anyhow::Context;
use stoker_engine::classic::{CardId, Format};
use stoker_harness::Report;
use stoker_harness::play::MAX_GAMES;
use stoker_harness::tune::{DEFAULT_GAMES, DEFAULT_SWAPS, MAX_SWAPS, Tuner};
use stoker_search::agent::Agent;

use super::job::Job;
use crate::common::equipment::EquipmentOptions;
use crate::common::format::FormatOptions;
use crate::common::options::{Checkpointing, Overwrite, Random, Reporting};
use crate::common::{Status, decks, output};
pub use report::print;

/// Measure what each card does for a deck, and find the swaps that help it against a field
///
/// It searches all legal swaps, confirms the best few on fresh deals, and measures the deck with
/// those that gained on others again. No gain that it reports comes from the games that chose it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker tune zoo-warlock
  stoker tune my-deck.txt --against handlock face-hunter --out tuned.txt
  stoker tune handlock --add ragnaros-the-firelord --games 100000")]
pub struct Args {
    /// The deck: a built-in name, a deck code or a file
    deck: String,
    /// The field. Each deck is met equally often, and `all` stands for every built-in deck of the
    /// format [default: the format's built-in archetypes]
    #[arg(long, num_args = 1.., value_name = "DECK")]
    against: Vec<String>,
    /// Who plays both sides: random, greedy, rollout:N, mcts:N, planner or champion:N
    #[arg(long, value_name = "AGENT", default_value = "planner")]
    agent: Agent,
    #[command(flatten)]
    equipment: EquipmentOptions,
    /// The games of all stages together. Four times as many halve the intervals
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// How many swaps to confirm, at most 10
    #[arg(long, value_name = "K", default_value_t = DEFAULT_SWAPS as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_SWAPS as i64))]
    swaps: u8,
    /// Take only these cards out [default: any]
    #[arg(long, num_args = 1.., value_name = "CARD")]
    cut: Vec<String>,
    /// Put only these cards in [default: any that is legal]
    #[arg(long, num_args = 1.., value_name = "CARD")]
    add: Vec<String>,
    /// Also write the tuned deck to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    checkpointing: Checkpointing,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let words = [std::slice::from_ref(&args.deck), &args.against].concat();
    let format = args.format.load_for_decks(&words)?;
    let deck = decks::load(&args.deck, &format)?;
    let field = match args.against.is_empty() {
        true => decks::archetypes(&format)?,
        false => decks::load_all("--against", &args.against, &format)?,
    };
    let tuner = Tuner::new(deck, field)
        .agent(args.agent)
        .equipment(args.equipment.load(&format)?)
        .games(args.games)
        .seed(args.random.seed)
        .swaps(args.swaps.into())
        .cutting(cards(&args.cut, &format).context("--cut")?)
        .adding(cards(&args.add, &format).context("--add")?);
    let tuner = args.out.iter().fold(tuner, Tuner::out);

    let job = Job::new(args.random, args.overwrite)?.checkpoint(&args.checkpointing);
    let ran = tuner.run(&job.runner).inspect(|report| {
        let (pace, threads) = (report.pace, args.random.threads());
        if pace.games > 0 {
            let (time, rate) = (pace.time.as_secs_f64(), output::rate(pace.games, pace.time));
            output::note(format_args!("{time:.2} s, {rate} games/s (threads: {threads})"));
        }
    });
    job.conclude(ran.map(|report| Report::Tune(report.into())), &args.reporting.into())
}

fn cards(names: &[String], format: &Format) -> anyhow::Result<Vec<CardId>> {
    Ok(names.iter().map(|name| format.find(name)).collect::<Result<_, _>>()?)
}
