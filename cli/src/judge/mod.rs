//! Runs other people's programs, and judges what they do. This is no sandbox.

#[cfg(unix)]
mod nursery;
#[cfg(unix)]
mod process;
#[cfg(not(unix))]
#[path = "unsupported.rs"]
mod process;
#[cfg(unix)]
mod procfs;

use std::ffi::OsString;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

pub use crate::common::interrupt::Interrupt;
use process::Launcher;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Time on the clock, less the time spent waiting for a processor.
    pub time: Duration,
    /// Resident bytes of the program and all that it starts.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Verdict::Accepted => "AC (accepted)",
            Verdict::WrongAnswer => "WA (wrong answer)",
            Verdict::RuntimeError => "RE (runtime error)",
            Verdict::TimeLimit => "TLE (time limit exceeded)",
            Verdict::MemoryLimit => "MLE (memory limit exceeded)",
            Verdict::OutputLimit => "OLE (output limit exceeded)",
        })
    }
}

/// What one start of the program did.
#[derive(Clone, Debug)]
pub struct Execution {
    /// Up to the output limit.
    pub stdout: Vec<u8>,
    /// The last few thousand bytes.
    pub stderr: Vec<u8>,
    pub status: ExitStatus,
    pub elapsed: Duration,
    /// The verdict for the limit that it passed, if any.
    breach: Option<Verdict>,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub verdict: Verdict,
    pub execution: Execution,
}

impl Run {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}

/// A program, and the terms on which it is judged. Threads can share it.
pub struct Judge {
    launcher: Launcher,
    pub limits: Limits,
    /// Whether white space counts.
    exact: bool,
}

impl Judge {
    /// `command` is the program and its arguments, which no shell sees.
    pub fn new(command: Vec<OsString>, limits: Limits, exact: bool) -> anyhow::Result<Judge> {
        Ok(Judge { launcher: Launcher::new(command)?, limits, exact })
    }

    /// Runs the program once, unless `cancelled` says to give up. No process outlives the call.
    ///
    /// An error means that the program could not be started.
    pub fn run(
        &self,
        input: &[u8],
        expected: &[u8],
        time: Duration,
        cancelled: impl Fn() -> bool,
    ) -> anyhow::Result<Option<Run>> {
        let execution = self.launcher.execute(input, Limits { time, ..self.limits }, &cancelled)?;
        Ok(execution.map(|execution| {
            let actual = &execution.stdout;
            let right = if self.exact { actual == expected } else { same_tokens(actual, expected) };
            let verdict = match execution.breach {
                Some(breach) => breach,
                None if !execution.status.success() => Verdict::RuntimeError,
                None if right => Verdict::Accepted,
                None => Verdict::WrongAnswer,
            };
            Run { verdict, execution }
        }))
    }
}

/// Whether two texts differ in white space at most.
pub fn same_tokens(a: &[u8], b: &[u8]) -> bool {
    fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty())
    }
    tokens(a).eq(tokens(b))
}
