//! What a survey found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::filing;
use super::group::Group;
use super::knowledge::Knowledge;
use super::known::{self, Entry, Standing};
use crate::files::numbered;
use crate::stress::RunVerdict;
use crate::{Origin, Rules};

pub const VERSION: u64 = 1;
/// The most characters of a cause in a folder's name.
const FOLDER_NAME: usize = 60;

/// The result of a [`Survey`](super::Survey).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this report's form.
    pub survey: u64,
    /// The run that it is the whole or a part of.
    pub origin: Origin,
    /// That of the first group, or else accepted. `None` if it was interrupted before any.
    pub verdict: Option<RunVerdict>,
    /// The rule set.
    pub rules: Rules,
    /// The seed.
    pub seed: u64,
    /// The extras that the simulator declared.
    pub extras: Vec<String>,
    /// The logs tried, without those that shrinking and steering made of them.
    pub cases: u64,
    /// How many showed no difference, not even a known one.
    pub passed: u64,
    /// How many the simulator did not support, in whole or in part.
    pub unsupported: u64,
    /// The first reason that it gave for that.
    pub unsupported_reason: Option<String>,
    /// Whether the survey was stopped from outside.
    pub interrupted: bool,
    /// Whether all its cases were tried.
    pub whole: bool,
    /// The differences that are not known, the most frequent first.
    pub groups: Vec<Group>,
    /// Those that the known file passes over.
    pub known_groups: Vec<Group>,
    /// That file's entries.
    pub known: Vec<Entry>,
    /// How each card and hero power fared.
    pub cards: Cards,
    /// The folder in which this is saved.
    #[serde(skip)]
    pub out: Option<PathBuf>,
}

/// Each card and hero power that a survey set out to test is in one of these.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cards {
    /// Those of no group, with the number of cases in which they acted and all agreed.
    pub passed: BTreeMap<String, u64>,
    /// Those that matter to a group, known or not.
    pub differing: BTreeSet<String>,
    /// Those that the simulator turned down, with its reasons. A hero stands for its class.
    pub unsupported: BTreeMap<String, String>,
    /// Those that never acted in a step that agreed.
    pub untested: BTreeSet<String>,
}

impl Report {
    pub(super) fn new(origin: Origin, rules: Rules, seed: u64, extras: Vec<String>) -> Report {
        Report {
            survey: VERSION,
            origin,
            verdict: None,
            rules,
            seed,
            extras,
            cases: 0,
            passed: 0,
            unsupported: 0,
            unsupported_reason: None,
            interrupted: false,
            whole: false,
            groups: Vec::new(),
            known_groups: Vec::new(),
            known: Vec::new(),
            cards: Cards::default(),
            out: None,
        }
    }

    pub(super) fn fill(
        &mut self,
        knowledge: Knowledge,
        pool: &[&str],
        known: Vec<Entry>,
        whole: bool,
    ) {
        let Knowledge { cases, passed, unsupported, mut groups, agreed, masked, support } =
            knowledge;
        (self.cases, self.passed, self.unsupported) = (cases, passed, unsupported);
        (self.unsupported_reason, self.whole) = (support.first_reason, whole);

        let included = groups.iter().flat_map(|it| &it.includes);
        let included =
            included.flat_map(|name| name.split(':').take(1).flat_map(|it| it.split(" + ")));
        let mut differing: BTreeSet<_> =
            included.filter(|it| pool.contains(it)).map(String::from).collect();
        differing.extend(groups.iter().flat_map(|group| group.cards.clone()));
        filing::consolidate(&mut groups);
        // A case may have shown two groups that are now one.
        groups.iter_mut().for_each(|group| group.count = group.count.min(cases.max(1)));
        let mut cards = Cards { differing, unsupported: support.lacking, ..Cards::default() };
        cards.unsupported.retain(|card, _| !cards.differing.contains(card));
        for &card in pool {
            match agreed.get(card) {
                _ if cards.differing.contains(card) || cards.unsupported.contains_key(card) => {}
                Some(&count) => _ = cards.passed.insert(card.into(), count),
                None => _ = cards.untested.insert(card.into()),
            }
        }

        let standing = |entry: &Entry| {
            let is_tested =
                |card| cards.passed.contains_key(card) || cards.differing.contains(card);
            let was_masked = entry.is_everywhere() && !entry.facts.is_disjoint(&masked);
            if was_masked || groups.iter().any(|group| entry.touches(group)) {
                Standing::Differs
            } else if whole && cases > unsupported && entry.cards.iter().all(is_tested) {
                Standing::NoLongerDiffers
            } else {
                Standing::Untested
            }
        };
        self.known = known.into_iter().map(|it| Entry { standing: standing(&it), ..it }).collect();
        self.cards = cards;

        groups.sort_by_cached_key(|it| (Reverse(it.count.saturating_add(it.avoided)), it.name()));
        groups.iter_mut().for_each(|group| group.folder = None);
        (self.known_groups, self.groups) =
            groups.into_iter().partition(|it| known::covers(&self.known, it));
        let count = self.groups.len() as u64;
        for (number, group) in (1..).zip(&mut self.groups) {
            let name = if group.is_leak() { "leak".into() } else { group.cause() };
            let words: Vec<_> = name.split(|it: char| !it.is_ascii_alphanumeric()).collect();
            let name = words.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("-");
            group.folder = Some(format!("{}-{name:.FOLDER_NAME$}", numbered(number, count)));
        }
        let accepted = (!self.interrupted).then_some(RunVerdict::Accepted);
        self.verdict = self.groups.first().map(|group| group.verdict).or(accepted);
    }

    /// Whether the simulator turned down every log, so that nothing is known of it.
    pub fn is_all_unsupported(&self) -> bool {
        self.cases > 0 && self.unsupported == self.cases && self.cards.passed.is_empty()
    }

    /// A file of known differences with which the same survey passes. It keeps the given file's
    /// entries, except those that no longer differ.
    pub fn known_file(&self) -> String {
        let kept = self.known.iter().filter(|entry| entry.standing != Standing::NoLongerDiffers);
        let new = self.groups.iter().map(|group| {
            let example = group.differences.first();
            let example =
                example.map(|it| format!("ours: {:.60}; theirs: {:.60}", it.ours, it.theirs));
            (Entry::of(group).to_string(), example.unwrap_or_default())
        });
        let mut entries: Vec<_> =
            kept.map(|it| (it.to_string(), String::new())).chain(new).collect();
        entries.sort();
        entries.dedup_by(|a, b| a.0 == b.0);
        known::write(entries.into_iter())
    }
}
