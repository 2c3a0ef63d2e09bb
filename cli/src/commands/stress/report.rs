//! What `stress` found, as text.

use std::io::{self, Write};

use stoker_harness::stress::{Finding, Report, RunVerdict, Scored, Transition};

use super::{Args, remarks};
use crate::common::output::{self, BAD, BOLD, GOOD, count, shown};

pub const LOG_LINES: usize = 40;
const SPARE_LINES: usize = 8;
const LINE_CHARS: usize = 200;

pub fn print(report: &Report, args: &Args) -> io::Result<()> {
    let out = &mut output::stdout();
    let (Report { seed, seconds, .. }, cases) = (report, count(report.cases));
    let passed = count(report.passed);
    let place = if report.tests.is_empty() {
        match (&args.input, &report.finding) {
            (Some(_), _) => "the given log".to_owned(),
            (None, None) => {
                format!("{passed} of {cases} cases with seed {seed}, in {seconds:.1} s")
            }
            (None, Some(_)) => format!("case {cases} with seed {seed}"),
        }
    } else {
        scores(out, report)?
    };
    let Some(verdict) = report.verdict else { return Ok(()) };
    writeln!(out, "{} on {place}", styled(verdict))?;
    if report.unsupported > 0 {
        writeln!(out, "The program does not support {} of the logs.", count(report.unsupported))?;
    }
    if report.fewer_cases {
        writeln!(out, "The program is slow, so it got fewer cases than usual: --cases sets more.")?;
    }
    let on_finding = report.finding.iter().flat_map(|it| remarks::on_finding(verdict, it, args));
    (on_finding.chain(remarks::hints(report).map(String::from)))
        .try_for_each(|remark| writeln!(out, "{remark}"))?;
    match &report.finding {
        Some(finding) => print_finding(out, finding),
        None if verdict != RunVerdict::Accepted => {
            writeln!(out, "To shrink a test that fails, give that file to --input.")
        }
        None => Ok(()),
    }
}

/// Prints a folder's table, and gives the place of the verdict.
fn scores(out: &mut impl Write, report: &Report) -> io::Result<String> {
    let names: Vec<String> = report.tests.iter().map(|test| shown(&test.file)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold(4, usize::max);
    writeln!(out, "{BOLD}{:width$}     ops  seconds  verdict{BOLD:#}", "test")?;
    for (name, Scored { ops, seconds, verdict, unsupported, .. }) in names.iter().zip(&report.tests)
    {
        let verdict = if *unsupported { "unsupported".into() } else { styled(*verdict) };
        writeln!(out, "{name:width$}  {ops:6}  {seconds:7.2}  {verdict}")?;
    }
    let cut = if report.interrupted { ", and was interrupted" } else { "" };
    writeln!(out, "\nPassed {} of {} tests{cut}.", count(report.passed), count(report.cases))?;
    let failed = report.tests.iter().position(|test| test.verdict != RunVerdict::Accepted);
    Ok(failed.map_or("every test".into(), |first| names[first].clone()))
}

fn styled(verdict: RunVerdict) -> String {
    let style = if verdict == RunVerdict::Accepted { GOOD } else { BAD };
    format!("{style}{verdict}{style:#}")
}

fn print_finding(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    section(out, "Log", &finding.log, LOG_LINES)?;
    let (title, steps) = match &finding.steps[..] {
        steps @ [_, _, ..] => ("Before the first step", steps),
        _ => ("Before the last step", finding.last_step.as_slice()),
    };
    steps.iter().take(1).try_for_each(|first| section(out, title, &first.before, LOG_LINES))?;
    for Transition { op, after, .. } in steps {
        section(out, &format!("After `{op}`"), after, LOG_LINES)?;
    }
    side_by_side(out, &finding.expected, &finding.actual)?;
    if !finding.stderr.is_empty() {
        section(out, "Standard error", &finding.stderr, 2 * SPARE_LINES)?;
    }
    let Some(folder) = finding.out.as_ref().map(shown) else { return Ok(()) };
    writeln!(out, "\nSaved in {folder}: min.in, min.out, min.actual, min.verdict, original.in")
}

/// A titled text, without its middle if it has more than `limit` lines.
pub fn section(out: &mut impl Write, title: &str, text: &str, limit: usize) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    let count = text.lines().count();
    let hidden = limit / 2..count.saturating_sub(limit / 2);
    for (index, line) in text.lines().enumerate() {
        if !hidden.contains(&index) {
            writeln!(out, "  {}", clipped(line))?;
        } else if index == hidden.start {
            writeln!(out, "  … {} more lines", hidden.len())?;
        }
    }
    Ok(())
}

fn side_by_side(out: &mut impl Write, expected: &str, actual: &str) -> io::Result<()> {
    let (left, right): (Vec<_>, Vec<_>) = (expected.lines().collect(), actual.lines().collect());
    let width = left.iter().map(|line| line.chars().count()).fold("Expected".len(), usize::max);
    writeln!(out, "\n  {BOLD}{:width$}   Actual{BOLD:#}", "Expected")?;
    let shown = right.len().clamp(left.len(), left.len() + SPARE_LINES);
    for index in 0..shown {
        let [ours, theirs] = [&left, &right].map(|lines| lines.get(index).copied().unwrap_or(""));
        let row = format!("{ours:width$}   {}", clipped(theirs));
        if same_words(ours, theirs) {
            writeln!(out, "  {}", row.trim_end())?;
        } else {
            writeln!(out, "{BAD}! {}{BAD:#}", row.trim_end())?;
        }
    }
    if right.len() > shown {
        writeln!(out, "  {:width$}   …", "")?;
    }
    Ok(())
}

fn clipped(line: &str) -> String {
    let cut = line.char_indices().nth(LINE_CHARS).map_or(line.len(), |(index, _)| index);
    let ellipsis = if cut < line.len() { "…" } else { "" };
    line[..cut].replace('\r', "\\r") + ellipsis
}

pub fn same_words(a: &str, b: &str) -> bool {
    a.split_ascii_whitespace().eq(b.split_ascii_whitespace())
}
