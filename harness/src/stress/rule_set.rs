//! What a stress test needs to know about a game.

use std::hash::Hash;

use stoker_engine::text::LineError;
use stoker_search::shrink::Oracle;

use super::Transition;
use crate::Rules;

/// Why a given log is refused.
pub type Refusal = Box<dyn std::error::Error + Send + Sync>;

pub trait RuleSet: Sync {
    const RULES: Rules;

    /// A legal log.
    type Case: Clone + Eq + Hash + Send + Sync;

    /// Case number `index` of the series for `seed`. Short ones should come first.
    fn case(&self, seed: u64, index: u64) -> Self::Case;

    /// How many cases even the slowest program must be tried on.
    fn fewest_cases(&self) -> u64;

    /// Reads a given log, and refuses an illegal one. `note` hears of each line that is skipped.
    fn read(&self, bytes: &[u8], note: impl FnMut(&LineError)) -> Result<Self::Case, Refusal>;

    /// What the program is given.
    fn input(&self, case: &Self::Case) -> Vec<u8>;

    /// What it should print.
    fn expected(&self, case: &Self::Case) -> String;

    /// The number of operations.
    fn ops(&self, case: &Self::Case) -> usize;

    /// The smallest failing case that can be found.
    fn shrink(&self, failing: Self::Case, oracle: &impl Oracle<Self::Case>) -> Self::Case;

    /// The operation at `index`, which is below their number.
    fn step(&self, case: &Self::Case, index: usize) -> Transition;
}
