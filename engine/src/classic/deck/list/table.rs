//! Reads the rows of a spreadsheet or a Markdown table.

use super::List;
use super::columns::{Column, Counts, Layout, layouts};
use super::count::Count;
use super::entry::Entry;
use super::headings::{is_also_attribute, is_attribute, is_letter};
use super::rows::{Cell, Row};
use crate::classic::deck::names::{self, shortened};
use crate::text::SKIPPED_TITLE;

const AMBIGUOUS: Count =
    Count::Unclear("several columns could hold the counts: head only the right one `count`");
const ADD_HEADER: &str = "a header such as `name,notes` says which column has the cards";

impl<'a> List<'a> {
    /// Reads the rows if they are tables. False leaves them to be read as typed lines.
    pub(super) fn add_tables(&mut self, rows: &[Row<'a>]) -> bool {
        // Above typed lines, `#,Card` is a comment.
        let is_comment = |row: &Row<'_>| row.line.content().is_empty();
        let has_header = rows.iter().any(|row| row.is_header() && !is_comment(row))
            || (rows.iter().any(Row::is_header) && !self.are_typed(rows));
        if !has_header && self.layout_by_content(rows).is_empty() {
            self.note_second_column(rows);
            return false;
        }
        if let Some(row) = rows.iter().find(|row| row.runs_on) {
            self.fault = Some(row.line.error("a quote in this row is never closed".into()));
        }
        let mut blocks = rows.chunk_by(|_, next| !next.is_header()).peekable();
        while let Some(block) = blocks.next().filter(|_| !self.is_hopeless()) {
            let header = block.first().filter(|row| row.is_header());
            let earlier_strays = self.strays.len();
            self.add_table(header, &block[usize::from(header.is_some())..]);
            // A deck may be called after a card.
            if let (None, Some(_), [title]) = (header, blocks.peek(), &self.items[..])
                && !title.marked
            {
                self.notes.push(|| title.line.error(SKIPPED_TITLE.into()));
                self.items.clear();
            }
            if self.items.is_empty() && blocks.peek().is_some() && !self.is_hopeless() {
                self.drop_titles(earlier_strays, header.is_some());
            }
        }
        true
    }

    /// Without a header, rows are a table only if they make no sense as typed lines.
    fn layout_by_content(&self, rows: &[Row<'a>]) -> Vec<Layout> {
        let mut wide = rows.iter().filter(|row| row.width > 1 && row.has_card());
        if wide.nth(1).is_none() || self.are_typed(rows) {
            return Vec::new();
        }
        layouts(self.style.format, &Column::all(None, rows))
    }

    fn are_typed(&self, rows: &[Row<'a>]) -> bool {
        let is_count = |count| matches!(count, Count::Unstated | Count::Stated(..=2));
        rows.iter().filter(|row| row.width > 1 && row.has_card()).all(|row| {
            let entry = Entry::read(row.line.text, self.style);
            entry.is_understood()
                && entry.classes.is_empty()
                && !entry.cards.is_empty()
                && entry.cards.iter().all(|&(_, count)| is_count(count))
        })
    }

    /// Typed lines may have several cards each, but so may a table whose second column is notes.
    fn note_second_column(&mut self, rows: &[Row<'a>]) {
        let listing = || rows.iter().filter(|row| row.has_card());
        let later = |row: &'_ Row<'a>| row.cells.iter().filter_map(|cell| cell.card).nth(1);
        let Some(first) = listing().find(|row| later(row).is_some()) else { return };
        let is_grid = listing().all(|row| row.width == first.width);
        let is_counted =
            |cell: &Cell| cell.card.is_some() && cell.text.starts_with(char::is_numeric);
        if listing().nth(1).is_some()
            && (is_grid || listing().filter_map(later).all(is_also_attribute))
            && !first.cells.iter().filter(|cell| cell.card.is_some()).skip(1).any(is_counted)
        {
            let note = format!("every column is read as cards; {ADD_HEADER}");
            self.notes.push(|| first.line.error(note));
        }
    }

    fn add_table(&mut self, header: Option<&Row<'a>>, rows: &[Row<'a>]) {
        let columns = Column::all(header, rows);
        let layouts = if header.is_some() {
            layouts(self.style.format, &columns)
        } else {
            self.layout_by_content(rows)
        };
        if layouts.is_empty() {
            self.note_second_column(rows);
            return rows.iter().for_each(|row| self.add_line(row.line, &row.joined()));
        }
        for column in &columns {
            if layouts.binary_search_by_key(&column.index, |layout| layout.names).is_err() {
                self.skip_column(column, &layouts[0], header.is_some());
            }
        }
        for row in rows {
            let is_name = |cell: &&Cell| cell.text.contains(is_letter);
            let named = row.cells.iter().filter(is_name).filter_map(|cell| {
                let at = layouts.binary_search_by_key(&cell.column, |layout| layout.names).ok()?;
                Some((cell, &layouts[at]))
            });
            match named.collect::<Vec<_>>()[..] {
                [] if is_attribute(&row.joined()) && row.has_number() => {}
                [] => self.add_line(row.line, &row.joined()),
                [(cell, _)] if cell.card.is_none() && self.add_other_row(row, cell, header) => {}
                ref named => {
                    named.iter().for_each(|(cell, it)| self.add_card(row, cell, it.counts))
                }
            }
        }
    }

    /// Reads a row without a card in its place, unless it seems to hold an unknown one.
    fn add_other_row(&mut self, row: &Row<'a>, name: &Cell, header: Option<&Row<'a>>) -> bool {
        let entry = Entry::read(&row.joined(), self.style);
        let may_be_header = header.is_none() && self.items.is_empty() && !row.has_number();
        let is_total = || Entry::read(&name.text, self.style).is_understood();
        let is_other = row.cells.len() == 1
            || may_be_header
            || (entry.is_understood() && (header.is_none() || is_total()));
        if is_other {
            self.add(row.line, Entry { only_numbers: false, ..entry });
        }
        is_other
    }

    fn add_card(&mut self, row: &Row<'a>, name: &Cell, counts: Counts) {
        let mut entry = Entry::read(&name.text, self.style);
        let read = |column| row.cell(column).map(|cell| Count::read(&cell.text));
        let own = entry.cards.iter_mut().map(|(_, count)| count);
        for count in own.chain(entry.unknown.iter_mut().map(|(_, count)| count)) {
            *count = match (counts, *count) {
                (Counts::Headed(column), own) => read(column).unwrap_or(own),
                (Counts::Inferred(column), Count::Unstated) => read(column).unwrap_or(*count),
                (Counts::Ambiguous, Count::Unstated) => AMBIGUOUS,
                (_, own) => own,
            };
        }
        entry.marked |= row.cells.len() > 1;
        if let (Counts::Headed(_), [(_, Count::Unstated)]) = (counts, &entry.cards[..]) {
            self.notes.push(|| row.line.error("the count is empty, and is taken as 1".into()));
        }
        self.add(row.line, entry);
    }

    /// Notes a column that is not read, if it may list cards.
    fn skip_column(&mut self, column: &Column<'_, 'a>, layout: &Layout, has_header: bool) {
        let classes = column.cells.iter().filter_map(|(_, cell)| names::known_class(&cell.text));
        if column.heading.is_none_or(|heading| names::key(heading).ends_with("class")) {
            self.column_classes.extend(classes);
        }
        let is_doubtful = |(row, cell): &&(&Row<'a>, &Cell)| match cell.card {
            Some(card) if column.heading.is_some() && is_also_attribute(card) => false,
            Some(card) => {
                let name = row.cell(layout.names).and_then(|name| name.card);
                name.is_none_or(|name| name.name() != card.name())
            }
            None => {
                !has_header
                    && !is_attribute(&cell.text)
                    && matches!(Count::read(&cell.text), Count::Unclear(_))
            }
        };
        let Some((row, cell)) = column.cells.iter().find(is_doubtful) else { return };
        let (number, example) = (column.index + 1, shortened(&cell.text));
        let note = match column.heading.map(shortened) {
            Some(heading) => format!("column `{heading}` is skipped, though it names `{example}`"),
            None => format!("column {number}, with `{example}`, is skipped; {ADD_HEADER}"),
        };
        self.notes.push(|| row.line.error(note));
    }
}
