//! How long a run of numbered cases goes on.

use std::ops::Range;
use std::time::Duration;

use super::{Runner, Stage};

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Cases(u64),
    Time(Duration),
}

impl Length {
    pub fn cases(self) -> Option<u64> {
        if let Length::Cases(cases) = self { Some(cases) } else { None }
    }

    pub fn time(self) -> Option<Duration> {
        if let Length::Time(time) = self { Some(time) } else { None }
    }

    pub fn seconds(self) -> Option<f64> {
        self.time().map(|time| time.as_secs_f64())
    }

    /// This shard's cases. Timed shards split all the numbers, so that no two run the same.
    pub fn numbers(self, runner: &Runner) -> Range<u64> {
        runner.share(self.cases().unwrap_or(u64::MAX))
    }

    /// What is left after `done` of these `numbers` in the time `spent`, in batches of `size`.
    pub fn stage(
        self,
        unit: &'static str,
        numbers: &Range<u64>,
        (done, spent): (u64, Duration),
        size: u64,
    ) -> Stage {
        let total = numbers.end - numbers.start;
        let time = self.time().map(|time| time.saturating_sub(spent));
        let is_over = done > 0 && time == Some(Duration::ZERO);
        let batches = if is_over { 0 } else { (total - done).div_ceil(size) };
        Stage { unit, total: self.cases().map(|_| total), batches, time }
    }
}
