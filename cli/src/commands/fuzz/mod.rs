//! `stoker fuzz`.

mod campaigns;
mod report;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use stoker_search::classic::oracle::{Fuzzer, Strategy};
use stoker_search::fuzz::{Budget, Schedule};

use crate::common::Status;
use crate::common::files::Folder;
use crate::common::interrupt::Interrupt;
use crate::common::options::{Format, Overwrite, Random, Rules, parse_seconds};
use crate::common::output::{self, count};
use crate::common::shard::Sharding;
use report::Report;

/// Play the fast engine and the reference in lockstep, and shrink any divergence
///
/// After every move it compares their states and their legal moves, and both must refuse the same
/// illegal moves. The exit status is 1 if they differ.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker fuzz --seconds 60 --seed 7 --out findings
  stoker fuzz --rules classic --cases 1000000 --shard 2/8 --json")]
#[command(mut_arg("shard", |shard| shard.requires("cases")))]
pub struct Args {
    /// Only this rule set [default: all]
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
    /// Skip the checks of tracing and rebuilding, and the count of effects (classic rules)
    #[arg(long)]
    lockstep_only: bool,
    /// Also write each divergence to this folder, as a log that `stoker run` replays
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    format: Format,
}

impl Args {
    fn rule_sets(&self) -> anyhow::Result<Vec<Rules>> {
        let rules = self.rules.or(self.strategy.map(|_| Rules::Classic));
        ensure!(
            self.strategy.is_none() || rules == Some(Rules::Classic),
            "--strategy is for the classic rules"
        );
        Ok(rules.map_or(Rules::value_variants().to_vec(), |rules| vec![rules]))
    }

    fn schedule(&self, rules: Rules, alone: bool) -> Schedule {
        let seed = self.random.seed;
        if let Some(cases) = self.cases {
            return Schedule { seed, cases: self.sharding.range(cases), time: None };
        }
        // The classic rules have far more to get wrong.
        let quarters = match rules {
            _ if alone => 4,
            Rules::Basic => 1,
            Rules::Classic => 3,
        };
        Schedule::new(seed, Budget::Time(self.seconds * quarters / 4))
    }

    /// Shards may share a folder.
    fn file_name(&self, rules: Rules) -> String {
        let shard = self.sharding.shard.map(|shard| format!("-shard-{}", shard.index));
        format!("{rules}-{}{}.log", self.random.seed, shard.unwrap_or_default())
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let rule_sets = args.rule_sets()?;
    let folder = args.out.as_ref().map(|dir| Folder::new(dir, args.overwrite.force)).transpose()?;
    if let Some(folder) = &folder {
        rule_sets.iter().try_for_each(|&rules| folder.check(args.file_name(rules)))?;
    }
    let settings = serde_json::json!({
        "rules": rule_sets,
        "seed": args.random.seed,
        "cases": args.cases,
        "strategy": args.strategy.map(Strategy::name),
        "lockstep_only": args.lockstep_only,
    });
    let origin = args.sharding.origin("fuzz", settings)?;

    let interrupt = Interrupt::catch()?;
    let fuzzer = Fuzzer { strategy: args.strategy, lockstep_only: args.lockstep_only };
    let (mut parts, mut speeds) = (Vec::new(), Vec::new());
    for &rules in rule_sets.iter().take_while(|_| !interrupt.happened()) {
        let (schedule, start) = (args.schedule(rules, rule_sets.len() == 1), Instant::now());
        let part = args.random.install(|| match rules {
            Rules::Basic => campaigns::basic(&schedule, &interrupt),
            Rules::Classic => campaigns::classic(fuzzer, &schedule, &interrupt),
        })?;
        let seconds = start.elapsed().as_secs_f64();
        let [games, ops] =
            [part.work.cases, part.work.ops].map(|n| count((n as f64 / seconds) as u64));
        speeds.push(format!("{rules}: {seconds:.1} s, {games} games/s, {ops} operations/s"));
        parts.push(part);
    }

    if let Some(folder) = folder {
        for part in &parts {
            let name = args.file_name(part.rules);
            part.divergence.iter().try_for_each(|log| folder.write(&name, log))?;
        }
        folder.commit()?;
    }
    let status =
        Report::new(origin, args.random.seed, parts, interrupt.happened()).show(args.format)?;
    output::note(format_args!("{} (threads: {})", speeds.join("; "), args.random.threads()));
    if interrupt.happened() && status == Status::Success {
        interrupt.resume()?;
    }
    Ok(status)
}

pub fn merge(reports: Vec<serde_json::Value>, format: Format) -> anyhow::Result<Status> {
    let reports: Result<Vec<Report>, _> = reports.into_iter().map(serde_json::from_value).collect();
    Report::merge(reports.context("a report of `fuzz` is damaged")?)?.show(format)
}
