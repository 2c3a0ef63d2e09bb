//! Searches the whole card pool for remarkable turns. It knows no card by name.
//!
//! ```
//! use stoker_search::classic::hunt::{Goal, hunt};
//!
//! let done = hunt(Goal::Otk, 0, 0..4, |_| true);
//! assert_eq!(done.cases, 4);
//! for finding in done.findings.distinct() {
//!     println!("{}", finding.log);
//! }
//! ```

mod climb;
mod findings;
mod goal;
mod ground;
mod scene;
mod shrink;

use std::ops::Range;

pub use findings::{Finding, Findings};
pub use goal::{Goal, UnknownGoal};
use ground::Ground;
use rayon::prelude::*;
use stoker_engine::Rng;
use stoker_engine::classic::Format;

/// Cases that each thread runs between two calls of `go_on`.
const CASES_PER_THREAD: u64 = 8;

/// What a hunt did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hunt {
    /// Cases run.
    pub cases: u64,
    /// Cases that reached the goal.
    pub hits: u64,
    /// What they came down to.
    pub findings: Findings,
}

/// Runs these cases in order on the current rayon pool. Each depends on the seed and its number alone.
///
/// `go_on` hears how many more cases are done, and says whether to run the next few.
pub fn hunt(goal: Goal, seed: u64, cases: Range<u64>, go_on: impl FnMut(u64) -> bool) -> Hunt {
    hunt_in(Format::classic(), goal, seed, cases, go_on)
}

/// As [`hunt`], which is for `classic`, in any format. It favours the amended cards or, without
/// any, those that `classic` lacks.
pub fn hunt_in(
    format: &Format,
    goal: Goal,
    seed: u64,
    cases: Range<u64>,
    mut go_on: impl FnMut(u64) -> bool,
) -> Hunt {
    let ground = Ground::new(format);
    let batch = CASES_PER_THREAD * rayon::current_num_threads().min(64) as u64;
    let run = |case| {
        let scene = climb::climb(&ground, goal, &mut Rng::new(seed, case))?;
        Finding::new(goal, &shrink::shrink(goal, scene), seed, case)
    };
    let (mut done, mut next) = (Hunt::default(), cases.start);
    while next < cases.end {
        let size = batch.min(cases.end - next);
        let found: Vec<Finding> = (next..next + size).into_par_iter().filter_map(run).collect();
        next += size;
        done.cases += size;
        done.hits += found.len() as u64;
        found.into_iter().for_each(|finding| done.findings.add(finding));
        if !go_on(size) {
            break;
        }
    }
    done
}
