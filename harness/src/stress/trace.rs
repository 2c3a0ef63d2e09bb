//! What happens in a log by the rules, as tags: the slugs of cards, and words such as `@fatigue`.

use std::collections::{BTreeMap, BTreeSet};

pub type Tag = &'static str;

pub const SET_UP: Tag = "@set-up";
/// Each step has one of these.
pub const KINDS: [Tag; 7] = [SET_UP, "@play", "@power", "@attack", "@end", "@pick", "@summon"];

pub fn is_word(tag: &str) -> bool {
    tag.starts_with('@')
}

/// The set-up, or one operation.
#[derive(Default)]
pub struct Step {
    pub tags: BTreeSet<Tag>,
    /// The card that is played, or the hero power that is used.
    pub played: Option<Tag>,
    /// That, and the cards that attack or trigger.
    pub acting: Vec<Tag>,
    /// Whether no log may end here, as within Tracking.
    pub is_unfinished: bool,
}

impl Step {
    pub fn note(&mut self, words: impl IntoIterator<Item = (Tag, bool)>) {
        self.tags.extend(words.into_iter().filter(|&(_, holds)| holds).map(|(word, _)| word));
    }
}

/// Step 0 is the set-up, and step `n` the `n`th operation.
pub struct Trace {
    pub steps: Vec<Step>,
    first_seen: BTreeMap<Tag, usize>,
}

impl Trace {
    pub fn new(steps: Vec<Step>) -> Trace {
        let mut first_seen = BTreeMap::new();
        for (index, step) in steps.iter().enumerate() {
            step.tags.iter().for_each(|&tag| _ = first_seen.entry(tag).or_insert(index));
        }
        Trace { steps, first_seen }
    }

    pub fn last(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn first_seen(&self, tag: &str) -> Option<usize> {
        self.first_seen.get(tag).copied()
    }

    pub fn has_by(&self, tag: &str, step: usize) -> bool {
        self.first_seen(tag).is_some_and(|first| first <= step)
    }

    /// The tags of all steps.
    pub fn tags(&self) -> impl Iterator<Item = Tag> {
        self.first_seen.keys().copied()
    }

    pub fn words(&self) -> BTreeSet<Tag> {
        self.tags().filter(|tag| is_word(tag)).collect()
    }
}
