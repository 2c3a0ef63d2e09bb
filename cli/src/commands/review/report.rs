//! A review as text: the curve, and then the worst turns.

use std::io::{self, Write};

use stoker_harness::review::{Report, Turn};

use crate::common::output;

/// The curve's columns, from a sure loss for player 1 to a sure win.
const WIDTH: usize = 21;

pub fn print(report: &Report) -> io::Result<()> {
    let mut out = output::stdout();
    if !report.turns.is_empty() {
        writeln!(out, "turn  player  chance  2 wins         1 wins")?;
    }
    report.turns.iter().try_for_each(|turn| writeln!(out, "{}", row(turn).trim_end()))?;
    writeln!(out, "{}", report.ending_in_words())?;
    for turn in report.worst.iter().map(|&index| &report.turns[index]) {
        writeln!(out, "\n{}: {}", turn.title(), turn.finding().unwrap_or_default())?;
        let (kept, played) = turn.played.split_at(turn.kept);
        let lines = [("after", kept), ("played", played), ("better", &turn.better[turn.kept..])];
        for (label, line) in lines.into_iter().filter(|(_, line)| !line.is_empty()) {
            writeln!(out, "  {label:<8}{}", line.join("; "))?;
        }
    }
    writeln!(out)?;
    if report.interrupted {
        writeln!(out, "Interrupted: some turns are left out.")?;
    } else if report.worst.is_empty() {
        writeln!(out, "No turn lost more than the noise of the estimates.")?;
    }
    report.remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    writeln!(out, "Reviewed by {} (seed {}).", report.agent, report.seed)
}

fn row(turn: &Turn) -> String {
    let mut curve = [' '; WIDTH];
    curve[WIDTH / 2] = '|';
    curve[(turn.outlook.for_first_player() * (WIDTH - 1) as f64).round() as usize] = '*';
    format!(
        "{:>4}  {:>6}  {:>5.0}%  {}  {}",
        if turn.turn == 0 { "deal".into() } else { turn.turn.to_string() },
        turn.outlook.player,
        100.0 * turn.outlook.win_rate,
        String::from_iter(curve),
        turn.finding().unwrap_or_default(),
    )
}
