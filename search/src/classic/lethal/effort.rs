//! Counts work in moves played, so that no decision of the search depends on the clock.

/// Says whether to give up, given the number of moves played so far.
pub(super) type Stop<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// Moves played between two questions to [`Stop`].
const PATIENCE: u64 = 256;

pub(super) struct Effort<'a> {
    pub stop: Stop<'a>,
    pub spent: u64,
    /// The value of `spent` at which the present task gives up.
    ceiling: u64,
    stopped: bool,
}

impl<'a> Effort<'a> {
    pub fn new(stop: Stop<'a>) -> Self {
        Effort { stop, spent: 0, ceiling: u64::MAX, stopped: false }
    }

    /// Counts work, and says whether to go on.
    pub fn spend(&mut self, work: u64) -> bool {
        let before = self.spent;
        self.spent += work;
        if before / PATIENCE != self.spent / PATIENCE {
            self.stopped = self.stopped || (self.stop)(self.spent);
        }
        self.remains()
    }

    pub fn remains(&self) -> bool {
        !self.stopped && self.spent < self.ceiling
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
