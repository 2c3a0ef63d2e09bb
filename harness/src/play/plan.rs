//! Which games a run plays. Shards of one run have equal plans.

use serde::{Deserialize, Serialize};
use stoker_engine::classic::deck::Deck;

use super::Given;
use crate::{Error, Rules};

/// The most games in all the matches of a run. It keeps every counter inside 64 bits.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// The most decks in a run.
pub const MAX_DECKS: usize = 100;
/// The most agents in a run.
pub const MAX_AGENTS: usize = 100;
/// The most matches in a run.
pub const MAX_MATCHES: usize = 10_000;

/// All that decides the result of a run. The engine and the threads do not.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The rule set.
    pub rules: Rules,
    /// The seed of the first match.
    pub seed: u64,
    /// The names of agents A and B, or of all those in a round robin of agents.
    pub agents: Vec<String>,
    /// The games in each match.
    pub games: u64,
    /// Whether A always goes first.
    pub fixed_seats: bool,
    /// The seconds that a program has for a move, if any agent is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    /// The position from which every game starts, if there is one, as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(flatten)]
    pub(super) given: Given,
    #[serde(flatten)]
    pub(super) set_up: SetUp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum SetUp {
    Classic { decks: Vec<Entrant>, mirror: bool, mulligan: bool },
    Basic { attack: [u8; 2], health: [u8; 2] },
    Position { shuffle: bool },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub name: String,
    /// Or the deck's list, if it has a card that codes cannot name.
    pub code: String,
}

/// One match of a plan.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    /// A and B, as places in the plan's list.
    pub agents: [usize; 2],
    /// The decks of A and B, as places in the plan's list.
    pub decks: [usize; 2],
    pub seed: u64,
}

impl Plan {
    /// The decks' names. Under the `basic` rules there are none.
    pub fn decks(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entrants().iter().map(|deck| deck.name.as_str())
    }

    /// The agents' names, with its place after each name that several have, as in `greedy #2`.
    pub fn agent_names(&self) -> Vec<String> {
        let name = |(name, place): (&String, usize)| {
            let is_shared = self.agents.iter().filter(|&other| other == name).count() > 1;
            if is_shared { format!("{name} #{place}") } else { name.clone() }
        };
        self.agents.iter().zip(1..).map(name).collect()
    }

    /// Whether there are several matches: among three or more decks, or three or more agents.
    pub fn is_round_robin(&self) -> bool {
        self.rates_agents() || self.has_deck_round_robin()
    }

    /// Whether three or more agents play. The report then ranks them, and not the decks.
    pub fn rates_agents(&self) -> bool {
        self.agents.len() > 2
    }

    pub(super) fn has_deck_round_robin(&self) -> bool {
        self.entrants().len() > 2 && !self.is_mirror()
    }

    pub(super) fn entrants(&self) -> &[Entrant] {
        match &self.set_up {
            SetUp::Classic { decks, .. } => decks,
            SetUp::Basic { .. } | SetUp::Position { .. } => &[],
        }
    }

    pub(super) fn check_limits(&self) -> Result<(), Error> {
        let decks = self.entrants().len();
        let needs_decks = self.rules == Rules::Classic && self.from.is_none();
        if needs_decks && decks == 0 || decks > MAX_DECKS {
            Err(Error::DeckCount(decks))
        } else if !(2..=MAX_AGENTS).contains(&self.agents.len()) {
            Err(Error::AgentCount(self.agents.len()))
        } else if self.agent_pairs().len() * self.deck_pairs().len() > MAX_MATCHES {
            Err(Error::TooManyMatches)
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
        !self.rates_agents() && self.agents[0] == self.agents[1] && !self.fixed_seats
    }

    /// Each match has its own seed, so that a deck does not draw the same cards in all of them.
    pub(super) fn pairings(&self) -> Vec<Pairing> {
        let (agents, decks) = (self.agent_pairs(), self.deck_pairs());
        let all = agents.iter().flat_map(|&agents| decks.iter().map(move |&decks| (agents, decks)));
        let seeded = |((agents, decks), index)| Pairing {
            agents,
            decks,
            seed: self.seed.wrapping_add(index),
        };
        all.zip(0..).map(seeded).collect()
    }

    /// Each of two agents is A once, where A has the first seat or a deck of its own.
    fn agent_pairs(&self) -> Vec<[usize; 2]> {
        let has_two_decks = self.entrants().len() == 2 && !self.is_mirror();
        pairs(self.agents.len(), self.rates_agents() && (self.fixed_seats || has_two_decks))
    }

    fn deck_pairs(&self) -> Vec<[usize; 2]> {
        match self.has_deck_round_robin() {
            true => pairs(self.entrants().len(), !self.is_symmetric()),
            false => vec![[0, self.entrants().len().saturating_sub(1)]],
        }
    }

    /// The names of A's and B's decks. There are none without one fixed deck for each.
    pub(super) fn deck_names(&self, pairing: Pairing) -> Option<[&str; 2]> {
        let decks = self.entrants();
        let fixed = decks.len() == 1 || !(decks.is_empty() || self.is_mirror());
        fixed.then(|| pairing.decks.map(|index| decks[index].name.as_str()))
    }
}

/// Each deck gets a name, and different decks get different ones.
pub(crate) fn entrants(decks: &[Deck]) -> Vec<Entrant> {
    let name = |deck: &Deck| deck.name().map_or_else(|| deck.class().to_string(), String::from);
    let entrant = |(deck, place): (&Deck, usize)| {
        let own = name(deck);
        let clashes = decks.iter().any(|other| name(other) == own && other != deck);
        Entrant {
            name: if clashes { format!("{own:.90} #{place}") } else { own },
            code: deck.try_code().unwrap_or_else(|| deck.clone().named("").to_string()),
        }
    };
    decks.iter().zip(1..).map(entrant).collect()
}

/// Each two of the numbers below `count`.
fn pairs(count: usize, both_ways: bool) -> Vec<[usize; 2]> {
    let all = (0..count).flat_map(|a| (0..count).map(move |b| [a, b]));
    all.filter(|[a, b]| a < b || (a > b && both_ways)).collect()
}
