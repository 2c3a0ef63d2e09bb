//! Turns to the rules of release 0.1 for a `classic` log that stops under today's.

use stoker_engine::classic::log::{Log, ReplayError};
use stoker_engine::classic::reference::{OldRulings, Reference};
use stoker_engine::classic::{InvalidPosition, Position};
use stoker_harness::Error;

use crate::common::options::Rulings;
use crate::common::{Status, output};

/// What a trace or a page says of itself, since only the fast engine tells events.
pub const OLD_RULES_USED: &str = "Replayed by the rules of 0.1. Events are told by today's rules, \
                                  and only where those lead to the same board.";

pub fn reference(rulings: Rulings) -> impl Fn(&Position) -> Result<Reference, InvalidPosition> {
    let old = match rulings {
        Rulings::Current => OldRulings::NONE,
        Rulings::Release0_1 => OldRulings::RELEASE_0_1,
    };
    move |start| Reference::with_old_rulings(start, old)
}

/// The rulings to replay by, given where the log stops under those asked for, or else today's.
/// A note tells the user if 0.1's go further.
pub fn choose(
    name: &str,
    log: &Log,
    asked: Option<Rulings>,
    stop: Option<&ReplayError>,
) -> Rulings {
    let first = asked.unwrap_or_default();
    let (Rulings::Current, Some(stop)) = (first, stop) else { return first };
    if asked.is_some() || stop.cause.is_finding() {
        hint(name, log, stop);
        return Rulings::Current;
    }
    let Some(needed) = log.old_rulings_needed() else { return Rulings::Current };
    output::note(format_args!(
        "note: {name}: replayed by the rules of 0.1: it needs their {needed}; today's refuse line {}: {}",
        stop.line, stop.cause
    ));
    Rulings::Release0_1
}

/// Tells the user if the rules of 0.1 get past the line at which today's stop.
pub fn hint(name: &str, log: &Log, stop: &ReplayError) {
    if let Some(needed) = log.old_rulings_needed() {
        output::note(format_args!(
            "note: {name}: line {} holds under the rules of 0.1, with their {needed}; \
             `run`, `check` and `view` take --rulings 0.1",
            stop.line
        ));
    }
}

/// A job's error, after the [`hint`] if it is the log's.
pub fn hinted(name: &str, log: &Log, error: Error) -> anyhow::Error {
    let Error::Replay(stop) = error else { return error.into() };
    hint(name, log, &stop);
    stop.into()
}

/// An expectation that fails is a finding, and all else is bad input.
pub fn refusal(error: anyhow::Error) -> anyhow::Result<Status> {
    if !error.downcast_ref().is_some_and(|stop: &ReplayError| stop.cause.is_finding()) {
        return Err(error);
    }
    output::error(&error);
    Ok(Status::Finding)
}
