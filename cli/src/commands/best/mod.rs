//! `stoker best`.

mod edges;

use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use stoker_engine::basic::{self, log::Reader};
use stoker_engine::classic::log::Log;
use stoker_harness::Runner;
use stoker_harness::best::{Adviser, Report};
use stoker_search::agent::Agent;

use super::run::rulings;
use super::run::source::Source;
use crate::common::Status;
use crate::common::equipment::EquipmentOptions;
use crate::common::format::FormatOptions;
use crate::common::input::Input;
use crate::common::options::{Random, Reporting, parse_seconds};
use crate::common::{notes, output, progress};
use edges::Edges;

/// Print the best line for the rest of the turn, as operations to append to the log
///
/// It first searches for a win in this turn that no roll can prevent, and says whether that rests
/// on the order of the deck. Where there is none, it prints the agent's line with its estimated win
/// rate and the alternatives. Remarks are `#` comments.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker best puzzle.log >> puzzle.log
  stoker best game.log --agent champion:20000 --seconds 30 --whole | stoker run --trace")]
pub struct Args {
    /// The log [default: standard input]
    file: Option<PathBuf>,
    /// Who advises when there is no certain win: champion:N, planner, mcts:N, rollout:N, greedy or random
    #[arg(long, value_name = "A", default_value = "champion")]
    agent: Agent,
    /// How long it may take in all; the search for a certain win gets up to two thirds
    #[arg(long, value_name = "S", default_value = "7.5", value_parser = parse_seconds)]
    seconds: Duration,
    /// Print the log too, in the strict form, and with a basic log's count corrected
    #[arg(long, conflicts_with = "json")]
    whole: bool,
    #[command(flatten)]
    equipment: EquipmentOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    reporting: Reporting,
}

/// Each analysis also gives the log, if --whole asks for it.
impl Args {
    fn adviser(&self) -> Adviser {
        Adviser::new().agent(self.agent).time(self.seconds).seed(self.random.seed)
    }

    fn runner(&self) -> Runner {
        Runner::new().threads(self.random.threads()).on_event(progress::listener())
    }

    fn basic(&self, name: &str, source: impl Read) -> anyhow::Result<(Report, Option<String>)> {
        self.format.refuse()?;
        self.equipment.refuse()?;
        let (mut reader, mut game) = (Reader::new(source)?, basic::State::default());
        notes::show(name, reader.notes());
        if !self.whole {
            let played = reader.play_all(&mut game)?;
            return Ok((self.adviser().basic(&game, Some(played), &self.runner())?, None));
        }
        let ops = std::iter::from_fn(|| reader.play_next(&mut game).transpose());
        let ops: Vec<_> = ops.collect::<Result<_, _>>()?;
        let report = self.adviser().basic(&game, None, &self.runner())?;
        let count = ops.len() + report.line.len();
        let lines: String = ops.iter().map(|op| format!("{op}\n")).collect();
        Ok((report, Some(format!("{count}\n{lines}"))))
    }

    fn classic(&self, name: &str, bytes: &[u8]) -> anyhow::Result<(Report, Option<String>)> {
        let log = Log::parse_in(&self.format.load_for_log(bytes)?, bytes)?;
        notes::show(name, log.notes());
        let strategist = self.equipment.load(&log.start().format)?.strategist(self.agent)?;
        let report = self.adviser().strategist(strategist).after(&log, &self.runner());
        Ok((
            report.map_err(|error| rulings::hinted(name, &log, error))?,
            self.whole.then(|| log.to_string()),
        ))
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Input { name, reader } = Input::open(args.file.as_deref())?;
    let mut edges = Edges::new(reader);
    let report = match Source::open(&mut edges).with_context(|| format!("cannot read {name}"))? {
        Source::Basic(reader) => args.basic(&name, reader),
        Source::Classic(bytes) => args.classic(&name, &bytes),
    };
    let (report, log) = match report.context(name) {
        Ok(report) => report,
        Err(error) => return rulings::refusal(error),
    };
    if args.reporting.json {
        output::json(&report)?;
        return Ok(Status::Success);
    }
    if edges.is_utf16() && !args.whole {
        output::note("the log is UTF-16 and this line is not: to join them, pass --whole");
    }
    let mut out = output::stdout();
    out.write_all(
        log.as_deref().unwrap_or(if edges.ends_a_line() { "" } else { "\n" }).as_bytes(),
    )?;
    report.remarks.iter().try_for_each(|remark| writeln!(out, "# {remark}"))?;
    report.line.iter().try_for_each(|operation| writeln!(out, "{operation}"))?;
    Ok(Status::Success)
}
