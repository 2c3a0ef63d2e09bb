//! Judges the turns of a played game, each by what its player could know.
//!
//! A [`Transcript`] cuts a log into turns, and a [`Critic`] judges one. docs/review.md says how.

mod loss;
mod stand_ins;
mod suspects;
mod transcript;

use stoker_engine::classic::log::Entry;
use stoker_engine::{Observe, Outcome, Rng};

use super::lethal::blind::{Certainty, Knowledge, solve_blind};
use loss::Loss;
use transcript::Moment;
pub use transcript::{PlayedTurn, Transcript};

/// However little of a turn's effort is left, each of its positions gets this part of the whole.
const LEAST_SHARE: u64 = 64;

/// What the exact search has shown of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CertainWin {
    /// The mover could at no point be sure to win.
    None,
    /// It could, and did not win.
    Missed,
    /// It can, where the log ends.
    Open,
    /// It won, so nothing was searched.
    Won,
    /// The search could not finish.
    Unknown,
}

/// What a [`Critic`] finds of a turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The mover's chance of winning at its start.
    pub win_rate: f64,
    /// How much of that its choices cost, as far as that stands out from the noise.
    pub loss: f64,
    /// The standard error of the loss.
    pub loss_error: f64,
    /// Whether a certain win was missed.
    pub certain_win: CertainWin,
    /// Operations to take the turn's place, or none.
    pub better: Vec<Entry>,
    /// How many of those were played too, before the lines part.
    pub kept: usize,
}

/// Judges turns, on the current rayon pool.
#[derive(Clone, Copy)]
pub struct Critic<'a> {
    seed: u64,
    effort: u64,
    stopped: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Critic<'a> {
    /// The search for a certain win may try about `effort` moves in each turn.
    pub fn new(seed: u64, effort: u64, stopped: &'a (dyn Fn() -> bool + Sync)) -> Critic<'a> {
        Critic { seed, effort, stopped }
    }

    /// The mover's chance at the start of a turn, without a search for a certain win.
    pub fn win_rate(&self, turn: &PlayedTurn) -> f64 {
        let Moment { game, mind, .. } = &turn.moments[0];
        mind.win_rate(&game.view(turn.player), &mut self.rng(turn, 0))
    }

    /// Only the exact search, which may also be asked of a turn without moves.
    pub fn certain_win(&self, turn: &PlayedTurn) -> CertainWin {
        match turn.outcome == Some(Outcome::Win(turn.player)) {
            true => CertainWin::Won,
            false => self.find_win(turn).0,
        }
    }

    /// `None` if it was stopped.
    pub fn judge(&self, turn: &PlayedTurn) -> Option<Judgement> {
        self.go_on()?;
        let mut judgement = Judgement {
            win_rate: self.win_rate(turn),
            loss: 0.0,
            loss_error: 0.0,
            certain_win: CertainWin::Won,
            better: Vec::new(),
            kept: 0,
        };
        if turn.outcome == Some(Outcome::Win(turn.player)) {
            return Some(judgement);
        }
        let (certain_win, win) = self.find_win(turn);
        judgement.certain_win = certain_win;
        if win.as_ref().is_some_and(|&(kept, _)| kept == 0) {
            judgement.win_rate = 1.0;
        }
        let loss = match (certain_win, win) {
            (CertainWin::Open, _) => None,
            (CertainWin::Missed, Some((kept, line))) => Some(self.loss_of_win(turn, kept, line)),
            _ => self.loss_of_choices(turn),
        };
        if let Some(Loss { mean, error, kept, line }) = loss {
            (judgement.loss, judgement.loss_error, judgement.kept) = (mean, error, kept);
            judgement.better = turn.with_line(kept, line);
        }
        self.go_on().map(|()| judgement)
    }

    /// With the first point at which the mover could be sure, and the win from there.
    fn find_win(&self, turn: &PlayedTurn) -> (CertainWin, Option<(usize, Vec<Entry>)>) {
        let mut left = self.effort;
        let mut search = |moment: &Moment| {
            let allowance = left.max(self.effort / LEAST_SHARE);
            let knowledge =
                Knowledge { secrets: &moment.suspects, knows_deck: !turn.has_stand_ins };
            let stop = |moves| moves > allowance || (self.stopped)();
            let (certainty, spent) = solve_blind(&moment.game, &knowledge, stop);
            left = left.saturating_sub(spent);
            certainty
        };
        let (mut verdict, mut is_ruled_out) = (CertainWin::None, false);
        for (index, moment) in turn.moments.iter().enumerate() {
            // A move that shows nothing new cannot bring a win that was not there before it. Even a
            // secret's silence is news.
            if is_ruled_out && !turn.moves[index - 1].reveals && moment.suspects.is_empty() {
                continue;
            }
            let certainty = search(moment);
            is_ruled_out = matches!(certainty, Certainty::NoWin);
            match certainty {
                Certainty::NoWin => {}
                Certainty::Unknown => verdict = CertainWin::Unknown,
                Certainty::Win(_) if index == turn.moves.len() => return (CertainWin::Open, None),
                Certainty::Win(line) => {
                    let verdict = match turn.moments.get(turn.moves.len()).map(&mut search) {
                        None | Some(Certainty::NoWin) => CertainWin::Missed,
                        Some(Certainty::Win(_)) => CertainWin::Open,
                        Some(Certainty::Unknown) => CertainWin::Unknown,
                    };
                    return (verdict, Some((index, line)));
                }
            }
        }
        (verdict, None)
    }

    /// Each estimate has its own stream, so that none depends on how much another has drawn.
    fn rng(&self, turn: &PlayedTurn, purpose: usize) -> Rng {
        Rng::new(self.seed, (turn.step as u64) << u32::BITS | purpose as u64)
    }

    fn go_on(&self) -> Option<()> {
        (!(self.stopped)()).then_some(())
    }
}
