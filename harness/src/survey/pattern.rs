//! What all the known failures of one cause have in common.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::stress::basic::trace::LONG_LOG;
use crate::stress::trace::{KINDS, SET_UP, Trace, is_word};

/// What a move needs in order to be made at all. It tells something only of a set-up.
const SCENERY: [&str; 3] = ["@hand-cards", "@deck-cards", "@minions"];
/// With the kinds of step, the words that most logs have. A cause that has no other cannot be avoided.
const COMMON: [&str; 15] = [
    "@hand-cards",
    "@deck-cards",
    "@minions",
    "@minion",
    "@spell",
    "@battlecry",
    "@trigger",
    "@damage",
    "@hero-damage",
    "@minion-damage",
    "@death",
    "@card-drawn",
    "@draw",
    "@second-player",
    "@hero-hit",
];

/// What a smallest log often has by the way. These count only where nothing else does.
const WEAK: [&str; 5] =
    ["@wounded", "@several-deaths", "@several-triggers", "@zero-attack", "@row-closes"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pattern {
    /// The tags of the step at which the difference shows.
    at: BTreeSet<String>,
    /// Those of that step and all before it.
    by: BTreeSet<String>,
}

impl Pattern {
    /// That of a log's last step, without the cards that do not matter.
    pub fn of(trace: &Trace, cards: &[String]) -> Pattern {
        let is_scenery = |tag: &str| trace.last() > 0 && SCENERY.contains(&tag);
        let counts =
            |tag: &&str| (is_word(tag) && !is_scenery(tag)) || cards.iter().any(|card| card == tag);
        // In a log that must be long, all else happens by the way.
        if trace.first_seen(LONG_LOG).is_some() {
            return Pattern { at: [LONG_LOG.into()].into(), by: [LONG_LOG.into()].into() };
        }
        let last = trace.steps[trace.last()].tags.iter().copied();
        Pattern {
            at: last.filter(counts).map(String::from).collect(),
            by: trace.tags().filter(counts).map(String::from).collect(),
        }
    }

    /// Any log with this card.
    pub fn of_card(card: &str) -> Pattern {
        Pattern { at: BTreeSet::new(), by: [card.into()].into() }
    }

    /// Keeps what `other` has too.
    pub fn widen(&mut self, other: &Pattern) {
        self.at.retain(|tag| other.at.contains(tag));
        self.by.retain(|tag| other.by.contains(tag));
    }

    pub fn matches(&self, trace: &Trace, step: usize) -> bool {
        self.at.iter().all(|tag| trace.steps[step].tags.contains(tag.as_str()))
            && self.by.iter().all(|tag| trace.has_by(tag, step))
    }

    pub fn first_match(&self, trace: &Trace) -> Option<usize> {
        let ready =
            self.by.iter().try_fold(0, |step, tag| Some(trace.first_seen(tag)?.max(step)))?;
        (ready..=trace.last()).find(|&step| self.matches(trace, step))
    }

    /// Whether every log that `other` matches is matched by this.
    pub fn covers(&self, other: &Pattern) -> bool {
        self.at.is_subset(&other.at) && self.by.is_subset(&other.by)
    }

    pub fn size(&self) -> usize {
        self.by.len()
    }

    pub fn is_of_set_up(&self) -> bool {
        self.at.contains(SET_UP)
    }

    /// Whether both may show at the same kind of step. A set-up may stand for any earlier one.
    pub fn is_like_in_kind(&self, other: &Pattern) -> bool {
        let kind = |it: &Pattern| KINDS[1..].iter().find(|&&kind| it.at.contains(kind));
        kind(self).zip(kind(other)).is_none_or(|(a, b)| a == b)
    }

    /// The words that set it apart from most logs.
    pub fn distinctive(&self) -> BTreeSet<&str> {
        let words = self.by.iter().map(String::as_str).filter(|tag| is_word(tag));
        let words = words.filter(|word| !KINDS.contains(word) && !COMMON.contains(word));
        let (weak, strong): (BTreeSet<_>, _) = words.partition(|word| WEAK.contains(word));
        if strong.is_empty() { weak } else { strong }
    }

    /// The words by which a cause without cards is called.
    pub fn name(&self) -> Vec<String> {
        let mut words = self.distinctive();
        if words.is_empty() {
            words.extend(self.at.iter().map(String::as_str).filter(|tag| is_word(tag)));
        }
        if words.is_empty() {
            words.insert(SET_UP);
        }
        words.into_iter().map(String::from).collect()
    }
}
