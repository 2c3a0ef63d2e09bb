//! Splits a stream into words and numbers, and remembers enough of it to show in an error.

use std::io::{self, Read};

use super::{Fault, ReadError, strict};
use crate::basic::Op;
use crate::text::{Decoder, LineError, NotText, is_binary};

/// The longest word or number in a log, in bytes of UTF-8. Comments and lines have no limit.
pub const MAX_TOKEN_BYTES: usize = 256;
/// How much of a long line is shown on each side of a fault.
const CONTEXT: usize = 56;

pub(super) struct Scanner<R> {
    decoder: Decoder<R>,
    buffer: Vec<u8>,
    next: usize,
    line: u64,
    /// Where the latest token starts. It ends at `next`.
    token: usize,
    /// The operation being read, to which errors point.
    mark: Mark,
}

enum Mark {
    InBuffer { line: u64, offset: usize },
    Saved(LineError<()>),
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Self {
        let (decoder, mark) = (Decoder::new(source), Mark::InBuffer { line: 1, offset: 0 });
        Scanner { decoder, buffer: Vec::new(), next: 0, line: 1, token: 0, mark }
    }

    /// Takes and marks a whole line, if the next one is in the strict form and in the buffer.
    #[inline]
    pub fn strict_line(&mut self) -> Option<Op> {
        let (op, length) = strict::parse_line(self.buffer.get(self.next..)?.first_chunk()?)?;
        self.mark = Mark::InBuffer { line: self.line, offset: self.next };
        self.next += length;
        self.line += 1;
        Some(op)
    }

    /// Takes strict lines for as long as `accept` does, and returns how many. It marks none.
    #[inline]
    pub fn strict_lines(&mut self, mut accept: impl FnMut(Op) -> bool) -> u64 {
        let (mut rest, mut lines) = (&self.buffer[self.next..], 0);
        while let Some((op, length)) = rest.first_chunk().and_then(strict::parse_line)
            && accept(op)
        {
            rest = &rest[length..];
            lines += 1;
        }
        self.next = self.buffer.len() - rest.len();
        self.line += lines;
        lines
    }

    /// Steps over a line end, so that the next line can be taken whole.
    pub fn skip_line_end(&mut self) {
        if self.buffer.get(self.next) == Some(&b'\n') {
            self.next += 1;
            self.line += 1;
        }
    }

    /// Moves to the next token. False means that the input has ended.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        let mut in_comment = false;
        loop {
            if self.buffer.len() - self.next <= MAX_TOKEN_BYTES {
                self.refill()?;
            }
            self.token = self.next;
            let rest = &self.buffer[self.next..];
            match rest.first() {
                None => return Ok(false),
                Some(b'\n') => (self.line, in_comment) = (self.line + 1, false),
                Some(&byte) if is_binary(byte) => return Err(self.token_error(NotText.into())),
                Some(&byte) if in_comment || is_separator(byte) => {}
                Some(_) if starts_comment(rest) => in_comment = true,
                Some(_) => break,
            }
            self.next += 1;
        }

        let rest = &self.buffer[self.next..];
        let ends = |&at: &usize| is_separator(rest[at]) || starts_comment(&rest[at..]);
        let searched = rest.len().min(MAX_TOKEN_BYTES + 1);
        let length = (0..searched).find(ends).unwrap_or(searched);
        if rest.get(length).copied().is_some_and(is_binary) {
            return Err(self.token_error(NotText.into()));
        }
        if length > MAX_TOKEN_BYTES {
            return Err(self.token_error(Fault::LongToken));
        }
        self.next += length;
        Ok(true)
    }

    pub fn token(&self) -> &[u8] {
        &self.buffer[self.token..self.next]
    }

    pub fn token_text(&self) -> String {
        String::from_utf8_lossy(self.token()).into_owned()
    }

    pub fn token_place(&self) -> LineError<()> {
        self.place(self.line, self.token)
    }

    pub fn token_error(&self, fault: Fault) -> ReadError {
        self.token_place().map(|()| fault).into()
    }

    pub fn mark_token(&mut self) {
        self.mark = Mark::InBuffer { line: self.line, offset: self.token };
    }

    pub fn marked_place(&self) -> LineError<()> {
        match &self.mark {
            &Mark::InBuffer { line, offset } => self.place(line, offset),
            Mark::Saved(place) => place.clone(),
        }
    }

    fn place(&self, line: u64, offset: usize) -> LineError<()> {
        let (before, after) = self.buffer.split_at(offset);
        let in_line = |byte: &&u8| **byte != b'\n';
        let left = before.iter().rev().take(CONTEXT + 1).take_while(in_line).count();
        let right = after.iter().take(CONTEXT + 1).take_while(in_line).count();
        let shown = &self.buffer[offset - left.min(CONTEXT)..offset + right.min(CONTEXT)];
        let [head, tail] = [left, right].map(|side| if side > CONTEXT { "…" } else { "" });
        LineError::new(line, &format!("{head}{}{tail}", String::from_utf8_lossy(shown)), ())
    }

    /// Reads until a whole token is sure to be in the buffer, and forgets what lies far behind.
    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let length = self.buffer.len();
        while self.buffer.len() - self.next <= MAX_TOKEN_BYTES
            && self.decoder.read_into(&mut self.buffer)?
        {}
        if self.buffer.len() > length {
            self.mark = Mark::Saved(self.marked_place());
            let forgotten = self.next.saturating_sub(CONTEXT + 1);
            self.buffer.drain(..forgotten);
            self.next -= forgotten;
        }
        Ok(())
    }
}

/// Spreadsheets add quotes and Markdown adds backticks. Neither means anything in a log.
fn is_separator(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | 0x7f | b',' | b';' | b'=' | b'"' | b'`')
}

fn starts_comment(text: &[u8]) -> bool {
    matches!(text, [b'#', ..] | [b'/', b'/', ..])
}
