//! What the engine's readers skipped in a file.

use stoker_engine::text::LineError;

use super::output;

/// Shows a reader's notes on the input called `name`.
pub fn show(name: &str, notes: &[LineError]) {
    notes.iter().for_each(|note| output::note(format_args!("note: {name}: {note}")));
}
