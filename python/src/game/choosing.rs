//! A built-in agent's move, and the seeds of calls that are given none.

use pyo3::prelude::*;
use stoker_engine::{Game, Observe, Rng, basic, classic};
use stoker_search::agent::Agent;

use super::course::AnyCourse;
use super::rule_set::RuleSet;
use crate::caller::Call;
use crate::errors::illegal;
use crate::jobs::{equipment, job_error};
use crate::keywords::{Keywords, argument};

pub fn choose(
    course: &AnyCourse,
    agent: Agent,
    keywords: &Keywords<'_>,
    mut rng: Rng,
) -> PyResult<String> {
    match course {
        AnyCourse::Basic(course) => {
            equipment::refuse(keywords)?;
            let view = &course.state;
            let think =
                |stopped: Stopped| agent.choose_until::<basic::State>(view, &mut rng, stopped);
            wait_for::<basic::State>(keywords.py(), agent, view, think)
        }
        AnyCourse::Classic(course) => {
            let (mover, format) = (course.state.mover(), course.state.format());
            let strategist = equipment::equipment(keywords, format)?.strategist(agent);
            let mut strategist = strategist.map_err(job_error)?;
            if agent.has_network() {
                strategist = strategist.believing(course.beliefs(mover));
            }
            let view = course.state.view(mover);
            let think = |stopped: Stopped| strategist.decide(&view, &mut rng, stopped);
            wait_for::<classic::State>(keywords.py(), agent, &view, think)
        }
    }
}

type Stopped<'a> = &'a dyn Fn() -> bool;

fn wait_for<G: RuleSet>(
    py: Python<'_>,
    agent: Agent,
    view: &G::View,
    think: impl FnOnce(Stopped) -> Option<G::Move> + Send,
) -> PyResult<String> {
    let chosen = match agent {
        // They take less time than starting a thread.
        Agent::Random | Agent::Greedy | Agent::Planner => think(&|| false),
        _ => {
            let call = Call::new();
            let caller = call.caller.clone();
            call.run(py, move || think(&|| caller.is_stopped()))?
        }
    };
    chosen.map(|mv| G::line(view, mv)).ok_or_else(|| illegal("the game is over"))
}

/// Python's `random` stands in, so that repeated calls differ and `random.seed` still fixes them.
pub fn seed_or_any(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    match seed {
        Some(seed) => argument("seed", seed),
        None => py.import("random")?.call_method1("getrandbits", (u64::BITS,))?.extract(),
    }
}
