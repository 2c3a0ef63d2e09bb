//! What a game in Python does differently under each rule set.

use pyo3::prelude::*;
use stoker_engine::classic::log::{Answer, Log};
use stoker_engine::{Game, MoveSet, basic, classic};
use stoker_harness::board::Board;
use stoker_harness::play::protocol::Dialect;
use stoker_search::agent::Evaluate;
use stoker_search::classic::belief::Beliefs;

use super::course::Course;
use super::{AnyCourse, view::Known};
use crate::errors::{failed, invalid};

/// A fast engine.
pub trait RuleSet:
    Evaluate + Dialect<Memory: Clone + Send + Sync, Event: Clone + Send + Sync>
{
    fn wrap(course: Course<Self>) -> AnyCourse;

    /// What a player infers from its first view.
    fn first_beliefs(_: &Self::View) -> Beliefs {
        Beliefs::default()
    }

    /// Takes in a move's events, and the move itself if the player made it.
    fn infer(_: &mut Beliefs, _attempt: Option<(Self::View, Self::Move)>, _: &[Self::Event]) {}

    /// A view without the moves that led to it.
    fn known(view: &Self::View, beliefs: Beliefs) -> Known;

    /// A legal move as a log's line.
    fn line(view: &Self::View, mv: Self::Move) -> String;

    fn lines(&self) -> Vec<String> {
        let view = self.view(self.mover());
        self.legal_moves().iter().map(|mv| Self::line(&view, mv)).collect()
    }

    fn log(course: &Course<Self>) -> PyResult<String>;

    /// What `stoker run` prints.
    fn answer(&self) -> String;

    fn board(&self) -> Board;
}

impl RuleSet for basic::State {
    fn wrap(course: Course<Self>) -> AnyCourse {
        AnyCourse::Basic(course.into())
    }

    fn known(view: &Self::View, _: Beliefs) -> Known {
        Known::Basic(Course::new(*view, 0).into())
    }

    fn line(_: &Self::View, op: basic::Op) -> String {
        op.to_string()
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

    fn first_beliefs(view: &Self::View) -> Beliefs {
        let mut beliefs = Beliefs::default();
        beliefs.join(view);
        beliefs
    }

    fn infer(
        beliefs: &mut Beliefs,
        attempt: Option<(Self::View, Self::Move)>,
        events: &[Self::Event],
    ) {
        if let Some((view, mv)) = attempt {
            beliefs.attempt(&view, mv);
        }
        beliefs.hear(events);
    }

    fn known(view: &Self::View, beliefs: Beliefs) -> Known {
        Known::Classic(Box::new((*view, beliefs)))
    }

    fn line(view: &Self::View, mv: classic::Move) -> String {
        view.operation(mv).expect("a legal move has words").to_string()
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
