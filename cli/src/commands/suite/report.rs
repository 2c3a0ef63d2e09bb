//! Which test catches what.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use stoker_engine::Game;
use stoker_search::basic::faults::Fault;
use stoker_search::basic::suite::Suite;

use crate::common::output::{self, BAD, BOLD};
use crate::export::{Layout, test_name};

/// How many of the faults that one test alone catches the table names.
const NAMED: usize = 2;

#[derive(Serialize)]
pub struct Report {
    seed: u64,
    format: Layout,
    out: String,
    situations: usize,
    faults: usize,
    caught: usize,
    missed: Vec<&'static str>,
    tests: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    subtask: u8,
    ops: usize,
    result: i8,
    catches: Vec<&'static str>,
}

impl Report {
    pub fn new(suite: &Suite, seed: u64, format: Layout, out: &Path) -> anyhow::Result<Report> {
        let mut tests = Vec::new();
        for (index, test) in suite.tests.iter().enumerate() {
            let caught = Fault::all().iter().filter(|fault| fault.is_caught_by(&test.log));
            tests.push(Row {
                name: test_name(index, suite.tests.len()),
                subtask: test.subtask.number(),
                ops: test.log.ops.len(),
                result: test.log.replay()?.snapshot().result(),
                catches: caught.map(Fault::name).collect(),
            });
        }
        let names = Fault::all().iter().map(Fault::name);
        let missed: Vec<&str> = names.filter(|name| catchers(&tests, name).is_empty()).collect();
        let (faults, situations) = (Fault::all().len(), suite.situations);
        let (caught, out) = (faults - missed.len(), out.display().to_string());
        Ok(Report { seed, format, out, situations, faults, caught, missed, tests })
    }

    pub fn print(&self, list_faults: bool) -> anyhow::Result<()> {
        let out = &mut output::stdout();
        writeln!(out, "{BOLD}test  subtask   ops  result  catches  alone catches{BOLD:#}")?;
        for Row { name, subtask, ops, result, catches } in &self.tests {
            let mut alone = catches.clone();
            alone.retain(|fault| catchers(&self.tests, fault).len() == 1);
            let mut named = alone[..alone.len().min(NAMED)].join(", ");
            if alone.len() > NAMED {
                named += &format!(" and {} more", alone.len() - NAMED);
            }
            let count = catches.len();
            let row = format!("{name:4}  {subtask:7}  {ops:4}  {result:6}  {count:7}  {named}");
            writeln!(out, "{}", row.trim_end())?;
        }
        if list_faults {
            writeln!(out, "\n{BOLD}{:44}caught by{BOLD:#}", "fault")?;
            for fault in Fault::all().iter().map(Fault::name) {
                writeln!(out, "{fault:44}{}", catchers(&self.tests, fault).join(" "))?;
            }
        }
        let Report { seed, caught, faults, .. } = self;
        let situations = output::count(self.situations as u64);
        writeln!(
            out,
            "\nCaught {caught} of {faults} known faults and covered {situations} situations."
        )?;
        if !self.missed.is_empty() {
            writeln!(out, "{BAD}Missed:{BAD:#} {}. Try more --tests.", self.missed.join(", "))?;
        }
        Ok(writeln!(out, "Wrote {} with seed {seed}.", output::shown(&self.out))?)
    }
}

fn catchers<'a>(tests: &'a [Row], fault: &str) -> Vec<&'a str> {
    tests.iter().filter(|test| test.catches.contains(&fault)).map(|test| &*test.name).collect()
}
