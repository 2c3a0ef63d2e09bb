//! All that a survey has learnt so far. It is what a checkpoint keeps.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::group::Group;
use super::pattern::Pattern;
use super::terrain::Terrain;
use crate::simulator::Reply;
use crate::simulator::bench::{Bench, Heard};
use crate::stress::compare::{Facts, Judged};
use crate::stress::trace::Trace;

/// Failures of a card's group that are shrunk before all with that card are taken to be its.
const SECOND_LOOKS_AT_CARDS: u32 = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Knowledge {
    pub cases: u64,
    pub passed: u64,
    pub unsupported: u64,
    /// In the order in which they were found.
    pub groups: Vec<Group>,
    /// For each card, the cases in which it acted and all agreed up to there.
    pub agreed: BTreeMap<String, u64>,
    /// The facts that the known file passes over everywhere, and that have differed.
    pub masked: Facts,
    pub support: Support,
}

/// What the simulator has turned down.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Support {
    /// Cards and heroes that are no longer sent, with the simulator's reasons.
    pub lacking: BTreeMap<String, String>,
    /// Those that it has taken in a set-up of their own.
    pub taken: BTreeSet<String>,
    /// Cards whose play it has turned down once.
    pub doubted: BTreeSet<String>,
    /// Its first reason of all.
    pub first_reason: Option<String>,
}

impl Knowledge {
    /// Starts from the cards whose printed values are wrong.
    pub fn new<R: Terrain>(rules: &R, bench: &Bench) -> Knowledge {
        let groups = rules.misprints(&bench.extras).into_iter().map(|misprint| {
            // The greeting says it all, so the log is not sent.
            let reply = Ok(Reply::answer(rules.expected(&misprint.case)));
            let heard = Heard { reply, stderr: String::new(), earlier: None };
            let judged = Judged { heard, discrepancies: misprint.discrepancies };
            let mut group = Group::new(rules, &misprint.case, &judged, &Facts::new());
            group.set_cause(vec![misprint.card.into()], Pattern::of_card(misprint.card));
            Group { count: 1, ..group }
        });
        Knowledge { groups: groups.collect(), ..Knowledge::default() }
    }

    /// The cards that no further log is made of. The set only grows.
    pub fn excluded(&self) -> BTreeSet<&str> {
        let misprinted = self.groups.iter().filter(|it| it.is_misprint()).flat_map(|it| &it.cards);
        misprinted.chain(self.support.lacking.keys()).map(String::as_str).collect()
    }

    /// Whether a failure may come from the logs before it, and so needs a new process to confirm it.
    pub fn is_wary(&self) -> bool {
        self.groups.iter().any(Group::is_leak)
    }

    /// The group that accounts for these facts at this step, if that is clear without shrinking.
    pub fn explain(
        &self,
        trace: &Trace,
        step: usize,
        facts: &Facts,
        second_looks: u32,
    ) -> Option<usize> {
        let rank = |group: &Group| {
            let learnt = &group.learnt;
            let reached = group.reach(trace).is_some_and(|first| first <= step);
            if !reached || !(group.is_misprint() || facts.is_subset(&learnt.symptoms)) {
                return None;
            }
            let matches = learnt.pattern.matches(trace, step);
            let is_clear = match group.is_of_rule() {
                true => matches && (group.is_precise() || learnt.repeats >= second_looks),
                false => matches || learnt.repeats >= SECOND_LOOKS_AT_CARDS,
            };
            is_clear.then_some((matches, group.cards.len(), learnt.pattern.size()))
        };
        let ranks = self.groups.iter().enumerate();
        ranks.filter_map(|(index, group)| Some((rank(group)?, index))).max().map(|it| it.1)
    }
}
