//! A round robin, as a table.

use std::io::{self, Write};

use stoker_harness::play::{Plan, Standing};

use crate::common::output::{BOLD, shown};

/// What a cell of the table means.
pub fn legend(plan: &Plan) -> String {
    let [a, b] = &plan.agents;
    let seat = if plan.fixed_seats { ", going first" } else { "" };
    let hands = if a == b { String::new() } else { format!(", as {a} against {b}") };
    shown(format!("Each cell is the row's score in percent against the column{hands}{seat}."))
}

pub fn print(out: &mut impl Write, plan: &Plan, standings: &[Standing]) -> io::Result<()> {
    let width = standings.iter().map(|row| row.deck.chars().count()).fold(4, usize::max);
    write!(out, "{BOLD}    {:<width$}  {:>11}  {:>10} ", "deck", "score %", "Elo")?;
    (1..=standings.len()).try_for_each(|rank| write!(out, "{rank:>4}"))?;
    writeln!(out, "{BOLD:#}")?;
    for (Standing { deck, overall, cells, .. }, rank) in standings.iter().zip(1..) {
        let [score, elo] = overall.map_or(["-".into(), "-".into()], |it| {
            let score = format!("{:.1} ± {:.1}", 100.0 * it.score, 100.0 * it.score_error);
            [score, format!("{:+.0} ± {:.0}", it.elo, it.elo_error)]
        });
        let deck = shown(deck);
        write!(out, "{rank:>3} {deck:<width$}  {score:>11}  {elo:>10} ")?;
        for cell in cells {
            match cell {
                Some(cell) => write!(out, "{:>4.0}", 100.0 * cell.score)?,
                None => write!(out, "{:>4}", "-")?,
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", legend(plan))
}
