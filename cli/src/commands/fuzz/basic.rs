//! Fuzzes the `basic` engines.

use stoker_engine::basic::State;
use stoker_search::basic::oracle::self_play;
use stoker_search::fuzz::Budget;

use super::{Part, run_part};
use crate::common::options::Rules;

pub fn fuzz(seed: u64, budget: Budget) -> Part {
    let case = |rng| self_play(State::new, rng);
    run_part(Rules::Basic, seed, budget, case, |found| found.shrink(State::new).to_string())
}
