//! One start of a program: feeds it, reads it and holds it to its limits, all on one thread.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant, UNIX_EPOCH};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};

use super::nursery::{Nursery, nameless_file};
use super::{Death, Execution, Limits, Program, RunVerdict};
use crate::{Error, system};

/// How often time, memory and cancellation are looked at.
const TICK: Duration = Duration::from_millis(10);
/// On a crowded machine, a program may take this many times its limit on the clock.
const MAX_STRETCH: u32 = 3;
const STDERR_KEPT: usize = 4096;
const READ_SIZE: usize = 16 * 1024;
/// Enough reads to empty the largest pipe.
const FINAL_READS: usize = (1 << 20) / READ_SIZE;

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
        let mut pipes = Pipes {
            open: [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)],
            read: Default::default(),
        };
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
        Ok(Some(Execution { stdout, stderr, status, death, elapsed, touched_input, breach }))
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
            pipes.pump(exit.as_ref(), if blind { TICK / 50 } else { TICK.min(limits.time) })?;
            if pipes.read[0].len() > limits.output {
                return Ok(Stop::Breach(RunVerdict::OutputLimit));
            }
            let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            if waitid(WaitId::Pid(leader), peek)?.is_some() {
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
            let over = |size: fn(Pid) -> u64| {
                family.iter().copied().map(size).sum::<u64>() > limits.memory
            };
            if over(system::resident) && (family.len() == 1 || over(system::resident_share)) {
                return Ok(Stop::Breach(RunVerdict::MemoryLimit));
            }
            if elapsed > limits.time {
                let starved = family.iter().copied().map(system::starvation).max();
                if elapsed
                    > (limits.time + starved.unwrap_or_default())
                        .min(limits.time.saturating_mul(MAX_STRETCH))
                {
                    return Ok(Stop::Breach(RunVerdict::TimeLimit));
                }
            }
        }
    }
}

fn failed(step: &'static str) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Judge { step, source }
}

/// A shell exits with 128 plus the signal that ended its command.
fn death(status: ExitStatus) -> Option<Death> {
    match Signal::from_named_raw(status.signal().or(status.code().map(|code| code - 128))?)? {
        Signal::INT | Signal::TERM | Signal::HUP | Signal::QUIT => Some(Death::Stopped),
        Signal::SEGV | Signal::BUS | Signal::ABORT | Signal::FPE | Signal::ILL | Signal::TRAP => {
            Some(Death::Crashed)
        }
        _ => None,
    }
}

/// Standard output, then standard error.
struct Pipes {
    open: [Option<OwnedFd>; 2],
    read: [Vec<u8>; 2],
}

impl Pipes {
    fn is_closed(&self) -> bool {
        self.open.iter().all(Option::is_none)
    }

    /// Reads what the ended program has left in the pipes.
    fn drain(&mut self) -> io::Result<()> {
        for _ in 0..FINAL_READS {
            if self.is_closed() || !self.pump(None, Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }

    /// Waits for output or for `exit`, and reads once from each pipe that is ready, if any is.
    fn pump(&mut self, exit: Option<&OwnedFd>, patience: Duration) -> io::Result<bool> {
        let watched = self.open.iter().flatten().chain(exit);
        let mut watched: Vec<PollFd> = watched.map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Ok(0) => return Ok(false),
            Err(Errno::INTR) => return Ok(true),
            result => result?,
        };
        let ready: Vec<bool> = watched.iter().map(|fd| !fd.revents().is_empty()).collect();
        let pipes = self.open.iter_mut().zip(&mut self.read).filter(|(pipe, _)| pipe.is_some());
        for ((pipe, text), ready) in pipes.zip(ready) {
            let Some(fd) = pipe.as_ref().filter(|_| ready) else { continue };
            let mut buffer = [0; READ_SIZE];
            match rustix::io::retry_on_intr(|| rustix::io::read(fd, &mut buffer))? {
                0 => *pipe = None,
                count => text.extend_from_slice(&buffer[..count]),
            }
        }
        let stderr = &mut self.read[1];
        stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
        Ok(true)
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
