//! One start of a program: feeds it, reads it and holds it to its limits, all on one thread.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant, UNIX_EPOCH};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};

use super::nursery::{Nursery, nameless_file};
use super::pipes::Pipes;
use super::{Death, Execution, Limits, Program, RunVerdict};
use crate::{Error, system};

/// How often time, memory and cancellation are looked at.
pub const TICK: Duration = Duration::from_millis(10);
/// On a crowded machine, a program may take this many times its limit on the clock.
const MAX_STRETCH: u32 = 3;

pub struct Launcher {
    program: Program,
    nursery: Nursery,
}

/// Why the watch over a program ended.
#[derive(PartialEq)]
enum Stop {
    Exited,
    Cancelled,
    Breach(RunVerdict),
}

impl Launcher {
    pub fn new(program: Program) -> Result<Launcher, Error> {
        let nursery =
            Nursery::new(program.only_child).map_err(failed("prepare to run programs"))?;
        Ok(Launcher { program, nursery })
    }

    pub fn execute(
        &self,
        input: &[u8],
        limits: Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Execution>, Error> {
        let (stdin, kept) = input_file(input).map_err(failed("make the program's input file"))?;
        let mut command = Command::new(&self.program.name);
        command.args(&self.program.arguments);
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = self.nursery.start(&mut command);
        let mut child = child.map_err(|error| self.program.cannot_start(error))?;
        let started = Instant::now();
        let mut pipes = Pipes::of(&mut child);
        let stop = self.watch(Pid::from_child(&child), &mut pipes, limits, cancelled);
        let elapsed = started.elapsed();
        let usage = self.nursery.end(child).map_err(failed("wait for the program"))?;
        let stop = stop.and_then(|stop| pipes.drain().map(|()| stop));
        let stop = stop.map_err(failed("read the program's output"))?;

        let [mut stdout, stderr] = pipes.read;
        // A child's recorded peak starts from that of the process that started it.
        let peak = usage.rusage.maxrss;
        let breach = match stop {
            Stop::Cancelled => return Ok(None),
            _ if peak > limits.memory && peak > system::own_peak_resident() => {
                Some(RunVerdict::MemoryLimit)
            }
            _ if stdout.len() > limits.output => Some(RunVerdict::OutputLimit),
            Stop::Breach(verdict) => Some(verdict),
            Stop::Exited => None,
        };
        stdout.truncate(limits.output);
        let (status, touched_input) = (usage.status, was_touched(kept));
        let death = death(status);
        let (exit, succeeded) = (status.to_string(), status.success());
        Ok(Some(Execution {
            stdout,
            stderr,
            exit,
            succeeded,
            death,
            elapsed,
            touched_input,
            breach,
        }))
    }

    fn watch(
        &self,
        leader: Pid,
        pipes: &mut Pipes,
        limits: Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Stop> {
        let started = Instant::now();
        let exit = exit_signal(leader);
        let mut next_look = TICK.min(limits.time);
        // Most runs end within a tick, and their output fits in the pipe: wake up only once.
        if let Some(exit) = &exit {
            let patience = Timespec::try_from(next_look).ok();
            if poll(&mut [PollFd::new(exit, PollFlags::IN)], patience.as_ref()) == Ok(1) {
                return Ok(Stop::Exited);
            }
        }
        loop {
            let blind = exit.is_none() && pipes.is_closed();
            let patience = if blind { TICK / 50 } else { TICK.min(limits.time) };
            pipes.pump(exit.as_ref().map(|exit| PollFd::new(exit, PollFlags::IN)), patience)?;
            if pipes.read[0].len() > limits.output {
                return Ok(Stop::Breach(RunVerdict::OutputLimit));
            }
            if has_exited(leader)? {
                return Ok(Stop::Exited);
            }
            let elapsed = started.elapsed();
            if elapsed < next_look {
                continue;
            }
            next_look = elapsed + TICK;
            if cancelled() {
                return Ok(Stop::Cancelled);
            }
            let family = self.nursery.family(leader);
            if holds_more_than(limits.memory, &family) {
                return Ok(Stop::Breach(RunVerdict::MemoryLimit));
            }
            if is_late(elapsed, limits.time, || starvation(&family)) {
                return Ok(Stop::Breach(RunVerdict::TimeLimit));
            }
        }
    }
}

/// Looks without reaping, so that the number stays the program's.
pub fn has_exited(leader: Pid) -> io::Result<bool> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(leader), peek)?.is_some())
}

pub fn holds_more_than(bytes: u64, family: &[Pid]) -> bool {
    let over = |size: fn(Pid) -> u64| family.iter().copied().map(size).sum::<u64>() > bytes;
    over(system::resident) && (family.len() == 1 || over(system::resident_share))
}

/// The longest that one of the processes has waited for a processor since it began.
pub fn starvation(family: &[Pid]) -> Duration {
    family.iter().copied().map(system::starvation).max().unwrap_or_default()
}

pub fn is_late(elapsed: Duration, limit: Duration, starved: impl FnOnce() -> Duration) -> bool {
    elapsed > limit && elapsed > (limit + starved()).min(limit.saturating_mul(MAX_STRETCH))
}

pub fn failed(step: &'static str) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Judge { step, source }
}

/// A shell exits with 128 plus the signal that ended its command.
pub fn death(status: ExitStatus) -> Option<Death> {
    match Signal::from_named_raw(status.signal().or(status.code().map(|code| code - 128))?)? {
        Signal::INT | Signal::TERM | Signal::HUP | Signal::QUIT => Some(Death::Stopped),
        Signal::SEGV | Signal::BUS | Signal::ABORT | Signal::FPE | Signal::ILL | Signal::TRAP => {
            Some(Death::Crashed)
        }
        _ => None,
    }
}

/// A file and not a pipe, as on a judge: the program may seek in it, or never read it. The second
/// handle is for [`was_touched`].
fn input_file(input: &[u8]) -> io::Result<(File, File)> {
    let file = nameless_file()?;
    file.write_all_at(input, 0)?;
    file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
    Ok((file.try_clone()?, file))
}

/// A program that maps its input, or opens it again as /dev/stdin, leaves the offset at 0.
fn was_touched(mut input: File) -> bool {
    let accessed = input.metadata().and_then(|facts| facts.accessed());
    input.stream_position().ok() != Some(0) || accessed.ok() != Some(UNIX_EPOCH)
}

/// A descriptor that is ready once the process has exited, where the system has such a thing.
fn exit_signal(_pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_pid, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}
