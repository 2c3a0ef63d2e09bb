//! Lines that name no known card: each is a title, a heading, or a mistake.

use std::collections::HashSet;
use std::fmt::Write as _;

use super::List;
use super::count::Count;
use super::entry::Entry;
use super::headings::is_like_title;
use crate::classic::deck::{DeckError, MAX_BYTES, UnknownCard};
use crate::classic::{CardId, Format, limits};
use crate::text::{Line, LineError, Notes, UNDECODED, unfenced};

/// Each takes a comparison with every card. It is more than any one set of cards has.
const MOST_COMPARED: usize = 300;
const SKIPPED: &str = "skipped as a title or heading; if it is one, start it with `#`";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Its size shows whether a card is missing.
    Deck,
    Pool,
}

pub(super) struct Stray<'a> {
    line: Line<'a>,
    names: Vec<(String, Count)>,
    /// How many cards the line would add.
    copies: u64,
    /// A bullet, a count or other cells show that it is meant as a card.
    marked: bool,
    beside_card: bool,
}

impl<'a> Stray<'a> {
    pub fn new(line: Line<'a>, entry: Entry) -> Stray<'a> {
        let counts = entry.cards.iter().map(|it| it.1).chain(entry.unknown.iter().map(|it| it.1));
        let copies = counts.map(|count| u64::from(count.or_one())).sum();
        let beside_card = !entry.cards.is_empty();
        Stray { line, copies, names: entry.unknown, marked: entry.marked, beside_card }
    }

    fn resembles_card(&self, format: &Format) -> bool {
        self.names.iter().take(3).any(|(name, _)| !format.names().meant(name).is_empty())
    }
}

/// Where the cards are, and how they are written.
struct Surroundings {
    /// The lines of cards and strays.
    filled: HashSet<u64>,
    first: u64,
    last: u64,
    all_marked: bool,
    all_slugs: bool,
}

impl Surroundings {
    fn of(list: &List<'_>) -> Surroundings {
        let items = list.items.iter().map(|item| item.line.number);
        let mut lines: Vec<Line<'_>> = list.items.iter().map(|item| item.line).collect();
        lines.dedup_by_key(|line| line.number);
        Surroundings {
            first: items.clone().take(1).chain(list.header).min().unwrap_or(0),
            last: items.clone().next_back().unwrap_or(0),
            filled: items.chain(list.strays.iter().map(|stray| stray.line.number)).collect(),
            all_marked: list.items.iter().all(|item| item.marked),
            all_slugs: lines.iter().all(|line| !line.content().contains(char::is_uppercase)),
        }
    }

    fn is_title(&self, line: Line<'_>) -> bool {
        let text = line.content().trim_end_matches(['*', '"', ',', ';']);
        let is_prose = self.all_slugs && text.contains(' ') && text.contains(char::is_uppercase);
        let stands_out = self.all_marked
            || !self.filled.contains(&(line.number + 1))
            || is_like_title(text)
            || is_prose
            || unfenced(text).opens_block;
        text.ends_with(':') || (line.number < self.first && stands_out)
    }

    fn is_heading(&self, line: Line<'_>) -> bool {
        let is_footer = !self.filled.contains(&(line.number - 1)) || is_like_title(line.content());
        self.all_marked && self.last > 0 && (line.number < self.last || is_footer)
    }
}

impl<'a> List<'a> {
    /// The lines that give a count to an unknown name.
    pub fn counted_strays(&self) -> impl Iterator<Item = Line<'a>> {
        let is_counted = |stray: &&Stray<'_>| {
            stray.marked && stray.names.iter().any(|(_, count)| *count != Count::Unstated)
        };
        self.strays.iter().filter(is_counted).map(|stray| stray.line)
    }

    /// Whether the list will be refused whatever follows, so that it need not be read on.
    pub(super) fn is_hopeless(&self) -> bool {
        // No deck file has room for so many, and no other list may skip them.
        self.strays.len() > MAX_BYTES / 2
    }

    /// What stands above the first table with cards is its title, unless it is a typed card.
    /// That is less certain below a row such as `Name,My deck`, which may have been a header.
    pub(super) fn drop_titles(&mut self, first: usize, below_header: bool) {
        for stray in self.strays.split_off(first) {
            let is_cell = stray.line.text.contains([',', ';', '\t', '|']);
            if stray.marked && (stray.beside_card || !is_cell) {
                self.strays.push(stray);
            } else if stray.marked || below_header {
                self.notes.push(|| stray.line.error(SKIPPED.into()));
            }
        }
    }

    /// Notes the strays that are titles or headings, and refuses the others.
    pub fn settle(&mut self, purpose: Purpose) -> Result<(), LineError<DeckError>> {
        self.settle_skipping(purpose, None)
    }

    /// With `others`, a list that has cards may have unknown names too, which go there.
    pub fn settle_skipping(
        &mut self,
        purpose: Purpose,
        others: Option<&mut Vec<String>>,
    ) -> Result<(), LineError<DeckError>> {
        if let Some(fault) = self.fault.take() {
            return Err(fault.map(DeckError::BadLine));
        }
        let format = self.style.format;
        let around = Surroundings::of(self);
        let known = self.items.iter().map(|item| u64::from(item.count.or_one()));
        let marked = self.strays.iter().filter(|stray| stray.marked).map(|stray| stray.copies);
        let is_full = known.chain(marked).sum::<u64>() >= limits::DECK as u64;

        let mut unknown = Vec::new();
        for (index, stray) in self.strays.iter().enumerate() {
            let line = stray.line;
            let fits =
                || around.is_title(line) || (purpose == Purpose::Pool && around.is_heading(line));
            let is_skipped = !stray.marked
                && ((purpose == Purpose::Deck && is_full)
                    || (index < MOST_COMPARED && fits() && !stray.resembles_card(format)));
            if is_skipped {
                self.notes.push(|| line.error(SKIPPED.into()));
            } else {
                unknown.push(stray);
            }
        }

        let names =
            unknown.iter().flat_map(|it| it.names.iter().map(|(name, _)| (it.line, &**name)));
        let others = others.filter(|_| !self.items.is_empty() && !self.is_hopeless());
        let Some(error) = skip_or_refuse(format, names, others, &mut self.notes) else {
            return Ok(());
        };
        let doubtful = || unknown.iter().take(3).filter(|stray| !stray.resembles_card(format));
        let advice = if doubtful().any(|stray| stray.beside_card) {
            "\n  if a column holds notes, add a header such as `name,notes`"
        } else if doubtful().any(|stray| !stray.marked) {
            "\n  if a line is a title or heading, start it with `#`"
        } else {
            ""
        };
        Err(error.map(|cause| cause.and(advice).into()))
    }
}

/// Adds the names to `others`. Without that, or if the file's encoding has garbled one, it refuses.
pub(crate) fn skip_or_refuse<'n>(
    format: &Format,
    names: impl Iterator<Item = (Line<'n>, &'n str)> + Clone,
    others: Option<&mut Vec<String>>,
    notes: &mut Notes,
) -> Option<LineError<UnknownCard>> {
    let Some(others) = others else { return unknown_cards(format, names) };
    for (line, name) in names.clone().take(MOST_COMPARED) {
        if !format.names().meant(name).is_empty() && name.parse::<CardId>().is_err() {
            notes.push(|| line.error(format!("skipped: {}", format.names().unknown_card(name))));
        }
    }
    others.extend(names.clone().map(|(_, name)| name.to_owned()));
    unknown_cards(format, names.filter(|(_, name)| name.contains(UNDECODED)))
}

/// One error for all these names, with a line for each different one.
fn unknown_cards<'n>(
    format: &Format,
    names: impl Iterator<Item = (Line<'n>, &'n str)>,
) -> Option<LineError<UnknownCard>> {
    let mut seen = HashSet::new();
    let mut names = names.filter(|&(_, name)| seen.insert(name));
    let (first, name) = names.next()?;
    let mut more = String::new();
    for (line, name) in names.by_ref().take(MOST_COMPARED - 1) {
        let _ = write!(more, "\n  line {}: {}", line.number, format.names().unknown_card(name));
    }
    if let left @ 1.. = names.count() {
        let _ = write!(more, "\n  and at least {left} more unknown names");
    }
    let shown = if more.is_empty() { first.text } else { "" };
    Some(LineError::new(first.number, shown, format.names().unknown_card(name).and(&more)))
}
