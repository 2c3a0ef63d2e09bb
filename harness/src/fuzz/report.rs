//! What a campaign did, whole or merged from shards.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stoker_search::classic::oracle::Strategy;

use crate::merge::Sum;
use crate::{Origin, Pace, Rules};

/// The result of a [`Campaign`](super::Campaign).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The seed.
    pub seed: u64,
    /// Over all rule sets.
    #[serde(flatten)]
    pub work: Work,
    /// At most one for each rule set.
    pub divergences: usize,
    /// Overflows in games between built-in decks, which should have none.
    pub built_in_overflows: u64,
    /// Whether it was cut short.
    pub interrupted: bool,
    /// Those that were begun.
    pub rule_sets: Vec<Part>,
    /// The run, and the part of it.
    pub origin: Origin,
}

/// The campaign on one rule set.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// The rule set.
    pub rules: Rules,
    /// Up to and including the divergence.
    #[serde(flatten)]
    pub work: Work,
    /// A shrunk log, with the divergence in its comments.
    pub divergence: Option<String>,
    /// The work of each strategy of the `classic` rules, by its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub strategies: BTreeMap<String, Work>,
    /// The cards' effects that have fired, where they are counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Reach>,
    /// The pairs of mechanics that have met in one move, where they are counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mechanic_pairs: Option<Reach>,
    /// The cards that were [made up](super::Campaign::random_cards), if any were to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made_up: Option<MadeUpCards>,
    /// How fast it went.
    #[serde(skip)]
    pub pace: Pace,
}

/// What some games have compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Work {
    /// Games.
    pub cases: u64,
    /// Moves that both simulators made.
    pub ops: u64,
    /// Illegal moves that both refused.
    pub refused: u64,
    /// Games cut short by a limit.
    pub discarded: u64,
}

/// How much of a list has been exercised.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reach {
    /// How many have been.
    pub exercised: usize,
    /// How many there are.
    pub total: usize,
    /// The names of the others.
    pub missing: Vec<String>,
}

/// The made-up cards of a campaign, and what they have exercised.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MadeUpCards {
    /// How many there were.
    pub cards: u64,
    /// For every word of the card language, the traced games in which it was at work on such a
    /// card. It is empty if no games are traced.
    pub words: BTreeMap<String, u64>,
}

impl MadeUpCards {
    /// The words that have been at work, if they are counted.
    pub fn reach(&self) -> Option<Reach> {
        let fired = self.words.iter().map(|(word, &games)| (word.clone(), games > 0));
        (!self.words.is_empty()).then(|| Reach::new(fired))
    }

    fn add(&mut self, other: MadeUpCards) {
        self.cards = self.cards.saturating_add(other.cards);
        for (word, games) in &mut self.words {
            *games = games.saturating_add(other.words.get(word).copied().unwrap_or(0));
        }
    }
}

impl Work {
    /// Counts from a damaged report must not wrap around.
    pub(super) fn add(&mut self, other: Work) {
        self.cases = self.cases.saturating_add(other.cases);
        self.ops = self.ops.saturating_add(other.ops);
        self.refused = self.refused.saturating_add(other.refused);
        self.discarded = self.discarded.saturating_add(other.discarded);
    }
}

impl Reach {
    pub(super) fn new(items: impl Iterator<Item = (String, bool)>) -> Reach {
        let (done, missing): (Vec<_>, Vec<_>) = items.partition(|&(_, exercised)| exercised);
        let (exercised, total) = (done.len(), done.len() + missing.len());
        Reach { exercised, total, missing: missing.into_iter().map(|(name, _)| name).collect() }
    }

    fn add(&mut self, other: Reach) {
        let also_missing: HashSet<String> = other.missing.into_iter().collect();
        self.missing.retain(|name| also_missing.contains(name));
        self.exercised = self.total.saturating_sub(self.missing.len());
    }
}

impl Part {
    /// The games between built-in decks.
    pub fn built_in(&self) -> Option<&Work> {
        self.strategies.get(Strategy::BuiltIn.name())
    }

    pub(super) fn add(&mut self, later: Part) {
        // A whole run would have stopped at the first divergence.
        if self.divergence.is_some() {
            return;
        }
        self.work.add(later.work);
        self.divergence = later.divergence;
        for (name, work) in later.strategies {
            self.strategies.entry(name).or_default().add(work);
        }
        if let Some((made_up, more)) = self.made_up.as_mut().zip(later.made_up) {
            made_up.add(more);
        }
        for both in [
            self.effects.as_mut().zip(later.effects),
            self.mechanic_pairs.as_mut().zip(later.mechanic_pairs),
        ] {
            both.into_iter().for_each(|(reach, more)| reach.add(more));
        }
    }
}

impl Report {
    pub(super) fn new(
        origin: Origin,
        seed: u64,
        rule_sets: Vec<Part>,
        interrupted: bool,
    ) -> Report {
        let mut work = Work::default();
        rule_sets.iter().for_each(|part| work.add(part.work));
        let divergences = rule_sets.iter().filter(|part| part.divergence.is_some()).count();
        let built_in_overflows =
            rule_sets.iter().find_map(Part::built_in).map_or(0, |it| it.discarded);
        Report { seed, work, divergences, built_in_overflows, interrupted, rule_sets, origin }
    }
}

/// The shards of a run so far. They are small, and can be added up only in order.
pub(crate) struct Merged {
    origin: Origin,
    shards: BTreeMap<u32, Report>,
}

impl Merged {
    pub fn new(origin: Origin) -> Merged {
        Merged { origin, shards: BTreeMap::new() }
    }
}

impl Sum for Merged {
    fn add(&mut self, index: u32, shard: Value) -> Option<()> {
        let shard = Report::deserialize(shard).ok()?;
        let rules: Vec<Rules> = shard.rule_sets.iter().map(|part| part.rules).collect();
        let fits = serde_json::json!(rules) == self.origin.settings["rules"];
        fits.then(|| drop(self.shards.insert(index, shard)))
    }

    fn finish(self: Box<Self>) -> Option<crate::Report> {
        let mut shards = self.shards.into_values();
        let Report { seed, mut rule_sets, .. } = shards.next()?;
        for shard in shards {
            rule_sets.iter_mut().zip(shard.rule_sets).for_each(|(part, later)| part.add(later));
        }
        Some(crate::Report::Fuzz(Report::new(self.origin, seed, rule_sets, false)))
    }
}
