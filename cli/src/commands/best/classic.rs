//! The best line under the `classic` rules.

use std::time::Instant;

use stoker_engine::Game;
use stoker_engine::chance::Roll;
use stoker_engine::classic::log::{Entry, Log, Operation};
use stoker_engine::classic::{Format, Move, Phase, State};
use stoker_search::best::advise;
use stoker_search::classic::lethal::{self, Orders, Win};

use super::Args;
use super::report::{Conclusion, Report};
use crate::commands::run::rulings;
use crate::common::options::Rules;
use crate::common::{notes, progress};

pub fn analyse(name: &str, bytes: &[u8], format: &Format, args: &Args) -> anyhow::Result<Report> {
    let log = Log::parse_in(format, bytes)?;
    notes::show(name, log.notes());
    let game = log.replay(State::new).inspect_err(|stop| rulings::hint(name, &log, stop))?;
    let mut report = Report::new(Rules::Classic, &game, args);
    report.format = game.format().stated_name();
    report.amendments = game.format().amendments();
    report.log = args.whole.then(|| log.to_string());
    if game.outcome().is_some() {
        return Ok(report);
    }

    let (start, bar) = (Instant::now(), progress::bar(None, "moves tried"));
    let stop = |moves| {
        bar.set_position(moves);
        start.elapsed() >= args.seconds
    };
    let verdict = args.random.install(|| lethal::solve(&game, stop))?;
    drop(bar);
    match verdict {
        lethal::Verdict::Win(win) => {
            describe(&mut report, &win, &game);
            return Ok(report);
        }
        lethal::Verdict::NoWin if game.phase() == Phase::Mulligan => {
            report.verdict = Conclusion::NoCertainWin;
            report.remark(format!("Player {} is to answer the mulligan.", game.mover()));
        }
        lethal::Verdict::NoWin => {
            report.verdict = Conclusion::NoCertainWin;
            report.remark("There is no certain win in this turn: every line was tried.");
        }
        lethal::Verdict::Unknown => {
            report.verdict = Conclusion::NotProven;
            let seconds = args.seconds.as_secs_f64();
            report
                .remark(format!("No certain win was found in {seconds} s. That there is none is"));
            report.remark("not proven; a larger --seconds searches further.");
        }
    }
    let line = args.random.install(|| advise(game, args.agent, args.random.seed))?;
    report.add_advice(&line, args.agent, words);
    Ok(report)
}

fn describe(report: &mut Report, win: &Win, game: &State) {
    let player = game.mover();
    report.line = win.line.iter().map(ToString::to_string).collect();
    (report.fixed, report.orders) = (Some(win.fixed), Some(win.orders));
    if win.is_certain() {
        report.verdict = Conclusion::CertainWin;
        report.remark(format!("Player {player} has a certain win in this turn."));
    } else {
        report.verdict = Conclusion::WinAsDealt;
        report
            .remark(format!("Player {player} wins in this turn with the deck in the log's order."));
    }
    match win.orders {
        Orders::Irrelevant => {}
        Orders::All => report.remark("Any order of the deck wins; this line is for the log's."),
        Orders::Written => report.remark("A player who cannot see that order may fail."),
        Orders::Unproven => report.remark("A win for other orders is not proven."),
    }
    if !win.fixed {
        report.remark("Every roll wins, but other rolls may need other moves than these.");
        report.remark("The line records the rolls of one unlucky course.");
    }
    let secrets: Vec<_> = game.secrets(player.opponent()).map(|card| card.slug()).collect();
    if !secrets.is_empty() {
        report.remark(format!("It takes the enemy's secrets as known: {}.", secrets.join(", ")));
    }
}

fn words(before: &State, mv: Move, rolls: &[Roll]) -> String {
    let operation = Operation::new(&before.snapshot(), mv).expect("a legal move has words");
    Entry::Act { operation, rolls: rolls.iter().map(|roll| roll.picked).collect() }.to_string()
}
