//! The pipes to a long-lived program: sends and receives lines, and holds it to its limits.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::Pid;

use super::conversation::Fault;
use super::nursery::Nursery;
use super::pipes::Pipes;
use super::process::{TICK, death, failed, has_exited, holds_more_than, is_late, starvation};
use super::{Death, Limits, Program};
use crate::Error;

/// How long a program may take to exit, once its input or its output is closed.
const FAREWELL: Duration = Duration::from_secs(1);
/// How often memory and cancellation are looked at while answers come quickly.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub struct Exchange(Arc<Nursery>);

impl Exchange {
    pub fn new(only_child: bool) -> Result<Exchange, Error> {
        Ok(Exchange(Arc::new(Nursery::new(only_child).map_err(failed("prepare to run programs"))?)))
    }

    pub fn open(&self, program: &Program) -> Result<Line, Error> {
        let mut command = Command::new(&program.name);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.0.start(&mut command).map_err(|error| program.cannot_start(error))?;
        let line = Line {
            nursery: Arc::clone(&self.0),
            leader: Pid::from_child(&child),
            stdin: child.stdin.take(),
            pipes: Pipes::of(&mut child),
            child: Some(child),
            limits: program.limits,
            last_look: Instant::now(),
        };
        let unblocked = line.stdin.iter().try_for_each(|it| rustix::io::ioctl_fionbio(it, true));
        unblocked.map_err(|errno| failed("open the program's input")(errno.into()))?;
        Ok(line)
    }
}

pub struct Line {
    nursery: Arc<Nursery>,
    leader: Pid,
    /// `None` once it is ended.
    child: Option<Child>,
    stdin: Option<ChildStdin>,
    pipes: Pipes,
    limits: Limits,
    last_look: Instant,
}

/// The time that one message has taken.
struct Clock<'a> {
    started: Instant,
    limit: Duration,
    /// Read only once the program is slow, since that costs more than a quick answer does.
    starved_before: Option<Duration>,
    cancelled: &'a dyn Fn() -> bool,
}

impl Clock<'_> {
    fn new(limit: Duration, cancelled: &dyn Fn() -> bool) -> Clock<'_> {
        Clock { started: Instant::now(), limit, starved_before: None, cancelled }
    }
}

impl Line {
    pub fn was_stopped(status: ExitStatus) -> bool {
        death(status) == Some(Death::Stopped)
    }

    pub fn send(
        &mut self,
        message: &[u8],
        time: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Fault> {
        self.write(message, &mut Clock::new(time, cancelled))
    }

    /// Sends `message`, and receives a line that is not blank.
    pub fn exchange(
        &mut self,
        message: &[u8],
        time: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<u8>, Fault> {
        let mut clock = Clock::new(time, cancelled);
        self.write(message, &mut clock)?;
        loop {
            if let Some(line) = self.next_line()? {
                return Ok(line);
            }
            let waited = match self.pipes.has_stdout() {
                true => self.wait(false, &mut clock),
                false => Err(self.why_closed()),
            };
            match waited {
                // A program may answer and exit, and its last line may lack a line break.
                Err(fault @ Fault::Crashed(_)) => {
                    self.pipes.read[0].push(b'\n');
                    return self.next_line()?.ok_or(fault);
                }
                waited => waited?,
            }
        }
    }

    /// A line that has come already, or comes within `patience`.
    pub fn waiting_line(&mut self, patience: Duration) -> Result<Option<Vec<u8>>, Fault> {
        let started = Instant::now();
        loop {
            self.pipes.pump(None, patience.saturating_sub(started.elapsed())).map_err(system)?;
            let line = self.next_line()?;
            if line.is_some() || started.elapsed() >= patience {
                return Ok(line);
            }
        }
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.pipes.read[1])
    }

    /// Kills the program and all that it started.
    pub fn cut(&mut self) -> Option<ExitStatus> {
        let usage = self.nursery.end(self.child.take()?);
        self.stdin = None;
        let _ = self.pipes.drain();
        usage.ok().map(|usage| usage.status)
    }

    fn write(&mut self, mut rest: &[u8], clock: &mut Clock) -> Result<(), Fault> {
        while !rest.is_empty() {
            match self.stdin.as_mut().ok_or(Fault::Closed)?.write(rest) {
                Ok(count) => rest = &rest[count..],
                Err(error) => match error.kind() {
                    io::ErrorKind::Interrupted => {}
                    io::ErrorKind::WouldBlock if self.pipes.read[0].len() > self.limits.output => {
                        return Err(Fault::OutputLimit);
                    }
                    io::ErrorKind::WouldBlock => self.wait(true, clock)?,
                    io::ErrorKind::BrokenPipe => return Err(self.why_closed()),
                    _ => return Err(system(error)),
                },
            }
        }
        Ok(())
    }

    fn next_line(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let heard = &mut self.pipes.read[0];
        heard.drain(..heard.len() - heard.trim_ascii_start().len());
        match heard.iter().position(|&byte| byte == b'\n') {
            end if end.unwrap_or(heard.len()) > self.limits.output => Err(Fault::OutputLimit),
            end => Ok(end.map(|end| heard.drain(..=end).collect())),
        }
    }

    /// Waits a tick at most for output or, if `writing`, for room in the program's input.
    fn wait(&mut self, writing: bool, clock: &mut Clock) -> Result<(), Fault> {
        let room = self.stdin.as_ref().filter(|_| writing);
        let room = room.map(|stdin| PollFd::new(stdin, PollFlags::OUT));
        let busy = self.pipes.pump(room, TICK.min(clock.limit)).map_err(system)?;
        if busy && self.last_look.elapsed() < BETWEEN_LOOKS {
            return Ok(());
        }
        self.last_look = Instant::now();
        if (clock.cancelled)() {
            return Err(Fault::Cancelled);
        }
        // A child of the program may keep the pipes open.
        if self.child.is_none() || has_exited(self.leader).map_err(system)? {
            return Err(self.why_closed());
        }
        let family = self.nursery.family(self.leader);
        if holds_more_than(self.limits.memory, &family) {
            return Err(Fault::MemoryLimit);
        }
        let before = *clock.starved_before.get_or_insert_with(|| starvation(&family));
        let starved = || starvation(&family).saturating_sub(before);
        // An answer that has come counts, however late this thread was to see it.
        let answered = !writing && self.pipes.read[0].trim_ascii_start().contains(&b'\n');
        match !answered && is_late(clock.started.elapsed(), clock.limit, starved) {
            true => Err(Fault::Hung(clock.limit)),
            false => Ok(()),
        }
    }

    /// Ends a program that has closed a pipe, which most do by exiting.
    fn why_closed(&mut self) -> Fault {
        let exited = self.await_exit();
        self.cut().filter(|_| exited).map_or(Fault::Closed, Fault::Crashed)
    }

    fn await_exit(&mut self) -> bool {
        let started = Instant::now();
        while self.child.is_some() && started.elapsed() < FAREWELL {
            if has_exited(self.leader).unwrap_or(true) {
                return true;
            }
            let _ = self.pipes.pump(None, TICK / 10);
            self.pipes.read[0].truncate(self.limits.output.saturating_add(1));
        }
        false
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.stdin = None;
        self.await_exit();
        self.cut();
    }
}

fn system(error: io::Error) -> Fault {
    Fault::System(error.to_string())
}
