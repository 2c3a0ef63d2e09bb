//! What a stress test needs to know about a game.

use std::hash::Hash;

use stoker_engine::text::LineError;
use stoker_search::shrink::Oracle;

use super::trace::Trace;
use super::{Discrepancy, Ruling, Transition};
use crate::simulator::{Extras, Question};
use crate::{Error, Rules, Runner};

/// Why a given log is refused.
pub type Refusal = Box<dyn std::error::Error + Send + Sync>;

/// A given log.
pub struct Read<C> {
    pub case: C,
    /// How many `expect` lines it had.
    pub expectations: usize,
}

/// A card whose printed values a simulator has wrong, with a log that holds it.
pub struct Misprint<C> {
    pub card: &'static str,
    pub case: C,
    pub discrepancies: Vec<Discrepancy>,
}

pub trait RuleSet: Clone + Send + Sync {
    const RULES: Rules;

    /// A legal log.
    type Case: Clone + Eq + Hash + Send + Sync;

    /// Case number `index` of the series for `seed`. Short ones should come first.
    fn case(&self, seed: u64, index: u64) -> Self::Case;

    /// How many cases even the slowest program must be tried on.
    fn fewest_cases(&self) -> u64;

    /// Reads a given log, and refuses an illegal one. `note` hears of each line that is skipped.
    fn read(&self, bytes: &[u8], note: impl FnMut(&LineError))
    -> Result<Read<Self::Case>, Refusal>;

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

    fn trace(&self, case: &Self::Case) -> Trace;

    /// The facts in which two answers differ, if they can be told.
    fn compare(&self, expected: &str, actual: &str, after: usize) -> Vec<Discrepancy>;

    /// There is one of `states` for each operation.
    fn compare_states(
        &self,
        case: &Self::Case,
        states: &[String],
        extras: &Extras,
    ) -> Vec<Discrepancy>;

    fn compare_moves(&self, case: &Self::Case, moves: &[String]) -> Vec<Discrepancy>;

    /// What a simulator with these extras is sent.
    fn question(&self, case: &Self::Case, _extras: &Extras) -> Question {
        Question { log: self.text(case), outcomes: None }
    }

    /// The same rules, with only what a simulator says it has.
    fn declared(&self, _extras: &Extras, _runner: &Runner) -> Result<Self, Error> {
        Ok(self.clone())
    }

    fn misprints(&self, _extras: &Extras) -> Vec<Misprint<Self::Case>> {
        Vec::new()
    }

    /// The open points of the rules that a small log touches, with the cards that `matter`.
    fn rulings(&self, _trace: &Trace, _matters: impl Fn(&str) -> bool) -> Vec<Ruling> {
        Vec::new()
    }

    fn text(&self, case: &Self::Case) -> String {
        String::from_utf8_lossy(&self.input(case)).into_owned()
    }
}
