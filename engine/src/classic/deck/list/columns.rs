//! Finds the columns of a table that hold names and counts, by their headings or their content.

use std::collections::BTreeMap;

use super::count::Count;
use super::headings::{Role, is_also_attribute, is_attribute};
use super::rows::{Cell, Row};
use crate::classic::deck::names;
use crate::classic::{CardId, Format, limits};

/// Nobody keeps more columns without a header, and comparing each with every card takes long.
const WIDEST_UNHEADED: usize = 64;

/// A column of names, and where its counts are. A table may have several side by side.
pub(super) struct Layout {
    pub names: usize,
    pub counts: Counts,
}

#[derive(Clone, Copy)]
pub(super) enum Counts {
    Absent,
    Headed(usize),
    Inferred(usize),
    Ambiguous,
}

pub(super) struct Column<'t, 'a> {
    pub index: usize,
    pub heading: Option<&'t str>,
    role: Role,
    /// Its cells in the rows that have a card.
    pub cells: Vec<(&'t Row<'a>, &'t Cell)>,
}

impl<'t, 'a> Column<'t, 'a> {
    /// The columns that have a heading or a cell beside a card, from left to right.
    pub fn all(header: Option<&'t Row<'a>>, rows: &'t [Row<'a>]) -> Vec<Column<'t, 'a>> {
        let new = |index, heading: Option<&'t str>| Column {
            index,
            heading,
            role: heading.map_or(Role::Open, Role::of),
            cells: Vec::new(),
        };
        let headings = header.iter().flat_map(|header| &header.cells);
        let mut columns: BTreeMap<usize, Column<'_, '_>> =
            headings.map(|cell| (cell.column, new(cell.column, Some(&cell.text)))).collect();
        for row in rows.iter().filter(|row| row.has_card()) {
            for cell in &row.cells {
                let column = columns.entry(cell.column).or_insert_with(|| new(cell.column, None));
                column.cells.push((row, cell));
            }
        }
        columns.into_values().collect()
    }

    pub fn cards(&self) -> impl Iterator<Item = CardId> {
        self.cells.iter().filter_map(|(_, cell)| cell.card)
    }

    fn has_evident_card(&self) -> bool {
        self.cards().any(|card| !is_also_attribute(card))
    }

    fn starts_with_misspelt_cards(&self, format: &Format) -> bool {
        let is_misspelt = |cell: &Cell| {
            cell.card.is_none()
                && !is_attribute(&cell.text)
                && !format.names().meant(&cell.text).is_empty()
        };
        self.cells.iter().take(3).all(|(_, cell)| is_misspelt(cell))
    }

    fn counts(&self) -> impl Iterator<Item = Count> {
        self.cells.iter().map(|(_, cell)| Count::read(&cell.text))
    }

    fn fills_deck(&self) -> bool {
        self.counts().map(|count| u64::from(count.or_one())).sum::<u64>() == limits::DECK as u64
    }

    fn seems_to_count(&self, format: &Format, names: &Column<'_, '_>) -> bool {
        let small = self.counts().filter(|count| matches!(count, Count::Stated(1 | 2))).count();
        let is_cost = |(row, cell): &(&Row<'_>, &Cell)| {
            let card = row.cell(names.index).and_then(|name| name.card);
            card.is_none_or(|card| {
                Count::read(&cell.text) == Count::Stated(format.card(card).cost.into())
            })
        };
        // A table of 30 rows needs no counts.
        let needed = names.cells.len() != limits::DECK && !self.cells.iter().all(is_cost);
        self.role == Role::Open && small * 2 > self.cells.len() && (needed || self.fills_deck())
    }
}

/// Nothing if it is unclear which column has the names.
pub(super) fn layouts(format: &Format, columns: &[Column<'_, '_>]) -> Vec<Layout> {
    let names = name_columns(format, columns);
    let Some(first) = names.first() else { return Vec::new() };
    // Tables side by side are alike, so each has as many columns before its names as the first.
    let margin = first.index - columns[0].index;
    let start =
        |names: &Column<'_, '_>| columns.partition_point(|it| it.index < names.index - margin);
    let layout = |(at, own): (usize, &&Column<'_, '_>)| {
        let end = names.get(at + 1).map_or(columns.len(), |next| start(next));
        Layout { names: own.index, counts: count_column(format, &columns[start(own)..end], own) }
    };
    names.iter().enumerate().map(layout).collect()
}

fn name_columns<'c, 't, 'a>(
    format: &Format,
    columns: &'c [Column<'t, 'a>],
) -> Vec<&'c Column<'t, 'a>> {
    let headed = || columns.iter().filter(|column| column.role == Role::Names);
    let any_card = columns.iter().any(|column| column.cards().next().is_some());
    // Of `name` and `slug`, one is enough.
    if let Some(best) = headed().rev().max_by_key(|column| column.cards().count())
        && (!any_card || best.cards().next().is_some())
    {
        let key = |column: &Column<'_, '_>| column.heading.map(names::key);
        let best = key(best);
        return headed().filter(|column| key(column) == best).collect();
    }
    let found: Vec<_> = columns.iter().filter(|column| column.has_evident_card()).collect();
    let is_unheaded = columns.iter().all(|column| column.heading.is_none());
    let may_be_typed = || {
        columns.len() > WIDEST_UNHEADED
            || columns.iter().any(|it| it.starts_with_misspelt_cards(format))
    };
    if found.len() != 1 || (is_unheaded && may_be_typed()) { Vec::new() } else { found }
}

fn count_column(format: &Format, columns: &[Column<'_, '_>], names: &Column<'_, '_>) -> Counts {
    let mut found: Vec<_> = columns.iter().filter(|it| it.role == Role::Counts).collect();
    let headed = !found.is_empty();
    if !headed {
        found.extend(
            columns.iter().filter(|it| it.index != names.index && it.seems_to_count(format, names)),
        );
    }
    let is_legal = |it: &Column<'_, '_>| it.counts().all(|count| count.or_one() <= 2);
    for test in [is_legal, |it: &Column<'_, '_>| it.fills_deck()] {
        if found.iter().any(|column| test(column)) {
            found.retain(|column| test(column));
        }
    }
    match found[..] {
        [] => Counts::Absent,
        [first, ref others @ ..] if others.iter().any(|it| !it.counts().eq(first.counts())) => {
            Counts::Ambiguous
        }
        [first, ..] if headed => Counts::Headed(first.index),
        [first, ..] => Counts::Inferred(first.index),
    }
}
