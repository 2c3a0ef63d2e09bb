//! A built-in agent's move, and the seeds of calls that are given none.

use pyo3::prelude::*;
use stoker_engine::Rng;
use stoker_search::agent::Agent;

use super::course::Course;
use super::rule_set::RuleSet;
use crate::caller::Call;
use crate::errors::illegal;
use crate::keywords::argument;

pub fn choose<G: RuleSet>(
    py: Python<'_>,
    course: &Course<G>,
    agent: Agent,
    mut rng: Rng,
) -> PyResult<String> {
    let view = course.state.view(course.state.mover());
    let chosen = match agent {
        // They take less time than starting a thread.
        Agent::Random | Agent::Greedy => G::advice(course, agent, &mut rng, &|| false),
        _ => {
            let call = Call::new();
            let caller = call.caller.clone();
            call.run(py, || G::advice(course, agent, &mut rng, &|| caller.is_stopped()))?
        }
    };
    chosen.map(|mv| G::line(&view, mv)).ok_or_else(|| illegal("the game is over"))
}

/// Python's `random` stands in, so that repeated calls differ and `random.seed` still fixes them.
pub fn seed_or_any(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    match seed {
        Some(seed) => argument("seed", seed),
        None => py.import("random")?.call_method1("getrandbits", (u64::BITS,))?.extract(),
    }
}
