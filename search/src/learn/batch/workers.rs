//! Shares the rows of a batch among threads.

use std::num::NonZeroUsize;
use std::process;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::BatchError;
use crate::agent::Agent;

/// So many steps are worth another thread, unless an agent thinks in them.
const QUICK_SHARE: usize = 128;

pub(super) enum Workers {
    CurrentPool,
    CallingThread,
    /// With the process that has its threads: a forked child would wait for them for ever.
    OwnPool(ThreadPool, u32),
}

/// The most rows that are not worth splitting.
#[derive(Clone, Copy)]
pub(super) struct Share(pub usize);

impl Workers {
    pub fn new(threads: NonZeroUsize) -> Result<Workers, BatchError> {
        if threads == NonZeroUsize::MIN {
            return Ok(Workers::CallingThread);
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads.get()).build();
        let pool = pool.map_err(|cause| BatchError::NoThreads(cause.to_string()))?;
        Ok(Workers::OwnPool(pool, process::id()))
    }

    /// Runs work on so many rows, in each of which this agent moves.
    pub fn run<R: Send>(
        &self,
        rows: usize,
        agent: Option<Agent>,
        work: impl FnOnce(Share) -> R + Send,
    ) -> R {
        let thinks = agent.is_some_and(|agent| agent != Agent::Random);
        let share = Share(if thinks { 1 } else { QUICK_SHARE });
        match self {
            Workers::CurrentPool => work(share),
            Workers::OwnPool(pool, owner) if rows > share.0 && *owner == process::id() => {
                pool.install(|| work(share))
            }
            _ => work(Share(usize::MAX)),
        }
    }
}

impl Share {
    pub fn find_first<R: Send>(
        self,
        rows: usize,
        test: impl Fn(usize) -> Option<R> + Send + Sync,
    ) -> Option<R> {
        if rows <= self.0 {
            return (0..rows).find_map(test);
        }
        (0..rows).into_par_iter().with_min_len(self.0).find_map_first(test)
    }

    pub fn map<T: Sync, R: Send>(self, rows: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
        if rows.len() <= self.0 {
            return rows.iter().map(work).collect();
        }
        rows.par_iter().with_min_len(self.0).map(work).collect()
    }
}
