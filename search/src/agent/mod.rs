//! Players that choose moves. An agent is given only what its player may know.

mod greedy;

use std::fmt;
use std::str::FromStr;

use stoker_engine::{MoveSet, Observe, Rng};

/// A game whose positions can be judged without search.
pub trait Evaluate: Observe {
    /// How good an unfinished position is for `player`. More is better.
    fn evaluate(&self, player: stoker_engine::Player) -> i32;
}

/// A way to choose moves. It prints and parses as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Agent {
    /// Plays [`MoveSet::random`].
    #[default]
    Random,
    /// Plays the move after which the position looks best.
    Greedy,
}

impl Agent {
    /// A move for the player to move, whose view this is, or `None` if the game is over.
    pub fn choose<G: Evaluate>(self, view: &G::View, rng: &mut Rng) -> Option<G::Move> {
        let guess = G::sample(view, rng);
        match self {
            Agent::Random => guess.legal_moves().random(rng),
            Agent::Greedy => greedy::choose(&guess, rng),
        }
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Agent::Random => "random",
            Agent::Greedy => "greedy",
        })
    }
}

/// A name that no [`Agent`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the agents are random and greedy")]
#[non_exhaustive]
pub struct UnknownAgent;

impl FromStr for Agent {
    type Err = UnknownAgent;

    fn from_str(name: &str) -> Result<Agent, UnknownAgent> {
        match name {
            "random" => Ok(Agent::Random),
            "greedy" => Ok(Agent::Greedy),
            _ => Err(UnknownAgent),
        }
    }
}
