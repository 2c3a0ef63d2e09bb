//! The best line under the `classic` rules.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use stoker_engine::Game;
use stoker_engine::chance::Roll;
use stoker_engine::classic::log::{Entry, Operation};
use stoker_engine::classic::{Move, Phase, State};
use stoker_search::classic::lethal::{self, Orders, Win};
use stoker_search::classic::strategy::Strategist;

use super::{Adviser, Conclusion, Report, advice};
use crate::run::Workers;
use crate::{Error, Event, Rules, Runner};

/// The search asks whether to stop far more often than a listener need hear.
const MOVES_PER_EVENT: u64 = 256;

pub fn analyse(
    adviser: &Adviser,
    game: State,
    strategist: Strategist,
    start: Instant,
    runner: &Runner,
) -> Result<Report, Error> {
    let mut report = Report::new(Rules::Classic, &game, adviser.seed);
    report.format = game.format().stated_name();
    report.amendments = game.format().amendments();
    if game.outcome().is_some() {
        return Ok(report);
    }

    let (workers, deadline) = (Workers::new(runner)?, start + adviser.time);
    let search_time = adviser.time * 2 / 3;
    let told = AtomicU64::new(0);
    let stop_at = |limit: Instant, moves: u64| {
        if moves >= told.load(Relaxed) + MOVES_PER_EVENT {
            told.store(moves, Relaxed);
            runner.tell(Event::Reached(moves));
        }
        Instant::now() >= limit || runner.stop.is_requested()
    };
    let stop = |moves| stop_at(start + search_time, moves);
    let stop_improving = |moves| stop_at(deadline, moves);
    runner.tell(Event::Began { unit: "moves tried", total: None, done: 0 });
    let verdict = workers.pool.install(|| lethal::solve_and_improve(&game, stop, stop_improving));
    runner.tell(Event::Ended);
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
            let seconds = search_time.as_secs_f64();
            report.remark(format!(
                "No certain win was found in {seconds:.2} s. That there is none is"
            ));
            report.remark("not proven; a larger --seconds searches further.");
        }
    }
    let agent = strategist.agent();
    report.add_advice(
        &advice::line(game, strategist, adviser.seed, deadline, workers)?,
        agent,
        words,
    );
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
