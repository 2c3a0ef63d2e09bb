//! The best line, and what is known of it.

use serde::Serialize;
use stoker_engine::chance::Roll;
use stoker_engine::{Game, Outcome};
use stoker_search::agent::{Agent, Evaluate};
use stoker_search::best::Advice;
use stoker_search::classic::lethal::Orders;

use super::advice::{Haste, Line};
use crate::Rules;

/// Alternatives shown in the remarks. The JSON has them all.
const SHOWN: usize = 5;

/// What the search for a certain win has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Conclusion {
    /// The line wins whatever the rolls and the order of the deck.
    CertainWin,
    /// It wins for the order of the deck that the game has.
    WinAsDealt,
    /// Every line was tried.
    NoCertainWin,
    /// The time ran out.
    NotProven,
    /// There is nothing to play.
    GameOver,
}

/// An [`Adviser`](super::Adviser)'s result. docs/best.md describes its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) format: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) amendments: Vec<String>,
    seed: u64,
    mover: u8,
    /// Whether there is a certain win.
    pub verdict: Conclusion,
    /// The operations, as a log has them.
    pub line: Vec<String>,
    pub(super) fixed: Option<bool>,
    pub(super) orders: Option<Orders>,
    agent: Option<String>,
    /// The agent's estimate, where the line is the agent's.
    pub win_rate: Option<f64>,
    /// Whether the limit of time has cut the agent short.
    pub hurried: bool,
    /// To the line's first operation, as far as they were searched.
    alternatives: Vec<Alternative>,
    /// A basic log's number of operations, with the line.
    pub(super) count: Option<u64>,
    /// The result in words, a line each.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Alternative {
    operation: String,
    win_rate: f64,
    simulations: u64,
}

impl Report {
    /// It is complete if the game is over.
    pub(super) fn new(rules: Rules, game: &impl Game, seed: u64) -> Report {
        let ending = game.outcome().map(|outcome| match outcome {
            Outcome::Win(player) => format!("The game is over: player {player} has won."),
            Outcome::Draw => "The game is over: it is a draw.".into(),
            Outcome::Overflow => "The game is over: it has passed a bound of the rules.".into(),
        });
        Report {
            rules,
            format: None,
            amendments: Vec::new(),
            seed,
            mover: game.mover() as u8 + 1,
            verdict: Conclusion::GameOver,
            line: Vec::new(),
            fixed: None,
            orders: None,
            agent: None,
            win_rate: None,
            hurried: false,
            alternatives: Vec::new(),
            count: None,
            remarks: ending.into_iter().collect(),
        }
    }

    pub(super) fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }

    /// `words` writes a move with its rolls, given the state before it.
    pub(super) fn add_advice<G: Evaluate>(
        &mut self,
        Line { steps: line, haste }: &Line<G>,
        agent: Agent,
        words: impl Fn(&G, G::Move, &[Roll]) -> String,
    ) {
        let Some(Advice { before, candidates, .. }) = line.first() else { return };
        self.line = line.iter().map(|step| words(&step.before, step.mv, &step.rolls)).collect();
        (self.agent, self.hurried) = (Some(agent.to_string()), *haste != Haste::None);
        match haste {
            Haste::None => {}
            Haste::Hurried => {
                self.remark("The agent was hurried; a larger --seconds gives it time.")
            }
            Haste::BrokenOff => self.remark("The time ran out, so the line ends the turn early."),
        }
        let Some((best, others)) = candidates.split_first() else { return };
        self.win_rate = Some(best.win_rate);
        let searched = others.iter().filter(|other| other.simulations > 0);
        self.alternatives.extend(searched.map(|other| Alternative {
            operation: words(before, other.mv, &[]),
            win_rate: other.win_rate,
            simulations: other.simulations,
        }));

        let (seed, percent) = (self.seed, 100.0 * best.win_rate);
        self.remark(format!(
            "The line of {agent} (seed {seed}): estimated win rate {percent:.1}%."
        ));
        if !self.alternatives.is_empty() {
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
}
