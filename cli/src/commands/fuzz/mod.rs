//! `stoker fuzz`.

mod report;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use stoker_harness::fuzz::{Campaign, Part};
use stoker_harness::{Pace, Report, Rules};
use stoker_search::classic::oracle::{Fuzzer, Strategy};

use super::job::Job;
use crate::common::Status;
use crate::common::format::FormatOptions;
use crate::common::options::{
    Checkpointing, Overwrite, Random, Reporting, Sharding, parse_seconds,
};
use crate::common::output::{self, rate};
pub use report::print;

/// Play the fast engine and the reference in lockstep, and shrink any divergence
///
/// After every move it compares their states and their legal moves, and both must refuse the same
/// illegal moves. The exit status is 1 if they differ.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker fuzz --seconds 60 --seed 7 --out findings
  stoker fuzz --random-cards --seconds 60
  stoker fuzz --rules classic --cases 1000000 --shard 2/8 --json")]
#[command(mut_arg("shard", |shard| shard.requires("cases")))]
pub struct Args {
    /// Only this rule set [default: all, or classic with one of its options]
    #[arg(long, value_enum)]
    rules: Option<Rules>,
    /// How long to run, in all
    #[arg(long, value_name = "S", default_value = "4", value_parser = parse_seconds)]
    seconds: Duration,
    /// Run this many games of each rule set instead; the result is then repeatable
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Only uniform, built-in, themed, dense, extreme or marathon games (classic rules)
    /// [default: a mix]
    #[arg(long, value_name = "NAME")]
    strategy: Option<Strategy>,
    /// Play mostly cards that are made up from the whole card language, new ones every 200 games
    /// (classic rules)
    #[arg(long)]
    random_cards: bool,
    /// Skip the checks of tracing and rebuilding, and the count of effects (classic rules)
    #[arg(long)]
    lockstep_only: bool,
    /// Also write each divergence to this folder, as a log that `stoker run` replays
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    checkpointing: Checkpointing,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    reporting: Reporting,
}

impl Args {
    fn campaign(&self) -> anyhow::Result<Campaign> {
        let is_classic = self.strategy.is_some() || self.random_cards || self.format.are_given();
        let rules = self.rules.or(is_classic.then_some(Rules::Classic));
        if rules == Some(Rules::Basic) {
            self.format.refuse()?;
        }
        ensure!(
            self.strategy.is_none() || rules == Some(Rules::Classic),
            "--strategy is for the classic rules"
        );
        if self.random_cards {
            ensure!(rules == Some(Rules::Classic), "--random-cards is for the classic rules");
            ensure!(
                self.strategy != Some(Strategy::BuiltIn),
                "built-in decks have no made-up cards: use --random-cards with another --strategy"
            );
        }
        let fuzzer = Fuzzer { strategy: self.strategy, lockstep_only: self.lockstep_only };
        let campaign = Campaign::new().seed(self.random.seed).fuzzer(fuzzer).time(self.seconds);
        let campaign = campaign.format(self.format.load()?).random_cards(self.random_cards);
        let campaign = self.cases.into_iter().fold(campaign, Campaign::cases);
        let campaign = rules.into_iter().fold(campaign, Campaign::rules);
        Ok(self.out.iter().fold(campaign, Campaign::out))
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let campaign = args.campaign()?;
    let job = Job::new(args.random, args.overwrite)?;
    let job = job.shard(args.sharding).checkpoint(&args.checkpointing);
    let ran = campaign.run(&job.runner).inspect(|report| {
        let speeds: Vec<String> = report.rule_sets.iter().filter_map(speed).collect();
        if !speeds.is_empty() {
            output::note(format_args!(
                "{} (threads: {})",
                speeds.join("; "),
                args.random.threads()
            ));
        }
    });
    job.conclude(ran.map(Report::Fuzz), &args.reporting.into())
}

fn speed(part: &Part) -> Option<String> {
    let Pace { time, games: games @ 1.., actions, .. } = part.pace else { return None };
    let (seconds, games, ops) = (time.as_secs_f64(), rate(games, time), rate(actions, time));
    Some(format!("{}: {seconds:.1} s, {games} games/s, {ops} operations/s", part.rules))
}
