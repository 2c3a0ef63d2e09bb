//! What `tune` found, as text.

use std::io::{self, Write};

use stoker_harness::tune::{Gain, Report, Tuned, WinRate};

use crate::common::equipment::expecting;
use crate::common::format::with_amendments;
use crate::common::output::{self, BOLD, count, shown};

/// That of `100.0 ± 100.0`, and then of a count.
const RATE_WIDTH: usize = 13;
const GAMES_WIDTH: usize = 8;

pub fn print(report: &Report) -> io::Result<()> {
    let out = &mut output::stdout();
    let Report { agent, seed, .. } = report;
    let deck = shown(report.deck.name().unwrap_or_default());
    let field = match &report.against[..] {
        [only] => shown(&only.deck),
        all => format!("{} decks", all.len()),
    };
    let (with, games) =
        (with_amendments(&report.origin) + &expecting(&report.origin), count(report.games));
    let cut = if report.interrupted { ", interrupted" } else { "" };
    let title =
        format!("{deck} against {field}, by {agent}{with}: {games} games, seed {seed}{cut}");
    writeln!(out, "{BOLD}{title}{BOLD:#}")?;
    if report.games == 0 {
        return Ok(());
    }
    print_matchups(out, report)?;
    print_cards(out, report)?;
    print_swaps(out, report)?;
    report.tuned.iter().try_for_each(|tuned| print_tuned(out, report, tuned))
}

fn print_matchups(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let mut rows = Vec::from_iter(report.against.iter().map(|it| (shown(&it.deck), [it.score])));
    if rows.len() > 1 {
        rows.push(("the field".into(), [report.score]));
    }
    print_rates(out, "against", ["score %"], &rows)
}

fn print_cards(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let mut cards = Vec::from_iter(&report.cards);
    cards.sort_by(|a, b| {
        b.drawn.win_rate.unwrap_or(-1.0).total_cmp(&a.drawn.win_rate.unwrap_or(-1.0))
    });
    let rows = cards
        .iter()
        .map(|it| (format!("{} {}", it.copies, it.card), [it.drawn, it.kept, it.played]));
    print_rates(out, "win rate when", ["drawn %", "kept %", "played %"], &Vec::from_iter(rows))
}

fn print_rates<const N: usize>(
    out: &mut impl Write,
    heading: &str,
    columns: [&str; N],
    rows: &[(String, [WinRate; N])],
) -> io::Result<()> {
    let width = rows.iter().map(|(name, _)| name.chars().count()).fold(heading.len(), usize::max);
    let columns = columns.map(|name| format!("  {name:>RATE_WIDTH$}{:>GAMES_WIDTH$}", "games"));
    writeln!(out, "\n{BOLD}{heading:width$}{}{BOLD:#}", columns.concat())?;
    for (name, rates) in rows {
        let cells = rates.map(|WinRate { games, win_rate, win_rate_error, .. }| {
            let rate = win_rate.zip(win_rate_error).map_or("-".into(), |(rate, error)| {
                format!("{:.1} ± {:4.1}", 100.0 * rate, 100.0 * error)
            });
            format!("  {rate:>RATE_WIDTH$} {:>1$}", count(games).to_string(), GAMES_WIDTH - 1)
        });
        writeln!(out, "{name:width$}{}", cells.concat())?;
    }
    Ok(())
}

fn print_swaps(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Some(best) = report.swaps.first() else {
        return writeln!(out, "\nThe run was stopped before any swap was confirmed.");
    };
    let (deals, possible) = (count(best.gain.deals), count(report.possible_swaps as u64));
    let heading =
        format!("Swaps: {} of {possible}, each alone on {deals} fresh deals", report.swaps.len());
    writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
    let names = report.swaps.iter().map(|it| format!("{} -> {}", it.swap.out, it.swap.into));
    let width = names.clone().map(|name| name.len()).max().unwrap_or_default();
    for (name, verdict) in names.zip(&report.swaps) {
        let made = if verdict.made { '*' } else { ' ' };
        writeln!(out, "{made} {name:width$}  {}", judged(verdict.gain))?;
    }
    Ok(())
}

fn print_tuned(out: &mut impl Write, report: &Report, tuned: &Tuned) -> io::Result<()> {
    if !report.swaps.iter().any(|it| it.made) {
        return writeln!(out, "\nNo swap gained, so the deck stays as it is.");
    }
    let measured = tuned.gain.map_or(": not measured".into(), |gain| {
        format!(", on {} further deals: {}", count(gain.deals), judged(gain))
    });
    writeln!(out, "\n{BOLD}With the swaps marked *{measured}{BOLD:#}")?;
    write!(out, "{}", output::shown_lines(&tuned.deck.to_string()))?;
    tuned.deck.try_code().iter().try_for_each(|code| writeln!(out, "# {code}"))
}

fn judged(Gain { gain, gain_error, significant, .. }: Gain) -> String {
    let verdict = match significant {
        false => "not distinguishable from zero",
        true if gain > 0.0 => "a gain",
        true => "a loss",
    };
    format!("{:+.1} ± {:.1} points, {verdict}", 100.0 * gain, 100.0 * gain_error)
}
