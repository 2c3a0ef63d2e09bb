//! What `stress` needs to know about a game.

use std::hash::Hash;

use stoker_search::shrink::Oracle;

use crate::common::options::Rules;

pub trait RuleSet: Sync {
    const RULES: Rules;

    /// A legal log.
    type Case: Clone + Eq + Hash + Send + Sync;

    /// Case number `index` of the series for `seed`. Short ones should come first.
    fn case(&self, seed: u64, index: u64) -> Self::Case;

    /// Reads the log given with `--input`, and refuses an illegal one.
    fn read(&self, bytes: &[u8]) -> anyhow::Result<Self::Case>;

    /// What the program is given.
    fn input(&self, case: &Self::Case) -> Vec<u8>;

    /// What it should print.
    fn expected(&self, case: &Self::Case) -> String;

    /// The number of operations.
    fn ops(&self, case: &Self::Case) -> usize;

    /// The smallest failing case that can be found.
    fn shrink(&self, failing: Self::Case, oracle: &impl Oracle<Self::Case>) -> Self::Case;

    /// The last operation, if there is one.
    fn last_step(&self, case: &Self::Case) -> Option<Step>;
}

/// An operation and the right boards around it, as text.
#[derive(serde::Serialize)]
pub struct Step {
    pub before: String,
    pub op: String,
    pub after: String,
}
