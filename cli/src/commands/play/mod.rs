//! `stoker play`.

mod basic;
mod report;

use std::path::PathBuf;
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::prelude::*;
use stoker_search::agent::Agent;
use stoker_search::play::{Match, Record, Table, Tally};

use crate::common::files::{Folder, numbered};
use crate::common::options::{Engine, Format, Overwrite, Random, Rules};
use crate::common::{Status, output, progress};
use report::Report;

/// Keeps every counter far inside 64 bits.
const MAX_GAMES: u64 = 1_000_000_000_000;

/// Play games between two agents, in parallel
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stoker play --games 10000000 --attack 1..5 --health 1..8\n  stoker play --agents greedy random --games 100 --logs games"
)]
pub struct Args {
    /// The rule set
    #[arg(long, value_enum, default_value_t)]
    rules: Rules,
    /// The two agents: random or greedy
    #[arg(long, num_args = 2, value_names = ["A", "B"], default_values = ["random", "random"])]
    #[arg(action = clap::ArgAction::Set)]
    agents: Vec<Agent>,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// Keep A in the first seat; otherwise seats alternate
    #[arg(long)]
    fixed_seats: bool,
    /// The simulator
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    #[command(flatten)]
    basic: basic::Options,
    /// Write each game to this folder, as a numbered .log
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    format: Format,
}

/// A match as the options describe it, whatever the rules.
struct Job {
    contest: Match,
    games: u64,
    logs: Option<Folder>,
    bar: ProgressBar,
}

impl Job {
    /// Plays on the current rayon pool. `print` turns a game into its log.
    fn play<T: Table>(
        &self,
        table: &T,
        print: impl Fn(&Record<T::Game>) -> Vec<u8> + Sync,
    ) -> anyhow::Result<Tally> {
        let Some(folder) = &self.logs else {
            return Ok(self.contest.play(table, 0..self.games, |done| self.bar.inc(done)));
        };
        let tallies = (0..self.games).into_par_iter().map(|number| {
            let record = self.contest.record(table, number);
            folder.write(format!("{}.log", numbered(number + 1, self.games)), print(&record))?;
            self.bar.inc(1);
            Ok(record.tally)
        });
        tallies.try_reduce(Tally::default, |a, b| Ok(a + b))
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let agents = [args.agents[0], args.agents[1]];
    let contest = Match { agents, seed: args.random.seed, fixed_seats: args.fixed_seats };
    let logs = args.logs.as_ref().map(|dir| Folder::new(dir, args.overwrite.force)).transpose()?;
    let job =
        Job { contest, games: args.games, logs, bar: progress::bar(Some(args.games), "games") };

    let start = Instant::now();
    let (tally, method) = args.random.install(|| match args.rules {
        Rules::Classic => anyhow::bail!("not built yet"),
        Rules::Basic => basic::play(&job, args.engine, &args.basic),
    })??;
    let seconds = start.elapsed().as_secs_f64();
    drop(job.bar);
    job.logs.map(Folder::commit).transpose()?;

    // Timing stays off standard output, which is the same on every run.
    output::note(format_args!(
        "{seconds:.2} s, {} actions/s ({method}, threads: {})",
        output::count((tally.actions as f64 / seconds) as u64),
        args.random.threads(),
    ));
    let report = Report::new(args.rules, &contest, tally);
    if args.format.json {
        output::json(&report)?
    } else {
        report.print()?
    }
    Ok(Status::Success)
}

pub fn merge(
    _reports: Vec<serde_json::Value>,
    _format: crate::common::options::Format,
) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
