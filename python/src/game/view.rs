//! The native part of a `View`: what a player knows, from which games can be sampled.

use pyo3::prelude::*;
use stoker_engine::{Game as _, Observe, Player, Rng, basic, classic};

use super::course::Course;
use super::rule_set::RuleSet;
use super::{AnyCourse, Game, seed_or_any};
use crate::errors::invalid;

pub enum Known {
    /// These rules hide nothing, and a log needs the whole past.
    Basic(Box<Course<basic::State>>),
    Classic(Box<classic::View>),
}

/// What one player knows. It holds no hidden card.
#[pyclass(frozen, module = "stoker._native")]
pub struct Knowledge(pub Known);

impl Knowledge {
    pub fn of(course: &AnyCourse, player: Player) -> Knowledge {
        Knowledge(match course {
            AnyCourse::Basic(course) => Known::Basic(course.clone()),
            AnyCourse::Classic(course) => classic::State::known(&course.state.view(player)),
        })
    }
}

#[pymethods]
impl Knowledge {
    /// A random game that fits.
    pub fn sample(&self, py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<Game> {
        let seed = seed_or_any(py, seed)?;
        let mut course = match &self.0 {
            Known::Basic(course) => AnyCourse::Basic(course.clone()),
            Known::Classic(view) => {
                let state = classic::State::sample(view, &mut Rng::new(seed, 0));
                if state.outcome().is_some() {
                    return Err(invalid("the game is over, so no game can start from it"));
                }
                RuleSet::wrap(Course::<classic::State>::new(state, seed))
            }
        };
        course.reseed(seed);
        Ok(Game(course))
    }
}
