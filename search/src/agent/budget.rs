//! How long a search goes on, and on how many threads.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Purpose;

/// The work that a search may spend on one move. It always runs at least one simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Budget {
    /// This many simulations. A seed then fixes the move.
    Simulations(u32),
    /// This much time on the clock. The move then depends on the machine and its load.
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::Simulations(1000)
    }
}

/// A budget that is being spent.
pub(crate) struct Meter<'a> {
    budget: Budget,
    stopped: &'a dyn Fn() -> bool,
    start: Instant,
    spent: u32,
}

impl Meter<'_> {
    pub fn start(budget: Budget, stopped: &dyn Fn() -> bool) -> Meter<'_> {
        Meter { budget, stopped, start: Instant::now(), spent: 0 }
    }

    /// The turns that a playout covers after the one being searched. More turns correct more of
    /// the evaluation's errors, and add noise that a small budget cannot average out.
    pub fn horizon(&self) -> u8 {
        let is_large = match self.budget {
            Budget::Simulations(count) => count >= 500,
            Budget::Time(time) => time >= Duration::from_millis(10),
        };
        if is_large { 4 } else { 2 }
    }

    pub fn spent(&self) -> u32 {
        self.spent
    }

    /// From 0 to 1.
    pub fn share_spent(&self) -> f64 {
        match self.budget {
            Budget::Simulations(total) => f64::from(self.spent) / f64::from(total.max(1)),
            Budget::Time(time) => self.start.elapsed().div_duration_f64(time).min(1.0),
        }
    }

    /// The most simulations that may still run.
    pub fn left(&self) -> u32 {
        match self.budget {
            _ if self.spent > 0 && (self.stopped)() => 0,
            Budget::Simulations(total) => total.max(1) - self.spent,
            Budget::Time(time) if self.spent > 0 && self.start.elapsed() >= time => 0,
            Budget::Time(_) => u32::MAX - self.spent,
        }
    }

    /// The numbers of the next simulations, at most `wanted`, or `None` once the budget is spent.
    pub fn take(&mut self, wanted: u32) -> Option<std::ops::Range<u32>> {
        let first = self.spent;
        self.spent += wanted.min(self.left());
        (first < self.spent).then_some(first..self.spent)
    }
}

impl Purpose {
    /// Does `work` on each item, in parallel for an analysis.
    pub(super) fn for_each<T: Send>(self, items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
        /// Fewer playouts than this are not worth waking a thread for.
        const SHARE: usize = 2;
        match self {
            Purpose::Choice => items.iter_mut().for_each(work),
            Purpose::Analysis => items.par_iter_mut().with_min_len(SHARE).for_each(work),
        }
    }
}
