//! Reads a log in any of the forms in which people save it.

use std::io::Read;

use super::header::{self, Count, Header};
use super::scanner::Scanner;
use super::{Fault, ReadError};
use crate::Game;
use crate::basic::{Illegal, Op};
use crate::chance::NoChance;
use crate::text::{LineError, Notes, UNDECODED, nearest};

pub(super) const KEYWORDS: [&str; 3] = ["summon", "attack", "end"];

/// The name and range of each number of an operation.
type Fields<const N: usize> = [(&'static str, &'static str); N];
const SUMMON: Fields<3> = [("position", "1..7"), ("attack", "0..100"), ("health", "1..100")];
const ATTACK: Fields<2> = [("attacker", "1..7"), ("defender", "0..7")];

/// Reads operations one at a time, in constant memory. It forgives the form, never the rules.
///
/// It accepts all that [`text`](crate::text) decodes, any letter case, `;` and `,` between items,
/// `#` and `//` comments, a title before the count, and no count at all.
pub struct Reader<R> {
    scanner: Scanner<R>,
    count: Option<Count>,
    found: u64,
    /// The header's search for its end has already scanned the first operation's word.
    at_first_word: bool,
    notes: Notes,
}

impl<R: Read> Reader<R> {
    /// Reads up to the first operation. `source` needs no buffering.
    ///
    /// # Errors
    ///
    /// The source fails, or does not begin as a log does.
    pub fn new(source: R) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(source);
        let Header { count, at_first_word, notes } = header::read(&mut scanner)?;
        Ok(Reader { scanner, count, found: 0, at_first_word, notes })
    }

    /// The lines that were skipped as a title but may be meant as operations, such as `pass`.
    /// Show them to the user. They are complete as soon as the reader exists.
    pub fn notes(&self) -> &[LineError] {
        self.notes.as_slice()
    }

    /// The next operation, legal or not, or `None` after the last.
    ///
    /// # Errors
    ///
    /// The source fails, the text is no operation, or the log ends with its count wrong.
    #[inline]
    pub fn next_op(&mut self) -> Result<Option<Op>, ReadError> {
        // After the first word comes a separator, with which no strict line starts.
        let op = match self.scanner.strict_line() {
            Some(op) => Some(op),
            None => self.loose_op()?,
        };
        self.found += u64::from(op.is_some());
        Ok(op)
    }

    /// Plays the next operation on `game` and returns it, or `None` after the last.
    ///
    /// # Errors
    ///
    /// As for [`next_op`](Reader::next_op), or the operation is illegal.
    #[inline]
    pub fn play_next<G>(&mut self, game: &mut G) -> Result<Option<Op>, ReadError>
    where
        G: Game<Move = Op, Illegal = Illegal>,
    {
        let Some(op) = self.next_op()? else { return Ok(None) };
        game.play(op, &mut NoChance).map_err(|rule| self.error(rule.into()))?;
        Ok(Some(op))
    }

    /// Plays the rest of the log on `game`, and returns the log's number of operations. This is
    /// faster than calling [`play_next`](Reader::play_next) to the end.
    ///
    /// # Errors
    ///
    /// As for [`play_next`](Reader::play_next).
    pub fn play_all<G>(mut self, game: &mut G) -> Result<u64, ReadError>
    where
        G: Game<Move = Op, Illegal = Illegal>,
    {
        // A refused line stays unread, and `play_next` then explains it.
        while self.play_next(game)?.is_some() {
            self.found += self.scanner.strict_lines(|op| game.play(op, &mut NoChance).is_ok());
        }
        Ok(self.found)
    }

    #[cold]
    fn error(&self, fault: Fault) -> ReadError {
        self.scanner.marked_place().map(|()| fault).into()
    }

    #[inline(never)]
    fn loose_op(&mut self) -> Result<Option<Op>, ReadError> {
        if !std::mem::take(&mut self.at_first_word) && !self.scanner.advance()? {
            return self
                .count
                .take()
                .map_or(Ok(()), |count| count.check(self.found))
                .map(|()| None);
        }
        self.scanner.mark_token();
        let op = match keyword(self.scanner.token()) {
            Some("summon") => {
                let [position, attack, health] =
                    self.numbers("summon POSITION ATTACK HEALTH", SUMMON)?;
                Op::summon(position, attack, health)
            }
            Some("attack") => {
                let [attacker, defender] = self.numbers("attack ATTACKER DEFENDER", ATTACK)?;
                Op::attack(attacker, defender)
            }
            Some(_) => Op::End,
            None => return Err(self.error(not_an_operation(self.scanner.token_text()))),
        };
        self.scanner.skip_line_end();
        Ok(Some(op))
    }

    fn numbers<const N: usize>(
        &mut self,
        form: &'static str,
        fields: Fields<N>,
    ) -> Result<[u8; N], ReadError> {
        let mut numbers = [0; N];
        for (number, (field, range)) in numbers.iter_mut().zip(fields) {
            if !self.scanner.advance()? || keyword(self.scanner.token()).is_some() {
                return Err(self.error(Fault::MissingNumber(form)));
            }
            let parsed =
                str::from_utf8(self.scanner.token()).ok().and_then(|text| text.parse().ok());
            *number = parsed.ok_or_else(|| {
                let found = self.scanner.token_text();
                self.scanner.token_error(match found.contains(UNDECODED) {
                    true => Fault::NotUtf8,
                    false => Fault::BadNumber { field, found, range },
                })
            })?;
        }
        Ok(numbers)
    }
}

pub(super) fn keyword(token: &[u8]) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| token.eq_ignore_ascii_case(keyword.as_bytes()))
}

/// Whether a token was meant as a number, be it negative, fractional or huge.
pub(super) fn is_numeric(token: &str) -> bool {
    token.bytes().any(|byte| byte.is_ascii_digit()) && token.parse::<f64>().is_ok()
}

pub(super) fn not_an_operation(token: String) -> Fault {
    if token.contains(UNDECODED) {
        return Fault::NotUtf8;
    }
    if is_numeric(&token) {
        return Fault::SurplusNumber(token);
    }
    Fault::UnknownWord { nearest: nearest(&token, KEYWORDS).unwrap_or("end"), word: token }
}
