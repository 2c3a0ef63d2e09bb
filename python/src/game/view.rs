//! The native part of a `View`: what a player knows, from which games can be sampled.

use pyo3::prelude::*;
use stoker_engine::{Game as _, Observe, Player, Rng, basic, classic};
use stoker_search::classic::belief::Beliefs;

use super::course::Course;
use super::rule_set::RuleSet;
use super::{Any, AnyCourse, Game, seed_or_any};
use crate::errors::invalid;
use crate::jobs::equipment;
use crate::keywords::Keywords;

pub enum Known {
    /// These rules hide nothing, and a log needs the whole past.
    Basic(Box<Course<basic::State>>),
    Classic(Box<(classic::View, Beliefs)>),
}

/// What one player knows. It holds no hidden card.
#[pyclass(frozen, module = "stoker._native")]
pub struct Knowledge(pub Known);

impl Knowledge {
    pub fn of(course: &AnyCourse, player: Player) -> Knowledge {
        Knowledge(match course {
            AnyCourse::Basic(course) => Known::Basic(course.clone()),
            AnyCourse::Classic(course) => {
                classic::State::known(&course.state.view(player), course.beliefs(player))
            }
        })
    }
}

#[pymethods]
impl Knowledge {
    /// A random game that fits.
    pub fn sample(&self, py: Python<'_>, seed: Any<'_, '_>, expect: Any<'_, '_>) -> PyResult<Game> {
        let (seed, keywords) = (seed_or_any(py, seed)?, Keywords::of(py, [("expect", expect)])?);
        let mut course = match &self.0 {
            Known::Basic(course) => {
                equipment::refuse(&keywords)?;
                AnyCourse::Basic(course.clone())
            }
            Known::Classic(known) => {
                let (view, beliefs) = (**known).clone();
                let beliefs = beliefs.expecting(&equipment::expected(&keywords, view.format())?);
                let state = beliefs.sample(&view, &mut Rng::new(seed, 0));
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
