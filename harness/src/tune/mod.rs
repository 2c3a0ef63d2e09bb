//! Finds out what each card does for a deck, and which swaps would help it against a field.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//! use stoker_harness::{Runner, tune::Tuner};
//! use stoker_search::agent::Agent;
//!
//! let [zoo, handlock] = ["zoo-warlock", "handlock"].map(|it| Deck::built_in(it).unwrap().clone());
//! let report = Tuner::new(zoo, [handlock]).agent(Agent::Greedy).games(100).run(&Runner::new())?;
//! let best = &report.swaps[0];
//! println!("{} for {}: {:?}", best.swap.into, best.swap.out, best.gain);
//! # Ok::<(), stoker_harness::Error>(())
//! ```

mod course;
mod games;
mod report;
mod screen;
mod swaps;
#[cfg(test)]
mod tests;
mod usage;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::slice;

use stoker_engine::classic::CardId;
use stoker_engine::classic::deck::Deck;
use stoker_search::agent::Agent;

use crate::choice::Equipment;
use crate::error::keeping;
use crate::play::{Given, MAX_DECKS, MAX_GAMES, entrants};
use crate::{Error, Origin, Runner};
pub use report::{CardRates, Gain, Matchup, Report, Tuned, Verdict, WinRate};
use swaps::Options;
pub use swaps::{BadSwap, MAX_SWAPS, Swap};

/// The games of a whole run, unless others are asked for: about a minute of `planner` on two cores.
pub const DEFAULT_GAMES: u64 = 30_000;
/// The swaps that are confirmed, unless others are asked for.
pub const DEFAULT_SWAPS: usize = 3;

/// A deck to tune, its opponents, and how hard to try.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuner {
    deck: Deck,
    field: Vec<Deck>,
    agent: Agent,
    equipment: Equipment,
    games: u64,
    seed: u64,
    swaps: usize,
    cuts: Vec<CardId>,
    additions: Vec<CardId>,
    out: Option<PathBuf>,
}

impl Tuner {
    /// The deck meets each deck of the field equally often, so one that is listed twice counts double.
    pub fn new(deck: Deck, field: impl IntoIterator<Item = Deck>) -> Tuner {
        Tuner {
            deck,
            field: field.into_iter().collect(),
            agent: Agent::Planner,
            equipment: Equipment::new(),
            games: DEFAULT_GAMES,
            seed: 0,
            swaps: DEFAULT_SWAPS,
            cuts: Vec::new(),
            additions: Vec::new(),
            out: None,
        }
    }

    /// Who plays both sides: `planner` by default.
    pub fn agent(self, agent: Agent) -> Tuner {
        Tuner { agent, ..self }
    }

    /// The agent's network, and the lists that it expects on both sides.
    pub fn equipment(self, equipment: Equipment) -> Tuner {
        Tuner { equipment, ..self }
    }

    /// The games of all stages together. Each stage plays at least one deal, however few they are.
    pub fn games(self, games: u64) -> Tuner {
        Tuner { games, ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Tuner {
        Tuner { seed, ..self }
    }

    /// How many swaps are confirmed. The more, the wider each one's interval.
    pub fn swaps(self, swaps: usize) -> Tuner {
        Tuner { swaps, ..self }
    }

    /// Takes only these cards out. Without any, it may take out each card of the deck.
    pub fn cutting(self, cards: impl IntoIterator<Item = CardId>) -> Tuner {
        Tuner { cuts: cards.into_iter().collect(), ..self }
    }

    /// Puts only these cards in. Without any, it tries all for which the deck has room.
    pub fn adding(self, cards: impl IntoIterator<Item = CardId>) -> Tuner {
        Tuner { additions: cards.into_iter().collect(), ..self }
    }

    /// Also writes the tuned deck to this file, once the run is finished.
    pub fn out(self, path: impl Into<PathBuf>) -> Tuner {
        Tuner { out: Some(path.into()), ..self }
    }

    /// Searches for swaps, confirms the best on fresh deals, and measures the tuned deck on others.
    ///
    /// # Errors
    ///
    /// The field is empty, too large or of another format, the agent has no use for its equipment, no legal swap is as asked, there are too
    /// many games, the checkpoint is of another run, or the deck cannot be written.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        runner.refuse_shard("tuning")?;
        if !(1..=MAX_DECKS).contains(&self.field.len()) {
            return Err(Error::DeckCount(self.field.len()));
        }
        if self
            .field
            .iter()
            .chain(&self.equipment.expected)
            .any(|deck| deck.format() != self.deck.format())
        {
            return Err(Error::MixedFormats);
        }
        if self.games > MAX_GAMES {
            return Err(Error::TooManyGames);
        }
        let options = Options::new(self)?;
        self.out.iter().try_for_each(|path| runner.check_output(path))?;
        let report = course::run(self, &options, runner)?;
        let saved = match (&self.out, &report.tuned) {
            (Some(path), Some(tuned)) if !report.interrupted => {
                runner.files.write(path, tuned.deck.to_string())
            }
            _ => Ok(()),
        };
        keeping(report, |report| crate::Report::Tune(report.into()), saved)
    }

    fn origin(&self, runner: &Runner) -> Origin {
        let in_order = |cards: &[CardId]| BTreeSet::from_iter(cards.to_vec());
        Origin::new("tune", runner, Given::new(slice::from_ref(&self.equipment)))
            .with("deck", &entrants(slice::from_ref(&self.deck))[0])
            .with("against", entrants(&self.field))
            .with("agent", self.equipment.name(self.agent))
            .with("games", self.games)
            .with("seed", self.seed)
            .with("swaps", self.swaps)
            .with("cut", in_order(&self.cuts))
            .with("add", in_order(&self.additions))
            .in_format(self.deck.format())
    }
}
