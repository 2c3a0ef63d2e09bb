//! Reads what a program prints, without ever waiting on one pipe while the other fills.

use std::io;
use std::os::fd::OwnedFd;
use std::process::Child;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

const STDERR_KEPT: usize = 4096;
const READ_SIZE: usize = 16 * 1024;
/// Enough reads to empty the largest pipe.
const FINAL_READS: usize = (1 << 20) / READ_SIZE;

/// Standard output, then standard error.
pub struct Pipes {
    open: [Option<OwnedFd>; 2],
    pub read: [Vec<u8>; 2],
}

impl Pipes {
    pub fn of(child: &mut Child) -> Pipes {
        let open = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Pipes { open, read: Default::default() }
    }

    pub fn has_stdout(&self) -> bool {
        self.open[0].is_some()
    }

    pub fn is_closed(&self) -> bool {
        self.open.iter().all(Option::is_none)
    }

    /// Reads what the ended program has left in the pipes.
    pub fn drain(&mut self) -> io::Result<()> {
        for _ in 0..FINAL_READS {
            if self.is_closed() || !self.pump(None, Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }

    /// Waits for output or for `other`, and reads once from each pipe that is ready, if any is.
    pub fn pump(&mut self, other: Option<PollFd>, patience: Duration) -> io::Result<bool> {
        let watched = self.open.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN));
        let mut watched: Vec<PollFd> = watched.chain(other).collect();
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
