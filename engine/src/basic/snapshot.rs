//! The state in the form that both simulators give it.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Attack, Health, MAX_MINIONS};
use crate::{Outcome, Player};

/// A living minion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Minion {
    /// Its attack.
    pub attack: Attack,
    /// The health that it has left.
    pub health: Health,
}

/// What one player has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    /// The hero's health, which may be negative.
    pub hero: i32,
    /// The row, from the left.
    pub minions: ArrayVec<Minion, MAX_MINIONS>,
}

/// A whole position. It prints as a line per player, with minions as `attack/health`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// The player to move. A winner stays the mover.
    pub mover: Player,
    /// How the game ended: only ever a win.
    pub outcome: Option<Outcome>,
    /// The first player's side, then the second's.
    pub sides: [Side; 2],
}

impl Snapshot {
    /// The answer's first line: 1 if the first player won, -1 if the second did, otherwise 0.
    pub fn result(&self) -> i8 {
        match self.outcome {
            Some(Outcome::Win(Player::First)) => 1,
            Some(Outcome::Win(Player::Second)) => -1,
            _ => 0,
        }
    }

    /// The five lines that a judge expects, each ending in a newline.
    pub fn answer(&self) -> String {
        let mut text = format!("{}\n", self.result());
        for side in &self.sides {
            text += &format!("{}\n{}", side.hero, side.minions.len());
            text.extend(side.minions.iter().map(|minion| format!(" {}", minion.health.0)));
            text.push('\n');
        }
        text
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hero {}", self.hero)?;
        self.minions.iter().try_for_each(|m| write!(f, "  {}/{}", m.attack.0, m.health.0))
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Player::BOTH.into_iter().try_for_each(|player| {
            let marker = if player == self.mover { '>' } else { ' ' };
            writeln!(f, "{marker} player {player}: {}", self.sides[player])
        })
    }
}
