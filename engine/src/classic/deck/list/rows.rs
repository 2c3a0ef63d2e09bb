//! Cuts a text into rows of cells, as a spreadsheet or a Markdown table has them.

use super::Style;
use super::entry::Entry;
use super::headings::{Role, is_also_attribute, is_heading, is_letter};
use crate::classic::CardId;
use crate::text::{Line, Text};

/// Of those that fit equally well, the last is taken: it is the least likely to be punctuation.
const SEPARATORS: [u8; 4] = *b",;|\t";
const FAILED_FORMULAS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
/// How much of a long text is tried with each separator.
const SAMPLE_BYTES: usize = 64 << 10;

pub(super) struct Row<'a> {
    /// Its first line. A quoted cell may go on below.
    pub line: Line<'a>,
    /// Those that hold more than punctuation.
    pub cells: Vec<Cell>,
    /// The number of cells, empty ones too.
    pub width: usize,
    /// A quote is never closed, so the row has swallowed those below.
    pub runs_on: bool,
}

pub(super) struct Cell {
    pub column: usize,
    pub text: String,
    /// The first card, if the cell lists any.
    pub card: Option<CardId>,
}

impl Row<'_> {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|at| &self.cells[at])
    }

    pub fn has_card(&self) -> bool {
        self.cells.iter().any(|cell| cell.card.is_some())
    }

    pub fn has_number(&self) -> bool {
        self.cells.iter().any(Cell::is_number)
    }

    pub fn is_header(&self) -> bool {
        let heads = |cell: &Cell| match Role::of(&cell.text) {
            Role::Names => true,
            // Not a remark such as `needs two copies`.
            Role::Counts => is_heading(&cell.text),
            Role::Stats | Role::Open => false,
        };
        self.cells.len() > 1
            && self.cells.iter().all(|cell| cell.card.is_none_or(is_also_attribute))
            && !self.has_number()
            && self.cells.iter().any(heads)
    }

    /// The row as a typed line.
    pub fn joined(&self) -> String {
        self.cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(", ")
    }
}

impl Cell {
    fn is_number(&self) -> bool {
        self.text.contains(char::is_numeric) && !self.text.trim_matches('x').contains(is_letter)
    }
}

/// The separator in Excel's first line, `sep=;`.
pub(super) fn stated_separator(line: Line<'_>) -> Option<u8> {
    let (label, rest) = line.text.trim_start_matches('"').split_at_checked(4)?;
    let stated = line.number == 1 && label.eq_ignore_ascii_case("sep=");
    rest.bytes().next().filter(|separator| stated && separator.is_ascii())
}

/// The rows under the separator that finds the most cards, or none if no separator finds any.
pub(super) fn read<'a>(text: &'a Text, style: Style<'_>) -> Vec<Row<'a>> {
    let whole = text.as_str();
    if let Some(stated) = text.lines().next().and_then(stated_separator) {
        return split(whole, stated, style);
    }
    let sample = &whole[..whole.floor_char_boundary(SAMPLE_BYTES)];
    let tried = |separator| {
        let rows = split(sample, separator, style);
        let fits = |row: &&Row<'_>| row.width > 1 && (row.has_card() || row.is_header());
        (rows.iter().filter(fits).count(), separator, rows)
    };
    let present = SEPARATORS.into_iter().filter(|byte| sample.as_bytes().contains(byte));
    match present.map(tried).max_by_key(|&(fit, ..)| fit) {
        None | Some((0, ..)) => Vec::new(),
        Some((_, _, rows)) if sample.len() == whole.len() => rows,
        Some((_, separator, _)) => split(whole, separator, style),
    }
}

fn split<'a>(text: &'a str, separator: u8, style: Style<'_>) -> Vec<Row<'a>> {
    // Setting up a CSV parser takes longer than reading a deck, and most texts need none.
    if text.contains(['"', '\u{feff}']) {
        return split_quoted(text, separator, style);
    }
    let lines = (1..).zip(text.lines()).map(|(number, text)| Line { number, text });
    lines
        .filter_map(|line| row(line, line.text.split(char::from(separator)), false, style))
        .collect()
}

fn split_quoted<'a>(text: &'a str, separator: u8, style: Style<'_>) -> Vec<Row<'a>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .quoting(separator != b'|')
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let mut start = reader.position().clone();
    // Text in memory, with rows of any width, gives no error.
    while let Ok(true) = reader.read_record(&mut record) {
        let end = reader.position().clone();
        let with_gap = &text[start.byte() as usize..end.byte() as usize];
        let source = with_gap.trim_start_matches('\n');
        let number = start.line() + (with_gap.len() - source.len()) as u64;
        let line = Line { number, text: source.lines().next().unwrap_or_default() };
        start = end;
        let runs_on = source.trim_end().contains('\n') && source.matches('"').count() % 2 == 1;
        rows.extend(row(line, record.iter(), runs_on, style));
    }
    rows
}

/// `None` for a row that is blank or a comment.
fn row<'a, 't>(
    line: Line<'a>,
    fields: impl Iterator<Item = &'t str>,
    runs_on: bool,
    style: Style<'_>,
) -> Option<Row<'a>> {
    let mut fields = fields.peekable();
    let first = fields.peek()?.trim();
    let mut row = Row { line, cells: Vec::new(), width: 0, runs_on };
    for text in fields {
        row.cells.extend(cell(row.width, text, style));
        row.width += 1;
    }
    let is_comment = (first.starts_with('#') || first.starts_with("//"))
        && !FAILED_FORMULAS.contains(&first)
        && !(first == "#" && row.is_header());
    let is_skipped = row.cells.is_empty() || is_comment || stated_separator(line).is_some();
    (runs_on || !is_skipped).then_some(row)
}

fn cell(column: usize, text: &str, style: Style<'_>) -> Option<Cell> {
    // A link and a spreadsheet's `#N/A` are no comments.
    let comment = [" # ", " // "].iter().filter_map(|mark| text.find(mark)).min();
    let text = text[..comment.unwrap_or(text.len())].trim().replace(['\n', '\t'], " ");
    let has_letter = text.contains(is_letter);
    if !has_letter && !text.contains(char::is_numeric) && text != "#" {
        return None;
    }
    let entry = has_letter.then(|| Entry::read(&text, style)).filter(Entry::is_understood);
    Some(Cell { column, card: entry.and_then(|entry| Some(entry.cards.first()?.0)), text })
}
