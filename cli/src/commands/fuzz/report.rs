//! What `fuzz` did, for people, as JSON, and merged from shards.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use stoker_search::classic::oracle::Strategy;

use crate::common::Status;
use crate::common::options::{Format, Rules};
use crate::common::output::{self, BAD, BOLD, GOOD, count};
use crate::common::shard::Origin;

/// The summary names this many missing effects or pairs; the JSON has all.
const NAMED: usize = 6;

#[derive(Serialize, Deserialize)]
pub struct Report {
    seed: u64,
    #[serde(flatten)]
    work: Work,
    divergences: usize,
    /// Overflows in games between built-in decks, which should have none.
    built_in_overflows: u64,
    interrupted: bool,
    rule_sets: Vec<Part>,
    origin: Origin,
}

/// The campaign on one rule set.
#[derive(Serialize, Deserialize)]
pub struct Part {
    pub rules: Rules,
    #[serde(flatten)]
    pub work: Work,
    /// A shrunk log, with the divergence in its comments.
    pub divergence: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub strategies: BTreeMap<String, Work>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Reach>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mechanic_pairs: Option<Reach>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Work {
    pub cases: u64,
    pub ops: u64,
    pub refused: u64,
    pub discarded: u64,
}

/// How much of a list has been exercised.
#[derive(Serialize, Deserialize)]
pub struct Reach {
    exercised: usize,
    total: usize,
    missing: Vec<String>,
}

impl Work {
    /// Counts from a damaged report must not wrap around.
    pub fn add(&mut self, other: Work) {
        self.cases = self.cases.saturating_add(other.cases);
        self.ops = self.ops.saturating_add(other.ops);
        self.refused = self.refused.saturating_add(other.refused);
        self.discarded = self.discarded.saturating_add(other.discarded);
    }
}

impl Reach {
    pub fn new(items: impl Iterator<Item = (String, bool)>) -> Reach {
        let (done, missing): (Vec<_>, Vec<_>) = items.partition(|&(_, exercised)| exercised);
        let (exercised, total) = (done.len(), done.len() + missing.len());
        Reach { exercised, total, missing: missing.into_iter().map(|(name, _)| name).collect() }
    }

    fn add(&mut self, other: Reach) {
        let also_missing: HashSet<String> = other.missing.into_iter().collect();
        self.missing.retain(|name| also_missing.contains(name));
        self.exercised = self.total.saturating_sub(self.missing.len());
    }

    fn print(&self, out: &mut impl Write, what: &str) -> io::Result<()> {
        line(out, self.exercised as u64, &format!("of {} {what}", count(self.total as u64)))?;
        if !self.missing.is_empty() {
            let named = self.missing[..self.missing.len().min(NAMED)].join(", ");
            let more = if self.missing.len() > NAMED { ", … (--json lists all)" } else { "" };
            writeln!(out, "{:17}not yet: {named}{more}", "")?;
        }
        Ok(())
    }
}

impl Part {
    fn add(&mut self, later: Part) {
        // A whole run would have stopped at the first divergence.
        if self.divergence.is_some() {
            return;
        }
        self.work.add(later.work);
        self.divergence = later.divergence;
        for (name, work) in later.strategies {
            self.strategies.entry(name).or_default().add(work);
        }
        for both in [
            self.effects.as_mut().zip(later.effects),
            self.mechanic_pairs.as_mut().zip(later.mechanic_pairs),
        ] {
            both.into_iter().for_each(|(reach, more)| reach.add(more));
        }
    }

    fn built_in(&self) -> Option<&Work> {
        self.strategies.get(Strategy::BuiltIn.name())
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{BOLD}{}{BOLD:#}: ", self.rules)?;
        match &self.divergence {
            Some(log) => write!(out, "{BAD}divergence{BAD:#}\n{log}")?,
            None => writeln!(out, "{GOOD}no divergence{GOOD:#}")?,
        }
        line(out, self.work.cases, "games")?;
        line(out, self.work.ops, "operations compared")?;
        line(out, self.work.refused, "illegal moves refused by both")?;
        line(out, self.work.discarded, "games cut short by a limit")?;
        if let Some(Work { cases, discarded, .. }) = self.built_in() {
            line(
                out,
                *discarded,
                &format!("of those among {} games of built-in decks", count(*cases)),
            )?;
        }
        self.effects.iter().try_for_each(|reach| reach.print(out, "card effects fired"))?;
        self.mechanic_pairs
            .iter()
            .try_for_each(|reach| reach.print(out, "pairs of mechanics met in one move"))
    }
}

fn line(out: &mut impl Write, number: u64, what: &str) -> io::Result<()> {
    writeln!(out, "{:>14} {what}", count(number).to_string())
}

impl Report {
    pub fn new(origin: Origin, seed: u64, rule_sets: Vec<Part>, interrupted: bool) -> Report {
        let mut work = Work::default();
        rule_sets.iter().for_each(|part| work.add(part.work));
        let divergences = rule_sets.iter().filter(|part| part.divergence.is_some()).count();
        let built_in_overflows =
            rule_sets.iter().find_map(Part::built_in).map_or(0, |it| it.discarded);
        Report { seed, work, divergences, built_in_overflows, interrupted, rule_sets, origin }
    }

    /// The report of the whole run, from those of its shards in order.
    pub fn merge(shards: Vec<Report>) -> anyhow::Result<Report> {
        let mut shards = shards.into_iter();
        let Report { seed, mut rule_sets, origin, .. } =
            shards.next().context("there is no report")?;
        for shard in shards {
            let rules = |parts: &[Part]| parts.iter().map(|part| part.rules).collect::<Vec<_>>();
            ensure!(
                rules(&shard.rule_sets) == rules(&rule_sets),
                "the reports cover different rules"
            );
            rule_sets.iter_mut().zip(shard.rule_sets).for_each(|(part, later)| part.add(later));
        }
        Ok(Report::new(Origin { shard: None, ..origin }, seed, rule_sets, false))
    }

    pub fn show(&self, format: Format) -> anyhow::Result<Status> {
        let shown = if format.json { output::json(self) } else { self.print().map_err(Into::into) };
        output::ignore_closed_pipe(shown)?;
        Ok(if self.divergences == 0 { Status::Success } else { Status::Finding })
    }

    fn print(&self) -> io::Result<()> {
        let out = &mut output::stdout();
        let shard = self.origin.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let cut = if self.interrupted { " (interrupted)" } else { "" };
        writeln!(out, "The fast engine against the reference, seed {}{shard}{cut}", self.seed)?;
        self.rule_sets.iter().try_for_each(|part| part.print(out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_stops_at_the_first_divergence() {
        let part = |cases, divergence: Option<&str>| Part {
            rules: Rules::Classic,
            work: Work { cases, ..Work::default() },
            divergence: divergence.map(String::from),
            strategies: BTreeMap::new(),
            effects: None,
            mechanic_pairs: None,
        };
        let mut whole = part(10, None);
        whole.add(part(4, Some("first")));
        whole.add(part(7, Some("second")));
        assert_eq!((whole.work.cases, whole.divergence.as_deref()), (14, Some("first")));
    }
}
