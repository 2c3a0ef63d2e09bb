//! Runs other people's programs, and judges what they do. This is no sandbox.

pub mod conversation;
#[cfg(unix)]
mod line;
#[cfg(not(unix))]
#[path = "no_line.rs"]
mod line;
#[cfg(unix)]
mod nursery;
#[cfg(unix)]
mod pipes;
#[cfg(unix)]
mod process;
#[cfg(not(unix))]
#[path = "unsupported.rs"]
mod process;
mod program;
#[cfg(unix)]
mod watchdog;

use std::fmt;
use std::time::Duration;

use crate::Error;
use crate::stress::Discrepancy;
use process::Launcher;
pub use program::{Limits, Program};

/// How a program did on a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum RunVerdict {
    /// It gave the right answer.
    #[serde(rename = "AC")]
    Accepted,
    /// It printed something else.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// It crashed, or exited with a status other than 0.
    #[serde(rename = "RE")]
    RuntimeError,
    /// It was still running at the time limit.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// It held too much memory.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// It printed too much.
    #[serde(rename = "OLE")]
    OutputLimit,
}

impl fmt::Display for RunVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            RunVerdict::Accepted => "AC (accepted)",
            RunVerdict::WrongAnswer => "WA (wrong answer)",
            RunVerdict::RuntimeError => "RE (runtime error)",
            RunVerdict::TimeLimit => "TLE (time limit exceeded)",
            RunVerdict::MemoryLimit => "MLE (memory limit exceeded)",
            RunVerdict::OutputLimit => "OLE (output limit exceeded)",
        })
    }
}

/// How a signal ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// By SIGSEGV or its kin.
    Crashed,
    /// By SIGINT or its kin, which are likelier to be meant for the judge than to be a fault.
    Stopped,
}

/// What one start of the program did.
#[derive(Clone, Debug)]
pub struct Execution {
    /// Up to the output limit.
    pub stdout: Vec<u8>,
    /// The last few thousand bytes.
    pub stderr: Vec<u8>,
    /// How it ended, in words.
    pub exit: String,
    succeeded: bool,
    pub death: Option<Death>,
    pub elapsed: Duration,
    pub touched_input: bool,
    /// The verdict for the limit that it passed, if any.
    breach: Option<RunVerdict>,
}

impl Execution {
    /// One exchange with a simulator that lives on.
    pub fn exchange(stdout: String, stderr: String, exit: String, elapsed: Duration) -> Execution {
        Execution {
            stdout: stdout.into(),
            stderr: stderr.into(),
            exit,
            succeeded: true,
            death: None,
            elapsed,
            touched_input: true,
            breach: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub verdict: RunVerdict,
    pub execution: Execution,
    /// The facts that differ, for a simulator that lives on.
    pub discrepancies: Vec<Discrepancy>,
    /// Whether it said that it does not support the log. It has then not failed.
    pub unsupported: bool,
    /// Whether it failed only in a process that had answered other logs.
    pub leaked: bool,
}

impl Run {
    pub fn new(verdict: RunVerdict, execution: Execution) -> Run {
        Run { verdict, execution, discrepancies: Vec::new(), unsupported: false, leaked: false }
    }

    pub fn failed(&self) -> bool {
        self.verdict != RunVerdict::Accepted
    }
}

/// Judges one program. Threads can share it.
pub struct Judge {
    launcher: Launcher,
    limits: Limits,
    /// Whether white space counts.
    exact: bool,
}

impl Judge {
    pub fn new(program: &Program) -> Result<Judge, Error> {
        let launcher = Launcher::new(program.clone())?;
        Ok(Judge { launcher, limits: program.limits, exact: program.exact })
    }

    /// Runs the program, unless `cancelled` says to give up. No process outlives the call.
    pub fn run(
        &self,
        input: &[u8],
        expected: &[u8],
        time: Duration,
        cancelled: impl Fn() -> bool,
    ) -> Result<Option<Run>, Error> {
        let execute = || match cancelled() {
            true => Ok(None),
            false => self.launcher.execute(input, Limits { time, ..self.limits }, &cancelled),
        };
        // Until a new child has a process group of its own, Ctrl-C reaches it too, and it may die
        // before this process has heard the signal. That signal cannot reach a second start.
        let execution = match execute()? {
            Some(first) if first.death == Some(Death::Stopped) => execute()?,
            first => first,
        };
        Ok(execution.filter(|_| !cancelled()).map(|execution| {
            let actual = &execution.stdout;
            let right = if self.exact { actual == expected } else { same_tokens(actual, expected) };
            let verdict = match execution.breach {
                Some(breach) => breach,
                None if !execution.succeeded => RunVerdict::RuntimeError,
                None if right => RunVerdict::Accepted,
                None => RunVerdict::WrongAnswer,
            };
            Run::new(verdict, execution)
        }))
    }
}

/// Whether two texts differ in white space at most.
pub fn same_tokens(a: &[u8], b: &[u8]) -> bool {
    tokens(a).eq(tokens(b))
}

/// Whether two texts differ at most in white space that is within a line or at their ends.
pub fn same_lines(a: &[u8], b: &[u8]) -> bool {
    let [a, b] = [a, b].map(|text| text.trim_ascii_end().split(|&byte| byte == b'\n'));
    a.clone().count() == b.clone().count() && a.zip(b).all(|(a, b)| same_tokens(a, b))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty())
}
