//! Validates a `classic` log.

use stoker_engine::classic::log::{Entry, Log};
use stoker_engine::classic::{Format, State};
use stoker_engine::text::LineError;
use stoker_engine::{Game, Outcome};

use super::Args;
use crate::commands::run::classic::{error_at, find_overflow};
use crate::commands::run::rulings::{hint, reference};
use crate::common::options::Rulings;

/// The number of operations, or the first line that a judge would refuse.
pub fn validate(name: &str, bytes: &[u8], format: &Format, args: &Args) -> Result<u64, LineError> {
    // A test must stand alone, so its form is judged without the options.
    let mut log = Log::parse_strict(bytes)?;
    if args.format.are_given() {
        log = Log::parse_in(format, bytes)?;
    }
    if args.subtask.is_some() {
        return Err(LineError::new(1, "", "only `basic` logs have subtasks".into()));
    }
    let entries = log.entries().iter().enumerate();
    let mut operations = entries.filter(|(_, entry)| matches!(entry, Entry::Act { .. }));
    if let Some((entry, _)) = operations.nth(args.max_ops.try_into().unwrap_or(usize::MAX)) {
        let cause = format!("a test may have at most {} operations (--max-ops)", args.max_ops);
        return Err(error_at(&log, entry, cause));
    }
    let rulings = args.replaying.rulings.unwrap_or_default();
    let outcome = match rulings {
        Rulings::Current => log
            .replay(|start| State::within(&log.start().format, start))
            .map(|end| end.outcome())
            .inspect_err(|stop| hint(name, &log, stop)),
        Rulings::Release0_1 => log.replay(reference(rulings)).map(|end| end.outcome()),
    };
    let outcome = outcome.map_err(|error| error.map(|fault| fault.to_string()))?;
    match outcome.filter(|&it| it == Outcome::Overflow).and_then(|_| find_overflow(&log, rulings)) {
        Some(error) => Err(error.map(|cause| format!("overflow: {cause}"))),
        None => Ok(log.operation_count() as u64),
    }
}
