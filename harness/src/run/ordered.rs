//! Runs numbered batches on many threads, and counts their results in order.
//!
//! So what has been counted is always the start of the whole run. That is why a result does not
//! depend on the threads, why a test stops at the same game on any number of them, and why a
//! checkpoint needs to hold only the counts.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoint::Checkpoint;
use super::{Event, Origin, Runner, Stop};
use crate::Error;

/// How far the threads may run ahead of a slow batch. It bounds the results that wait in memory.
const AHEAD_PER_THREAD: usize = 16;
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// What a job has counted.
pub trait Ledger {
    type Batch: Send;

    /// Takes the next batch, and says whether more are wanted.
    fn count(&mut self, batch: Self::Batch) -> Result<ControlFlow<()>, Error>;

    /// How many of the stage's units are done.
    fn done(&self) -> u64;

    /// What a checkpoint keeps.
    fn progress(&self) -> impl Serialize {}
}

/// A stretch of work.
pub struct Stage {
    pub unit: &'static str,
    /// In units, for the progress bar.
    pub total: Option<u64>,
    pub batches: u64,
    /// After this long, no batch but the first is started.
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Interrupted,
}

/// Tells a batch that its result is no longer wanted.
pub struct Halt<'a> {
    stop: &'a Stop,
    over: AtomicBool,
}

impl Halt<'_> {
    pub fn is_due(&self) -> bool {
        self.stop.is_requested() || self.over.load(Relaxed)
    }
}

/// Halts the batches that are under way however the counting ends, by a panic too.
struct HaltOnDrop<'a>(&'a Halt<'a>);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.over.store(true, Relaxed);
    }
}

/// The threads of one job, and its checkpoint.
pub struct Workers<'a> {
    pub runner: &'a Runner,
    pub pool: rayon::ThreadPool,
    checkpoint: Option<Checkpoint<'a>>,
}

impl<'a> Workers<'a> {
    pub fn new(runner: &'a Runner) -> Result<Workers<'a>, Error> {
        let cores = || std::thread::available_parallelism().ok();
        let threads = runner.threads.or_else(cores).map_or(1, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::Threads { threads, source: std::io::Error::other(error) })?;
        Ok(Workers { runner, pool, checkpoint: None })
    }

    /// Opens the runner's checkpoint, if it has one, and gives what an earlier run saved there.
    pub fn resume<P: DeserializeOwned>(
        &mut self,
        origin: Origin,
        is_possible: impl FnOnce(&P) -> bool,
    ) -> Result<Option<P>, Error> {
        let Some(path) = &self.runner.checkpoint else { return Ok(None) };
        let files = self.runner.files.clone().overwrite(true);
        self.checkpoint.insert(Checkpoint { path, origin, files }).load(is_possible)
    }

    /// Brings the checkpoint up to date, if there is one, and tells whether that went well.
    pub fn save(&self, progress: impl Serialize, warns: bool) -> bool {
        let saved = self.checkpoint.iter().try_for_each(|checkpoint| checkpoint.save(&progress));
        if let (Err(error), true) = (&saved, warns) {
            self.runner.warn_of(error, "the checkpoint is not up to date");
        }
        saved.is_ok()
    }

    /// Calls `work` with each batch's number, and `ledger` on this thread with the results.
    ///
    /// `work` may give `None` once the halt is due. Batches start in order, so those that have
    /// started are always the first ones.
    pub fn run<L: Ledger>(
        &self,
        stage: Stage,
        ledger: &mut L,
        work: impl Fn(u64, &Halt<'_>) -> Result<Option<L::Batch>, Error> + Sync,
    ) -> Result<Ending, Error> {
        let mut saver = Saver::new(self, ledger);
        let (unit, total) = (stage.unit, stage.total);
        self.runner.tell(Event::Began { unit, total, done: ledger.done() });
        let ending = self.count_in_order(&stage, ledger, &mut saver, &work);
        self.runner.tell(Event::Ended);
        saver.save(ledger);
        ending
    }

    /// As [`run`](Workers::run), for a job whose next batches depend on these. The job itself tells
    /// when the whole begins and ends.
    pub fn run_part<L: Ledger>(
        &self,
        batches: u64,
        ledger: &mut L,
        work: impl Fn(u64, &Halt<'_>) -> Result<Option<L::Batch>, Error> + Sync,
    ) -> Result<Ending, Error> {
        let stage = Stage { unit: "", total: None, batches, time: None };
        let mut saver = Saver::new(self, ledger);
        let ending = self.count_in_order(&stage, ledger, &mut saver, &work);
        saver.save(ledger);
        ending
    }

    fn count_in_order<L: Ledger>(
        &self,
        stage: &Stage,
        ledger: &mut L,
        saver: &mut Saver<'_>,
        work: &(impl Fn(u64, &Halt<'_>) -> Result<Option<L::Batch>, Error> + Sync),
    ) -> Result<Ending, Error> {
        let halt = Halt { stop: &self.runner.stop, over: AtomicBool::new(false) };
        let (begun, numbers) = (Instant::now(), AtomicU64::new(0));
        let (sender, results) = mpsc::channel();
        let next_batch = || {
            let is_late = stage.time.is_some_and(|time| begun.elapsed() >= time);
            let declines = halt.is_due() || (is_late && numbers.load(Relaxed) > 0);
            let result = (!declines).then(|| {
                let number = numbers.fetch_add(1, Relaxed);
                (number, panic::catch_unwind(AssertUnwindSafe(|| work(number, &halt))))
            });
            sender.send(result).expect("the receiver outlives the batches");
        };

        let ahead = (AHEAD_PER_THREAD * self.pool.current_num_threads()) as u64;
        self.pool.in_place_scope(|scope| {
            let _halt_on_drop = HaltOnDrop(&halt);
            let mut early = BTreeMap::new();
            let (mut asked, mut answered, mut counted, mut declined) = (0, 0, 0_u64, false);
            loop {
                while !declined && asked < stage.batches.min(counted + ahead) {
                    scope.spawn(|_| next_batch());
                    asked += 1;
                }
                if answered == asked {
                    let is_cut = counted < stage.batches && self.runner.stop.is_requested();
                    return Ok(if is_cut { Ending::Interrupted } else { Ending::Finished });
                }
                saver.save_if_due(ledger);
                let Ok(result) = results.recv_timeout(SAVE_EVERY / 4) else { continue };
                answered += 1;
                declined |= result.is_none();
                early.extend(result);
                while let Some(result) = early.remove(&counted) {
                    let batch = result.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
                    let Some(batch) = batch else { return Ok(Ending::Interrupted) };
                    if ledger.count(batch)?.is_break() {
                        return Ok(Ending::Finished);
                    }
                    counted += 1;
                    self.runner.tell(Event::Reached(ledger.done()));
                }
            }
        })
    }
}

/// Keeps the checkpoint up to date. A run that cannot save goes on, as it may still finish.
struct Saver<'a> {
    workers: &'a Workers<'a>,
    last: Instant,
    saved_at: Option<u64>,
    failing: bool,
}

impl<'a> Saver<'a> {
    /// Saves at once, so that a run which has written any file is known to have begun.
    fn new(workers: &'a Workers<'a>, ledger: &impl Ledger) -> Saver<'a> {
        let mut saver = Saver { workers, last: Instant::now(), saved_at: None, failing: false };
        saver.save(ledger);
        saver
    }

    fn save_if_due(&mut self, ledger: &impl Ledger) {
        if self.saved_at != Some(ledger.done()) && self.last.elapsed() >= SAVE_EVERY {
            self.save(ledger);
        }
    }

    fn save(&mut self, ledger: &impl Ledger) {
        if self.workers.checkpoint.is_some() {
            self.failing = !self.workers.save(ledger.progress(), !self.failing);
            (self.last, self.saved_at) = (Instant::now(), (!self.failing).then(|| ledger.done()));
        }
    }
}
