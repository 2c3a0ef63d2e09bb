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

mod advice;
mod classic;
mod report;

use std::time::{Duration, Instant};

use stoker_engine::classic::State;
use stoker_engine::classic::log::Log;
use stoker_engine::{Game, Observe, Player, basic};
use stoker_search::agent::Agent;
use stoker_search::best::basic_win;
use stoker_search::classic::strategy::Strategist;

use crate::run::Workers;
use crate::{Error, Rules, Runner};
pub use report::{Conclusion, Report};

/// A longer limit is as good as none, and could overflow a clock.
const LONGEST: Duration = Duration::from_secs(1 << 30);

/// How the best line is looked for. A runner's [`Stop`](crate::Stop) cuts the searches short.
#[derive(Clone)]
#[must_use]
pub struct Adviser {
    strategist: Strategist,
    time: Duration,
    seed: u64,
}

impl Default for Adviser {
    fn default() -> Adviser {
        let strategist = Strategist::new(Agent::CHAMPION);
        Adviser { strategist, time: Duration::from_millis(7500), seed: 0 }
    }
}

impl Adviser {
    /// Takes at most 7.5 seconds, and asks `champion` if there is no certain win.
    pub fn new() -> Adviser {
        Adviser::default()
    }

    /// Who advises when there is no certain win. It replaces any [`strategist`](Adviser::strategist).
    pub fn agent(self, agent: Agent) -> Adviser {
        self.strategist(Strategist::new(agent))
    }

    /// The same, with its network and the decks that it expects.
    pub fn strategist(self, strategist: Strategist) -> Adviser {
        Adviser { strategist, ..self }
    }

    /// How long it may take in all. The search for a certain win gets up to two thirds of that.
    pub fn time(self, time: Duration) -> Adviser {
        Adviser { time: time.min(LONGEST), ..self }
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
            let (agent, deadline) = (self.strategist.agent(), Instant::now() + self.time);
            let line = advice::line(*game, agent, self.seed, deadline, Workers::new(runner)?)?;
            report.add_advice(&line, agent, |_, op, _| op.to_string());
        }
        report.count = played.map(|played| played + report.line.len() as u64);
        if let Some(count) = report.count.filter(|_| !report.line.is_empty()) {
            report.remark(format!("If the log starts with a count, change that to {count}."));
        }
        Ok(report)
    }

    /// Under the `classic` rules, for a position of whose past the strategist knows only what it has
    /// heard.
    ///
    /// # Errors
    ///
    /// The threads cannot be started.
    pub fn classic(&self, game: &State, runner: &Runner) -> Result<Report, Error> {
        classic::analyse(self, *game, self.strategist.clone(), Instant::now(), runner)
    }

    /// At the end of a `classic` log. The strategist first hears what the mover has seen of it.
    ///
    /// # Errors
    ///
    /// The log does not replay, or the threads cannot be started.
    pub fn after(&self, log: &Log, runner: &Runner) -> Result<Report, Error> {
        let (start, mut replay) = (Instant::now(), log.steps(State::new)?);
        let mut game = *replay.game();
        let mut minds = Player::BOTH.map(|it| self.strategist.clone().joining(&game.view(it)));
        while let Some(step) = replay.step()? {
            for player in Player::BOTH {
                minds[player].witness(player, &game, step.mv, &step.rolls);
            }
            game = *replay.game();
        }
        classic::analyse(self, game, minds[game.mover()].clone(), start, runner)
    }
}
