//! `stoker train`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use stoker_harness::train::{MAX_GAMES, Report, Trainer};
use stoker_search::classic::train::{Round, Training};

use super::job::Job;
use crate::common::format::{FormatOptions, with_amendments};
use crate::common::options::{Checkpointing, Overwrite, Random, Reporting};
use crate::common::output::{self, BOLD, count};
use crate::common::{Status, progress};

const HEADING: &str = "round        games    loss  gate %  network  against greedy %";

/// Learn a network for planner and champion by self-play, from nothing
///
/// It prints a line for each round: the games so far, the error of its guesses at the winner, the new
/// network's score against the best so far, whether the new one is kept, and at times the best one's
/// score against greedy on decks that it is never trained on. Ctrl-C writes the best so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker train --out my.net --checkpoint my.checkpoint
  stoker train --out new-cards.net --format gvg --pack new-cards.toml --games 200000
  stoker play --agents planner planner --net my.net built-in --decks all --mirror")]
pub struct Args {
    /// The file for the network, which --net takes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The games of self-play
    #[arg(long, value_name = "N", default_value_t = Training::DEFAULT_GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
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
    let trainer = Trainer::new(&args.out).games(args.games).seed(args.random.seed);
    let trainer = trainer.format(args.format.load()?);
    let job = Job::new(args.random, args.overwrite)?.checkpoint(&args.checkpointing);
    let show = |line: &str| match args.reporting.json {
        true => output::note(line),
        // The network matters more than its curve. The report's last line meets the same error.
        false => drop(writeln!(output::stdout(), "{line}")),
    };
    let start = Instant::now();
    let ran = trainer.run_watched(&job.runner, |number, round| {
        let heading = (number == 1).then(|| format!("{BOLD}{HEADING}{BOLD:#}\n"));
        progress::suspend(|| show(&(heading.unwrap_or_default() + &row(number, round))));
    });
    let ran = ran.inspect(|report| {
        let (time, threads) = (start.elapsed().as_secs_f64(), args.random.threads());
        let file =
            report.network.as_ref().map(|_| format!("; written to {}", output::shown(&args.out)));
        output::note(format_args!("{time:.2} s (threads: {threads}){}", file.unwrap_or_default()));
    });
    job.conclude(ran.map(stoker_harness::Report::Train), &args.reporting.into())
}

fn row(number: usize, round: &Round) -> String {
    let (games, loss, gate) =
        (count(round.games).to_string(), round.loss, 100.0 * round.gate_score);
    let fate = if round.accepted { "kept" } else { "dropped" };
    let test = round.held_out_score.zip(round.held_out_error);
    let test =
        test.map(|(score, error)| format!("  {:>9.1} ± {:4.1}", 100.0 * score, 100.0 * error));
    format!(
        "{number:>5} {games:>12}  {loss:.4}  {gate:>6.1}  {fate:>7}{}",
        test.unwrap_or_default()
    )
}

/// What follows the curve.
pub fn print(report: &Report) -> io::Result<()> {
    let Report { seed, rounds, .. } = report;
    let network = report.network.as_ref().map_or("No network".into(), |it| format!("Network {it}"));
    let games = count(report.curve.last().map_or(0, |round| round.games));
    let cut = match report.interrupted {
        true => format!(", interrupted after {} of {rounds} rounds", report.curve.len()),
        false => String::new(),
    };
    let with = with_amendments(&report.origin);
    writeln!(output::stdout(), "{BOLD}{network}{with}: {games} games, seed {seed}{cut}{BOLD:#}")
}
