//! Reads the cards of a deck or of a card list, be they typed in lines or kept in a table.
//!
//! `rows` cuts the text into cells, `columns` finds those with names and counts, and `table` reads
//! them. All else is a line for `entry`. What names no known card is left to `strays`.

mod columns;
mod count;
mod entry;
mod headings;
mod markup;
mod rows;
mod strays;
mod table;

use count::Count;
pub(super) use count::counted_card;
use entry::Entry;
pub(crate) use headings::is_list_word;
use markup::Numbering;
use strays::Stray;
pub(super) use strays::{Purpose, skip_or_refuse};

use super::names::shortened;
use crate::classic::{CardId, Class, Format};
use crate::text::{Line, LineError, Notes, Text};

/// All that a text lists. It counts only once it is [settled](List::settle).
pub(super) struct List<'a> {
    pub items: Vec<Item<'a>>,
    pub classes: Vec<(Line<'a>, Class)>,
    /// The classes that stand beside cards in a table.
    pub column_classes: Vec<Class>,
    pub notes: Notes,
    strays: Vec<Stray<'a>>,
    /// The first mistake other than an unknown card.
    fault: Option<LineError>,
    style: Style<'a>,
    /// The line that heads a single column, below which there is no title.
    header: Option<u64>,
}

/// What it takes to read a line of a list.
#[derive(Clone, Copy)]
struct Style<'a> {
    format: &'a Format,
    numbering: Numbering,
}

pub(super) struct Item<'a> {
    pub line: Line<'a>,
    pub card: CardId,
    pub count: Count,
    /// A bullet, a count or other cells tell it from a heading.
    marked: bool,
}

impl<'a> List<'a> {
    fn new(format: &'a Format, numbering: Numbering) -> List<'a> {
        List {
            items: Vec::new(),
            classes: Vec::new(),
            column_classes: Vec::new(),
            notes: Notes::default(),
            strays: Vec::new(),
            fault: None,
            style: Style { format, numbering },
            header: None,
        }
    }

    pub fn read(format: &'a Format, text: &'a Text) -> List<'a> {
        let mut list = List::new(format, Numbering::of(text));
        let rows = rows::read(text, list.style);
        if !list.add_tables(&rows) {
            let lines = text.lines().filter(|&line| rows::stated_separator(line).is_none());
            lines.for_each(|line| list.add_line(line, line.text));
        }
        list
    }

    /// What the `#` comments list, without their prose.
    pub fn in_comments(format: &'a Format, text: &'a Text) -> List<'a> {
        let mut list = List::new(format, Numbering::Counts);
        for line in text.lines().filter(|line| !line.text.trim_start().starts_with("###")) {
            let comment = line.text.trim_start_matches([' ', '\t', '"']).strip_prefix('#');
            let Some(comment) = comment.map(str::trim) else { continue };
            let entry = Entry::read(comment, list.style);
            let is_counted = comment.starts_with(|first: char| first.is_ascii_digit());
            if is_counted || (entry.is_understood() && entry.remark.is_none()) {
                list.add(line, entry);
            }
        }
        list
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.strays.is_empty()
    }

    /// The first line whose count cannot be told, and why.
    pub fn unclear_count(&self) -> Option<(Line<'a>, &'static str)> {
        self.items.iter().find_map(|item| match item.count {
            Count::Unclear(cause) => Some((item.line, cause)),
            _ => None,
        })
    }

    /// The same after the class lines of another list.
    pub fn with_classes_of(mut self, other: List<'a>) -> List<'a> {
        self.classes.splice(..0, other.classes);
        self
    }

    fn add_line(&mut self, line: Line<'a>, text: &str) {
        if ["name", "slug"].iter().any(|name| text.trim_matches('"').eq_ignore_ascii_case(name)) {
            self.header.get_or_insert(line.number);
        } else if !text.is_empty() && !self.is_hopeless() {
            self.add(line, Entry::read(text, self.style));
        }
    }

    fn add(&mut self, line: Line<'a>, entry: Entry) {
        if let Some(fault) = entry.fault {
            self.fault.get_or_insert_with(|| line.error(fault));
            return;
        }
        if !entry.unknown.is_empty() {
            return self.strays.push(Stray::new(line, entry));
        }
        if let Some(remark) = entry.remark.filter(|remark| !headings::is_attribute(remark)) {
            let note = || format!("`{}` is skipped as a remark", shortened(&remark));
            self.notes.push(|| line.error(note()));
        }
        if entry.only_numbers {
            self.notes.push(|| line.error("skipped, as it has only numbers".into()));
        }
        self.classes.extend(entry.classes.into_iter().map(|class| (line, class)));
        let item = |(card, count)| Item { line, card, count, marked: entry.marked };
        self.items.extend(entry.cards.into_iter().map(item));
    }
}

/// Whether a name, after a count and a cost as in an export, is read as just this card.
pub(super) fn reads_as(format: &Format, name: &str, card: CardId) -> bool {
    let style = Style { format, numbering: Numbering::Counts };
    let entry = Entry::read(&format!("2x (0) {name}"), style);
    entry.is_understood() && entry.cards == [(card, Count::Stated(2))]
}
