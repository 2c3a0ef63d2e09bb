//! A round robin, deck by deck.

use std::io::{self, Write};

use stoker_search::play::{Estimate, Tally};

use super::plan::Plan;
use crate::common::output::BOLD;

/// One deck's results.
#[derive(serde::Serialize)]
pub struct Standing<'a> {
    pub deck: &'a str,
    pub games: u64,
    #[serde(flatten)]
    pub overall: Estimate,
    /// Against each deck, in the order of the standings, with this deck in agent A's hands.
    #[serde(skip)]
    pub cells: Vec<Option<Estimate>>,
}

/// The best deck comes first. Its overall score counts its games on both sides.
pub fn standings<'a>(plan: &'a Plan, tallies: &[Tally]) -> Vec<Standing<'a>> {
    let count = plan.decks().len();
    let mut totals = vec![Tally::default(); count];
    let mut cells = vec![vec![None; count]; count];
    let played = plan.pairings().into_iter().zip(tallies).filter(|(_, tally)| tally.games > 0);
    for (pairing, &tally) in played {
        let [a, b] = pairing.decks;
        (totals[a], totals[b]) = (totals[a] + tally, totals[b] + tally.mirrored());
        cells[a][b] = Some(tally.estimate());
        if plan.is_symmetric() {
            cells[b][a] = Some(tally.mirrored().estimate());
        }
    }
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| totals[b].score().total_cmp(&totals[a].score()));
    let standing = |&deck: &usize| Standing {
        deck: &plan.decks()[deck].name,
        games: totals[deck].games,
        overall: totals[deck].estimate(),
        cells: order.iter().map(|&opponent| cells[deck][opponent]).collect(),
    };
    order.iter().map(standing).collect()
}

/// What a cell of the table means.
pub fn legend(plan: &Plan) -> String {
    let [a, b] = &plan.agents;
    let seat = if plan.fixed_seats { ", going first" } else { "" };
    let hands = if a == b { String::new() } else { format!(", as {a} against {b}") };
    format!("Each cell is the row's score in percent against the column{hands}{seat}.")
}

pub fn print(out: &mut impl Write, plan: &Plan, standings: &[Standing]) -> io::Result<()> {
    let width = standings.iter().map(|row| row.deck.chars().count()).fold(4, usize::max);
    write!(out, "{BOLD}    {:<width$}  {:>11}  {:>10} ", "deck", "score %", "Elo")?;
    (1..=standings.len()).try_for_each(|rank| write!(out, "{rank:>4}"))?;
    writeln!(out, "{BOLD:#}")?;
    for (Standing { deck, overall, cells, .. }, rank) in standings.iter().zip(1..) {
        let score = format!("{:.1} ± {:.1}", 100.0 * overall.score, 100.0 * overall.score_error);
        let elo = format!("{:+.0} ± {:.0}", overall.elo, overall.elo_error);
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
