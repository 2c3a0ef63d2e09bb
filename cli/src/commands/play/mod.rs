//! `stoker play`.

mod heat_map;
mod presentation;
mod report;
mod set_up;
mod spreadsheet;
mod start;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use stoker_harness::play::{Competitor, Contest, MAX_GAMES};
use stoker_harness::{Engine, Pace, Report};
use stoker_search::play::Sprt;

use super::job::Job;
use crate::common::Status;
use crate::common::equipment::EquipmentOptions;
use crate::common::options::{Checkpointing, Random, Sharding, parse_seconds};
use crate::common::output::{self, rate};
pub use presentation::Presentation;

const DEFAULT_GAMES: u64 = 1000;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;
const DEFAULT_SPRT_ELOS: [f64; 2] = [0.0, 10.0];
const NET_HELP: &str = "The networks of planner and champion, from `stoker train`: one file for all \
    of them, or one for each of --agents, where `built-in` stands for none [default: built-in]";

/// Play games between two agents, or among agents or decks, in parallel
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker play --agents greedy greedy --decks zoo-warlock handlock --games 10000
  stoker play --agents mcts:100 greedy --decks all --mirror --sprt 0 50
  stoker play --agents greedy greedy --decks all --games 200 --heat-map decks.svg
  stoker play --agents \"cmd:python3 agent.py\" greedy random --decks all --mirror
  stoker play --agents planner planner --net my.net built-in --decks all --mirror
  stoker play --agents mcts:100 --from game.log --shuffle
  stoker play --games 10000000 --attack 1..5 --health 1..8")]
#[command(mut_arg("net", |net| net.num_args(1..).help(NET_HELP)))]
pub struct Args {
    /// The agents: random, greedy or planner; rollout:N, mcts:N or champion:N, with N simulations a
    /// move or a time such as 50ms, which may be left out; or a program, as "cmd:COMMAND LINE". One
    /// agent plays both sides, two are A and B, and more play a round robin [default: random]
    #[arg(long, num_args = 1.., value_name = "AGENT", action = clap::ArgAction::Set)]
    agents: Vec<Competitor>,
    #[command(flatten)]
    equipment: EquipmentOptions,
    /// How long a cmd: agent may take for a move, before it forfeits the game [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    set_up: set_up::Options,
    /// How many games in each match [default: 1000; with --sprt, at most 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Keep A in the first seat; otherwise seats alternate
    #[arg(long)]
    fixed_seats: bool,
    /// Stop once it is clear whether A leads by ELO0 or by ELO1 [default: 0 10]
    #[arg(long, num_args = 0..=2, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true)]
    #[arg(action = clap::ArgAction::Set, conflicts_with = "shard")]
    sprt: Option<Vec<f64>>,
    /// The test's chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The test's chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    /// The simulator
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// Play one game at a time, not many in vector lanes; the games are the same
    #[arg(long)]
    no_simd: bool,
    /// Write each game to this folder, as a numbered .log
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    checkpointing: Checkpointing,
    #[command(flatten)]
    presentation: Presentation,
}

impl Args {
    fn apply_to(&self, contest: Contest) -> anyhow::Result<Contest> {
        let contest =
            if self.agents.is_empty() { contest } else { contest.among(self.agents.clone()) };
        let contest = self.time_limit.into_iter().fold(contest, Contest::time_limit);
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let expected = self.equipment.expected(contest.format())?;
        let contest = contest
            .networks(self.equipment.networks()?)
            .expecting(expected)
            .seed(self.random.seed)
            .games(self.games.unwrap_or(default_games))
            .fixed_seats(self.fixed_seats)
            .engine(self.engine)
            .lanes(!self.no_simd);
        let contest = self.logs.iter().fold(contest, Contest::logs);
        Ok(self.sprt()?.into_iter().fold(contest, Contest::sprt))
    }

    fn sprt(&self) -> anyhow::Result<Option<Sprt>> {
        let Some(elos) = self.sprt.as_deref() else { return Ok(None) };
        let elos = if elos.is_empty() { Ok(DEFAULT_SPRT_ELOS) } else { elos.try_into() };
        let [elo0, elo1] =
            elos.ok().context("--sprt takes two bounds or none, as in --sprt 0 10")?;
        let sprt = Sprt::new(elo0, elo1, self.alpha, self.beta).context(
            "--sprt needs ELO0 below ELO1, both from -1000 to 1000, and --alpha and --beta above 0 \
             and below 0.5",
        )?;
        Ok(Some(sprt))
    }
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    let (contest, decks_differ) = args.set_up.contest()?;
    let contest = args.apply_to(contest)?;
    args.presentation.checkpoint.clone_from(&args.checkpointing.checkpoint);
    args.presentation.check(&contest.plan()?)?;

    let job = Job::new(args.random, args.presentation.overwrite)?;
    let job = job.shard(args.sharding).checkpoint(&args.checkpointing);
    let ran = contest.run(&job.runner).inspect(|report| {
        // Timing stays off standard output, which is the same on every run.
        let Pace { time, games: games @ 1.., actions, .. } = report.pace else { return };
        let (games, actions, threads) =
            (rate(games, time), rate(actions, time), args.random.threads());
        output::note(format_args!(
            "{:.2} s, {games} games/s, {actions} actions/s ({}, threads: {threads})",
            time.as_secs_f64(),
            report.method,
        ));
        if args.agents.is_empty() && decks_differ {
            output::note("random play says little of a deck's strength: try --agents greedy");
        }
    });
    job.conclude(ran.map(Report::Play), &args.presentation)
}
