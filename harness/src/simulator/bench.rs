//! Puts questions to a simulator, be it a server, a program that starts anew each time, or an
//! object in this process.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use super::servers::History;
use super::servers::Servers;
use super::{Extras, Question, Reply, Simulator};
use crate::Error;
use crate::judge::{Judge, Program, Run, RunVerdict};

/// What is tested.
#[derive(Clone)]
pub enum Subject {
    Program { program: Program, serves: bool },
    InProcess(Arc<dyn Simulator>),
}

impl Subject {
    pub fn program(&self) -> Option<&Program> {
        if let Subject::Program { program, .. } = self { Some(program) } else { None }
    }
}

impl std::fmt::Debug for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Subject").field(&self.program()).finish()
    }
}

/// Why work ended before its result.
#[derive(Debug)]
pub enum Abort {
    Cancelled,
    Error(Error),
}

impl From<Error> for Abort {
    fn from(error: Error) -> Abort {
        Abort::Error(error)
    }
}

impl Abort {
    /// In the runner's terms, where work that was cancelled gives `None`.
    pub fn settle<T>(result: Result<T, Abort>) -> Result<Option<T>, Error> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Abort::Cancelled) => Ok(None),
            Err(Abort::Error(error)) => Err(error),
        }
    }
}

pub type Cancelled<'a> = &'a dyn Fn() -> bool;

/// Which process is asked.
#[derive(Clone, Copy)]
pub enum Process<'a> {
    Any,
    /// A new one, which is first asked these.
    After(&'a [Question]),
}

impl Process<'_> {
    pub const FRESH: Process<'static> = Process::After(&[]);
}

/// What came of one question.
#[derive(Clone, Debug)]
pub struct Heard {
    pub reply: Result<Reply, Breakdown>,
    pub stderr: String,
    /// What the same process had been asked before, if anything.
    pub earlier: Option<History>,
}

/// A simulator gave no reply.
#[derive(Clone, Debug)]
pub struct Breakdown {
    /// A wrong answer stands for output that is no reply.
    pub verdict: RunVerdict,
    /// It reads on from "the program".
    pub what: String,
}

enum Kind {
    Served(Servers),
    OneShot(Judge),
    InProcess(Arc<dyn Simulator>),
}

/// A simulator, ready for questions from any thread.
pub struct Bench {
    kind: Kind,
    pub extras: Extras,
    pub time_limit: Duration,
    /// Whether white space counts.
    pub exact: bool,
    timed: AtomicU64,
    timed_micros: AtomicU64,
}

impl Bench {
    /// At most `threads` servers run at once.
    pub fn new(subject: &Subject, threads: usize, cancelled: Cancelled) -> Result<Bench, Error> {
        let (kind, extras) = match subject {
            Subject::Program { program, serves: true } => {
                let (servers, extras) = Servers::start(program, threads, cancelled)?;
                (Kind::Served(servers), extras)
            }
            Subject::Program { program, .. } => {
                (Kind::OneShot(Judge::new(program)?), Extras::default())
            }
            Subject::InProcess(simulator) => {
                (Kind::InProcess(simulator.clone()), simulator.extras())
            }
        };
        let program = subject.program();
        let time_limit = program.map_or(Duration::MAX, |it| it.limits.time);
        let exact = program.is_some_and(|it| it.exact);
        Ok(Bench { kind, extras, time_limit, exact, timed: 0.into(), timed_micros: 0.into() })
    }

    /// That of a program which starts anew for each log.
    pub fn judge(&self) -> Option<&Judge> {
        if let Kind::OneShot(judge) = &self.kind { Some(judge) } else { None }
    }

    pub fn ask(
        &self,
        question: Question,
        process: Process,
        time: Duration,
        cancelled: Cancelled,
    ) -> Result<(Heard, Duration), Abort> {
        if cancelled() {
            return Err(Abort::Cancelled);
        }
        let started = Instant::now();
        let (reply, stderr) = match &self.kind {
            Kind::Served(servers) => return servers.ask(question, process, time, cancelled),
            Kind::OneShot(judge) => {
                let run = judge.run(question.log.as_bytes(), b"", time, cancelled)?;
                reply_of(run.ok_or(Abort::Cancelled)?, time)
            }
            Kind::InProcess(simulator) => {
                (reply_in_process(&**simulator, &question), String::new())
            }
        };
        Ok((Heard { reply, stderr, earlier: None }, started.elapsed()))
    }

    /// Ends the idle servers, which may be in a bad state.
    pub fn retire_idle(&self) {
        if let Kind::Served(servers) = &self.kind {
            servers.retire_idle();
        }
    }

    /// Notes the time of a right answer.
    pub fn clock(&self, elapsed: Duration) {
        self.timed_micros.fetch_add(elapsed.as_micros() as u64, Relaxed);
        self.timed.fetch_add(1, Relaxed);
    }

    /// The mean time of the right answers, once there is one.
    pub fn usual_time(&self) -> Option<Duration> {
        let mean = self.timed_micros.load(Relaxed).checked_div(self.timed.load(Relaxed));
        mean.map(Duration::from_micros)
    }
}

fn reply_of(
    Run { verdict, execution, .. }: Run,
    time: Duration,
) -> (Result<Reply, Breakdown>, String) {
    let broke = |what| Err(Breakdown { verdict, what });
    let reply = match verdict {
        RunVerdict::Accepted | RunVerdict::WrongAnswer => {
            Ok(Reply::answer(String::from_utf8_lossy(&execution.stdout)))
        }
        RunVerdict::RuntimeError => broke(format!("ended with {}", execution.exit)),
        RunVerdict::TimeLimit => broke(format!("was still running after {time:?}")),
        RunVerdict::MemoryLimit => broke("held too much memory".into()),
        RunVerdict::OutputLimit => broke("printed too much".into()),
    };
    (reply, String::from_utf8_lossy(&execution.stderr).into_owned())
}

fn reply_in_process(simulator: &dyn Simulator, question: &Question) -> Result<Reply, Breakdown> {
    catch_unwind(AssertUnwindSafe(|| simulator.answer(question))).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Breakdown { verdict: RunVerdict::RuntimeError, what: format!("panicked: {message}") }
    })
}
