//! A long-lived program that speaks JSON Lines on its standard input and output.

use std::process::ExitStatus;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Program;
use super::line::{Exchange, Line};
use crate::Error;

/// The `protocol` that a greeting must name.
pub const PROTOCOL: u64 = 1;
/// The time until the greeting, if the program's own limit is less. A JVM or a model loads slowly.
const START_UP: Duration = Duration::from_secs(30);
/// How many characters of an offending line are kept.
const QUOTED: usize = 200;

/// What went wrong. It reads on from "the program".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("ended with {0}")]
    Crashed(ExitStatus),
    #[error("gave no answer in {0:?}")]
    Hung(Duration),
    /// The line is not JSON, or not the JSON that was asked for.
    #[error("printed {line:?}: {cause}")]
    NotJson { line: String, cause: String },
    #[error("closed its standard input or output")]
    Closed,
    #[error("held too much memory")]
    MemoryLimit,
    #[error("printed too long a line")]
    OutputLimit,
    #[error("speaks protocol {0}, and this release speaks {PROTOCOL}")]
    OtherProtocol(u64),
    /// No fault of the program's: the caller gave up.
    #[error("was stopped")]
    Cancelled,
    /// No fault of the program's: a system call failed.
    #[error("could not be reached: {0}")]
    System(String),
}

/// The end of a conversation. The program and all that it started are gone.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the program {fault}")]
pub struct Failure {
    pub fault: Fault,
    /// The last few thousand bytes of standard error.
    pub stderr: String,
}

/// Starts conversations, with any programs and from any thread.
///
/// A job needs exactly one, and no `Judge` beside it: with `only_child`, each would take the
/// other's programs for strays.
pub struct Host(Exchange);

impl Host {
    /// `only_child` is the promise of [`Program::only_child`].
    pub fn new(only_child: bool) -> Result<Host, Error> {
        Exchange::new(only_child).map(Host)
    }

    /// Starts the program, and reads its greeting as a `G`. The outer error is for a program that
    /// cannot be started at all. Its output limit holds for each line.
    pub fn start<G: DeserializeOwned>(
        &self,
        program: &Program,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<(Conversation, G), Failure>, Error> {
        let attempt = || {
            let mut conversation = Conversation { line: self.0.open(program)?, sent: Vec::new() };
            let greeting = conversation.greeting(START_UP.max(program.limits.time), cancelled);
            Ok(greeting.map(|greeting| (conversation, greeting)))
        };
        // Until a new child has a process group of its own, Ctrl-C reaches it too.
        match attempt()? {
            Err(Failure { fault: Fault::Crashed(status), .. }) if Line::was_stopped(status) => {
                attempt()
            }
            first => Ok(first),
        }
    }
}

/// A running program that has greeted. After a [`Failure`] every call fails.
///
/// Dropping it closes the program's input, waits a moment for it to exit, and kills what is left.
pub struct Conversation {
    line: Line,
    sent: Vec<u8>,
}

impl Conversation {
    /// Sends a line that takes no answer. `time` is for a program that has stopped reading.
    pub fn tell(
        &mut self,
        message: &impl Serialize,
        time: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Failure> {
        self.compose(message)?;
        self.line.send(&self.sent, time, cancelled).map_err(|fault| self.fail(fault))
    }

    /// Sends a line, and reads the next one that is not blank. `time` is for both together, less
    /// what the program spends waiting for a processor.
    pub fn ask<A: DeserializeOwned>(
        &mut self,
        question: &impl Serialize,
        time: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<A, Failure> {
        self.compose(question)?;
        let answer = self.line.exchange(&self.sent, time, cancelled);
        answer.and_then(|answer| parse(&answer)).map_err(|fault| self.fail(fault))
    }

    /// Fails if a line has come that nothing asked for, or comes within `patience`.
    pub fn expect_silence(&mut self, patience: Duration) -> Result<(), Failure> {
        let surplus = self.line.waiting_line(patience).and_then(|line| {
            let Some(line) = line else { return Ok(()) };
            let line = String::from_utf8_lossy(&line).trim().chars().take(QUOTED).collect();
            Err(Fault::NotJson { line, cause: "no answer was due".into() })
        });
        surplus.map_err(|fault| self.fail(fault))
    }

    /// The last few thousand bytes of standard error since the last call of this.
    pub fn take_stderr(&mut self) -> String {
        String::from_utf8_lossy(&self.line.take_stderr()).into_owned()
    }

    fn greeting<G: DeserializeOwned>(
        &mut self,
        time: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<G, Failure> {
        #[derive(Deserialize)]
        struct Version {
            protocol: u64,
        }
        let greeting = self.line.exchange(&[], time, cancelled).and_then(|line| {
            match parse::<Version>(&line)?.protocol {
                PROTOCOL => parse(&line),
                other => Err(Fault::OtherProtocol(other)),
            }
        });
        greeting.map_err(|fault| self.fail(fault))
    }

    fn compose(&mut self, message: &impl Serialize) -> Result<(), Failure> {
        self.sent.clear();
        let written = serde_json::to_writer(&mut self.sent, message);
        self.sent.push(b'\n');
        written.map_err(|error| self.fail(Fault::System(error.to_string())))
    }

    fn fail(&mut self, fault: Fault) -> Failure {
        self.line.cut();
        Failure { fault, stderr: self.take_stderr() }
    }
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, Fault> {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}').trim();
    let bad = |cause| Fault::NotJson { line: text.chars().take(QUOTED).collect(), cause };
    // Serde would read a struct from an array too.
    if !text.starts_with('{') {
        return Err(bad("not a JSON object".into()));
    }
    serde_json::from_str(text).map_err(|error| bad(error.to_string()))
}

#[cfg(all(test, unix))]
#[path = "conversation_tests.rs"]
mod tests;
