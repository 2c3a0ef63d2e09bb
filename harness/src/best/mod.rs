//! The best line for the rest of a turn: a certain win if there is one, or else an agent's.
//!
//! ```
//! use stoker_engine::classic::{Class, Position, State};
//! use stoker_harness::Runner;
//! use stoker_harness::best::{Adviser, Conclusion};
//!
//! let mut position = Position::new([Class::Hunter, Class::Mage]);
//! position.sides[1].hero.health = 2;
//! let report = Adviser::new().classic(&State::new(&position)?, &Runner::new())?;
//! assert_eq!((report.verdict, report.line), (Conclusion::CertainWin, vec!["power".into()]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classic;
mod report;

use std::time::Duration;

use stoker_engine::{Game, basic};
use stoker_search::agent::{Agent, Budget, Evaluate};
use stoker_search::best::{Advice, advise_until, basic_win};

use crate::run::Workers;
use crate::{Error, Rules, Runner};
pub use report::{Conclusion, Report};

/// How the best line is looked for. A runner's [`Stop`](crate::Stop) cuts the searches short.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Adviser {
    agent: Agent,
    time: Duration,
    seed: u64,
}

impl Default for Adviser {
    fn default() -> Adviser {
        let agent = Agent::Mcts(Budget::Simulations(2000));
        Adviser { agent, time: Duration::from_millis(7500), seed: 0 }
    }
}

impl Adviser {
    /// Searches for 7.5 seconds for a certain win, and then asks `mcts:2000`.
    pub fn new() -> Adviser {
        Adviser::default()
    }

    /// Who advises when there is no certain win.
    pub fn agent(self, agent: Agent) -> Adviser {
        Adviser { agent, ..self }
    }

    /// How long the search for a certain win may take.
    pub fn time(self, time: Duration) -> Adviser {
        Adviser { time, ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Adviser {
        Adviser { seed, ..self }
    }

    /// Under the `basic` rules. Given how many operations were `played`, the report also tells the
    /// count that the log needs with the line.
    ///
    /// # Errors
    ///
    /// The threads cannot be started.
    pub fn basic(
        &self,
        game: &basic::State,
        played: Option<u64>,
        runner: &Runner,
    ) -> Result<Report, Error> {
        let mut report = Report::new(Rules::Basic, game, self.seed);
        if let Some(win) = basic_win(game) {
            (report.verdict, report.fixed) = (Conclusion::CertainWin, Some(true));
            report.remark(format!("Player {} has a certain win in this turn.", game.mover()));
            report.line = win.iter().map(ToString::to_string).collect();
        } else if game.outcome().is_none() {
            report.verdict = Conclusion::NoCertainWin;
            report.remark("There is no win in this turn: the row is full, and cannot attack.");
            let line = self.line(*game, &Workers::new(runner)?);
            report.add_advice(&line, self.agent, |_, op, _| op.to_string());
        }
        report.count = played.map(|played| played + report.line.len() as u64);
        if let Some(count) = report.count.filter(|_| !report.line.is_empty()) {
            report.remark(format!("If the log starts with a count, change that to {count}."));
        }
        Ok(report)
    }

    /// Under the `classic` rules.
    ///
    /// # Errors
    ///
    /// The threads cannot be started.
    pub fn classic(
        &self,
        game: &stoker_engine::classic::State,
        runner: &Runner,
    ) -> Result<Report, Error> {
        classic::analyse(self, *game, runner)
    }

    fn line<G: Evaluate>(&self, game: G, workers: &Workers<'_>) -> Vec<Advice<G>> {
        let stop = &workers.runner.stop;
        workers.pool.install(|| advise_until(game, self.agent, self.seed, &|| stop.is_requested()))
    }
}
