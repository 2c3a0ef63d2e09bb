//! What a reader skipped, though its writer may have meant it to be read.

use super::LineError;

const MOST_NOTES: usize = 10;

/// What was read from a file, with a note on each doubtful line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Noted<T> {
    /// What was read.
    pub value: T,
    /// Show these to the user: each names a line, and says what was made of it.
    pub notes: Vec<LineError>,
}

/// Keeps the first few notes, so that no file can flood the terminal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes(Vec<LineError>);

impl Notes {
    pub fn push(&mut self, note: impl FnOnce() -> LineError) {
        match self.0.len() {
            ..MOST_NOTES => self.0.push(note()),
            MOST_NOTES => self.0.push(note().map(|it| it + " (any further notes are left out)")),
            _ => {}
        }
    }

    pub fn as_slice(&self) -> &[LineError] {
        &self.0
    }

    pub fn on<T>(mut self, value: T) -> Noted<T> {
        self.0.sort_by_key(|note| note.line);
        Noted { value, notes: self.0 }
    }
}

/// Whether the words of a log's title may have been meant as an operation.
pub(crate) fn may_be_operation<'a>(words: impl IntoIterator<Item = &'a str>) -> bool {
    const MOVES: [&str; 8] = ["cast", "concede", "draw", "hero", "next", "pass", "play", "skip"];
    let is_word = |word: &&str| word.contains(|c: char| c.is_alphabetic() || c == super::UNDECODED);
    let mut words = words.into_iter().filter(is_word);
    let Some(first) = words.next() else { return false };
    words.next().is_none() || MOVES.iter().any(|word| word.eq_ignore_ascii_case(first))
}

pub(crate) const SKIPPED_TITLE: &str = "skipped as a title; if it is one, start it with `#`";
