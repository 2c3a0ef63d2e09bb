//! What a hunt found, whole or merged from shards.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use stoker_search::classic::hunt::{Finding, Findings, Goal};

use crate::Origin;
use crate::merge::Sum;

/// All that changes the result.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Settings {
    pub goal: Goal,
    pub seed: u64,
    pub cases: Option<u64>,
    pub seconds: Option<f64>,
    pub keep: u16,
}

impl Settings {
    pub fn file_name(&self, case: u64) -> String {
        format!("{}-{}-{case}.log", self.goal, self.seed)
    }
}

/// The result of a [`Hunt`](super::Hunt).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The run, and the part of it.
    pub origin: Origin,
    /// What was hunted.
    pub goal: Goal,
    /// The seed.
    pub seed: u64,
    /// Cases run.
    pub cases: u64,
    /// Cases that reached the goal.
    pub hits: u64,
    /// How many findings there are, listed or not.
    pub distinct: usize,
    /// Those with the fewest cards.
    pub findings: Vec<Listed>,
    /// Whether it was cut short.
    pub interrupted: bool,
    /// A shard's groups, the unlisted too: the whole run may list them.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<Finding>>,
}

/// A finding that a report lists.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// The name of its log.
    pub file: String,
    /// Its cards and its log.
    #[serde(flatten)]
    pub finding: Finding,
}

/// What some cases found. A shard's report has these fields too.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Haul {
    pub cases: u64,
    pub hits: u64,
    #[serde(serialize_with = "write_groups", deserialize_with = "read_groups")]
    pub groups: Findings,
}

fn write_groups<S: Serializer>(findings: &Findings, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(findings.groups())
}

fn read_groups<'de, D: Deserializer<'de>>(source: D) -> Result<Findings, D::Error> {
    let mut findings = Findings::default();
    Vec::deserialize(source)?.into_iter().for_each(|group| findings.add(group));
    Ok(findings)
}

impl Haul {
    /// Counts from a damaged report must not wrap around.
    pub fn add(&mut self, other: Haul) {
        self.cases = self.cases.saturating_add(other.cases);
        self.hits = self.hits.saturating_add(other.hits);
        other.groups.groups().for_each(|group| self.groups.add(group.clone()));
    }
}

impl Report {
    pub(super) fn new(origin: Origin, settings: Settings, haul: Haul, interrupted: bool) -> Report {
        let distinct = haul.groups.distinct();
        let listed = |finding: &&Finding| Listed {
            file: settings.file_name(finding.case),
            finding: Finding::clone(finding),
        };
        Report {
            goal: settings.goal,
            seed: settings.seed,
            cases: haul.cases,
            hits: haul.hits,
            distinct: distinct.len(),
            findings: distinct.iter().take(settings.keep.into()).map(listed).collect(),
            interrupted,
            groups: origin.shard.map(|_| haul.groups.groups().cloned().collect()),
            origin,
        }
    }
}

/// The shards of a run so far.
pub(crate) struct Merged {
    origin: Origin,
    settings: Settings,
    haul: Haul,
}

impl Merged {
    pub fn new(origin: Origin) -> Option<Merged> {
        let settings = Settings::deserialize(&origin.settings).ok()?;
        Some(Merged { origin, settings, haul: Haul::default() })
    }
}

impl Sum for Merged {
    fn add(&mut self, _index: u32, shard: Value) -> Option<()> {
        Haul::deserialize(shard).ok().map(|haul| self.haul.add(haul))
    }

    fn finish(self: Box<Self>) -> Option<crate::Report> {
        let Merged { origin, settings, haul } = *self;
        let is_complete = settings.cases.is_none_or(|cases| cases == haul.cases);
        is_complete.then(|| crate::Report::Hunt(Report::new(origin, settings, haul, false)))
    }
}
