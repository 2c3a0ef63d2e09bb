//! What `import` found, as text and as a status.

use std::io::{self, Write};

use anyhow::bail;
use stoker_harness::import::{Report, Skip, Unexplained};

use crate::common::Status;
use crate::common::output::{self, BOLD, count, shown};

pub fn print(report: &Report) -> io::Result<()> {
    let mut out = output::stdout();
    for Skip { file, game, reason, .. } in &report.skips {
        let game = game.map(|game| format!(", game {game}")).unwrap_or_default();
        writeln!(out, "skipped {}{game}: {reason}", shown(file))?;
    }
    unlisted(&mut out, report.skipped, report.skips.len(), "skipped")?;
    for Unexplained { file, game, action, turn, operation, facts, case, .. } in &report.differences
    {
        let place = format!("{}, game {game}, turn {turn}, action {action}", shown(file));
        writeln!(out, "{BOLD}unexplained{BOLD:#} in {place}: {operation}")?;
        facts.iter().try_for_each(|fact| writeln!(out, "  {fact}"))?;
        case.iter().try_for_each(|case| writeln!(out, "  saved as {}", shown(case)))?;
    }
    unlisted(&mut out, report.unexplained, report.differences.len(), "unexplained")?;

    let [files, games, whole, skipped] =
        [report.files, report.games, report.whole_games, report.skipped].map(count);
    let cut = if report.interrupted { ", interrupted" } else { "" };
    writeln!(
        out,
        "files: {files}, games: {games}, as one whole log: {whole}, skipped: {skipped}{cut}"
    )?;
    let [actions, checked, lists] =
        [report.actions, report.checked, report.option_lists].map(count);
    writeln!(out, "actions: {actions}, checked: {checked}, lists of legal moves: {lists}")?;
    let [agreed, known, unexplained] = [report.agreed, report.known, report.unexplained].map(count);
    writeln!(out, "agreed: {agreed}, known: {known}, {BOLD}unexplained: {unexplained}{BOLD:#}")?;
    report
        .causes
        .iter()
        .try_for_each(|(cause, &times)| writeln!(out, "  {cause}: {}", count(times)))
}

fn unlisted(out: &mut impl Write, all: u64, listed: usize, kind: &str) -> io::Result<()> {
    match all - listed as u64 {
        0 => Ok(()),
        more => writeln!(out, "and {} more {kind}", count(more)),
    }
}

pub fn status(report: &Report) -> anyhow::Result<Status> {
    if let (0, false, Some(Skip { file, reason, .. })) =
        (report.games, report.interrupted, report.skips.first())
    {
        bail!("no game could be checked; {}: {reason}", shown(file));
    }
    Ok(if report.unexplained > 0 { Status::Finding } else { Status::Success })
}
