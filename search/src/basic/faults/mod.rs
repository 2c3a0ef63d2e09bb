//! Wrong simulators, against which test data and the shrinker are measured.
//!
//! They share no logic with either engine.
//!
//! ```
//! use stoker_engine::basic::{Log, Op};
//! use stoker_search::basic::faults::Fault;
//!
//! let fault = Fault::named("own-hero-damaged").unwrap();
//! let log = Log::from(vec![Op::summon(1, 1, 1), Op::attack(1, 0)]);
//! assert_eq!(fault.answer(&log), "0\n29\n1 1\n30\n0\n");
//! assert!(fault.is_caught_by(&log));
//! ```

mod catalogue;
mod mistake;
mod occasion;
mod print;
mod simulator;
pub(crate) mod table;

use std::sync::LazyLock;

use stoker_engine::basic::Log;
use stoker_engine::{Game, Player};

use mistake::Mistake;

/// A simulator with one mistake in it.
#[derive(Clone, Debug)]
pub struct Fault {
    name: String,
    mistake: Mistake,
    /// The only player for whom the mistake is made.
    side: Option<Player>,
}

impl Fault {
    /// The catalogue.
    pub fn all() -> &'static [Fault] {
        static CATALOGUE: LazyLock<Vec<Fault>> = LazyLock::new(catalogue::build);
        &CATALOGUE
    }

    /// The fault of this name.
    pub fn named(name: &str) -> Option<&'static Fault> {
        Fault::all().iter().find(|fault| fault.name == name)
    }

    /// What is wrong, such as `p2-slot-7-never-dies`. The prefix limits it to one player.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it prints for a log. An illegal log, or one on which it crashes, gets no output.
    pub fn answer(&self, log: &Log) -> String {
        if log.replay().is_ok() { self.answer_to_legal(log) } else { String::new() }
    }

    /// Whether the log is legal, and the answer to it is wrong.
    pub fn is_caught_by(&self, log: &Log) -> bool {
        log.replay().is_ok_and(|end| end.snapshot().answer() != self.answer_to_legal(log))
    }

    pub(crate) fn answer_to_legal(&self, log: &Log) -> String {
        if log.ops.is_empty() && self.mistake == Mistake::SilentWhenEmpty {
            return String::new();
        }
        let end = simulator::simulate(self, &log.ops);
        end.map_or_else(String::new, |table| print::answer(self, &table))
    }

    /// The mistake, if it is made for this player.
    fn on(&self, player: Player) -> Option<Mistake> {
        self.side.is_none_or(|side| side == player).then_some(self.mistake)
    }

    /// A count, summed over the players for whom the mistake is made.
    fn total(&self, counts: [u32; 2]) -> u32 {
        self.side.map_or(counts[0] + counts[1], |side| counts[side])
    }
}
