//! The chance of winning through a `classic` game, and the turns that lost most.
//!
//! ```
//! use stoker_engine::classic::log::Log;
//! use stoker_harness::Runner;
//! use stoker_harness::review::{CertainWin, Reviewer};
//!
//! let log = b"rules classic; player 1 hunter; player 2 mage; health 2; deck wisp; begin; end";
//! let report = Reviewer::new().run(&Log::parse(log)?, &Runner::new())?;
//! assert_eq!(report.turns[0].certain_win, CertainWin::Missed);
//! assert_eq!(report.turns[0].better, ["power"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod report;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use stoker_engine::classic::log::Log;
use stoker_search::agent::Agent;
pub use stoker_search::classic::review::CertainWin;
use stoker_search::classic::review::{Critic, Transcript};
use stoker_search::classic::strategy::Strategist;

use crate::run::Workers;
use crate::{Error, Event, Runner};
pub use report::{Outlook, Report, Turn};

/// The most operations of a log that is reviewed.
pub const MAX_OPERATIONS: usize = 2000;

/// How a game is reviewed. A runner's [`Stop`](crate::Stop) leaves out the turns not yet judged.
#[derive(Clone)]
#[must_use]
pub struct Reviewer {
    strategist: Strategist,
    seed: u64,
    effort: u64,
}

impl Default for Reviewer {
    fn default() -> Reviewer {
        Reviewer { strategist: Strategist::new(Reviewer::AGENT), seed: 0, effort: Reviewer::EFFORT }
    }
}

impl Reviewer {
    /// Who proposes the better lines by default.
    pub const AGENT: Agent = Agent::CHAMPION;
    /// The default [`effort`](Reviewer::effort).
    pub const EFFORT: u64 = 3_000_000;

    /// With the defaults.
    pub fn new() -> Reviewer {
        Reviewer::default()
    }

    /// Who proposes the better lines. It replaces any [`strategist`](Reviewer::strategist).
    pub fn agent(self, agent: Agent) -> Reviewer {
        self.strategist(Strategist::new(agent))
    }

    /// The same, with its network and the decks that it expects. Each player gets a copy, which
    /// must not have heard of any move yet.
    pub fn strategist(self, strategist: Strategist) -> Reviewer {
        Reviewer { strategist, ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Reviewer {
        Reviewer { seed, ..self }
    }

    /// How many moves the search for a certain win may try in each turn.
    pub fn effort(self, moves: u64) -> Reviewer {
        Reviewer { effort: moves, ..self }
    }

    /// Reviews a log. Unless the agent's budget is a time, the seed fixes the report.
    ///
    /// # Errors
    ///
    /// The log does not replay or has more than [`MAX_OPERATIONS`], or the threads cannot be started.
    pub fn run(&self, log: &Log, runner: &Runner) -> Result<Report, Error> {
        runner.refuse_shard("a review")?;
        runner.refuse_checkpoint("a review")?;
        if log.operation_count() > MAX_OPERATIONS {
            return Err(Error::TooLongToReview(log.operation_count()));
        }
        let game = Transcript::new(log, &self.strategist)?;
        let stopped = || runner.stop.is_requested();
        let critic = Critic::new(self.seed, self.effort, &stopped);
        let (workers, done) = (Workers::new(runner)?, AtomicU64::new(0));
        runner.tell(Event::Began { unit: "turns", total: Some(game.turns.len() as u64), done: 0 });
        let judge = |turn| {
            let judgement = critic.judge(turn);
            runner.tell(Event::Reached(done.fetch_add(1, Relaxed) + 1));
            judgement
        };
        let chance = |turn| match critic.certain_win(turn) {
            CertainWin::Open => 1.0,
            _ => critic.win_rate(turn),
        };
        let (judgements, last) = workers.pool.install(|| {
            let judgements: Vec<_> = game.turns.par_iter().with_max_len(1).map(judge).collect();
            (judgements, game.next.as_ref().map(chance))
        });
        runner.tell(Event::Ended);
        Ok(Report::new(self, &game, judgements, last))
    }
}
