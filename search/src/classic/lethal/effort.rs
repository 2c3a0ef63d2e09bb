//! Counts work in moves played, so that no decision of the search depends on the clock.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Says whether to give up, given the number of moves played so far.
pub(super) type Stop<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// Moves played between two questions to [`Stop`].
const PATIENCE: u64 = 16;

pub(super) struct Effort<'a> {
    stop: Stop<'a>,
    pub spent: u64,
    /// The value of `spent` at which the present task gives up.
    ceiling: u64,
    stopped: AtomicBool,
}

impl<'a> Effort<'a> {
    pub fn new(stop: Stop<'a>) -> Self {
        Effort { stop, spent: 0, ceiling: u64::MAX, stopped: AtomicBool::new(false) }
    }

    /// Goes on until this says to stop, whatever the old one has said.
    pub fn extend(&mut self, stop: Stop<'a>) {
        *self = Effort { spent: self.spent, ..Effort::new(stop) };
    }

    /// Counts work, and says whether to go on.
    pub fn spend(&mut self, work: u64) -> bool {
        let before = self.spent;
        self.spent += work;
        (before / PATIENCE == self.spent / PATIENCE || !self.must_stop()) && self.remains()
    }

    /// Asks at once. One move can set off thousands of triggers, so work that is counted only when
    /// it is done must ask as it goes.
    pub fn must_stop(&self) -> bool {
        if !self.stopped.load(Relaxed) && (self.stop)(self.spent) {
            self.stopped.store(true, Relaxed);
        }
        self.stopped.load(Relaxed)
    }

    /// The same for a loop that has played so many moves, which asks only now and then.
    pub fn must_stop_after(&self, moves: u64) -> bool {
        (moves + 1).is_multiple_of(PATIENCE) && self.must_stop()
    }

    pub fn remains(&self) -> bool {
        !self.stopped.load(Relaxed) && self.spent < self.ceiling
    }

    /// Allows at most this much more work, until the result is passed to `restore`.
    pub fn restrict(&mut self, allowance: u64) -> u64 {
        let lower = self.ceiling.min(self.spent.saturating_add(allowance));
        std::mem::replace(&mut self.ceiling, lower)
    }

    pub fn restore(&mut self, ceiling: u64) {
        self.ceiling = ceiling;
    }
}
