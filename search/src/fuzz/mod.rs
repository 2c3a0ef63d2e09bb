//! Differential fuzzing campaigns: numbered cases, run in parallel until one finds something.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use stoker_engine::Rng;

/// Cases that each thread runs between looks at the clock and at the findings.
const CASES_PER_THREAD: u64 = 128;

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

/// Runs case 0, 1, … on the current rayon pool, each with `Rng::new(seed, case)`.
///
/// It reports the lowest case that diverges, so the result does not depend on the thread count.
/// `progress` hears how many more cases are done.
pub fn campaign<F: Send>(
    seed: u64,
    budget: Budget,
    progress: impl Fn(u64),
    case: impl Fn(Rng) -> Trial<F> + Sync,
) -> Campaign<F> {
    let start = Instant::now();
    let round = CASES_PER_THREAD * rayon::current_num_threads().min(64) as u64;
    let mut done = Campaign { cases: 0, ops: 0, refused: 0, discarded: 0, finding: None };
    loop {
        let size = match budget {
            Budget::Cases(cases) => round.min(cases - done.cases),
            Budget::Time(time) if done.cases == 0 || start.elapsed() < time => round,
            Budget::Time(_) => 0,
        };
        if size == 0 {
            return done;
        }
        let numbers = (done.cases..done.cases + size).into_par_iter();
        let trials: Vec<Trial<F>> = numbers.map(|number| case(Rng::new(seed, number))).collect();
        for trial in trials {
            done.cases += 1;
            done.ops += trial.ops;
            done.refused += trial.refused;
            match trial.verdict {
                Verdict::Agreed => {}
                Verdict::Discarded => done.discarded += 1,
                Verdict::Diverged(finding) => return Campaign { finding: Some(finding), ..done },
            }
        }
        progress(size);
    }
}
