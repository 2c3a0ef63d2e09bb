//! Asks the simulator about the logs that one case leads to, and never twice.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::terrain::Terrain;
use crate::simulator::bench::{Abort, Bench, Process};
use crate::stress::compare::Judged;

/// Near a known hang, a log is taken to hang after this many times the usual time.
const PATIENCE: u32 = 30;
const MIN_PATIENCE: Duration = Duration::from_millis(150);

/// Each log's result, and whether that was confirmed or needs no confirming.
pub type Memo<C> = HashMap<C, (Judged, bool)>;

/// How a question is put.
#[derive(Clone, Copy)]
pub struct Manner {
    /// A failure is confirmed in a new process.
    pub is_wary: bool,
    /// It gives up long before the time limit.
    pub is_hasty: bool,
}

pub struct Asker<'a, R: Terrain> {
    pub rules: &'a R,
    pub bench: &'a Bench,
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
    memo: Mutex<Memo<R::Case>>,
    has_leaked: AtomicBool,
}

/// What one thread has found out about a case, for another to go on from.
pub struct Notes<C> {
    memo: Memo<C>,
    has_leaked: bool,
}

impl<C> Default for Notes<C> {
    fn default() -> Self {
        Notes { memo: Memo::new(), has_leaked: false }
    }
}

impl<'a, R: Terrain> Asker<'a, R> {
    pub fn new(
        rules: &'a R,
        bench: &'a Bench,
        cancelled: &'a (dyn Fn() -> bool + Sync),
        Notes { memo, has_leaked }: Notes<R::Case>,
    ) -> Self {
        Asker { rules, bench, cancelled, memo: Mutex::new(memo), has_leaked: has_leaked.into() }
    }

    pub fn into_notes(self) -> Notes<R::Case> {
        let memo = self.memo.into_inner().unwrap_or_else(PoisonError::into_inner);
        Notes { memo, has_leaked: self.has_leaked.into_inner() }
    }

    /// Whether a new process has done otherwise than an old one.
    pub fn has_leaked(&self) -> bool {
        self.has_leaked.load(Relaxed)
    }

    pub fn ask(&self, case: &R::Case, manner: Manner) -> Result<Judged, Abort> {
        let time = match self.bench.usual_time().filter(|_| manner.is_hasty) {
            Some(usual) => (usual * PATIENCE).max(MIN_PATIENCE).min(self.bench.time_limit),
            None => self.bench.time_limit,
        };
        let remembered = self.memo().get(case).cloned();
        let (mut judged, mut is_sure) = match remembered {
            Some(remembered) => remembered,
            None => (self.put(case, Process::Any, time)?, false),
        };
        if manner.is_wary && !is_sure && !judged.discrepancies.is_empty() {
            let again = self.put(case, Process::FRESH, time)?;
            if again.discrepancies != judged.discrepancies {
                self.has_leaked.store(true, Relaxed);
                self.bench.retire_idle();
            }
            (judged, is_sure) = (again, true);
        }
        self.memo().insert(case.clone(), (judged.clone(), is_sure));
        Ok(judged)
    }

    /// Asks a process of one's choice, under the full limit.
    pub fn ask_anew(&self, case: &R::Case, process: Process) -> Result<Judged, Abort> {
        self.put(case, process, self.bench.time_limit)
    }

    fn put(&self, case: &R::Case, process: Process, time: Duration) -> Result<Judged, Abort> {
        let question = self.rules.question(case, &self.bench.extras);
        let (heard, elapsed) = self.bench.ask(question, process, time, self.cancelled)?;
        if heard.reply.as_ref().is_ok_and(|reply| reply.answer.is_some()) {
            self.bench.clock(elapsed);
        }
        Ok(Judged::new(self.rules, case, heard, self.bench))
    }

    fn memo(&self) -> MutexGuard<'_, Memo<R::Case>> {
        self.memo.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
