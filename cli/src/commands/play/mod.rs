//! `stoker play`.

mod basic;
mod classic;
mod heat_map;
mod plan;
mod presentation;
mod report;
mod runner;
mod spreadsheet;
mod standings;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, ensure};
use stoker_engine::classic::deck::Deck;
use stoker_search::agent::Agent;
use stoker_search::play::Sprt;

use crate::common::files::Folder;
use crate::common::interrupt::Interrupt;
use crate::common::options::{Engine, Random, Rules};
use crate::common::shard::Sharding;
use crate::common::{Status, output};
use plan::{MAX_GAMES, Plan};
pub use presentation::Presentation;
use report::Report;
use runner::Job;

const DEFAULT_GAMES: u64 = 1000;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;
const DEFAULT_SPRT_ELOS: [f64; 2] = [0.0, 10.0];

/// Play games between two agents or among decks, in parallel
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker play --agents greedy greedy --decks zoo-warlock handlock --games 10000
  stoker play --agents mcts:100 greedy --decks all --mirror --sprt 0 50
  stoker play --agents greedy greedy --decks all --games 200 --heat-map decks.svg
  stoker play --games 10000000 --attack 1..5 --health 1..8")]
pub struct Args {
    /// The rule set [default: basic, or classic with any option about decks]
    #[arg(long, value_enum)]
    rules: Option<Rules>,
    /// The two agents: random, greedy, rollout:N or mcts:N, with N simulations a move (1000
    /// if left out) or a time such as 50ms. One agent plays both sides [default: random]
    #[arg(long, num_args = 1..=2, value_names = ["A", "B"])]
    #[arg(action = clap::ArgAction::Set)]
    agents: Vec<Agent>,
    #[command(flatten)]
    classic: classic::Options,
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
    #[command(flatten)]
    basic: basic::Options,
    /// Write each game to this folder, as a numbered .log
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    presentation: Presentation,
}

impl Args {
    fn agents(&self) -> [Agent; 2] {
        [self.agents.first(), self.agents.last()].map(|agent| agent.copied().unwrap_or_default())
    }

    fn plan(&self) -> anyhow::Result<(Plan, Vec<Deck>)> {
        let implied = if self.classic.any_given() { Rules::Classic } else { Rules::Basic };
        let rules = self.rules.unwrap_or(implied);
        let (set_up, decks) = match rules {
            Rules::Basic => {
                ensure!(
                    implied == rules,
                    "--decks, --mirror and --no-mulligan are for the classic rules"
                );
                (self.basic.set_up()?, Vec::new())
            }
            Rules::Classic => {
                ensure!(!self.basic.has_ranges(), "--attack and --health are for the basic rules");
                let decks = self.classic.load()?;
                (self.classic.set_up(&decks), decks)
            }
        };
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let plan = Plan {
            rules,
            seed: self.random.seed,
            agents: self.agents().map(|agent| agent.to_string()),
            games: self.games.unwrap_or(default_games),
            fixed_seats: self.fixed_seats,
            set_up,
        };
        ensure!(plan.is_within_limits(), "a run has at most {} games", output::count(MAX_GAMES));
        Ok((plan, decks))
    }

    fn sprt(&self, plan: &Plan) -> anyhow::Result<Option<Sprt>> {
        let Some(elos) = self.sprt.as_deref() else { return Ok(None) };
        ensure!(!plan.is_round_robin(), "--sprt tests one match: give two decks, or --mirror");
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

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (plan, decks) = args.plan()?;
    let sprt = args.sprt(&plan)?;
    args.presentation.check(&plan)?;
    let force = args.presentation.overwrite.force;
    let interrupt = Interrupt::catch()?;
    let logs = args.logs.as_ref().map(|dir| Folder::new(dir, force)).transpose()?;
    // A shard takes whole pairs.
    let pairs = args.sharding.range(plan.games.div_ceil(2));
    let games = plan.games.min(2 * pairs.start)..plan.games.min(2 * pairs.end);
    let agents = args.agents();
    let job = Job { plan: &plan, agents, games, sprt, logs: logs.as_ref(), interrupt: &interrupt };

    let start = Instant::now();
    let (tallies, method) = args.random.install(|| match plan.rules {
        Rules::Basic => args.basic.play(&job, args.engine),
        Rules::Classic => args.classic.play(&job, args.engine, &decks),
    })??;
    let seconds = start.elapsed().as_secs_f64();
    let interrupted = interrupt.happened();
    let saved = logs.map(Folder::commit).transpose();

    let report = Report { plan, sharding: args.sharding, tallies, sprt, interrupted };
    let total = report.total();
    let [games, actions] = [total.games, total.actions].map(|n| (n as f64 / seconds) as u64);
    // Timing stays off standard output, which is the same on every run.
    output::note(format_args!(
        "{seconds:.2} s, {} games/s, {} actions/s ({method}, threads: {})",
        output::count(games),
        output::count(actions),
        args.random.threads(),
    ));
    if args.agents.is_empty() && decks.iter().any(|deck| deck.cards() != decks[0].cards()) {
        output::note("random play says little of a deck's strength: try --agents greedy");
    }
    saved.and(args.presentation.show(&report))?;
    if interrupted {
        interrupt.resume()?;
    }
    Ok(Status::Success)
}

/// Reports the run of which these are all the shards.
pub fn merge(shards: &[serde_json::Value], presentation: &Presentation) -> anyhow::Result<Status> {
    let report = Report::from_shards(shards)?;
    presentation.check(&report.plan)?;
    presentation.show(&report)?;
    Ok(Status::Success)
}
