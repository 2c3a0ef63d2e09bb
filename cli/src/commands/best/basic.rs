//! The best line under the `basic` rules.

use std::io::Read;

use stoker_engine::Game;
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::{Log, State};
use stoker_search::best::{advise, basic_win};

use super::Args;
use super::report::{Conclusion, Report};
use crate::common::notes;
use crate::common::options::Rules;

pub fn analyse(name: &str, source: impl Read, args: &Args) -> anyhow::Result<Report> {
    let (mut reader, mut game, mut log) = (Reader::new(source)?, State::default(), Log::default());
    notes::show(name, reader.notes());
    while args.whole
        && let Some(op) = reader.play_next(&mut game)?
    {
        log.ops.push(op);
    }
    let played = if args.whole { log.ops.len() as u64 } else { reader.play_all(&mut game)? };

    let mut report = Report::new(Rules::Basic, &game, args);
    if let Some(win) = basic_win(&game) {
        (report.verdict, report.fixed) = (Conclusion::CertainWin, Some(true));
        report.remark(format!("Player {} has a certain win in this turn.", game.mover()));
        report.line = win.iter().map(ToString::to_string).collect();
    } else if game.outcome().is_none() {
        report.verdict = Conclusion::NoCertainWin;
        report.remark("There is no win in this turn: the row is full, and cannot attack.");
        let line = args.random.install(|| advise(game, args.agent, args.random.seed))?;
        report.add_advice(&line, args.agent, |_, op, _| op.to_string());
    }

    let count = played + report.line.len() as u64;
    report.count = Some(count);
    if args.whole {
        let ops: String = log.ops.iter().map(|op| format!("{op}\n")).collect();
        report.log = Some(format!("{count}\n{ops}"));
    } else if count != played {
        report.remark(format!("If the log starts with a count, change that to {count}."));
    }
    Ok(report)
}
