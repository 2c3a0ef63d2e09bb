//! Adds up the shards of a survey. Groups of one cause become one.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::knowledge::Knowledge;
use super::report::VERSION;
use super::{Report, Standing, filing};
use crate::Origin;
use crate::merge::Sum;

pub struct Merged {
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
        let shard = Report::deserialize(shard).ok().filter(|it| it.survey == VERSION)?;
        let is_possible = shard.passed.checked_add(shard.unsupported)? <= shard.cases;
        is_possible.then(|| _ = self.shards.insert(index, shard))
    }

    fn finish(self: Box<Self>) -> Option<crate::Report> {
        let Merged { origin, shards } = *self;
        let first = shards.values().next()?;
        let (known, cases) = (first.known.clone(), origin.settings["cases"].as_u64()?);
        let mut report = Report::new(origin, first.rules, first.seed, first.extras.clone());
        let is_whole = shards.values().all(|shard| shard.whole);
        let (mut sum, mut pool) = (Knowledge::default(), BTreeSet::new());
        for shard in shards.into_values() {
            sum.cases = sum.cases.checked_add(shard.cases)?;
            sum.passed += shard.passed;
            sum.unsupported += shard.unsupported;
            sum.support.first_reason = sum.support.first_reason.or(shard.unsupported_reason);
            for mut group in shard.groups.into_iter().chain(shard.known_groups) {
                // Every shard reads the same greeting.
                if group.is_misprint() && sum.groups.iter().any(|it| it.has_cause_of(&group)) {
                    group.count = 0;
                }
                filing::file(&mut sum.groups, group);
            }
            let differing = shard.known.into_iter().filter(|it| it.standing == Standing::Differs);
            sum.masked.extend(differing.filter(|it| it.is_everywhere()).flat_map(|it| it.facts));
            let cards = shard.cards;
            pool.extend(cards.passed.keys().cloned().chain(cards.differing).chain(cards.untested));
            for (card, count) in cards.passed {
                let sum = sum.agreed.entry(card).or_default();
                *sum = sum.checked_add(count)?;
            }
            sum.support.lacking.extend(cards.unsupported);
        }
        if is_whole && sum.cases != cases {
            return None;
        }
        report.fill(sum, &pool.iter().map(String::as_str).collect::<Vec<_>>(), known, is_whole);
        Some(crate::Report::Survey(report.into()))
    }
}
