//! The lines of a deck list, in the forms that people type.

use super::{Deck, DeckError, names};
use crate::classic::{CardId, Class};
use crate::text::{Line, LineError};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The class and the cards read so far.
#[derive(Default)]
pub(super) struct List<'a> {
    pub(super) class: Option<Class>,
    items: Vec<(Line<'a>, CardId, u32)>,
}

impl<'a> List<'a> {
    /// What can be understood of these lines.
    pub(super) fn skimmed(lines: impl Iterator<Item = (Line<'a>, &'a str)>) -> List<'a> {
        let mut list = List::default();
        for (line, text) in lines {
            let known = |text| counted_card(text).is_some() || class_name(text).is_some();
            if known(text) {
                let _ = list.add(line, text);
            }
        }
        list
    }

    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Reads `text`, which is part of `line`: one item, or several between commas or semicolons.
    pub(super) fn add(&mut self, line: Line<'a>, text: &str) -> Result<(), DeckError> {
        // A spreadsheet's row and "Ragnaros, the Firelord" are one item in spite of the comma.
        let whole = text.replace([',', ';'], " ");
        let parts = if counted_card(&whole).is_some() { &whole } else { text };
        for part in parts.split([',', ';']).map(str::trim) {
            if let Some((card, count)) = counted_card(part) {
                self.items.push((line, card, count));
            } else if let Some(name) = class_name(part) {
                let class = names::class(name).map_err(DeckError::BadLine)?;
                if self.class.replace(class).is_some_and(|earlier| earlier != class) {
                    return Err(DeckError::BadLine("the deck is given two classes".into()));
                }
            } else if !part.is_empty()
                && !part.starts_with("```")
                && labelled(part, "format").is_none()
            {
                return Err(not_understood(part));
            }
        }
        Ok(())
    }

    /// The deck. Without a class line it is of class `otherwise`, or that of its cards.
    pub(super) fn deck(&self, otherwise: Option<Class>) -> Result<Deck, LineError<DeckError>> {
        let Some(&(last, ..)) = self.items.last() else {
            let cause = "the file has neither a deck code nor a line such as `2 fireball`";
            return Err(LineError::new(1, "", DeckError::BadLine(cause.into())));
        };
        let counts = self.items.iter().map(|&(_, card, count)| (card, count));
        Deck::from_counts(self.class.or(otherwise), counts).map_err(|cause| {
            let blamed = self.items.iter().rfind(|&&(_, card, _)| Some(card) == cause.card());
            blamed.map_or(last, |&(line, ..)| line).error(cause)
        })
    }
}

/// `class mage`, `Class: Mage`, or a class alone.
fn class_name(text: &str) -> Option<&str> {
    let text = text.trim();
    labelled(text, "class").or(names::class(text).is_ok().then_some(text))
}

fn labelled<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    let (first, rest) = text.split_once([' ', '\t', ':', '='])?;
    first.eq_ignore_ascii_case(label).then(|| rest.trim_matches([' ', '\t', ':', '=']))
}

fn counted_card(text: &str) -> Option<(CardId, u32)> {
    let (name, count) = split_count(text);
    // The whole text is tried too, as a name may end in a number.
    let whole = || Some((names::card(text)?, 1));
    names::card(name).map(|card| (card, count)).or_else(whole)
}

/// Splits `2x (4) Fireball`, `- 2 fireball` or `Fireball x2` into a name and a count.
fn split_count(text: &str) -> (&str, u32) {
    let is_digit = |character: char| character.is_ascii_digit();
    let count = |digits: &str| digits.parse().unwrap_or(u32::MAX);
    let text = text.trim().trim_matches('"');
    let text = ["- ", "* ", "• "].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);

    let unmarked = text.strip_prefix(TIMES).unwrap_or(text);
    let after = unmarked.trim_start_matches(is_digit);
    if after.len() < unmarked.len() {
        let name = after.trim_start();
        // No card's name starts with an x.
        let name = name.strip_prefix(TIMES).unwrap_or(name);
        return (without_cost(name), count(&unmarked[..unmarked.len() - after.len()]));
    }

    let unclosed = text.strip_suffix(')').unwrap_or(text);
    let unclosed = unclosed.strip_suffix(TIMES).unwrap_or(unclosed);
    let before = unclosed.trim_end_matches(is_digit);
    if before.len() == unclosed.len() {
        return (without_cost(text), 1);
    }
    // The x of Hex and Lord Jaraxxus belongs to the name.
    let name = without_cost(before.trim_end_matches([' ', '\t', '(']));
    let unmarked = name.strip_suffix(TIMES).filter(|_| names::card(name).is_none());
    (unmarked.unwrap_or(name).trim_end_matches([' ', '(']), count(&unclosed[before.len()..]))
}

fn without_cost(name: &str) -> &str {
    let name = name.trim();
    let cost = name.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    cost.map_or(name, |(_, name)| name.trim_start())
}

fn not_understood(part: &str) -> DeckError {
    match part.split_whitespace().collect::<Vec<_>>()[..] {
        [word, class]
            if names::class(class).is_ok() && strsim::osa_distance(word, "class") <= 2 =>
        {
            DeckError::BadLine(names::unknown("word", word, ["class"]))
        }
        _ => names::UnknownCard::new(split_count(part).0).into(),
    }
}
