//! What `fuzz` did, as text.

use std::io::{self, Write};

use stoker_harness::fuzz::{Part, Reach, Report, Work};

use crate::common::format::with_amendments;
use crate::common::output::{self, BAD, BOLD, GOOD, count, shown, shown_lines};

/// The summary names this many missing effects, pairs or words; the JSON has all.
const NAMED: usize = 6;

pub fn print(report: &Report) -> io::Result<()> {
    let out = &mut output::stdout();
    let shard = report.origin.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    let cut = if report.interrupted { " (interrupted)" } else { "" };
    let with = with_amendments(&report.origin);
    writeln!(out, "The fast engine against the reference{with}, seed {}{shard}{cut}", report.seed)?;
    report.rule_sets.iter().try_for_each(|part| print_part(out, part))
}

fn print_part(out: &mut impl Write, part: &Part) -> io::Result<()> {
    write!(out, "{BOLD}{}{BOLD:#}: ", part.rules)?;
    match &part.divergence {
        Some(log) => write!(out, "{BAD}divergence{BAD:#}\n{}", shown_lines(log))?,
        None => writeln!(out, "{GOOD}no divergence{GOOD:#}")?,
    }
    line(out, part.work.cases, "games")?;
    line(out, part.work.ops, "operations compared")?;
    line(out, part.work.refused, "illegal moves refused by both")?;
    line(out, part.work.discarded, "games cut short by a limit")?;
    if let Some(&Work { cases, discarded, .. }) = part.built_in() {
        line(out, discarded, &format!("of those among {} games of built-in decks", count(cases)))?;
    }
    if let Some(made_up) = &part.made_up {
        line(out, made_up.cards, "cards made up")?;
        let words = "words of the card language fired on them";
        made_up.reach().iter().try_for_each(|reach| print_reach(out, reach, words))?;
    }
    part.effects.iter().try_for_each(|reach| print_reach(out, reach, "card effects fired"))?;
    let pairs = "pairs of mechanics met in one move";
    part.mechanic_pairs.iter().try_for_each(|reach| print_reach(out, reach, pairs))
}

fn print_reach(out: &mut impl Write, reach: &Reach, what: &str) -> io::Result<()> {
    let Reach { exercised, total, missing, .. } = reach;
    line(out, *exercised as u64, &format!("of {} {what}", count(*total as u64)))?;
    if !missing.is_empty() {
        let named = shown(missing[..missing.len().min(NAMED)].join(", "));
        let more = if missing.len() > NAMED { ", … (--json lists all)" } else { "" };
        writeln!(out, "{:17}not yet: {named}{more}", "")?;
    }
    Ok(())
}

fn line(out: &mut impl Write, number: u64, what: &str) -> io::Result<()> {
    writeln!(out, "{:>14} {what}", count(number).to_string())
}
