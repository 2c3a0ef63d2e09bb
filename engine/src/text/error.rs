//! Errors that point at a line.

use std::fmt;

const SHOWN_CHARACTERS: usize = 120;

/// A fault in a file. It prints as `line N: cause`, with the line below.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineError<C = String> {
    /// The line's number, from 1.
    pub line: u64,
    /// The line, shortened if long, and with nothing in it that a terminal would obey.
    pub text: String,
    /// What is wrong.
    pub cause: C,
}

impl<C> LineError<C> {
    /// An error on line number `line`, which reads `text`.
    pub fn new(line: u64, text: &str, cause: C) -> Self {
        let printable = |c: char| match c {
            '\t' => ' ',
            c if c.is_control() => char::REPLACEMENT_CHARACTER,
            c => c,
        };
        let mut characters = text.trim_end_matches(['\r', '\n']).chars().map(printable);
        let mut text: String = characters.by_ref().take(SHOWN_CHARACTERS).collect();
        text.extend(characters.next().map(|_| '…'));
        LineError { line, text, cause }
    }

    /// The same place, with another cause.
    pub fn map<D>(self, convert: impl FnOnce(C) -> D) -> LineError<D> {
        LineError { line: self.line, text: self.text, cause: convert(self.cause) }
    }
}

impl<C: fmt::Display> fmt::Display for LineError<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)?;
        if !self.text.is_empty() {
            write!(f, "\n  {} | {}", self.line, self.text)?;
        }
        Ok(())
    }
}

impl<C: fmt::Debug + fmt::Display> std::error::Error for LineError<C> {}

/// The input holds control characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this is binary data, not text: save the file as plain text in UTF-8, without colour codes"
)]
pub struct NotText;
