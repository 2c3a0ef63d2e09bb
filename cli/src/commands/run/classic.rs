//! Replays a `classic` log.

use std::io::Write;

use serde_json::{Value, json};
use stoker_engine::classic::log::{Answer, Fault, Log, Replay, ReplayError, Simulator};
use stoker_engine::classic::{Format, Snapshot, State};
use stoker_engine::text::LineError;
use stoker_engine::{Outcome, Player};

use super::{Args, rulings};
use crate::board::Board;
use crate::board::retelling::Retelling;
use crate::board::story::Telling;
use crate::board::terminal::Trace;
use crate::common::format::recorded_in;
use crate::common::options::{Engine, Rules, Rulings};
use crate::common::output::{self, BAD};
use crate::common::{Status, notes};

const SOME_BOUND: &str = "the game passed a bound";

/// Where a replay stopped.
struct Ending {
    ops: usize,
    state: Snapshot,
    /// The line that was refused there, or whose expectation failed.
    failure: Option<ReplayError>,
}

pub fn run(name: &str, bytes: &[u8], format: &Format, args: &Args) -> anyhow::Result<Status> {
    let log = Log::parse_in(format, bytes)?;
    notes::show(name, log.notes());
    let asked = args.replaying.rulings;
    let play = |rulings, trace| match (rulings, args.engine) {
        (Rulings::Current, Engine::Fast) => replay(&log, log.steps(State::new)?, trace),
        _ => replay(&log, log.steps(rulings::reference(rulings))?, trace),
    };
    // A trace cannot be taken back, so the rulings are settled without one.
    let first = asked.unwrap_or_default();
    let mut ending = play(first, None)?;
    let rulings = rulings::choose(name, &log, asked, ending.failure.as_ref());
    if args.trace || rulings != first {
        let title = match rulings {
            Rulings::Current => "The set-up".into(),
            Rulings::Release0_1 => format!("The set-up. {}", rulings::OLD_RULES_USED),
        };
        ending = play(rulings, args.trace.then(|| (Trace::new(args.reporting.json), title)))?;
    }
    if let Some(refusal) = ending.failure.take_if(|stop| !stop.cause.is_finding()) {
        return Err(refusal.into());
    }
    let overflow = (ending.state.outcome == Some(Outcome::Overflow))
        .then(|| find_overflow(&log, rulings).map_or(SOME_BOUND.into(), |error| error.to_string()));

    output::ignore_closed_pipe(match &ending.failure {
        _ if args.reporting.json => output::json(&report(&ending, rulings, overflow.as_deref())),
        Some(_) => Ok(()),
        None => write!(output::stdout(), "{}", Answer(&ending.state)).map_err(Into::into),
    })?;
    if let Some(cause) = &overflow {
        output::note(format_args!("{BAD}overflow:{BAD:#} {name}: {cause}"));
    }
    if let Some(failure) = &ending.failure {
        output::note(format_args!("{BAD}failed:{BAD:#} {name}: {failure}"));
    }
    let found = overflow.is_some() || ending.failure.is_some();
    Ok(if found { Status::Finding } else { Status::Success })
}

fn replay(
    log: &Log,
    mut game: Replay<impl Simulator>,
    mut trace: Option<(Trace, String)>,
) -> anyhow::Result<Ending> {
    if let Some((trace, title)) = &mut trace {
        trace.step(title, &Telling::default(), &Board::from(game.snapshot()))?;
    }
    let mut trace = trace.map(|(trace, _)| (trace, game.snapshot().clone()));
    let mut ops = 0;
    let failure = loop {
        let step = match game.step() {
            Ok(Some(step)) => step,
            Ok(None) => break None,
            Err(error) => break Some(error),
        };
        ops += 1;
        if let Some((trace, before)) = &mut trace {
            let title = format_args!("{ops}. {}", log.entries()[step.entry]);
            let retelling = Retelling::new(before, &step, game.snapshot());
            let events = retelling.map(|it| it.tell(|kind| kind.to_string())).unwrap_or_default();
            trace.step(title, &events, &Board::from(game.snapshot()))?;
            before.clone_from(game.snapshot());
        }
    };
    trace.map(|(trace, _)| trace.finish()).transpose()?;
    Ok(Ending { ops, state: game.snapshot().clone(), failure })
}

/// The line on which a log overflows, with the bound or cycle if today's rules overflow there too.
pub fn find_overflow(log: &Log, rulings: Rulings) -> Option<LineError> {
    let named = name_overflow(log);
    if rulings == Rulings::Current {
        return named;
    }
    let mut replay = log.steps(rulings::reference(rulings)).ok()?;
    while let Some(step) = replay.step().ok()? {
        if replay.snapshot().outcome == Some(Outcome::Overflow) {
            let unnamed = error_at(log, step.entry, SOME_BOUND.into());
            return named.filter(|named| named.line == unnamed.line).or(Some(unnamed));
        }
    }
    None
}

/// Only the fast engine names a bound or cycle.
fn name_overflow(log: &Log) -> Option<LineError> {
    let mut replay = log.steps(|start| State::within(&log.start().format, start)).ok()?;
    while let Some(step) = replay.step().ok()? {
        if let Some(overflow) = replay.game().overflow() {
            return Some(error_at(log, step.entry, overflow.to_string()));
        }
    }
    None
}

/// An error on the line of one of the log's entries.
pub fn error_at(log: &Log, entry: usize, cause: String) -> LineError {
    LineError::new(log.line(entry).unwrap_or(1), &log.entries()[entry].to_string(), cause)
}

fn report(
    Ending { ops, state, failure }: &Ending,
    rulings: Rulings,
    overflow: Option<&str>,
) -> Value {
    let result = match state.outcome {
        None => json!(0),
        Some(Outcome::Win(Player::First)) => json!(1),
        Some(Outcome::Win(Player::Second)) => json!(-1),
        Some(Outcome::Draw) => json!("draw"),
        Some(Outcome::Overflow) => json!("overflow"),
    };
    let failure = failure.as_ref().and_then(|failure| match &failure.cause {
        Fault::Expectation { expected, actual } => {
            Some(json!({ "line": failure.line, "expected": expected, "actual": actual }))
        }
        _ => None,
    });
    let report = json!({
        "rules": Rules::Classic,
        "rulings": rulings,
        "ops": ops,
        "result": result,
        "turn": state.position.turn,
        "mover": state.position.mover as u8 + 1,
        "players": Player::BOTH.map(|player| side_as_json(state, player)),
        "overflow": overflow,
        "failed_expectation": failure,
    });
    recorded_in(report, &state.position.format)
}

fn side_as_json(state: &Snapshot, player: Player) -> Value {
    let (side, now) = (&state.position.sides[player], &state.current[player]);
    let minions = side.board.iter().zip(&now.board).map(|(minion, now)| {
        json!({ "card": minion.card.slug(), "attack": now.attack, "health": now.health })
    });
    let weapon = side.weapon.map(|weapon| {
        let (card, durability) = (weapon.card.slug(), weapon.durability);
        json!({ "card": card, "attack": now.weapon_attack, "durability": durability })
    });
    json!({
        "class": side.class.name(),
        "health": side.hero.health,
        "armor": side.hero.armor,
        "mana": side.mana,
        "hand": side.hand.iter().map(|held| held.card.slug()).collect::<Vec<_>>(),
        "minions": minions.collect::<Vec<_>>(),
        "weapon": weapon,
        "secrets": side.secrets.iter().map(|secret| secret.card.slug()).collect::<Vec<_>>(),
    })
}
