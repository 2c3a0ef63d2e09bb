//! The long-lived processes of one simulator: lent out for a question each, and replaced when they
//! break down.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::bench::{Abort, Breakdown, Cancelled, Heard, Process};
use super::{Extras, Question, Reply};
use crate::Error;
use crate::files::shown;
use crate::judge::conversation::{Conversation, Failure, Fault, Host};
use crate::judge::{Program, RunVerdict};

/// A process's record starts anew after so many questions, to bound its memory.
const REMEMBERED: usize = 2000;
const STDERR_LINES: usize = 12;

/// The latest questions that a process had answered at some moment.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// It only grows, so that all moments can share it.
    record: Arc<Mutex<Vec<Question>>>,
    length: usize,
}

impl History {
    pub fn questions(&self) -> Vec<Question> {
        lock(&self.record)[..self.length].to_vec()
    }

    fn push(&mut self, question: Question) {
        if self.length == REMEMBERED {
            let latest = self.questions().split_off(REMEMBERED / 2);
            *self = History { length: latest.len(), record: Arc::new(Mutex::new(latest)) };
        }
        lock(&self.record).push(question);
        self.length += 1;
    }
}

struct Server {
    conversation: Conversation,
    history: History,
}

pub struct Servers {
    program: Program,
    /// A place for each process that is not in use, and `None` where there is none yet.
    idle: Mutex<Vec<Option<Server>>>,
    returned: Condvar,
    host: Host,
}

/// Gives a place back however its use ends.
struct Loan<'a>(&'a Servers, Option<Server>);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut idle = lock(&self.0.idle);
        // Running processes are lent first.
        let index = if self.1.is_some() { idle.len() } else { 0 };
        idle.insert(index, self.1.take());
        self.0.returned.notify_one();
    }
}

impl Servers {
    /// Starts the first process, whose greeting counts for all.
    pub fn start(
        program: &Program,
        most: usize,
        cancelled: Cancelled,
    ) -> Result<(Servers, Extras), Error> {
        let servers = Servers {
            program: program.clone(),
            idle: Mutex::new((1..most).map(|_| None).collect()),
            returned: Condvar::new(),
            host: Host::new(program.only_child)?,
        };
        let (first, extras) = Abort::settle(servers.launch(cancelled))?.unzip();
        lock(&servers.idle).push(first);
        Ok((servers, extras.unwrap_or_default()))
    }

    pub fn ask(
        &self,
        question: Question,
        process: Process,
        time: Duration,
        cancelled: Cancelled,
    ) -> Result<(Heard, Duration), Abort> {
        let mut loan = self.borrow();
        if let Process::After(first) = process {
            loan.1.take_if(|server| server.history.length > 0);
            for question in first {
                self.put(&mut loan.1, question.clone(), time, cancelled)?;
            }
        }
        self.put(&mut loan.1, question, time, cancelled)
    }

    pub fn retire_idle(&self) {
        let retired: Vec<_> = lock(&self.idle).iter_mut().map(Option::take).collect();
        drop(retired);
    }

    fn borrow(&self) -> Loan<'_> {
        let idle = self.returned.wait_while(lock(&self.idle), |idle| idle.is_empty());
        Loan(self, idle.unwrap_or_else(PoisonError::into_inner).pop().flatten())
    }

    /// Leaves the place empty if the process breaks down.
    fn put(
        &self,
        place: &mut Option<Server>,
        question: Question,
        time: Duration,
        cancelled: Cancelled,
    ) -> Result<(Heard, Duration), Abort> {
        let mut server = match place.take() {
            Some(server) => server,
            None => self.launch(cancelled)?.0,
        };
        let earlier = Some(server.history.clone()).filter(|history| history.length > 0);
        let started = Instant::now();
        let (reply, stderr) = match server.conversation.ask(&question, time, cancelled) {
            Ok(Reply { answer: None, illegal: None, unsupported: None, .. }) => {
                let what = "printed an object without `answer`, `illegal` or `unsupported`".into();
                let breakdown = Breakdown { verdict: RunVerdict::WrongAnswer, what };
                (Err(breakdown), server.conversation.take_stderr())
            }
            Ok(reply) => {
                let stderr = server.conversation.take_stderr();
                server.history.push(question);
                *place = Some(server);
                (Ok(reply), stderr)
            }
            Err(Failure { fault, stderr }) => (Err(breakdown(fault)?), stderr),
        };
        Ok((Heard { reply, stderr, earlier }, started.elapsed()))
    }

    fn launch(&self, cancelled: Cancelled) -> Result<(Server, Extras), Abort> {
        let Failure { fault, stderr } = match self.host.start(&self.program, cancelled)? {
            Ok((conversation, extras)) => {
                return Ok((Server { conversation, history: History::default() }, extras));
            }
            Err(failure) => failure,
        };
        let lines: Vec<_> = stderr.lines().map(|line| format!("\n  {}", shown(line))).collect();
        Err(Abort::Error(Error::NoGreeting {
            program: shown(&self.program.name),
            cause: breakdown(fault)?.what,
            stderr: lines[lines.len().saturating_sub(STDERR_LINES)..].concat(),
        }))
    }
}

fn breakdown(fault: Fault) -> Result<Breakdown, Abort> {
    let verdict = match fault {
        Fault::Cancelled => return Err(Abort::Cancelled),
        Fault::System(cause) => {
            let source = std::io::Error::other(cause);
            return Err(Error::Judge { step: "talk to the program", source }.into());
        }
        Fault::Crashed(_) | Fault::Closed => RunVerdict::RuntimeError,
        Fault::Hung(_) => RunVerdict::TimeLimit,
        Fault::MemoryLimit => RunVerdict::MemoryLimit,
        Fault::OutputLimit => RunVerdict::OutputLimit,
        Fault::NotJson { .. } | Fault::OtherProtocol(_) => RunVerdict::WrongAnswer,
    };
    Ok(Breakdown { verdict, what: fault.to_string() })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
