//! `stoker fuzz`.

mod basic;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use stoker_engine::Rng;
use stoker_search::fuzz::{Budget, Trial, campaign};

use crate::common::files::Folder;
use crate::common::options::{Format, Overwrite, Random, Rules, parse_seconds};
use crate::common::output::{self, BAD, BOLD, GOOD, count};
use crate::common::{Status, progress};

/// Play the fast engine and the reference in lockstep, and shrink any divergence
///
/// After every move it compares their states and their legal moves, and both must refuse the same
/// illegal moves. The exit status is 1 if they differ.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stoker fuzz --seconds 60 --seed 7 --out findings")]
pub struct Args {
    /// Only this rule set [default: all]
    #[arg(long, value_enum)]
    rules: Option<Rules>,
    /// How long to run, in all
    #[arg(long, value_name = "S", default_value = "3", value_parser = parse_seconds)]
    seconds: Duration,
    /// Run this many games of each rule set instead; the result is then repeatable
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Also write each divergence to this folder, as a log that `stoker run` replays
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    format: Format,
}

/// The campaign on one rule set.
#[derive(serde::Serialize)]
struct Part {
    rules: Rules,
    cases: u64,
    ops: u64,
    refused: u64,
    discarded: u64,
    /// A shrunk log, with the divergence in its comments.
    divergence: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let rule_sets = args.rules.as_ref().map_or(&Rules::value_variants()[..1], std::slice::from_ref);
    let budget =
        args.cases.map_or(Budget::Time(args.seconds / rule_sets.len() as u32), Budget::Cases);
    let seed = args.random.seed;
    let file_name = |rules: Rules| format!("{rules}-{seed}.log");
    let folder = args.out.as_ref().map(|dir| Folder::new(dir, args.overwrite.force)).transpose()?;
    if let Some(folder) = &folder {
        rule_sets.iter().try_for_each(|&rules| folder.check(file_name(rules)))?;
    }

    let start = Instant::now();
    let parts: Vec<Part> = args.random.install(|| {
        let run = |rules: &Rules| match rules {
            Rules::Classic => unreachable!(),
            Rules::Basic => basic::fuzz(seed, budget),
        };
        rule_sets.iter().map(run).collect()
    })?;
    let seconds = start.elapsed().as_secs_f64();

    let total = |field: fn(&Part) -> u64| parts.iter().map(field).sum::<u64>();
    let divergences = total(|part| part.divergence.is_some().into());
    if let Some(folder) = folder {
        for part in &parts {
            part.divergence.iter().try_for_each(|log| folder.write(file_name(part.rules), log))?;
        }
        folder.commit()?;
    }
    output::ignore_closed_pipe(if args.format.json {
        output::json(&serde_json::json!({
            "seed": seed,
            "cases": total(|part| part.cases),
            "ops": total(|part| part.ops),
            "refused": total(|part| part.refused),
            "discarded": total(|part| part.discarded),
            "divergences": divergences,
            "rule_sets": parts,
        }))
    } else {
        print(&parts, seed).map_err(Into::into)
    })?;
    let rate = count((total(|part| part.ops) as f64 / seconds) as u64);
    output::note(format_args!(
        "{seconds:.2} s, {rate} operations/s (threads: {})",
        args.random.threads()
    ));
    Ok(if divergences == 0 { Status::Success } else { Status::Finding })
}

/// Runs a campaign over `case`, and has `shrink` turn its finding into a log.
fn run_part<F: Send>(
    rules: Rules,
    seed: u64,
    budget: Budget,
    case: impl Fn(Rng) -> Trial<F> + Sync,
    shrink: impl FnOnce(F) -> String,
) -> Part {
    let bar =
        progress::bar(if let Budget::Cases(cases) = budget { Some(cases) } else { None }, "games");
    let done = campaign(seed, budget, |cases| bar.inc(cases), case);
    let (cases, ops, refused, discarded) = (done.cases, done.ops, done.refused, done.discarded);
    Part { rules, cases, ops, refused, discarded, divergence: done.finding.map(shrink) }
}

fn print(parts: &[Part], seed: u64) -> io::Result<()> {
    let mut out = output::stdout();
    writeln!(out, "The fast engine against the reference, seed {seed}")?;
    for part in parts {
        write!(out, "{BOLD}{}{BOLD:#}: ", part.rules)?;
        match &part.divergence {
            Some(log) => write!(out, "{BAD}divergence{BAD:#}\n{log}")?,
            None => writeln!(out, "{GOOD}no divergence{GOOD:#}")?,
        }
        for (number, what) in [
            (part.cases, "games"),
            (part.ops, "operations compared"),
            (part.refused, "illegal moves refused by both"),
            (part.discarded, "games cut short by a limit"),
        ] {
            writeln!(out, "{:>14} {what}", count(number).to_string())?;
        }
    }
    Ok(())
}

pub fn merge(
    _reports: Vec<serde_json::Value>,
    _format: crate::common::options::Format,
) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
