//! One start of a program: feeds it, reads it and holds it to its limits, all on one thread.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, WaitId, WaitIdOptions, getpid, waitid};

use super::nursery::Nursery;
use super::{Execution, Limits, Verdict, procfs};

/// How often time, memory and cancellation are looked at.
const TICK: Duration = Duration::from_millis(10);
/// On a crowded machine, a program may take this many times its limit on the clock.
const MAX_STRETCH: u32 = 3;
const STDERR_KEPT: usize = 4096;
const READ_SIZE: usize = 16 * 1024;
/// Enough reads to empty the largest pipe.
const FINAL_READS: usize = (1 << 20) / READ_SIZE;

pub struct Launcher {
    program: OsString,
    arguments: Vec<OsString>,
    nursery: Nursery,
}

/// Why the watch over a program ended.
#[derive(PartialEq)]
enum Stop {
    Exited,
    Cancelled,
    Breach(Verdict),
}

impl Launcher {
    pub fn new(command: Vec<OsString>) -> anyhow::Result<Launcher> {
        let mut words = command.into_iter();
        let program = words.next().context("no command to run")?;
        Ok(Launcher { program, arguments: words.collect(), nursery: Nursery::new() })
    }

    pub fn execute(
        &self,
        input: &[u8],
        limits: Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> anyhow::Result<Option<Execution>> {
        let mut command = Command::new(&self.program);
        let stdin = input_file(input).context("cannot make the program's input file")?;
        command.args(&self.arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.nursery.start(&mut command).map_err(|error| self.explain(error))?;
        let started = Instant::now();
        let mut pipes = Pipes {
            open: [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)],
            read: Default::default(),
        };
        let stop = self.watch(Pid::from_child(&child), &mut pipes, limits, cancelled);
        let elapsed = started.elapsed();
        let usage = self.nursery.end(child).context("cannot wait for the program")?;
        let stop = stop.context("cannot read the program's output")?;
        for _ in 0..FINAL_READS {
            if pipes.is_closed() || !pipes.pump(None, Duration::ZERO)? {
                break;
            }
        }

        let [mut stdout, stderr] = pipes.read;
        // A child's recorded peak starts from that of the process that started it.
        let peak = usage.rusage.maxrss;
        let breach = match stop {
            Stop::Cancelled => return Ok(None),
            _ if peak > limits.memory && peak > procfs::peak_resident(getpid()) => {
                Some(Verdict::MemoryLimit)
            }
            _ if stdout.len() > limits.output => Some(Verdict::OutputLimit),
            Stop::Breach(verdict) => Some(verdict),
            Stop::Exited => None,
        };
        stdout.truncate(limits.output);
        Ok(Some(Execution { stdout, stderr, status: usage.status, elapsed, breach }))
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
                return Ok(Stop::Breach(Verdict::OutputLimit));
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
            if over(procfs::resident) && (family.len() == 1 || over(procfs::resident_share)) {
                return Ok(Stop::Breach(Verdict::MemoryLimit));
            }
            if elapsed > limits.time {
                let starved = family.iter().copied().map(procfs::starvation).max();
                if elapsed
                    > (limits.time + starved.unwrap_or_default()).min(limits.time * MAX_STRETCH)
                {
                    return Ok(Stop::Breach(Verdict::TimeLimit));
                }
            }
        }
    }

    fn explain(&self, error: io::Error) -> anyhow::Error {
        let path = Path::new(&self.program);
        let name = path.display().to_string();
        let hint = match error.kind() {
            io::ErrorKind::NotFound if path.is_file() && !name.contains('/') => {
                format!("; for the file in this folder, write ./{name}")
            }
            io::ErrorKind::NotFound if path.is_file() => {
                "; the interpreter on its #! line is missing, or that line ends in CR".into()
            }
            io::ErrorKind::NotFound if name.contains(' ') => {
                "; no shell reads the command, so give its words apart, without quotes".into()
            }
            _ if path.is_file() => {
                "; compile it first, or name its interpreter, as in `-- python3 solution.py`".into()
            }
            _ => String::new(),
        };
        anyhow!("cannot start `{name}`: {error}{hint}")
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

/// A file and not a pipe, as on a judge: the program may seek in it, or never read it.
fn input_file(input: &[u8]) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let file = File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
    #[cfg(not(target_os = "linux"))]
    let file = tempfile::tempfile()?;
    file.write_all_at(input, 0)?;
    Ok(file)
}

/// A descriptor that is ready once the process has exited, where the system has such a thing.
fn exit_signal(_pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_pid, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}
