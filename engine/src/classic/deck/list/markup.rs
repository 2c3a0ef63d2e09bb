//! Takes off a line what is there for its looks: links, emphasis, bullets and numbering.

use super::Style;
use super::count::{Count, split_count};
use crate::text::{Line, Text, unfenced};

const BULLETS: [char; 10] = ['-', '*', '+', '>', '•', '◦', '▪', '‣', '·', '—'];

/// What the `2.` in `2. Fireball` is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    Counts,
    Places,
}

impl Numbering {
    /// No count is above 2, though one may be mistyped.
    pub fn of(text: &Text) -> Numbering {
        let numbers = text.lines().filter_map(|line| split_number(line.text.trim_start()));
        let mut high = numbers.filter(|&(number, _)| number > 2);
        let first = high.next().map(|(number, _)| number);
        if high.any(|(number, _)| Some(number) >= first) {
            Numbering::Places
        } else {
            Numbering::Counts
        }
    }
}

/// The words of a line, without its comment.
pub(super) fn plain(line: &str) -> String {
    let mut text = String::new();
    let mut pieces = line.split("](");
    text.extend(pieces.next());
    for piece in pieces {
        text.push(']');
        text += piece.split_once(')').map_or(piece, |(_address, rest)| rest);
    }
    let content = Line { number: 1, text: &text }.content();
    unfenced(content).text.replace("**", "").replace('\u{1a}', " ")
}

/// What follows the line's bullet or its place in a numbered list, if it has one.
pub(super) fn after_bullet<'t>(text: &'t str, style: Style<'_>) -> Option<&'t str> {
    if let Some((_, rest)) = split_number(text) {
        let first = rest.split([',', ';']).next().unwrap_or(rest);
        let has_count = split_count(style.format, first).1 != Count::Unstated;
        return (has_count || style.numbering == Numbering::Places).then_some(rest);
    }
    let rest = text.strip_prefix(BULLETS)?;
    // `*2` is a count, and `-2` a mistake.
    (!rest.starts_with(|next: char| next.is_ascii_digit())).then(|| rest.trim_start())
}

/// Splits `3. Wisp`, `3) Wisp`, `3: Wisp` or `3 - Wisp`.
fn split_number(text: &str) -> Option<(u32, &str)> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - after.len()].parse().ok()?;
    let rest = after.strip_prefix(['.', ')', ':']).or_else(|| after.strip_prefix(" - "))?;
    let is_fraction = after.starts_with('.') && rest.starts_with('0');
    (!is_fraction).then(|| (number, rest.trim_start()))
}
