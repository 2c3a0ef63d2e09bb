//! How a job is run: its threads, shard, checkpoint, progress and interruption.

mod checkpoint;
mod length;
mod ordered;
mod origin;
mod shard;
mod stop;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Error;
use crate::files::{self, Files};
pub use checkpoint::CheckpointFault;
pub(crate) use length::Length;
pub(crate) use ordered::{Ending, Halt, Ledger, Stage, Workers};
pub use origin::{Difference, Origin};
pub use shard::{BadShard, Shard};
pub use stop::Stop;

type Listener = dyn Fn(Event<'_>) + Send + Sync;

/// How jobs are run. Only the shard changes a job's result.
///
/// ```
/// use stoker_harness::{Event, Runner, fuzz::Campaign};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("fuzz.checkpoint");
/// let runner = Runner::new().threads(2).checkpoint(path).on_event(|event| {
///     if let Event::Reached(done) = event {
///         eprintln!("{done} games");
///     }
/// });
/// let report = Campaign::new().cases(50).run(&runner)?;
/// assert_eq!(report.divergences, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Runner {
    threads: Option<NonZeroUsize>,
    pub(crate) shard: Option<Shard>,
    checkpoint: Option<PathBuf>,
    pub(crate) stop: Stop,
    pub(crate) files: Files,
    listener: Option<Arc<Listener>>,
}

/// What a run tells while it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage of the work begins.
    Began {
        /// What is counted, such as `games`.
        unit: &'a str,
        /// How many there will be, if that is known.
        total: Option<u64>,
        /// How many a checkpoint already held.
        done: u64,
    },
    /// So many of the stage's units are done.
    Reached(u64),
    /// A failing log has been shrunk to so many operations.
    Shrunk(usize),
    /// The stage is over.
    Ended,
    /// Something is amiss, but the run goes on.
    Warning(&'a str),
}

impl Runner {
    /// Runs the whole of a job on all cores, in silence, and overwrites no file.
    pub fn new() -> Runner {
        Runner::default()
    }

    /// The number of worker threads. 0 stands for all cores.
    pub fn threads(self, threads: usize) -> Runner {
        Runner { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Runs only this part. A [`Merger`](crate::merge::Merger) combines the parts' reports.
    pub fn shard(self, shard: Shard) -> Runner {
        Runner { shard: Some(shard), ..self }
    }

    /// Saves the progress in this file every second, and goes on from it if it exists. The report
    /// is that of an unbroken run. For matches, fuzz campaigns, hunts, surveys, tuning and training.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Runner {
        Runner { checkpoint: Some(path.into()), ..self }
    }

    /// Ends a job early once this is requested. Its report is then marked as interrupted.
    pub fn stop_on(self, stop: Stop) -> Runner {
        Runner { stop, ..self }
    }

    /// What a job may write over.
    pub fn files(self, files: Files) -> Runner {
        Runner { files, ..self }
    }

    /// Hears of progress and warnings, from any thread.
    pub fn on_event(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Runner {
        Runner { listener: Some(Arc::new(listener)), ..self }
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        self.listener.iter().for_each(|listener| listener(event));
    }

    pub(crate) fn warn(&self, message: impl Display) {
        self.tell(Event::Warning(&message.to_string()));
    }

    /// Warns of a failure that must not end the run.
    pub(crate) fn warn_of(&self, error: &Error, consequence: &str) {
        let cause = std::error::Error::source(error).map(|cause| format!(": {cause}"));
        self.warn(format_args!("{error}{}; {consequence}", cause.unwrap_or_default()));
    }

    /// This shard's share of the numbers below `total`.
    pub(crate) fn share(&self, total: u64) -> Range<u64> {
        self.shard.map_or(0..total, |shard| shard.share(total))
    }

    pub(crate) fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Whether an earlier run has left its progress in the checkpoint.
    pub(crate) fn goes_on(&self) -> bool {
        self.checkpoint.as_ref().is_some_and(|path| path.metadata().is_ok_and(|it| it.len() > 0))
    }

    /// Tells before any work whether a job's one file could be written. A run that goes on may have
    /// written it already.
    pub(crate) fn check_output(&self, path: &Path) -> Result<(), Error> {
        if self.checkpoint.as_ref().is_some_and(|checkpoint| files::is_same(checkpoint, path)) {
            return Err(Error::OwnCheckpoint(path.into()));
        }
        match self.files.check(path) {
            Err(Error::Exists(_)) if self.goes_on() => Ok(()),
            checked => checked,
        }
    }

    pub(crate) fn refuse_shard(&self, job: &'static str) -> Result<(), Error> {
        self.shard.map_or(Ok(()), |_| Err(Error::Unsupported { job, option: "shard" }))
    }

    pub(crate) fn refuse_checkpoint(&self, job: &'static str) -> Result<(), Error> {
        let refusal = Error::Unsupported { job, option: "checkpoint" };
        self.checkpoint.as_ref().map_or(Ok(()), |_| Err(refusal))
    }
}
