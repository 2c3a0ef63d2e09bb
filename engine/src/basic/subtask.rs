//! What the judge promises about each group of its tests.

use std::fmt;

/// One of the judge's four groups of tests. It prints as its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subtask {
    /// 1: no attack, and every summon is at the right end.
    AppendOnly = 1,
    /// 2: no attack.
    NoAttacks,
    /// 3: no minion dies.
    NoDeaths,
    /// 4: no promise.
    #[default]
    Unrestricted,
}

/// How a legal operation falls outside a subtask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BrokenPromise {
    /// A summon left of another minion, in subtask 1.
    #[error("subtask 1 promises that every summon is at the right end")]
    SummonInside,
    /// An attack, in this subtask.
    #[error("subtask {0} promises that there is no attack")]
    Attack(Subtask),
    /// A minion's death, in subtask 3.
    #[error("subtask 3 promises that no minion dies")]
    Death,
}

impl Subtask {
    /// All four, in order.
    pub const ALL: [Subtask; 4] =
        [Subtask::AppendOnly, Subtask::NoAttacks, Subtask::NoDeaths, Subtask::Unrestricted];

    /// The subtask with this number, from 1 to 4.
    pub fn from_number(number: u8) -> Option<Subtask> {
        Subtask::ALL.into_iter().find(|subtask| subtask.number() == number)
    }

    /// Its number, from 1 to 4.
    pub const fn number(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Subtask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
