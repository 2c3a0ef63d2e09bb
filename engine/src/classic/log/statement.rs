//! Cuts a log into statements, and reads their words.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::amendments::{is_amendment, split_card};
use super::{operation, set_up};
use crate::Player;
use crate::classic::deck::names::{self, Mention, Names, shortened};
use crate::classic::{CardId, Format};
use crate::text::{Line, unfenced};

/// Far more than a deck of 60 needs, and few enough to refuse a runaway line at once.
const MOST_WORDS: usize = 1000;

/// A value, or what is wrong with the statement that should have held it.
pub(super) type Parsed<T> = Result<T, String>;

/// Every word that starts a statement wherever it stands.
pub(super) fn keywords() -> impl Iterator<Item = &'static str> {
    let frame = ["expect", "rules", "player", "begin"];
    frame
        .into_iter()
        .chain(operation::KEYWORDS)
        .chain(set_up::keywords().filter(|keyword| !set_up::EVERYDAY_KEYWORDS.contains(keyword)))
}

pub(super) fn is_keyword(word: &str) -> bool {
    keywords().any(|keyword| keyword == word)
}

/// Whether words start with an [everyday keyword](set_up::EVERYDAY_KEYWORDS) and go on as its
/// statement does. A `card` is cut off its line before that has words.
pub(super) fn starts_everyday_statement(names: Names<'_>, words: &[&str]) -> bool {
    match words {
        ["died" | "dead", cards @ ..] => names.mention(cards).is_some(),
        _ => is_amendment(names, words),
    }
}

/// The card that words start with. A slug before a clause is a whole name, so that no added card
/// can change what `fireball on e0` means.
pub(super) fn mention<'a>(names: Names<'_>, words: &[&'a str]) -> Option<Mention<'a>> {
    let before_clause = words.get(1..).is_some_and(operation::starts_clause);
    before_clause.then(|| names.mention(&words[..1])).flatten().or_else(|| names.mention(words))
}

/// Whether a line is a Markdown fence with words that are no statement, as in ```` ```python ````.
pub(super) fn describes_block(line: Line<'_>) -> bool {
    let inside = unfenced(line.content());
    if !inside.opens_block {
        return false;
    }
    let text = inside.text.to_ascii_lowercase();
    let Some(first) = text.split([' ', '\t', ',', ';', ':']).find(|word| !word.is_empty()) else {
        return false;
    };
    let is_statement = match first {
        "card" => split_card(line).1.is_some(),
        "change" => text.contains('='),
        _ => {
            let words: Vec<&str> = words_of(text.split(';').next().unwrap_or_default()).collect();
            is_keyword(first) || starts_everyday_statement(Names::BUILT_IN, &words)
        }
    };
    !is_statement
}

/// Calls `read` with each statement of a line. Statements end at `;`, and before a keyword that
/// is no part of a card's name.
pub(super) fn each_statement(
    names: Names<'_>,
    line: Line<'_>,
    mut read: impl FnMut(&[&str]) -> Parsed<()>,
) -> Parsed<()> {
    let content = unfenced(line.content()).text.to_ascii_lowercase();
    for part in content.split(';') {
        let words: Vec<&str> = words_of(part).collect();
        let mut rest = &words[..];
        while !rest.is_empty() {
            let (statement, later) = rest.split_at(statement_length(names, rest)?);
            read(statement)?;
            rest = later;
        }
    }
    Ok(())
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c.is_ascii_control());
    words.map(|word| word.trim_end_matches(':')).filter(|word| !word.is_empty())
}

fn statement_length(names: Names<'_>, words: &[&str]) -> Parsed<usize> {
    let mut length = match words {
        ["expect", "illegal" | "phase" | "1" | "2", _, ..] => 3,
        ["expect" | "phase", _, ..] => 2,
        _ => 1,
    };
    // Numbers are not counted, since one operation may have very many rolls.
    let mut counted = 0;
    while let Some(word) = words.get(length) {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            length += 1;
            continue;
        }
        match mention(names, &words[length..]) {
            Some(mention) => length += mention.words,
            None if is_keyword(word) || starts_everyday_statement(names, &words[length..]) => break,
            None => length += 1,
        }
        counted += 1;
        if counted > MOST_WORDS {
            return Err(format!("a statement can have at most {MOST_WORDS} words"));
        }
    }
    Ok(length)
}

/// The unread words of a statement, in lower case.
pub(super) struct Words<'a> {
    /// What their cards are.
    pub(super) format: &'a Format,
    pub(super) unread: &'a [&'a str],
}

impl<'a> Words<'a> {
    pub(super) fn peek(&self) -> Option<&'a str> {
        self.unread.first().copied()
    }

    /// Takes the next word if it is this one.
    pub(super) fn take(&mut self, wanted: &str) -> bool {
        self.peek() == Some(wanted) && self.unread.split_off_first().is_some()
    }

    pub(super) fn word(&mut self, what: &str) -> Parsed<&'a str> {
        self.unread.split_off_first().copied().ok_or_else(|| format!("{what} is missing"))
    }

    /// The next word, which must be one of the `known` ones.
    pub(super) fn one_of(&mut self, what: &str, known: &[&'static str]) -> Parsed<&'static str> {
        let word = self.word(&format!("the {what}"))?;
        let found = known.iter().copied().find(|&known| known == word);
        found.ok_or_else(|| names::unknown(what, word, known.iter().copied()))
    }

    pub(super) fn number<N: Number>(&mut self, what: &str, range: RangeInclusive<N>) -> Parsed<N> {
        number(self.word(what)?, what, range)
    }

    pub(super) fn player(&mut self) -> Parsed<Player> {
        Ok(Player::BOTH[self.number("the player", 1..=2usize)? - 1])
    }

    /// A card, and what follows its name after a colon.
    pub(super) fn card_with_suffix(&mut self) -> Parsed<(CardId, &'a str)> {
        let Some(mention) = mention(self.format.names(), self.unread) else {
            let foreign = mention(Names::BUILT_IN, self.unread).map(|it| it.card.slug());
            let word = self.word("the card")?;
            let typed = foreign.or(word.split(':').next()).unwrap_or(word);
            return Err(self.format.names().unknown_card(typed).to_string());
        };
        self.unread = &self.unread[mention.words..];
        Ok((mention.card, mention.suffix))
    }

    pub(super) fn card(&mut self) -> Parsed<CardId> {
        match self.card_with_suffix()? {
            (card, "") => Ok(card),
            (card, suffix) => Err(format!("{card} takes no `:{}` here", shortened(suffix))),
        }
    }

    /// Takes all that are left.
    pub(super) fn rest(&mut self) -> impl Iterator<Item = &'a str> + use<'a> {
        std::mem::take(&mut self.unread).iter().copied()
    }

    /// Reads items until no word is left.
    pub(super) fn list<T>(&mut self, read: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while self.peek().is_some() {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Refuses words that are left over.
    pub(super) fn finish(&self) -> Parsed<()> {
        self.peek().map_or(Ok(()), |word| Err(format!("`{}` is a word too many", shortened(word))))
    }
}

pub(super) trait Number: FromStr + PartialOrd + Display {}

impl<N: FromStr + PartialOrd + Display> Number for N {}

pub(super) fn number<N: Number>(word: &str, what: &str, range: RangeInclusive<N>) -> Parsed<N> {
    word.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (low, high) = (range.start(), range.end());
        format!("{what} is `{}`, but must be a number from {low} to {high}", shortened(word))
    })
}
