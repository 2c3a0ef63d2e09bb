//! Which games a run plays. Shards of one run have equal plans.

use crate::common::options::Rules;

/// In all the matches of a run. It keeps every counter inside 64 bits.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
pub const MAX_DECKS: usize = 100;

/// All that decides the result. The engine and the threads do not.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Plan {
    pub rules: Rules,
    pub seed: u64,
    pub agents: [String; 2],
    /// In each match.
    pub games: u64,
    pub fixed_seats: bool,
    #[serde(flatten)]
    pub set_up: SetUp,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum SetUp {
    Classic { decks: Vec<Entrant>, mirror: bool, mulligan: bool },
    Basic { attack: [u8; 2], health: [u8; 2] },
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Entrant {
    pub name: String,
    pub code: String,
}

/// One match of a plan.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// The decks of A and B, as places in the plan's list.
    pub decks: [usize; 2],
    pub seed: u64,
}

impl Plan {
    pub fn decks(&self) -> &[Entrant] {
        match &self.set_up {
            SetUp::Classic { decks, .. } => decks,
            SetUp::Basic { .. } => &[],
        }
    }

    pub fn is_within_limits(&self) -> bool {
        self.decks().len() <= MAX_DECKS && self.games <= MAX_GAMES / self.pairings().len() as u64
    }

    pub fn is_mirror(&self) -> bool {
        matches!(self.set_up, SetUp::Classic { mirror: true, .. })
    }

    pub fn is_round_robin(&self) -> bool {
        self.decks().len() > 2 && !self.is_mirror()
    }

    /// Whether it makes no difference which deck of a match is A's.
    pub fn is_symmetric(&self) -> bool {
        self.agents[0] == self.agents[1] && !self.fixed_seats
    }

    /// Each match has its own seed, so that a deck does not draw the same cards in all of them.
    pub fn pairings(&self) -> Vec<Pairing> {
        let count = self.decks().len();
        if !self.is_round_robin() {
            return vec![Pairing { decks: [0, count.saturating_sub(1)], seed: self.seed }];
        }
        let all = (0..count).flat_map(|a| (0..count).map(move |b| [a, b]));
        let played = all.filter(|[a, b]| a < b || (a > b && !self.is_symmetric()));
        let seeded = |(decks, index)| Pairing { decks, seed: self.seed.wrapping_add(index) };
        played.zip(0..).map(seeded).collect()
    }

    /// The names of A's and B's decks. There are none without one fixed deck for each.
    pub fn deck_names(&self, pairing: Pairing) -> Option<[&str; 2]> {
        let name = |index: usize| self.decks()[index].name.as_str();
        let fixed = self.decks().len() == 1 || !(self.decks().is_empty() || self.is_mirror());
        fixed.then(|| pairing.decks.map(name))
    }
}
