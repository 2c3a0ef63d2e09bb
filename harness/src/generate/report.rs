//! What was written, by one run or by all its shards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::merge::Sum;
use crate::{Origin, Rules};

/// The result of writing [`Tests`](super::Tests).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The rule set.
    pub rules: Rules,
    /// The seed.
    pub seed: u64,
    /// The pairs written.
    pub count: u64,
    /// The folder. Shards that wrote to different ones give them all, with commas between.
    pub out: String,
    /// Whether it was cut short.
    pub interrupted: bool,
    /// The run, and the part of it.
    pub origin: Origin,
}

/// The shards of a run so far.
pub(crate) struct Merged {
    origin: Origin,
    count: u64,
    folders: BTreeMap<u32, String>,
}

impl Merged {
    pub fn new(origin: Origin) -> Merged {
        Merged { origin, count: 0, folders: BTreeMap::new() }
    }
}

impl Sum for Merged {
    fn add(&mut self, index: u32, shard: Value) -> Option<()> {
        let shard = Report::deserialize(shard).ok()?;
        self.count = self.count.checked_add(shard.count)?;
        self.folders.insert(index, shard.out);
        Some(())
    }

    fn finish(self: Box<Self>) -> Option<crate::Report> {
        let Merged { origin, count, folders } = *self;
        let settings = &origin.settings;
        let (rules, seed) =
            (Rules::deserialize(&settings["rules"]).ok()?, settings["seed"].as_u64()?);
        let mut folders: Vec<String> = folders.into_values().collect();
        folders.dedup();
        let (out, interrupted) = (folders.join(", "), false);
        (settings["count"] == count).then_some(crate::Report::Gen(Report {
            rules,
            seed,
            count,
            out,
            interrupted,
            origin,
        }))
    }
}
