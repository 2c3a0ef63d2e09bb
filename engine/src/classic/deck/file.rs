//! Deck files: a list of cards, a code, or the game's export, which has both.

use std::fmt::Write as _;

use super::list::List;
use super::{Deck, DeckError};
use crate::text::{Line, LineError, Text};

/// The size of the largest deck file or code that is read: 64 KiB.
pub const MAX_BYTES: usize = 64 << 10;

type Read<T> = Result<T, LineError<DeckError>>;

impl Deck {
    /// Reads a deck file, forgiving its form: a list of cards, a code, or the game's export.
    ///
    /// # Errors
    ///
    /// Names the line, and the card or rule at fault.
    pub fn parse(bytes: &[u8]) -> Result<Deck, LineError<DeckError>> {
        if bytes.len() > MAX_BYTES {
            return Err(LineError::new(1, "", DeckError::TooLarge));
        }
        let text = Text::decode(bytes).map_err(|error| error.map(DeckError::from))?;
        let lines: Vec<Line<'_>> = text.lines().collect();
        let mut coded = (0..lines.len()).filter(|&index| code_in(lines[index]).is_some());
        let deck = match (coded.next(), coded.next()) {
            (_, Some(second)) => {
                let cause = "this is a second deck code, but a file holds one deck";
                return Err(lines[second].error(DeckError::BadLine(cause.into())));
            }
            (Some(index), None) => from_code_lines(&lines, index)?,
            (None, None) => from_list(&lines)?,
        };
        let name = lines.iter().find_map(|line| line.text.trim().strip_prefix("###"));
        Ok(deck.named(name.unwrap_or_default()))
    }

    /// The deck as the game copies it to the clipboard.
    pub fn export(&self) -> String {
        let mut text = self.name().map(|name| format!("### {name}\n")).unwrap_or_default();
        let (initial, rest) = self.class.name().split_at(1);
        let _ = writeln!(text, "# Class: {}{rest}\n#", initial.to_uppercase());
        for (card, count) in self.counts() {
            let _ = writeln!(text, "# {count}x ({}) {}", card.card().cost, card.name());
        }
        text + "#\n" + &self.code() + "\n"
    }
}

/// A code may hold `//`, so that starts a comment only at the start of a word.
fn code_in(line: Line<'_>) -> Option<&str> {
    let words = line.text.split('#').next()?.split([' ', '\t', '"', '\'', '`', ':', '\u{1a}']);
    words.take_while(|word| !word.starts_with("//")).find(|word| Deck::looks_like_code(word))
}

fn from_code_lines(lines: &[Line<'_>], index: usize) -> Read<Deck> {
    let mut code = code_in(lines[index]).unwrap_or_default().to_owned();
    let mut deck = Deck::from_code(&code);
    // Mail and terminals wrap a long code, though never over more lines than these.
    for line in lines[index + 1..].iter().take(8) {
        let more = line.text.trim();
        if deck != Err(DeckError::TruncatedCode) || more.contains([' ', '#']) {
            break;
        }
        code.push_str(more);
        deck = Deck::from_code(&code);
    }
    let deck = deck.map_err(|cause| lines[index].error(cause))?;

    // Prose around a code is skipped, but an edit to a list beside it must not be lost unseen.
    let list = List::skimmed(lines.iter().map(|&line| (line, line.content())));
    if !list.is_empty() && list.deck(Some(deck.class))?.cards != deck.cards {
        let cause = "this deck code and the listed cards are different decks: remove one";
        return Err(lines[index].error(DeckError::BadLine(cause.into())));
    }
    Ok(deck)
}

fn from_list(lines: &[Line<'_>]) -> Read<Deck> {
    let mut list = List::default();
    for &line in lines {
        list.add(line, line.content()).map_err(|cause| line.error(cause))?;
    }
    let comments = lines.iter().filter(|line| !line.text.trim_start().starts_with("###"));
    let comments = comments.filter_map(|&line| Some((line, line.text.trim().strip_prefix('#')?)));
    if !list.is_empty() {
        return list.deck(None).or_else(|error| match List::skimmed(comments).class {
            Some(class) if error.cause == DeckError::NoClass => list.deck(Some(class)),
            _ => Err(error),
        });
    }

    // An export that has lost its code still lists the cards, in comments.
    for (line, comment) in comments {
        if let Err(cause) = list.add(line, comment)
            && comment.trim_start().starts_with(|c: char| c.is_ascii_digit())
        {
            return Err(line.error(cause));
        }
    }
    list.deck(None)
}
