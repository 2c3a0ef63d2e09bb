//! Replays a `classic` log.

use std::io::Write;

use serde_json::{Value, json};
use stoker_engine::classic::log::{Answer, Fault, Log, Replay, ReplayError, Simulator};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Snapshot, State};
use stoker_engine::text::LineError;
use stoker_engine::{Outcome, Player};

use super::Args;
use crate::board::Board;
use crate::board::story::{Narrator, Telling};
use crate::board::terminal::Trace;
use crate::common::options::{Engine, Rules};
use crate::common::output::{self, BAD};
use crate::common::{Status, notes};

/// Where a replay stopped.
struct Ending {
    ops: usize,
    state: Snapshot,
    /// The expectation that failed there.
    failure: Option<ReplayError>,
}

pub fn run(name: &str, bytes: &[u8], args: &Args) -> anyhow::Result<Status> {
    let log = Log::parse(bytes)?;
    notes::show(name, log.notes());
    let ending = match args.engine {
        Engine::Fast => replay(&log, log.steps(State::new)?, args)?,
        Engine::Reference => replay(&log, log.steps(Reference::new)?, args)?,
    };
    let overflow = (ending.state.outcome == Some(Outcome::Overflow)).then(|| {
        find_overflow(&log).map_or("the game passed a bound".into(), |error| error.to_string())
    });

    output::ignore_closed_pipe(match &ending.failure {
        _ if args.format.json => output::json(&report(&ending, overflow.as_deref())),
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

fn replay(log: &Log, mut game: Replay<impl Simulator>, args: &Args) -> anyhow::Result<Ending> {
    let mut trace = args.trace.then(|| (Trace::new(args.format.json), Narrator::new(log)));
    if let Some((trace, _)) = &mut trace {
        trace.step("The set-up", &Telling::default(), &Board::from(game.snapshot()))?;
    }
    let mut ops = 0;
    let failure = loop {
        let step = match game.step() {
            Ok(Some(step)) => step,
            Ok(None) => break None,
            Err(error) if error.cause.is_finding() => break Some(error),
            Err(error) => return Err(error.into()),
        };
        ops += 1;
        if let Some((trace, narrator)) = &mut trace {
            let title = format_args!("{ops}. {}", log.entries()[step.entry]);
            trace.step(title, &narrator.tell(), &Board::from(game.snapshot()))?;
        }
    };
    trace.map(|(trace, _)| trace.finish()).transpose()?;
    Ok(Ending { ops, state: game.snapshot().clone(), failure })
}

/// The line on which a log overflows, with the bound or cycle. Only the fast engine names those.
pub fn find_overflow(log: &Log) -> Option<LineError> {
    let mut replay = log.steps(State::new).ok()?;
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

fn report(Ending { ops, state, failure }: &Ending, overflow: Option<&str>) -> Value {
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
    json!({
        "rules": Rules::Classic,
        "ops": ops,
        "result": result,
        "turn": state.position.turn,
        "mover": state.position.mover as u8 + 1,
        "players": Player::BOTH.map(|player| side_as_json(state, player)),
        "overflow": overflow,
        "failed_expectation": failure,
    })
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
