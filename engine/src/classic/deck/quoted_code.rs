//! Finds a deck code in prose or in a link.

use percent_encoding::percent_decode_str;

use super::{Deck, DeckError};
use crate::classic::Format;
use crate::text::{Line, LineError, NOT_UTF8, Notes, Text, UNDECODED};

const START: &str = "AAE";
/// Less than this inside a longer word is chance. A code of 30 cards has over 40 letters.
const SHORTEST_EMBEDDED: usize = 16;
/// No code of 30 cards is this long.
const LONGEST: usize = 256;
/// Mail and terminals wrap a long code, though never over more lines than these.
const MOST_LINES: usize = 8;

struct Quote {
    /// The index of its line.
    index: usize,
    /// The code, and perhaps the rest of a link's path.
    letters: String,
    /// It is a word by itself.
    bare: bool,
    /// Bytes that could not be decoded end it.
    damaged: bool,
}

/// The deck whose code the text quotes outside comments, with the code's line.
pub(super) fn find<'a>(
    format: &Format,
    text: &'a Text,
    notes: &mut Notes,
) -> Result<Option<(Line<'a>, Deck)>, LineError<DeckError>> {
    let lines: Vec<Line<'_>> = text.lines().collect();
    let mut quotes: Vec<Quote> = (0..lines.len()).flat_map(|at| quotes(at, lines[at])).collect();
    quotes.sort_by_key(|quote| !quote.bare);
    let Some((first, others)) = quotes.split_first() else { return Ok(None) };
    let line = lines[first.index];
    let deck = read_wrapped(format, first, &lines);

    for other in others {
        let its_line = lines[other.index];
        let its_deck = read_wrapped(format, other, &lines);
        let second_bare = other.bare && other.index != first.index;
        if second_bare || (other.bare == first.bare && its_deck.is_ok() && its_deck != deck) {
            let cause = "this is a second deck code, but a file holds one deck";
            return Err(its_line.error(DeckError::BadLine(cause.into())));
        }
        if its_deck != deck {
            let note = || format!("a code here is skipped for the one on line {}", line.number);
            notes.push(|| its_line.error(note()));
        }
    }
    match deck {
        Ok(deck) => Ok(Some((line, deck))),
        Err(_) if first.damaged => Err(line.error(DeckError::BadLine(NOT_UTF8.into()))),
        Err(cause) => Err(line.error(cause)),
    }
}

fn quotes(index: usize, line: Line<'_>) -> Vec<Quote> {
    let mut quotes = Vec::new();
    // A code may hold `//`, so that starts a comment only at the start of a word.
    for word in line.text.split_whitespace().take_while(|word| !word.starts_with("//")) {
        let (before, comment) = word.split_once('#').map_or((word, None), |(a, b)| (a, Some(b)));
        let is_link = before.contains("://") || (before.contains('.') && before.contains('/'));
        let word = unescaped(if is_link { word } else { before });
        let mut end = 0;
        for (start, _) in word.match_indices(START) {
            let previous = word[..start].chars().next_back();
            if start < end || previous.is_some_and(|c| c.is_ascii_alphanumeric()) {
                continue;
            }
            let letters = leading_letters(&word[start..]);
            end = start + letters.len();
            let bare = !is_link && previous.is_none_or(|c| "\"'`:\u{1a}".contains(c));
            if bare || letters.len() >= SHORTEST_EMBEDDED {
                let damaged = word[end..].starts_with(UNDECODED);
                quotes.push(Quote { index, letters: letters.into(), bare, damaged });
            }
        }
        if comment.is_some() && !is_link {
            break;
        }
    }
    quotes
}

/// Twice, since a link that redirects holds another link.
fn unescaped(word: &str) -> String {
    let once = percent_decode_str(word).decode_utf8_lossy();
    percent_decode_str(&once).decode_utf8_lossy().into_owned()
}

/// Links write `+` as `-` or as an escaped space, and `/` as `_`.
fn leading_letters(word: &str) -> &str {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || "+/-_ ".contains(c);
    &word[..word.find(|c| !is_letter(c)).unwrap_or(word.len())]
}

fn read_wrapped(format: &Format, quote: &Quote, lines: &[Line<'_>]) -> Result<Deck, DeckError> {
    let mut letters = quote.letters.clone();
    let mut deck = read(format, &letters);
    for line in lines[quote.index + 1..].iter().take(MOST_LINES) {
        if deck != Err(DeckError::TruncatedCode) || line.text.len() > LONGEST {
            break;
        }
        let mut words = line.text.split_whitespace();
        letters += leading_letters(&unescaped(words.next().unwrap_or_default()));
        let longer = read(format, &letters);
        // The prose below a code that is cut short must not change the error.
        if words.next().is_some() && longer.is_err() {
            break;
        }
        deck = longer;
    }
    deck
}

/// A path may go on after the code, in letters that a code has too. No part of a code is a deck,
/// so the first part that is one is the code.
fn read(format: &Format, letters: &str) -> Result<Deck, DeckError> {
    let code = letters.replace(['-', ' '], "+").replace('_', "/");
    let ends = code.match_indices(['+', '/']).map(|(end, _)| end).take_while(|&end| end < LONGEST);
    let mut parts = ends.map(|end| Deck::from_code_in(format, &code[..end]));
    let whole = parts.find(|deck| *deck != Err(DeckError::TruncatedCode));
    whole.unwrap_or_else(|| Deck::from_code_in(format, &code))
}
