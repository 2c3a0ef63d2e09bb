//! What `hunt` prints, and `merge` reads back.

use std::io::{self, Write};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use stoker_search::classic::hunt::{Finding, Findings, Goal};

use crate::common::options::Format;
use crate::common::output::{self, BOLD, count};
use crate::common::shard::Origin;

/// The options that change the result.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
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

#[derive(Serialize)]
pub struct Report {
    origin: Origin,
    goal: Goal,
    seed: u64,
    cases: u64,
    hits: u64,
    distinct: usize,
    pub findings: Vec<Listed>,
    pub interrupted: bool,
    /// A shard's groups, the unlisted too: the whole run may list them.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<Finding>>,
}

#[derive(Serialize)]
pub struct Listed {
    pub file: String,
    #[serde(flatten)]
    pub finding: Finding,
}

/// What merging needs of a shard's report.
#[derive(Deserialize)]
struct Part {
    origin: Origin,
    cases: u64,
    hits: u64,
    groups: Vec<Finding>,
}

impl Report {
    pub fn new(
        origin: Origin,
        settings: Settings,
        cases: u64,
        hits: u64,
        all: &Findings,
    ) -> Report {
        let distinct = all.distinct();
        let listed = |finding: &&Finding| Listed {
            file: settings.file_name(finding.case),
            finding: Finding::clone(finding),
        };
        Report {
            goal: settings.goal,
            seed: settings.seed,
            cases,
            hits,
            distinct: distinct.len(),
            findings: distinct.iter().take(settings.keep.into()).map(listed).collect(),
            interrupted: false,
            groups: origin.shard.map(|_| all.groups().cloned().collect()),
            origin,
        }
    }

    pub fn from_shards(shards: Vec<serde_json::Value>) -> anyhow::Result<Report> {
        const DAMAGED: &str = "a shard's report is not as `hunt` wrote it";
        let (mut origin, mut cases, mut hits, mut all) = (None, 0_u64, 0_u64, Findings::default());
        for shard in shards {
            let part: Part = serde_json::from_value(shard).context(DAMAGED)?;
            origin = Some(Origin { shard: None, ..part.origin });
            cases = cases.checked_add(part.cases).context(DAMAGED)?;
            hits = hits.checked_add(part.hits).context(DAMAGED)?;
            part.groups.into_iter().for_each(|finding| all.add(finding));
        }
        let origin = origin.context("there is no report to merge")?;
        let settings = Settings::deserialize(&origin.settings).context(DAMAGED)?;
        Ok(Report::new(origin, settings, cases, hits, &all))
    }

    pub fn show(&self, format: Format) -> anyhow::Result<()> {
        if format.json { output::json(self) } else { Ok(self.print()?) }
    }

    fn print(&self) -> io::Result<()> {
        let mut out = output::stdout();
        let shard = self.origin.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let cut = if self.interrupted { ", interrupted" } else { "" };
        writeln!(out, "Hunt for {BOLD}{}{BOLD:#}, seed {}{shard}{cut}", self.goal, self.seed)?;
        let (cases, hits, distinct) = (count(self.cases), count(self.hits), self.distinct);
        writeln!(out, "cases: {cases}, reached the goal: {hits}, distinct findings: {distinct}")?;
        let Some(width) = self.findings.iter().map(|listed| listed.file.len()).max() else {
            return Ok(());
        };
        writeln!(out, "\n{BOLD}{:width$}   hits  ops  cards{BOLD:#}", "file")?;
        for Listed { file, finding: Finding { hits, ops, cards, .. } } in &self.findings {
            writeln!(out, "{file:width$} {hits:6} {ops:4}  {}", cards.join(" "))?;
        }
        if self.findings.len() < distinct {
            writeln!(
                out,
                "and {} more, which a larger --keep lists",
                distinct - self.findings.len()
            )?;
        }
        Ok(())
    }
}
