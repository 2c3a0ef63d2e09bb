//! `stoker review`.

mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use stoker_engine::classic::log::Log;
use stoker_harness::Report;
use stoker_harness::review::Reviewer;
use stoker_search::agent::Agent;

use super::job::Job;
use super::run::rulings;
use super::run::source::Source;
use super::view;
use crate::common::equipment::EquipmentOptions;
use crate::common::format::FormatOptions;
use crate::common::input::Input;
use crate::common::options::{Overwrite, Random, Reporting};
use crate::common::{Status, notes, output};
pub use report::print;

/// Follow the chance of winning through a classic game, and find the turns that lost most
///
/// Each turn is judged by what its player could know, and luck counts for nothing. The worst turns
/// get a better line, as operations to take their place in the log. A missed certain win is marked.
/// A log may have up to 2,000 operations.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker review game.log
  stoker review game.log --agent champion:3000 --out game.html")]
pub struct Args {
    /// The log [default: standard input]
    file: Option<PathBuf>,
    /// Who proposes the better lines: champion:N, planner, mcts:N, rollout:N, greedy or random
    #[arg(long, value_name = "A", default_value_t = Reviewer::AGENT)]
    agent: Agent,
    /// How many moves the search for a certain win may try in each turn
    #[arg(long, value_name = "N", default_value_t = Reviewer::EFFORT)]
    effort: u64,
    /// Also write the replay page, with the curve and the better lines
    #[arg(long, value_name = "PAGE.html", visible_alias = "page")]
    out: Option<PathBuf>,
    #[command(flatten)]
    equipment: EquipmentOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let to_stdout = args.out.as_deref() == Some(Path::new("-"));
    ensure!(!to_stdout, "--out must name a file; `stoker view --review --out -` prints a page");
    let Input { name, reader } = Input::open(args.file.as_deref())?;
    let bytes = match Source::open(reader).with_context(|| format!("cannot read {name}"))? {
        Source::Classic(bytes) => bytes,
        Source::Basic(_) => bail!(
            "{name} does not start with `rules classic`: {}",
            stoker_harness::Error::NothingToReview
        ),
    };
    let format = args.format.load_for_log(&bytes).with_context(|| name.clone())?;
    let log = Log::parse_in(&format, &bytes).with_context(|| name.clone())?;
    notes::show(&name, log.notes());
    args.out.iter().try_for_each(|out| args.overwrite.files().check(out))?;

    let strategist = args.equipment.load(&log.start().format)?.strategist(args.agent)?;
    let reviewer =
        Reviewer::new().strategist(strategist).effort(args.effort).seed(args.random.seed);
    let job = Job::new(args.random, args.overwrite)?;
    let report = match reviewer.run(&log, &job.runner) {
        Ok(report) => report,
        Err(error) => return rulings::refusal(rulings::hinted(&name, &log, error).context(name)),
    };
    if let Some(out) = args.out.as_ref().filter(|_| !report.interrupted) {
        let title = view::title(args.file.as_deref(), &name);
        args.overwrite.files().write(out, view::page_of_review(&title, &log, &bytes, &report)?)?;
        output::note(format_args!("wrote {}", output::shown(out)));
    }
    job.conclude(Ok(Report::Review(report)), &args.reporting.into())
}
