//! `stoker best`.

mod basic;
mod classic;
mod edges;
mod report;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use stoker_engine::classic::log::ReplayError;
use stoker_search::agent::Agent;

use super::run::source::Source;
use crate::common::Status;
use crate::common::format::FormatOptions;
use crate::common::input::Input;
use crate::common::options::{Random, Reporting, parse_seconds};
use crate::common::output;
use edges::Edges;

/// Print the best line for the rest of the turn, as operations to append to the log
///
/// It first searches for a win in this turn that no roll can prevent, and says whether that rests
/// on the order of the deck. Where there is none, it prints the agent's line with its estimated win
/// rate and the alternatives. Remarks are `#` comments.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker best puzzle.log >> puzzle.log
  stoker best game.log --agent mcts:20000 --whole | stoker run --trace")]
pub struct Args {
    /// The log [default: standard input]
    file: Option<PathBuf>,
    /// Who advises when there is no certain win: random, greedy, rollout:N or mcts:N
    #[arg(long, value_name = "A", default_value = "mcts:2000")]
    agent: Agent,
    /// How long the search for a certain win may take
    #[arg(long, value_name = "S", default_value = "7.5", value_parser = parse_seconds)]
    seconds: Duration,
    /// Print the log too, in the strict form, and with a basic log's count corrected
    #[arg(long, conflicts_with = "json")]
    whole: bool,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Input { name, reader } = Input::open(args.file.as_deref())?;
    let mut edges = Edges::new(reader);
    let report = match Source::open(&mut edges).with_context(|| format!("cannot read {name}"))? {
        Source::Basic(reader) => {
            args.format.refuse().and_then(|()| basic::analyse(&name, reader, &args))
        }
        Source::Classic(bytes) => args
            .format
            .load_for_log(&bytes)
            .and_then(|format| classic::analyse(&name, &bytes, &format, &args)),
    };
    let report = match report.context(name) {
        Ok(report) => report,
        Err(error)
            if error.downcast_ref().is_some_and(|it: &ReplayError| it.cause.is_finding()) =>
        {
            output::error(&error);
            return Ok(Status::Finding);
        }
        Err(error) => return Err(error),
    };
    if args.reporting.json {
        output::json(&report)?;
        return Ok(Status::Success);
    }
    if edges.is_utf16() && !args.whole {
        output::note("the log is UTF-16 and this line is not: to join them, pass --whole");
    }
    report.print(!edges.ends_a_line())?;
    Ok(Status::Success)
}
