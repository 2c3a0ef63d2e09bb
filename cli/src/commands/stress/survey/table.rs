//! A survey, as text.

use std::io::{self, Write};

use stoker_harness::survey::{Group, Report};

use super::super::remarks;
use super::super::report::{LOG_LINES, section};
use super::{PAGE, words};
use crate::common::output::{self, BAD, BOLD, GOOD, shown, shown_lines};

/// With more groups, their logs are left to the page.
const SHOWN_IN_FULL: usize = 3;
const NAMED_CARDS: usize = 8;
/// A longer cause pushes the rest of its row to the right.
const CAUSE_WIDTH: usize = 48;

pub fn print(report: &Report) -> io::Result<()> {
    let out = &mut output::stdout();
    writeln!(out, "{BOLD}{}{BOLD:#}", words::title(report))?;
    if !report.groups.is_empty() {
        table(out, &report.groups)?;
    }
    if report.groups.len() <= SHOWN_IN_FULL {
        (1..).zip(&report.groups).try_for_each(|(number, group)| in_full(out, number, group))?;
    }
    let style = if report.groups.is_empty() { GOOD } else { BAD };
    writeln!(out, "\n{style}{}{style:#}", words::totals(report))?;
    words::cards(report).iter().try_for_each(|cards| writeln!(out, "{cards}"))?;
    some_of(out, "unsupported", report.cards.unsupported.keys())?;
    some_of(out, "untested", report.cards.untested.iter())?;
    words::stale_entries(report).try_for_each(|line| writeln!(out, "{line}"))?;
    if !report.whole && !report.interrupted {
        writeln!(out, "It stopped at the first new difference: --keep-going finds the others.")?;
    }
    let Some(folder) = report.out.as_ref().map(shown) else { return Ok(()) };
    writeln!(
        out,
        "Saved in {folder}: {PAGE}, known.txt, survey.json, and a folder for each new group"
    )
}

fn table(out: &mut impl Write, groups: &[Group]) -> io::Result<()> {
    let row = |(number, group): (usize, &Group)| {
        let (cause, ops) = (shown(group.cause()), group.ops.to_string());
        [
            number.to_string(),
            words::cases(group),
            ops,
            cause,
            words::facts(group),
            words::doubt(group).into(),
        ]
    };
    let doubt = if groups.iter().any(|it| !it.rests_on.is_empty()) { "may rest on" } else { "" };
    let head = ["#", "cases", "ops", "cause", "differs in", doubt].map(String::from);
    let rows: Vec<_> = [head].into_iter().chain((1..).zip(groups).map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|column| width(column).min(CAUSE_WIDTH));
    writeln!(out)?;
    rows.iter().try_for_each(|[number, cases, ops, cause, facts, doubt]| {
        let line = format!("{number:>a$}  {cases:>b$}  {ops:>c$}  {cause:d$}  {facts:e$}  {doubt}");
        writeln!(out, "{}", line.trim_end())
    })
}

fn in_full(out: &mut impl Write, number: usize, group: &Group) -> io::Result<()> {
    let log = shown_lines(&group.log.replace("\n\n", "\n"));
    section(out, &format!("{number}. {}", shown(group.name())), &log, LOG_LINES)?;
    remarks::differences(&group.differences).try_for_each(|line| writeln!(out, "{line}"))?;
    let rulings = group.rests_on.iter().map(remarks::on_ruling);
    rulings
        .chain(words::on_leak(group))
        .chain(words::on_included(group))
        .try_for_each(|line| writeln!(out, "{}", shown(line)))?;
    if group.stderr.is_empty() {
        return Ok(());
    }
    section(out, "Standard error", &shown_lines(&group.stderr), LOG_LINES / 2)
}

fn some_of<'a>(
    out: &mut impl Write,
    title: &str,
    cards: impl ExactSizeIterator<Item = &'a String>,
) -> io::Result<()> {
    let more = if cards.len() > NAMED_CARDS { ", …" } else { "" };
    let named: Vec<_> = cards.take(NAMED_CARDS).map(shown).collect();
    if named.is_empty() { Ok(()) } else { writeln!(out, "  {title}: {}{more}", named.join(", ")) }
}
