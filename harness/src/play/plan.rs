//! Which games a run plays. Shards of one run have equal plans.

use serde::{Deserialize, Serialize};

use crate::{Error, Rules};

/// The most games in all the matches of a run. It keeps every counter inside 64 bits.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// The most decks in a run.
pub const MAX_DECKS: usize = 100;

/// All that decides the result of a run. The engine and the threads do not.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The rule set.
    pub rules: Rules,
    /// The seed of the first match.
    pub seed: u64,
    /// The names of agents A and B.
    pub agents: [String; 2],
    /// The games in each match.
    pub games: u64,
    /// Whether A always goes first.
    pub fixed_seats: bool,
    #[serde(flatten)]
    pub(super) set_up: SetUp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum SetUp {
    Classic { decks: Vec<Entrant>, mirror: bool, mulligan: bool },
    Basic { attack: [u8; 2], health: [u8; 2] },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub name: String,
    /// Or the deck's list, if it has a card that codes cannot name.
    pub code: String,
}

/// One match of a plan.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    /// The decks of A and B, as places in the plan's list.
    pub decks: [usize; 2],
    pub seed: u64,
}

impl Plan {
    /// The decks' names. Under the `basic` rules there are none.
    pub fn decks(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entrants().iter().map(|deck| deck.name.as_str())
    }

    /// Whether each two of three or more decks play a match.
    pub fn is_round_robin(&self) -> bool {
        self.entrants().len() > 2 && !self.is_mirror()
    }

    pub(super) fn entrants(&self) -> &[Entrant] {
        match &self.set_up {
            SetUp::Classic { decks, .. } => decks,
            SetUp::Basic { .. } => &[],
        }
    }

    pub(super) fn check_limits(&self) -> Result<(), Error> {
        let decks = self.entrants().len();
        if self.rules == Rules::Classic && decks == 0 || decks > MAX_DECKS {
            Err(Error::DeckCount(decks))
        } else if self.games > MAX_GAMES / self.pairings().len() as u64 {
            Err(Error::TooManyGames)
        } else {
            Ok(())
        }
    }

    fn is_mirror(&self) -> bool {
        matches!(self.set_up, SetUp::Classic { mirror: true, .. })
    }

    /// Whether it makes no difference which deck of a match is A's.
    pub(super) fn is_symmetric(&self) -> bool {
        self.agents[0] == self.agents[1] && !self.fixed_seats
    }

    /// Each match has its own seed, so that a deck does not draw the same cards in all of them.
    pub(super) fn pairings(&self) -> Vec<Pairing> {
        let count = self.entrants().len();
        if !self.is_round_robin() {
            return vec![Pairing { decks: [0, count.saturating_sub(1)], seed: self.seed }];
        }
        let all = (0..count).flat_map(|a| (0..count).map(move |b| [a, b]));
        let played = all.filter(|[a, b]| a < b || (a > b && !self.is_symmetric()));
        let seeded = |(decks, index)| Pairing { decks, seed: self.seed.wrapping_add(index) };
        played.zip(0..).map(seeded).collect()
    }

    /// The names of A's and B's decks. There are none without one fixed deck for each.
    pub(super) fn deck_names(&self, pairing: Pairing) -> Option<[&str; 2]> {
        let decks = self.entrants();
        let fixed = decks.len() == 1 || !(decks.is_empty() || self.is_mirror());
        fixed.then(|| pairing.decks.map(|index| decks[index].name.as_str()))
    }
}
