//! The choice of game and of simulator.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// Summon, attack and end
    #[default]
    Basic,
    /// The card game of 2014
    Classic,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rules::Basic => "basic",
            Rules::Classic => "classic",
        })
    }
}

/// One of a rule set's two simulators. They play the same games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Engine {
    /// The packed simulator
    #[default]
    Fast,
    /// The plain simulator against which the fast one is checked
    Reference,
}
