//! What a game in Python does differently under each rule set.

use pyo3::prelude::*;
use stoker_engine::classic::log::{Answer, Log};
use stoker_engine::{Game, MoveSet, Observe, Rng, basic, classic};
use stoker_harness::board::Board;
use stoker_harness::play::protocol::Dialect;
use stoker_search::agent::{Agent, Evaluate};
use stoker_search::classic::strategy::Strategist;

use super::course::Course;
use super::{AnyCourse, view::Known};
use crate::errors::{failed, invalid};

/// A fast engine.
pub trait RuleSet:
    Evaluate + Dialect<Memory: Clone + Send + Sync, Event: Clone + Send + Sync>
{
    fn wrap(course: Course<Self>) -> AnyCourse;

    /// A view that has no past.
    fn known(view: &Self::View) -> Known;

    /// A legal move as a log's line.
    fn line(view: &Self::View, mv: Self::Move) -> String;

    fn lines(&self) -> Vec<String> {
        let view = self.view(self.mover());
        self.legal_moves().iter().map(|mv| Self::line(&view, mv)).collect()
    }

    /// A built-in agent's move, after all that the mover has seen of the game.
    fn advice(
        course: &Course<Self>,
        agent: Agent,
        rng: &mut Rng,
        stopped: &dyn Fn() -> bool,
    ) -> Option<Self::Move>;

    fn log(course: &Course<Self>) -> PyResult<String>;

    /// What `stoker run` prints.
    fn answer(&self) -> String;

    fn board(&self) -> Board;
}

impl RuleSet for basic::State {
    fn wrap(course: Course<Self>) -> AnyCourse {
        AnyCourse::Basic(course.into())
    }

    fn known(view: &Self::View) -> Known {
        Known::Basic(Course::new(*view, 0).into())
    }

    fn line(_: &Self::View, op: basic::Op) -> String {
        op.to_string()
    }

    fn advice(
        course: &Course<Self>,
        agent: Agent,
        rng: &mut Rng,
        stopped: &dyn Fn() -> bool,
    ) -> Option<basic::Op> {
        agent.choose_until::<Self>(&course.state, rng, stopped)
    }

    fn log(course: &Course<Self>) -> PyResult<String> {
        basic_log(course).map(|log| log.to_string())
    }

    fn answer(&self) -> String {
        self.snapshot().answer()
    }

    fn board(&self) -> Board {
        Board::from(&self.snapshot())
    }
}

pub fn basic_log(course: &Course<basic::State>) -> PyResult<basic::Log> {
    if course.start != basic::State::new(course.start.ranges()) {
        return Err(invalid("a basic log has no set-up, so a sample of an agent's view has none"));
    }
    Ok(course.moves.iter().map(|&(op, _)| op).collect())
}

impl RuleSet for classic::State {
    fn wrap(course: Course<Self>) -> AnyCourse {
        AnyCourse::Classic(course.into())
    }

    fn known(view: &Self::View) -> Known {
        Known::Classic(Box::new(*view))
    }

    fn line(view: &Self::View, mv: classic::Move) -> String {
        view.operation(mv).expect("a legal move has words").to_string()
    }

    fn advice(
        course: &Course<Self>,
        agent: Agent,
        rng: &mut Rng,
        stopped: &dyn Fn() -> bool,
    ) -> Option<classic::Move> {
        let (mover, mut strategist) = (course.state.mover(), Strategist::new(agent));
        if agent.has_network() {
            course.retrace(|game, mv, rolls| strategist.witness(mover, game, mv, rolls));
        }
        strategist.decide(&course.state.view(mover), rng, stopped)
    }

    fn log(course: &Course<Self>) -> PyResult<String> {
        Ok(course.recorded()?.to_string())
    }

    fn answer(&self) -> String {
        Answer(&self.snapshot()).to_string()
    }

    fn board(&self) -> Board {
        Board::from(&self.snapshot())
    }
}

impl Course<classic::State> {
    pub fn recorded(&self) -> PyResult<Log> {
        Log::record(self.start, self.moves.iter().map(|(mv, rolls)| (*mv, rolls))).map_err(failed)
    }
}
