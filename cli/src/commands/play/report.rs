//! The result of a match.

use std::io::{self, Write};

use stoker_search::play::{Match, Tally};

use crate::common::options::Rules;
use crate::common::output::{self, BOLD, count};

#[derive(serde::Serialize)]
pub struct Report {
    rules: Rules,
    seed: u64,
    agents: [String; 2],
    fixed_seats: bool,
    #[serde(flatten)]
    tally: Tally,
    mean_actions: f64,
    mean_turns: f64,
    mean_legal_moves: f64,
    score: f64,
    elo: f64,
    elo_error: f64,
}

impl Report {
    pub fn new(rules: Rules, contest: &Match, tally: Tally) -> Report {
        Report {
            rules,
            seed: contest.seed,
            agents: contest.agents.map(|agent| agent.to_string()),
            fixed_seats: contest.fixed_seats,
            tally,
            mean_actions: tally.mean_actions(),
            mean_turns: tally.mean_turns(),
            mean_legal_moves: tally.mean_legal_moves(),
            score: tally.score(),
            elo: tally.elo(),
            elo_error: tally.elo_error(),
        }
    }

    pub fn print(&self) -> io::Result<()> {
        let Report { agents: [a, b], seed, tally, .. } = self;
        let mut out = output::stdout();
        writeln!(out, "{BOLD}{a} against {b}{BOLD:#}: {} games, seed {seed}", count(tally.games))?;
        for (label, games) in [
            ("first player wins", tally.first_player_wins),
            ("second player wins", tally.second_player_wins),
            ("draws", tally.draws),
            ("overflows", tally.overflows),
        ] {
            let share = 100.0 * games as f64 / tally.games as f64;
            writeln!(out, "  {label:<20}{} ({share:.1}%)", count(games))?;
        }
        writeln!(
            out,
            "  {:<20}{:.1} actions, {:.1} turns",
            "a game", self.mean_actions, self.mean_turns
        )?;
        writeln!(out, "  {:<20}{:.1} legal moves", "a step", self.mean_legal_moves)?;
        let Report { score, elo, elo_error, .. } = self;
        writeln!(out, "  {:<20}{score:.3}, Elo {elo:+.1} ± {elo_error:.1}", "score of A")
    }
}
