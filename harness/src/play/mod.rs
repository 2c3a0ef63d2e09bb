//! Matches and round robins, with Elo and the sequential test. A [`Competitor`] is a built-in agent,
//! a program, or a policy of your own.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//! use stoker_harness::{Runner, play::Contest};
//! use stoker_search::agent::Agent;
//! use stoker_search::play::{Hypothesis, Sprt};
//!
//! let sprt = Sprt::new(0.0, 50.0, 0.05, 0.05).unwrap();
//! let contest = Contest::classic(Deck::built_ins().to_vec()).mirror(true).sprt(sprt);
//! let report = contest.agents(Agent::Greedy, Agent::Random).run(&Runner::new())?;
//! assert_eq!(sprt.verdict(&report.total()), Some(Hypothesis::H1));
//! # Ok::<(), stoker_harness::Error>(())
//! ```

mod competitor;
mod equipping;
mod forfeits;
mod games;
mod logs;
mod plan;
#[allow(missing_docs, reason = "only the hidden module `protocol` exports from it")]
mod program;
mod ratings;
mod report;
mod roster;
mod rows;
mod standings;
mod start;
mod tables;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use stoker_engine::basic::Ranges;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{Format, State};
use stoker_search::agent::Agent;
use stoker_search::classic::network::Network;
use stoker_search::play::Sprt;

use crate::{Engine, Error, Rules, Runner};
pub use competitor::{Competitor, UnknownCompetitor};
pub(crate) use equipping::Given;
pub use forfeits::Forfeits;
use plan::SetUp;
pub(crate) use plan::entrants;
pub use plan::{MAX_AGENTS, MAX_DECKS, MAX_GAMES, MAX_MATCHES, Plan};
pub use ratings::RatedAgent;
pub(crate) use report::Merged;
pub use report::{Meeting, Report};
pub(crate) use roster::Roster;
pub use rows::Rows;
pub use standings::Standing;
use start::Prelude;

/// What agents in other languages are told. It serves the Python package, and changes with it.
#[doc(hidden)]
pub mod protocol {
    pub use super::program::{Briefing, Dialect, Extras};
}

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// A match between agents A and B, or a round robin among decks or agents.
#[derive(Clone, Debug)]
#[must_use]
pub struct Contest {
    game: Game,
    agents: Vec<Competitor>,
    networks: Vec<Option<Arc<Network>>>,
    expected: Vec<Deck>,
    time_limit: Duration,
    seed: u64,
    games: u64,
    fixed_seats: bool,
    mirror: bool,
    mulligan: bool,
    sprt: Option<Sprt>,
    engine: Engine,
    lanes: bool,
    logs: Option<PathBuf>,
    keeps_rows: bool,
}

#[derive(Clone, Debug)]
enum Game {
    Basic(Ranges, Option<Arc<Prelude>>),
    Classic(Vec<Deck>),
    Position { game: Box<State>, shuffle: bool },
}

impl Contest {
    /// 1,000 random games under the `basic` rules, with summons from these ranges.
    pub fn basic(ranges: Ranges) -> Contest {
        Contest::new(Game::Basic(ranges, None))
    }

    /// 1,000 random games under the `classic` rules. One deck plays itself, two are A's and B's,
    /// and more play a round robin. The games are in the decks' format.
    pub fn classic(decks: impl IntoIterator<Item = Deck>) -> Contest {
        Contest::new(Game::Classic(decks.into_iter().collect()))
    }

    fn new(game: Game) -> Contest {
        Contest {
            game,
            agents: vec![Agent::Random.into(); 2],
            networks: Vec::new(),
            expected: Vec::new(),
            time_limit: DEFAULT_TIME_LIMIT,
            seed: 0,
            games: 1000,
            fixed_seats: false,
            mirror: false,
            mulligan: true,
            sprt: None,
            engine: Engine::Fast,
            lanes: true,
            logs: None,
            keeps_rows: false,
        }
    }

    /// Who plays.
    pub fn agents(self, a: impl Into<Competitor>, b: impl Into<Competitor>) -> Contest {
        self.among([a.into(), b.into()])
    }

    /// Who plays. One agent plays itself, two are A and B, and more play a round robin.
    pub fn among(self, agents: impl IntoIterator<Item = Competitor>) -> Contest {
        let mut agents = Vec::from_iter(agents);
        if let [only] = &agents[..] {
            agents.push(only.clone());
        }
        Contest { agents, ..self }
    }

    /// The time that a program has for each move: 5 seconds by default. Other agents have no limit.
    pub fn time_limit(self, time_limit: Duration) -> Contest {
        Contest { time_limit, ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Contest {
        Contest { seed, ..self }
    }

    /// The games in each match. With a sequential test, the most.
    pub fn games(self, games: u64) -> Contest {
        Contest { games, ..self }
    }

    /// Whether A always goes first. Otherwise games come in pairs, with the seats swapped.
    pub fn fixed_seats(self, fixed_seats: bool) -> Contest {
        Contest { fixed_seats, ..self }
    }

    /// Whether both agents play one deck, drawn anew for each pair of games.
    pub fn mirror(self, mirror: bool) -> Contest {
        Contest { mirror, ..self }
    }

    /// Whether `classic` games begin with mulligans, as they do by default.
    pub fn mulligan(self, mulligan: bool) -> Contest {
        Contest { mulligan, ..self }
    }

    /// Stops once this test decides. It takes one match, and no shard.
    pub fn sprt(self, sprt: Sprt) -> Contest {
        Contest { sprt: Some(sprt), ..self }
    }

    /// The simulator.
    pub fn engine(self, engine: Engine) -> Contest {
        Contest { engine, ..self }
    }

    /// Whether random `basic` games may be played in vector lanes, as they are by default.
    pub fn lanes(self, lanes: bool) -> Contest {
        Contest { lanes, ..self }
    }

    /// Writes each game to this folder, as a numbered `.log`.
    pub fn logs(self, folder: impl Into<PathBuf>) -> Contest {
        Contest { logs: Some(folder.into()), ..self }
    }

    /// The format of its games, which is `classic` under the `basic` rules too.
    pub fn format(&self) -> &Format {
        match &self.game {
            Game::Classic(decks) => decks.first().map_or(Format::classic(), Deck::format),
            Game::Position { game, .. } => game.format(),
            Game::Basic(..) => Format::classic(),
        }
    }

    /// What would be played.
    ///
    /// # Errors
    ///
    /// There are too many games or matches, too many decks or agents or none, decks of different
    /// formats, an agent for the other rules, networks or lists for no agent that takes them, or a
    /// sequential test of a round robin.
    pub fn plan(&self) -> Result<Plan, Error> {
        let (rules, set_up) = match &self.game {
            Game::Basic(ranges, _) => {
                let ends = [ranges.attack(), ranges.health()].map(|it| [*it.start(), *it.end()]);
                (Rules::Basic, SetUp::Basic { attack: ends[0], health: ends[1] })
            }
            Game::Classic(decks) if decks.len() > MAX_DECKS => {
                return Err(Error::DeckCount(decks.len()));
            }
            Game::Classic(decks) if decks.iter().any(|deck| deck.format() != self.format()) => {
                return Err(Error::MixedFormats);
            }
            Game::Classic(decks) => {
                let (mirror, mulligan) = (self.mirror, self.mulligan);
                (Rules::Classic, SetUp::Classic { decks: entrants(decks), mirror, mulligan })
            }
            &Game::Position { shuffle, .. } => (Rules::Classic, SetUp::Position { shuffle }),
        };
        if let Some(stranger) = self.agents.iter().find(|agent| !agent.plays(rules)) {
            return Err(Error::AgentRules(stranger.to_string()));
        }
        let Contest { seed, games, fixed_seats, .. } = *self;
        let equipment = self.equipment()?;
        let agents = equipment.iter().zip(&self.agents).map(|(it, agent)| it.name(agent)).collect();
        let has_program = self.agents.iter().any(|agent| agent.program().is_some());
        let (time_limit, from) =
            (has_program.then_some(self.time_limit.as_secs_f64()), self.game.start());
        let given = Given::new(&equipment);
        let plan =
            Plan { rules, seed, agents, games, fixed_seats, time_limit, from, given, set_up };
        plan.check_limits()?;
        match self.sprt {
            Some(_) if plan.rates_agents() => Err(Error::SprtOfManyAgents),
            Some(_) if plan.is_round_robin() => Err(Error::SprtOfRoundRobin),
            _ => Ok(plan),
        }
    }

    /// Plays the games, in constant memory.
    ///
    /// # Errors
    ///
    /// The [plan](Contest::plan) is refused, the checkpoint is of another run, a program cannot
    /// start, or a log cannot be written.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        self.run_keeping(runner, &mut drop)
    }

    fn run_keeping(&self, runner: &Runner, keep: &mut dyn FnMut(Rows)) -> Result<Report, Error> {
        if self.sprt.is_some() {
            runner.refuse_shard("a sequential test")?;
        }
        games::play(self, self.plan()?, runner, keep)
    }
}
