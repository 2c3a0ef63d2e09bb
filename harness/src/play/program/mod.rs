//! Agents that are programs. docs/own-agent.md describes the protocol.

mod dialect;
mod lines;
#[cfg(test)]
mod secrecy_tests;

use std::cell::Cell;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use stoker_engine::Rng;
use stoker_search::agent::{Ending, News, Participant, Start};
use stoker_search::play::{Forfeit, ForfeitReason};

use crate::files::shown;
use crate::judge::Program;
use crate::judge::conversation::{Conversation, Failure, Fault, Host};
use crate::run::Halt;
use crate::{Error, Runner};
pub use dialect::Dialect;
use lines::Answer;
pub use lines::{Briefing, Extras};

/// A forfeit quotes this many lines of standard error, and this many characters of a line or move.
const QUOTED_LINES: usize = 6;
const QUOTED: usize = 200;
/// After this long without a greeting, the user is told what is awaited.
const SLOW_START: Duration = Duration::from_secs(3);
/// A new process gets this long to show that it answers the start of a game, as it must not.
const PROBATION: Duration = Duration::from_millis(20);
const GREETING: &str = r#"an agent first prints {"protocol": 1}, and flushes its output"#;

struct Process {
    conversation: Conversation,
    extras: Extras,
    is_new: bool,
}

impl Process {
    fn new((conversation, extras): (Conversation, Extras)) -> Process {
        Process { conversation, extras, is_new: true }
    }
}

/// The processes of one competitor. Each plays one game at a time, so there is one for each thread
/// at most.
pub struct Processes {
    program: Program,
    host: Arc<Host>,
    idle: Mutex<Vec<Process>>,
}

impl Processes {
    /// Starts the first.
    pub fn start(
        name: &str,
        program: Program,
        host: &Arc<Host>,
        runner: &Runner,
    ) -> Result<Processes, Error> {
        let (name, begun, has_warned) = (shown(name), Instant::now(), Cell::new(false));
        let cancelled = || {
            if begun.elapsed() > SLOW_START && !has_warned.replace(true) {
                runner.warn(format_args!("still waiting for `{name}`: {GREETING}"));
            }
            runner.stop.is_requested()
        };
        let first = match host.start(&program, &cancelled).map_err(with_hint(&program))? {
            Ok(greeted) => Some(Process::new(greeted)),
            Err(Failure { fault: Fault::Cancelled, .. }) => None,
            Err(Failure { fault, stderr }) => {
                let why = with_stderr(format!("the program {fault}; {GREETING}"), &stderr);
                return Err(Error::AgentStart { name, why });
            }
        };
        Ok(Processes { program, host: Arc::clone(host), idle: Vec::from_iter(first).into() })
    }

    pub fn participant<'a, G: Dialect>(&'a self, halt: &'a Halt<'a>) -> impl Participant<G> {
        let game = Err(Forfeit::new(ForfeitReason::NoMove, "it was told of no game"));
        Outsider { processes: self, halt, game }
    }

    fn take(&self, cancelled: &dyn Fn() -> bool) -> Result<Process, Forfeit> {
        let idle = self.idle().pop();
        idle.map(Ok).unwrap_or_else(|| match self.host.start(&self.program, cancelled) {
            Ok(started) => started.map(Process::new).map_err(forfeit),
            Err(error) => Err(Forfeit::new(ForfeitReason::Crash, error)),
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A program in one game.
struct Outsider<'a, G: Dialect> {
    processes: &'a Processes,
    halt: &'a Halt<'a>,
    /// A failure waits here for the program's next move.
    game: Result<(Conversation, Briefing<G>), Forfeit>,
}

impl<G: Dialect> Participant<G> for Outsider<'_, G> {
    fn start(&mut self, start: &Start<G>) {
        let (time, halted) = (self.processes.program.limits.time, || self.halt.is_due());
        self.game = self.processes.take(&halted).and_then(|process| {
            let Process { mut conversation, extras, is_new } = process;
            let briefing = Briefing::new(start.player, extras);
            let line = briefing.start(start.game, &start.view, time);
            conversation.tell(&line, time, &halted).map_err(forfeit)?;
            if is_new {
                conversation.expect_silence(PROBATION).map_err(forfeit)?;
            }
            Ok((conversation, briefing))
        });
    }

    fn hear(&mut self, news: &News<'_, G>) {
        if let Ok((_, briefing)) = &mut self.game {
            briefing.hear(news.events());
        }
    }

    fn choose(&mut self, view: &G::View, _rng: &mut Rng) -> Result<G::Move, Forfeit> {
        let (time, halted) = (self.processes.program.limits.time, || self.halt.is_due());
        let (conversation, briefing) = self.game.as_mut().map_err(|failure| failure.clone())?;
        // Taken for the answer, a surplus line would have every later move made one question late.
        conversation.expect_silence(Duration::ZERO).map_err(forfeit)?;
        let Answer { words } =
            conversation.ask(&briefing.question(view), time, &halted).map_err(forfeit)?;
        G::read_move(view, &words).map_err(|why| {
            let detail = shown(format!("`{words:.QUOTED$}`: {why}"));
            Forfeit::new(ForfeitReason::IllegalMove, detail)
        })
    }

    fn finish(&mut self, ending: &Ending<'_, G>) {
        let over = Err(Forfeit::new(ForfeitReason::NoMove, "the game is over"));
        let Ok((mut conversation, mut briefing)) = std::mem::replace(&mut self.game, over) else {
            return;
        };
        let (time, halted) = (self.processes.program.limits.time, || self.halt.is_due());
        let told = conversation.tell(&briefing.end(ending), time, &halted);
        // One that has forfeited may have lost its place in the lines, so the next game gets another.
        if told.is_ok() && ending.forfeit.is_none() {
            self.processes.idle().push(Process {
                conversation,
                extras: briefing.extras,
                is_new: false,
            });
        }
    }
}

fn forfeit(failure: Failure) -> Forfeit {
    let reason = match failure.fault {
        Fault::Hung(_) => ForfeitReason::Timeout,
        Fault::NotJson { .. } | Fault::OutputLimit | Fault::OtherProtocol(_) => {
            ForfeitReason::BadAnswer
        }
        _ => ForfeitReason::Crash,
    };
    Forfeit::new(reason, with_stderr(failure.to_string(), &failure.stderr))
}

/// Adds the end of standard error, which is where a traceback names its exception.
fn with_stderr(message: String, stderr: &str) -> String {
    let lines: Vec<&str> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
    last.iter()
        .fold(shown(message), |text, line| text + "\n| " + &shown(format!("{line:.QUOTED$}")))
}

/// The usual remedies are in the words of `stress`, whose command is no single argument.
fn with_hint(program: &Program) -> impl FnOnce(Error) -> Error {
    let is_file = Path::new(&program.name).is_file();
    move |error| match error {
        Error::Start { program, cause, .. } => {
            let hint = match is_file {
                true => {
                    "; name its interpreter, as in \"cmd:python3 agent.py\", or its path, as in cmd:./agent"
                }
                false => "",
            };
            Error::Start { program, cause, hint: hint.into() }
        }
        other => other,
    }
}
