//! What `best` prints.

use std::io::{self, Write};

use serde::Serialize;
use stoker_engine::chance::Roll;
use stoker_engine::{Game, Outcome};
use stoker_search::agent::Agent;
use stoker_search::best::Advice;
use stoker_search::classic::lethal::Orders;

use super::Args;
use crate::common::options::Rules;
use crate::common::output;

/// Alternatives shown in the comments. The JSON has them all.
const SHOWN: usize = 5;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    CertainWin,
    /// For the order of the deck that the log gives.
    WinAsDealt,
    NoCertainWin,
    NotProven,
    GameOver,
}

#[derive(Serialize)]
pub struct Report {
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub amendments: Vec<String>,
    seed: u64,
    mover: u8,
    pub verdict: Conclusion,
    pub line: Vec<String>,
    pub fixed: Option<bool>,
    pub orders: Option<Orders>,
    agent: Option<String>,
    win_rate: Option<f64>,
    /// To the line's first operation.
    alternatives: Vec<Alternative>,
    /// A basic log's number of operations, with the line.
    pub count: Option<u64>,
    remarks: Vec<String>,
    /// What to print before the remarks.
    #[serde(skip)]
    pub log: Option<String>,
}

#[derive(Serialize)]
struct Alternative {
    operation: String,
    win_rate: f64,
    simulations: u64,
}

impl Report {
    /// It is complete if the game is over.
    pub fn new(rules: Rules, game: &impl Game, args: &Args) -> Report {
        let ending = game.outcome().map(|outcome| match outcome {
            Outcome::Win(player) => format!("The game is over: player {player} has won."),
            Outcome::Draw => "The game is over: it is a draw.".into(),
            Outcome::Overflow => "The game is over: it has passed a bound of the rules.".into(),
        });
        Report {
            rules,
            format: None,
            amendments: Vec::new(),
            seed: args.random.seed,
            mover: game.mover() as u8 + 1,
            verdict: Conclusion::GameOver,
            line: Vec::new(),
            fixed: None,
            orders: None,
            agent: None,
            win_rate: None,
            alternatives: Vec::new(),
            count: None,
            remarks: ending.into_iter().collect(),
            log: None,
        }
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }

    /// `words` writes a move with its rolls, given the state before it.
    pub fn add_advice<G: Game>(
        &mut self,
        line: &[Advice<G>],
        agent: Agent,
        words: impl Fn(&G, G::Move, &[Roll]) -> String,
    ) {
        let Some(Advice { before, candidates, .. }) = line.first() else { return };
        let Some((best, others)) = candidates.split_first() else { return };
        self.line = line.iter().map(|step| words(&step.before, step.mv, &step.rolls)).collect();
        (self.agent, self.win_rate) = (Some(agent.to_string()), Some(best.win_rate));
        self.alternatives.extend(others.iter().map(|other| Alternative {
            operation: words(before, other.mv, &[]),
            win_rate: other.win_rate,
            simulations: other.simulations,
        }));

        let (seed, percent) = (self.seed, 100.0 * best.win_rate);
        self.remark(format!(
            "The line of {agent} (seed {seed}): estimated win rate {percent:.1}%."
        ));
        if !others.is_empty() {
            self.remark("Alternatives to its first operation:");
        }
        for Alternative { operation, win_rate, simulations } in self.alternatives.iter().take(SHOWN)
        {
            let percent = 100.0 * win_rate;
            self.remarks.push(format!("{percent:7.1}%  {operation} ({simulations} simulations)"));
        }
        if line.iter().any(|step| !step.rolls.is_empty()) {
            self.remark("The rolls are one sample. After others, ask again.");
        }
    }

    /// `mid_line` tells that the log lacks its last newline.
    pub fn print(&self, mid_line: bool) -> io::Result<()> {
        let mut out = output::stdout();
        out.write_all(self.log.as_deref().unwrap_or(if mid_line { "\n" } else { "" }).as_bytes())?;
        self.remarks.iter().try_for_each(|remark| writeln!(out, "# {remark}"))?;
        self.line.iter().try_for_each(|operation| writeln!(out, "{operation}"))
    }
}
