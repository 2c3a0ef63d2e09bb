//! What `stress` found, for people and as JSON.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::reduce::{Ending, Recheck, Reduction};
use super::rule_set::{RuleSet, Step};
use super::trial::Failure;
use super::{Args, MEGABYTE};
use crate::common::Status;
use crate::common::options::Rules;
use crate::common::output::{self, BAD, BOLD, GOOD};
use crate::judge::{Limits, Verdict, same_tokens};

/// The report shows this much of the program's output; min.actual has all of it.
const ACTUAL_BYTES: usize = 4096;
const LOG_LINES: usize = 40;
const SPARE_LINES: usize = 8;
const LINE_CHARS: usize = 200;

#[derive(Serialize)]
pub struct Report {
    verdict: Verdict,
    rules: Rules,
    seed: u64,
    pub cases: u64,
    /// The time that the cases took, without shrinking.
    seconds: f64,
    #[serde(flatten)]
    finding: Option<Finding>,
    #[serde(skip)]
    limits: Limits,
    #[serde(skip)]
    generated: bool,
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(skip)]
    verdict: Verdict,
    ops: usize,
    original_verdict: Verdict,
    original_ops: usize,
    shrinking: Ending,
    #[serde(flatten)]
    recheck: Recheck,
    log: String,
    last_step: Option<Step>,
    expected: String,
    actual: String,
    stderr: String,
    exit: String,
    out: Option<String>,
}

impl Finding {
    pub fn new<R: RuleSet>(
        rules: &R,
        original: &Failure<R::Case>,
        Reduction { smallest, ending, recheck }: Reduction<R::Case>,
        out: Option<&Path>,
    ) -> Finding {
        let (case, execution) = (&smallest.case, &smallest.run.execution);
        Finding {
            verdict: smallest.run.verdict,
            ops: rules.ops(case),
            original_verdict: original.run.verdict,
            original_ops: rules.ops(&original.case),
            shrinking: ending,
            recheck,
            log: String::from_utf8_lossy(&rules.input(case)).into_owned(),
            last_step: rules.last_step(case),
            expected: rules.expected(case),
            actual: readable(&execution.stdout[..execution.stdout.len().min(ACTUAL_BYTES)]),
            stderr: readable(&execution.stderr),
            exit: execution.status.to_string(),
            out: out.map(|path| path.display().to_string()),
        }
    }
}

impl Report {
    pub fn new(
        rules: Rules,
        args: &Args,
        limits: Limits,
        cases: u64,
        seconds: f64,
        finding: Option<Finding>,
    ) -> Report {
        let verdict = finding.as_ref().map_or(Verdict::Accepted, |finding| finding.verdict);
        let (seed, generated) = (args.random.seed, args.input.is_none());
        Report { verdict, rules, seed, cases, seconds, finding, limits, generated }
    }

    pub fn status(&self) -> Status {
        if self.finding.is_some() { Status::Finding } else { Status::Success }
    }

    pub fn print(&self) -> anyhow::Result<()> {
        let out = &mut output::stdout();
        let Report { verdict, seed, seconds, .. } = self;
        let cases = output::count(self.cases);
        let place = match (self.generated, &self.finding) {
            (false, _) => "the given log".to_owned(),
            (true, None) => format!("{cases} of {cases} cases with seed {seed}, in {seconds:.1} s"),
            (true, Some(_)) => format!("case {cases} with seed {seed}"),
        };
        let Some(finding) = &self.finding else {
            return Ok(writeln!(out, "{GOOD}{verdict}{GOOD:#} on {place}")?);
        };
        writeln!(out, "{BAD}{verdict}{BAD:#} on {place}")?;
        self.remarks(finding).iter().try_for_each(|remark| writeln!(out, "{remark}"))?;

        section(out, "Log", &finding.log, LOG_LINES)?;
        if let Some(Step { before, op, after }) = &finding.last_step {
            section(out, "Before the last step", before, LOG_LINES)?;
            section(out, &format!("After `{op}`"), after, LOG_LINES)?;
        }
        side_by_side(out, &finding.expected, &finding.actual)?;
        if !finding.stderr.is_empty() {
            section(out, "Standard error", &finding.stderr, 2 * SPARE_LINES)?;
        }
        if let Some(folder) = &finding.out {
            writeln!(out, "\nSaved in {folder}: min.in, min.out, min.actual, original.in")?;
        }
        Ok(())
    }

    fn remarks(&self, finding: &Finding) -> Vec<String> {
        let Finding { ops, original_ops, original_verdict, exit, .. } = finding;
        let Recheck { reruns, reruns_failed, flaky } = finding.recheck;
        let Limits { time, memory, output } = self.limits;
        let mut remarks = vec![format!(
            "Operations: {ops}, shrunk from {original_ops}. It failed {reruns_failed} of {reruns} reruns."
        )];
        let spacing_only = same_tokens(finding.expected.as_bytes(), finding.actual.as_bytes());
        remarks.extend(match self.verdict {
            Verdict::RuntimeError => Some(format!("The program ended with {exit}.")),
            Verdict::TimeLimit => Some(format!("The program was still running after {time:?}.")),
            Verdict::MemoryLimit => Some(format!("It held more than {} MB.", memory / MEGABYTE)),
            Verdict::OutputLimit => {
                Some(format!("It printed more than {} MB.", output as u64 / MEGABYTE))
            }
            _ if finding.actual.is_empty() => Some("The program printed nothing.".into()),
            _ if spacing_only => {
                Some(format!("Only white space differs: it printed {:?}.", finding.actual))
            }
            _ => None,
        });
        if *original_verdict != self.verdict {
            remarks.push(format!("The original log gave {original_verdict}."));
        }
        if flaky {
            let remark = "The program answers differently from run to run on the same log: look for \
                uninitialised memory, an index out of bounds, or chance.";
            remarks.push(remark.into());
        }
        remarks.extend(match finding.shrinking {
            Ending::Finished => None,
            Ending::OutOfTime => {
                Some("Shrinking ran out of time: --shrink-time gives it more.".into())
            }
            Ending::Interrupted => {
                Some("Shrinking was interrupted: this is the best so far.".into())
            }
        });
        remarks
    }
}

/// A titled text, without its middle if it has more than `limit` lines.
fn section(out: &mut impl Write, title: &str, text: &str, limit: usize) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    let count = text.lines().count();
    let hidden = limit / 2..count.saturating_sub(limit / 2);
    for (index, line) in text.lines().enumerate() {
        if !hidden.contains(&index) {
            writeln!(out, "  {}", clipped(line))?;
        } else if index == hidden.start {
            writeln!(out, "  … {} more lines", hidden.len())?;
        }
    }
    Ok(())
}

fn side_by_side(out: &mut impl Write, expected: &str, actual: &str) -> io::Result<()> {
    let (left, right): (Vec<_>, Vec<_>) = (expected.lines().collect(), actual.lines().collect());
    let width = left.iter().map(|line| line.chars().count()).fold("Expected".len(), usize::max);
    writeln!(out, "\n  {BOLD}{:width$}   Actual{BOLD:#}", "Expected")?;
    let shown = right.len().clamp(left.len(), left.len() + SPARE_LINES);
    for index in 0..shown {
        let [ours, theirs] = [&left, &right].map(|lines| lines.get(index).copied().unwrap_or(""));
        let row = format!("{ours:width$}   {}", clipped(theirs));
        if same_tokens(ours.as_bytes(), theirs.as_bytes()) {
            writeln!(out, "  {}", row.trim_end())?;
        } else {
            writeln!(out, "{BAD}! {}{BAD:#}", row.trim_end())?;
        }
    }
    if right.len() > shown {
        writeln!(out, "  {:width$}   …", "")?;
    }
    Ok(())
}

fn clipped(line: &str) -> String {
    let cut = line.char_indices().nth(LINE_CHARS).map_or(line.len(), |(index, _)| index);
    let ellipsis = if cut < line.len() { "…" } else { "" };
    line[..cut].replace('\r', "\\r") + ellipsis
}

/// A program's bytes as text that is safe on a terminal, and hides nothing.
fn readable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\r' | '\t' | '\\' | '"' | '\'' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}
