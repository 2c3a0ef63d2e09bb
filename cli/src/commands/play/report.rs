//! The result of a run, as text.

use std::io::{self, Write};

use stoker_harness::play::{Forfeits, Report};
use stoker_search::play::{Estimate, Hypothesis};

use super::table;
use crate::common::equipment::expecting;
use crate::common::format::with_amendments;
use crate::common::output::{self, BOLD, count, shown, shown_lines};

/// Who played, how much, and from which seed.
pub fn title(report: &Report) -> String {
    let (plan, a, b) = (&report.plan, &report.plan.agents[0], &report.plan.agents[1]);
    let (decks, games) = (plan.decks().len(), count(report.total().games));
    let contest = match report.matches().next().and_then(|first| first.decks) {
        fixed if plan.rates_agents() => {
            let with = match (decks, fixed) {
                (0, _) => String::new(),
                (1, Some([deck, _])) => format!(" ({deck})"),
                (_, Some(_)) => format!(", {decks} decks"),
                (_, None) => format!(", in mirrors of {decks} decks"),
            };
            format!("{} agents{with}", plan.agents.len())
        }
        _ if plan.is_round_robin() => format!("{decks} decks, {a} against {b}"),
        Some([deck_a, deck_b]) => format!("{a} ({deck_a}) against {b} ({deck_b})"),
        None if decks > 0 => format!("{a} against {b}, in mirrors of {decks} decks"),
        None => format!("{a} against {b}"),
    };
    let shard = report.origin.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    let cut = if report.interrupted { ", interrupted" } else { "" };
    let with = with_amendments(&report.origin) + &expecting(&report.origin);
    let from = if plan.from.is_some() { ", from a position" } else { "" };
    format!("{}{from}{with}: {games} games, seed {}{shard}{cut}", shown(contest), plan.seed)
}

pub fn print(report: &Report) -> io::Result<()> {
    let out = &mut output::stdout();
    writeln!(out, "{BOLD}{}{BOLD:#}", title(report))?;
    match report.total().games {
        0 => {}
        _ if report.plan.is_round_robin() => table::print(out, report)?,
        _ => print_match(out, report)?,
    }
    report.forfeits().iter().try_for_each(|forfeits| print_forfeits(out, forfeits))
}

fn print_forfeits(out: &mut impl Write, forfeits: &Forfeits) -> io::Result<()> {
    let Forfeits { agent, reason, games, first_game, detail, .. } = forfeits;
    let (agent, noun) = (shown(agent), if *games == 1 { "game" } else { "games" });
    writeln!(out, "{BOLD}{agent} forfeited {} {noun}: {reason}{BOLD:#}", count(*games))?;
    writeln!(out, "  game {first_game}: {}", shown_lines(detail).replace('\n', "\n  "))
}

fn print_match(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let tally = report.total();
    let mut line = |label: &str, text: String| writeln!(out, "  {label:<20}{text}");
    for (label, games) in [
        ("A wins", tally.a_wins),
        ("B wins", tally.b_wins),
        ("first player wins", tally.first_player_wins),
        ("second player wins", tally.second_player_wins),
        ("draws", tally.draws),
        ("overflows", tally.overflows),
    ] {
        let share = 100.0 * games as f64 / tally.games as f64;
        line(label, format!("{} ({share:.1}%)", count(games)))?;
    }
    let (actions, turns) = (tally.mean_actions(), tally.mean_turns());
    line("a game", format!("{actions:.1} actions, {turns:.1} turns"))?;
    line("a step", format!("{:.1} legal moves", tally.mean_legal_moves()))?;
    if tally.pairs != [0; 5] {
        line("pairs", format!("{:?} in which A scores 0, ½, 1, 1½, 2", tally.pairs))?;
    }
    let Estimate { score, score_error, elo, elo_error, .. } = tally.estimate();
    let elo = format!("Elo {elo:+.1} ± {elo_error:.1}");
    line("score of A", format!("{score:.3} ± {score_error:.3}, {elo} (95%)"))?;
    let Some(sprt) = report.sprt else { return Ok(()) };
    let result = match sprt.verdict(&tally) {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None => "undecided",
    };
    let ([elo0, elo1], [lower, upper]) = (sprt.elos(), sprt.bounds());
    let ratio = format!("LLR {:.2} in ({lower:.2}, {upper:.2})", sprt.llr(&tally));
    line("SPRT", format!("{result}: {ratio}, H0 Elo {elo0}, H1 Elo {elo1}"))
}
