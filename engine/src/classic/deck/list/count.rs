//! How many copies of a card a list asks for.

use crate::classic::{Card, CardId, Format};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];
const BRACKETS: [char; 4] = ['(', ')', '[', ']'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Unstated,
    Stated(u32),
    /// Why it cannot be told. That matters to a deck, but not to a list of cards.
    Unclear(&'static str),
}

pub(super) const UNCLEAR: Count =
    Count::Unclear("it is unclear which number is a count: write it as in `2x Fireball`");
const NOT_WHOLE: Count = Count::Unclear("the count must be a whole number, such as 1 or 2");

impl Count {
    pub fn or_one(self) -> u32 {
        if let Count::Stated(count) = self { count } else { 1 }
    }

    /// Reads `2`, `x2`, `(2)`, `2 copies`, or a spreadsheet's `2.0`, `2,00` or `2E+00`.
    pub(super) fn read(word: &str) -> Count {
        let is_mark = |c| TIMES.contains(&c) || BRACKETS.contains(&c) || " \"':".contains(c);
        let digits = word.trim_end_matches("copies").trim_end_matches("copy").trim_matches(is_mark);
        match digits.replace(',', ".").parse::<f64>() {
            Ok(number) if number >= 0.0 && number.fract() == 0.0 => Count::Stated(number as u32),
            _ => NOT_WHOLE,
        }
    }

    /// The count among the numbers that stand around a card, of which one may be its cost.
    pub(super) fn among(numbers: &[&str], card: &Card) -> Count {
        let only = |test: fn(&str) -> bool| {
            let mut passed = numbers.iter().filter(|number| test(number));
            passed.next().filter(|_| passed.next().is_none()).map(|number| Count::read(number))
        };
        let cost = Count::Stated(card.cost.into());
        let evident = only(|number| number.contains(TIMES))
            .or_else(|| only(|number| !number.contains(BRACKETS)));
        evident.unwrap_or_else(|| match *numbers {
            [number] if Count::read(number) == cost => Count::Unstated,
            [number] => Count::read(number),
            [first, second] if Count::read(first) == cost => Count::read(second),
            [first, second] if Count::read(second) == cost => Count::read(first),
            _ => UNCLEAR,
        })
    }
}

/// One card and nothing else, but for a count.
pub(crate) fn counted_card(format: &Format, text: &str) -> Option<(CardId, Count)> {
    // An added card may be called `imp-2`.
    if let Some(card) = format.names().added_slug(text) {
        return Some((card, Count::Unstated));
    }
    let (name, count) = split_count(format, text);
    // The whole text is tried too, as a name may end in a number.
    let whole = || Some((format.names().card(text)?, Count::Unstated));
    format.names().card(name).map(|card| (card, count)).or_else(whole)
}

/// Splits `2x (4) Fireball`, `- 2 fireball` or `Fireball x2` into a name and a count.
pub(super) fn split_count<'t>(format: &Format, text: &'t str) -> (&'t str, Count) {
    let is_digit = |character: char| character.is_ascii_digit();
    let count = |digits: &str| Count::Stated(digits.parse().unwrap_or(u32::MAX));
    let text = text.trim().trim_matches('"');
    let text = ["- ", "* ", "• "].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);

    let unmarked = text.strip_prefix(TIMES).unwrap_or(text);
    let after = unmarked.trim_start_matches(is_digit);
    if after.len() < unmarked.len() {
        let name = after.trim_start();
        // The X of Xavius belongs to the name.
        let name = name
            .strip_prefix(TIMES)
            .filter(|_| format.names().card(name).is_none())
            .unwrap_or(name);
        return (without_cost(format, name), count(&unmarked[..unmarked.len() - after.len()]));
    }

    let unclosed = text.strip_suffix(')').unwrap_or(text);
    let unclosed = unclosed.strip_suffix(TIMES).unwrap_or(unclosed);
    let before = unclosed.trim_end_matches(is_digit);
    if before.len() == unclosed.len() {
        return (without_cost(format, text), Count::Unstated);
    }
    // So does the x of Hex.
    let name = without_cost(format, before.trim_end_matches([' ', '\t', '(']));
    let unmarked = name.strip_suffix(TIMES).filter(|_| format.names().card(name).is_none());
    (unmarked.unwrap_or(name).trim_end_matches([' ', '(']), count(&unclosed[before.len()..]))
}

fn without_cost<'t>(format: &Format, name: &'t str) -> &'t str {
    let name = name.trim();
    let cost = name.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let cost = cost.filter(|(cost, _)| format.names().card(cost).is_none());
    cost.map_or(name, |(_, name)| name.trim_start())
}
