//! A round robin, as a table.

use std::io::{self, Write};

use stoker_harness::play::{Plan, Report};
use stoker_search::play::Estimate;

use crate::common::output::{BOLD, shown};

/// One deck or agent.
pub struct Row {
    pub name: String,
    pub overall: Option<Estimate>,
    /// With its error.
    elo: Option<(f64, f64)>,
    /// Against each row.
    pub cells: Vec<Option<Estimate>>,
}

/// The best comes first. A report has standings or ratings, and never both.
pub fn rows(report: &Report) -> Vec<Row> {
    let decks = report.standings().into_iter().map(|it| Row {
        name: it.deck.into(),
        overall: it.overall,
        elo: it.overall.map(|it| (it.elo, it.elo_error)),
        cells: it.cells,
    });
    let agents = report.ratings().into_iter().map(|it| Row {
        name: it.agent,
        overall: it.overall,
        elo: Some((it.rating.elo, it.rating.elo_error)),
        cells: it.cells,
    });
    decks.chain(agents).collect()
}

/// What a cell of the table means.
pub fn legend(plan: &Plan) -> String {
    let terms = match &plan.agents[..] {
        [a, b] => {
            let seat = if plan.fixed_seats { ", going first" } else { "" };
            if a == b { seat.into() } else { format!(", as {a} against {b}{seat}") }
        }
        _ => String::new(),
    };
    shown(format!("Each cell is the row's score in percent against the column{terms}."))
}

pub fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let (plan, rows) = (&report.plan, rows(report));
    let (heading, elo_width) = if plan.rates_agents() { ("agent", 11) } else { ("deck", 10) };
    let width = rows.iter().map(|row| row.name.chars().count()).fold(heading.len(), usize::max);
    write!(out, "{BOLD}    {heading:<width$}  {:>11}  {:>elo_width$} ", "score %", "Elo")?;
    (1..=rows.len()).try_for_each(|rank| write!(out, "{rank:>4}"))?;
    writeln!(out, "{BOLD:#}")?;
    for (Row { name, overall, elo, cells }, rank) in rows.iter().zip(1..) {
        let score = overall.map_or("-".into(), |it| {
            format!("{:.1} ± {:.1}", 100.0 * it.score, 100.0 * it.score_error)
        });
        let elo = elo.map_or("-".into(), |(elo, error)| format!("{elo:+.0} ± {error:.0}"));
        let name = shown(name);
        write!(out, "{rank:>3} {name:<width$}  {score:>11}  {elo:>elo_width$} ")?;
        for cell in cells {
            match cell {
                Some(cell) => write!(out, "{:>4.0}", 100.0 * cell.score)?,
                None => write!(out, "{:>4}", "-")?,
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", legend(plan))?;
    if plan.rates_agents() {
        writeln!(out, "Elo is the lead over the agents' mean, from one fit to all games (95%).")?;
    }
    Ok(())
}
