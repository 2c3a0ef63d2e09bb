//! Differential fuzzing campaigns: numbered cases, run in parallel until one finds something.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use stoker_engine::Rng;

/// Cases that each thread runs between looks at the clock and at the findings.
const CASES_PER_THREAD: u64 = 256;

/// When a campaign that finds nothing stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// After this many cases.
    Cases(u64),
    /// After about this long.
    Time(Duration),
}

/// How one case ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<F> {
    /// The simulators agreed to the end.
    Agreed,
    /// They agreed until the game passed a limit, past which they cannot be compared.
    Discarded,
    /// They differed.
    Diverged(F),
}

/// One case: the work done, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial<F> {
    /// Moves that both simulators made.
    pub ops: u64,
    /// Illegal moves that both refused.
    pub refused: u64,
    /// How it ended.
    pub verdict: Verdict<F>,
}

/// What a campaign did, up to and including its finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Campaign<F> {
    /// Cases run.
    pub cases: u64,
    /// Moves that both simulators made.
    pub ops: u64,
    /// Illegal moves that both refused.
    pub refused: u64,
    /// Cases that passed a limit.
    pub discarded: u64,
    /// What the last case found.
    pub finding: Option<F>,
}

/// Which cases to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// Case `n` gets `Rng::new(seed, n)`.
    pub seed: u64,
    /// The numbers of the cases.
    pub cases: Range<u64>,
    /// Stops early after about this long.
    pub time: Option<Duration>,
}

impl Schedule {
    /// Case 0, 1, … until the budget is spent.
    pub fn new(seed: u64, budget: Budget) -> Schedule {
        match budget {
            Budget::Cases(cases) => Schedule { seed, cases: 0..cases, time: None },
            Budget::Time(time) => Schedule { seed, cases: 0..u64::MAX, time: Some(time) },
        }
    }

    /// Runs the cases on the current rayon pool, up to the lowest one that diverges, so the result
    /// does not depend on the thread count.
    ///
    /// `tally` sees each of those cases in order, with whatever else `case` returned. `progress`
    /// hears how many more are done, and may call a stop.
    pub fn run<F: Send, N: Send>(
        &self,
        case: impl Fn(Rng) -> (Trial<F>, N) + Sync,
        mut tally: impl FnMut(&Trial<F>, N),
        progress: impl Fn(u64) -> ControlFlow<()>,
    ) -> Campaign<F> {
        let start = Instant::now();
        let round = CASES_PER_THREAD * rayon::current_num_threads().min(64) as u64;
        let mut done = Campaign { cases: 0, ops: 0, refused: 0, discarded: 0, finding: None };
        let mut left = self.cases.clone();
        while !left.is_empty() {
            let size = round.min(left.end - left.start);
            let numbers = (left.start..left.start + size).into_par_iter();
            let trials: Vec<_> = numbers.map(|number| case(Rng::new(self.seed, number))).collect();
            for (trial, notes) in trials {
                tally(&trial, notes);
                done.cases += 1;
                done.ops += trial.ops;
                done.refused += trial.refused;
                match trial.verdict {
                    Verdict::Agreed => {}
                    Verdict::Discarded => done.discarded += 1,
                    Verdict::Diverged(found) => return Campaign { finding: Some(found), ..done },
                }
            }
            left.start += size;
            if progress(size).is_break() || self.time.is_some_and(|time| start.elapsed() >= time) {
                break;
            }
        }
        done
    }
}

/// A [`Schedule::run`] from case 0 that keeps no tally and is never stopped.
pub fn campaign<F: Send>(
    seed: u64,
    budget: Budget,
    progress: impl Fn(u64),
    case: impl Fn(Rng) -> Trial<F> + Sync,
) -> Campaign<F> {
    let progress = |cases| {
        progress(cases);
        ControlFlow::Continue(())
    };
    Schedule::new(seed, budget).run(|rng| (case(rng), ()), |_, ()| {}, progress)
}
