//! A game's turns, as they were judged.

use serde::Serialize;
use stoker_engine::classic::log::Entry;
use stoker_engine::{Game, Outcome, Player};
use stoker_search::classic::review::{CertainWin, Judgement, PlayedTurn, Transcript};

use super::Reviewer;
use crate::Rules;

/// How many turns count as the worst, unless more have missed a certain win.
const WORST: usize = 5;

/// A [`Reviewer`]'s result. docs/review.md describes its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    amendments: Vec<String>,
    /// The seed.
    pub seed: u64,
    /// Who proposed the better lines.
    pub agent: String,
    /// The mulligans, and each turn in which the log has an operation.
    pub turns: Vec<Turn>,
    /// Indexes into `turns`: every missed win, and then the greatest losses.
    pub worst: Vec<usize>,
    /// Whether the log goes on to the game's end.
    pub finished: bool,
    /// 1 or 2, if it does and that is no draw.
    pub winner: Option<u8>,
    /// The position in which an unfinished log ends.
    pub last: Option<Outlook>,
    /// What a reader must know of the figures, a sentence each.
    pub remarks: Vec<String>,
    /// Whether a stop has left turns out.
    pub interrupted: bool,
}

/// A player's chance of winning, by what it knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// 1 or 2.
    pub player: u8,
    /// From 0 to 1. A draw counts half.
    pub win_rate: f64,
}

/// One turn or mulligan.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// Counts both players' turns from 1. It is 0 for a mulligan.
    pub turn: u8,
    /// The mover's, before its first operation.
    #[serde(flatten)]
    pub outlook: Outlook,
    /// The chance of winning that its choices cost. It is 0 unless that stands out from the noise.
    pub loss: f64,
    /// The standard error of `loss`.
    pub loss_error: f64,
    /// What the exact search has shown.
    pub certain_win: CertainWin,
    /// How many operations come before it.
    pub step: usize,
    /// Its operations, with all their rolls.
    pub played: Vec<String>,
    /// Operations to take the place of `played`, or none.
    pub better: Vec<String>,
    /// How many of those are the first of `played`.
    pub kept: usize,
}

impl Outlook {
    /// The same estimate, as player 1's chance.
    pub fn for_first_player(self) -> f64 {
        if self.player == 1 { self.win_rate } else { 1.0 - self.win_rate }
    }
}

impl Turn {
    fn new(turn: &PlayedTurn, judgement: Judgement) -> Turn {
        let words = |line: &[Entry]| line.iter().map(Entry::to_string).collect();
        Turn {
            turn: turn.number,
            outlook: Outlook { player: number(turn.player), win_rate: judgement.win_rate },
            loss: judgement.loss,
            loss_error: judgement.loss_error,
            certain_win: judgement.certain_win,
            step: turn.step,
            played: words(&turn.entries()),
            better: words(&judgement.better),
            kept: judgement.kept,
        }
    }

    /// Such as `Turn 7, player 1`.
    pub fn title(&self) -> String {
        match self.turn {
            0 => format!("Mulligan, player {}", self.outlook.player),
            turn => format!("Turn {turn}, player {}", self.outlook.player),
        }
    }

    /// What there is to say of it, such as `lost 12.5 ± 2.1 points`.
    pub fn finding(&self) -> Option<String> {
        let (loss, error) = (100.0 * self.loss, 100.0 * self.loss_error);
        let lost = (loss > 0.0).then(|| format!("lost {loss:.1} ± {error:.1} points"));
        let win = match self.certain_win {
            CertainWin::Missed => Some("missed a certain win"),
            CertainWin::Open => Some("has a certain win where the log ends"),
            CertainWin::Unknown => Some("a certain win was neither found nor ruled out"),
            CertainWin::Won => Some("won"),
            _ => None,
        };
        win.map(String::from).into_iter().chain(lost).reduce(|win, lost| format!("{win}; {lost}"))
    }
}

impl Report {
    /// A turn without a judgement was interrupted.
    pub(super) fn new(
        reviewer: &Reviewer,
        game: &Transcript,
        judgements: Vec<Option<Judgement>>,
        last: Option<f64>,
    ) -> Report {
        let judged = game.turns.iter().zip(judgements);
        let turns: Vec<_> = judged.filter_map(|(turn, it)| Some(Turn::new(turn, it?))).collect();
        let format = game.end.format();
        let stand_ins = Player::BOTH.into_iter().filter(|&player| game.has_stand_ins[player]);
        let remark = |player| {
            format!(
                "Some of player {player}'s cards were never revealed. They count as unplayable in \
                 the hand, and are guessed in the deck."
            )
        };
        Report {
            rules: Rules::Classic,
            format: format.stated_name(),
            amendments: format.amendments(),
            seed: reviewer.seed,
            agent: reviewer.strategist.agent().to_string(),
            worst: worst(&turns),
            finished: game.end.outcome().is_some(),
            winner: match game.end.outcome() {
                Some(Outcome::Win(player)) => Some(number(player)),
                _ => None,
            },
            last: last.map(|win_rate| Outlook { player: number(game.end.mover()), win_rate }),
            remarks: stand_ins.map(remark).collect(),
            interrupted: turns.len() < game.turns.len(),
            turns,
        }
    }

    /// Where the curve ends: at the result, or at the last position's estimate.
    pub fn ending(&self) -> Outlook {
        let result = match self.winner {
            Some(player) => Outlook { player, win_rate: 1.0 },
            None => Outlook { player: 1, win_rate: 0.5 },
        };
        self.last.unwrap_or(result)
    }

    /// How the log ends, as a sentence.
    pub fn ending_in_words(&self) -> String {
        match (self.last, self.winner) {
            (Some(Outlook { player, win_rate }), _) => {
                let percent = 100.0 * win_rate;
                format!("The log ends with player {player} to move, and a chance of {percent:.0}%.")
            }
            (None, Some(winner)) => format!("Player {winner} has won."),
            (None, None) => "The game is over, and nobody has won.".into(),
        }
    }
}

fn number(player: Player) -> u8 {
    player as u8 + 1
}

fn worst(turns: &[Turn]) -> Vec<usize> {
    let is_missed = |&index: &usize| turns[index].certain_win == CertainWin::Missed;
    let mut worst: Vec<_> =
        (0..turns.len()).filter(|it| is_missed(it) || turns[*it].loss > 0.0).collect();
    worst.sort_by(|a, b| {
        is_missed(b).cmp(&is_missed(a)).then(turns[*b].loss.total_cmp(&turns[*a].loss))
    });
    worst.truncate(WORST.max(worst.iter().filter(|index| is_missed(index)).count()));
    worst
}
