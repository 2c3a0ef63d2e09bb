//! What a stress test found.

use std::path::PathBuf;

use serde::Serialize;

use super::reduce::Reduction;
use super::rule_set::RuleSet;
use super::trial::Failure;
use super::{Discrepancy, Ruling};
use crate::Rules;
use crate::judge::{Death, Run, RunVerdict};

/// A report holds this much of the program's output; min.actual has all of it.
const ACTUAL_BYTES: usize = 4096;
/// The longest log of which every step is drawn.
const DRAWN_STEPS: usize = 12;

/// The result of a [`Stress`](super::Stress) test.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// That of the smallest failing log, or of a folder's first. `None` if the test was interrupted
    /// before any failure.
    pub verdict: Option<RunVerdict>,
    /// The rule set.
    pub rules: Rules,
    /// The name of the pool's format, unless that is `classic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<&'static str>,
    /// The amendments of the pool's format.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub amendments: Vec<String>,
    /// The seed.
    pub seed: u64,
    /// The logs tried. Outside a folder, a failure is the last of them.
    pub cases: u64,
    /// How many of those were accepted.
    pub passed: u64,
    /// How many a simulator that serves said it does not support. They are not among the `passed`.
    pub unsupported: u64,
    /// The time that they took, without shrinking.
    pub seconds: f64,
    /// Whether the series was stopped from outside.
    pub interrupted: bool,
    /// Whether the program was too slow for the default number of cases.
    pub fewer_cases: bool,
    /// Accepted outputs that a judge which compares lines would refuse.
    pub wrong_lines: Option<WrongLines>,
    /// The likely causes of the failure.
    pub hints: Vec<Hint>,
    /// A folder's tests.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<Scored>,
    /// The failure, shrunk.
    #[serde(flatten)]
    pub finding: Option<Finding>,
}

/// Outputs that have the right numbers, but not on the right lines.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WrongLines {
    /// How many.
    pub cases: u64,
    /// The first of them.
    pub first: String,
}

/// Something to look at in a program that has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hint {
    /// It never read its standard input.
    UnreadInput,
    /// It crashed, and no sanitizer has said where.
    Sanitizers,
    /// It failed only in a process that had answered other logs.
    LeakedState,
}

/// The verdict on one test of a folder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scored {
    /// Its path.
    pub file: String,
    /// Its number of operations.
    pub ops: usize,
    /// How the program did.
    pub verdict: RunVerdict,
    /// How long it took.
    pub seconds: f64,
    /// Whether the program said that it does not support the test. It has then not failed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unsupported: bool,
}

/// The smallest log found on which the program fails.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its number of operations.
    pub ops: usize,
    /// The verdict on the log that failed first.
    pub original_verdict: RunVerdict,
    /// That log's number of operations.
    pub original_ops: usize,
    /// Why shrinking ended.
    pub shrinking: Shrinking,
    /// What running it again showed.
    #[serde(flatten)]
    pub recheck: Recheck,
    /// The log.
    pub log: String,
    /// Its last operation, if it has one.
    pub last_step: Option<Transition>,
    /// All its operations, if there are at most 12.
    pub steps: Vec<Transition>,
    /// The right answer.
    pub expected: String,
    /// The start of what the program printed, with all that a terminal would obey escaped.
    pub actual: String,
    /// The end of its standard error, escaped likewise.
    pub stderr: String,
    /// How it ended, in words.
    pub exit: String,
    /// For a simulator that serves: the facts that differ first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Discrepancy>,
    /// The open points of the rules that the log touches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rests_on: Vec<Ruling>,
    /// The folder in which this is saved.
    pub out: Option<String>,
}

/// An operation and the right boards around it, as text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Transition {
    /// The board before it. Under the `classic` rules, only the lines that it changes.
    pub before: String,
    /// The operation.
    pub op: String,
    /// The same after it.
    pub after: String,
}

/// Why shrinking ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shrinking {
    /// It found nothing smaller.
    Finished,
    /// Its time was up.
    OutOfTime,
    /// It was stopped from outside.
    Interrupted,
}

/// What running a failing log again showed.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Recheck {
    /// How often it was run again.
    pub reruns: usize,
    /// How many of those failed.
    pub reruns_failed: usize,
    /// Whether the program did different things on the same log.
    pub flaky: bool,
}

impl Finding {
    pub(super) fn new<R: RuleSet>(
        rules: &R,
        original: &Failure<R::Case>,
        Reduction { smallest, ending, recheck }: &Reduction<R::Case>,
        out: Option<PathBuf>,
    ) -> Finding {
        let (case, execution) = (&smallest.case, &smallest.run.execution);
        let ops = rules.ops(case);
        Finding {
            ops,
            original_verdict: original.run.verdict,
            original_ops: rules.ops(&original.case),
            shrinking: *ending,
            recheck: *recheck,
            log: rules.text(case),
            last_step: ops.checked_sub(1).map(|last| rules.step(case, last)),
            steps: (0..ops)
                .take_while(|_| ops <= DRAWN_STEPS)
                .map(|it| rules.step(case, it))
                .collect(),
            expected: rules.expected(case),
            actual: excerpt(&execution.stdout),
            stderr: excerpt(&execution.stderr),
            exit: execution.exit.clone(),
            differences: smallest.run.discrepancies.clone(),
            rests_on: match smallest.run.verdict {
                RunVerdict::WrongAnswer if ops <= DRAWN_STEPS && !smallest.run.leaked => {
                    rules.rulings(&rules.trace(case), |_| true)
                }
                _ => Vec::new(),
            },
            out: out.map(|path| path.display().to_string()),
        }
    }
}

impl Hint {
    pub(super) fn all_for(Run { execution, leaked, .. }: &Run) -> Vec<Hint> {
        let stderr = String::from_utf8_lossy(&execution.stderr);
        let is_explained = stderr.contains("Sanitizer") || stderr.contains("runtime error:");
        let hints = [
            (Hint::UnreadInput, !execution.touched_input),
            (Hint::Sanitizers, execution.death == Some(Death::Crashed) && !is_explained),
            (Hint::LeakedState, *leaked),
        ];
        hints.into_iter().filter_map(|(hint, applies)| applies.then_some(hint)).collect()
    }
}

/// The start of a program's output, as text that is safe on a terminal and hides nothing.
pub fn excerpt(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes[..bytes.len().min(ACTUAL_BYTES)].utf8_chunks() {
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
