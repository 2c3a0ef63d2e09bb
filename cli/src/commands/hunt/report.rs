//! What `hunt` found, as text.

use std::io::{self, Write};

use stoker_harness::hunt::{Listed, Report};
use stoker_search::classic::hunt::Finding;

use crate::common::format::with_amendments;
use crate::common::output::{self, BOLD, count, shown};

pub fn print(report: &Report) -> io::Result<()> {
    let Report { goal, seed, distinct, findings, .. } = report;
    let mut out = output::stdout();
    let shard = report.origin.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    let cut = if report.interrupted { ", interrupted" } else { "" };
    let with = with_amendments(&report.origin);
    writeln!(out, "Hunt for {BOLD}{goal}{BOLD:#}{with}, seed {seed}{shard}{cut}")?;
    let (cases, hits) = (count(report.cases), count(report.hits));
    writeln!(out, "cases: {cases}, reached the goal: {hits}, distinct findings: {distinct}")?;
    let Some(width) = findings.iter().map(|listed| listed.file.len()).max() else { return Ok(()) };
    writeln!(out, "\n{BOLD}{:width$}   hits  ops  cards{BOLD:#}", "file")?;
    for Listed { file, finding: Finding { hits, ops, cards, .. }, .. } in findings {
        writeln!(out, "{file:width$} {hits:6} {ops:4}  {}", shown(cards.join(" ")))?;
    }
    if findings.len() < *distinct {
        writeln!(out, "and {} more, which a larger --keep lists", distinct - findings.len())?;
    }
    Ok(())
}
