//! `stoker.best`.

use pyo3::prelude::*;
use stoker_harness::best::Adviser;
use stoker_search::agent::Agent;

use super::equipment::{self, equipment};
use super::{Dict, job_error, run};
use crate::caller::Call;
use crate::game::AnyCourse;
use crate::game::reading::game_or_log;
use crate::keywords::Keywords;

/// Finds the best line for the rest of the turn.
#[pyfunction]
pub fn best<'py>(game: &Bound<'py, PyAny>, keywords: Keywords<'py>) -> Dict<'py> {
    let adviser = Adviser::new().seed(keywords.seed()?);
    let agent = keywords.parsed("agent")?.unwrap_or(Agent::CHAMPION);
    let adviser = keywords.seconds("seconds")?.into_iter().fold(adviser, Adviser::time);
    let course = match game_or_log(game, &keywords)? {
        AnyCourse::Classic(course) => course,
        AnyCourse::Basic(course) => {
            equipment::refuse(&keywords)?;
            let (adviser, played) = (adviser.agent(agent), Some(course.moves.len() as u64));
            return run(Call::new(), &keywords, |runner| {
                adviser.basic(&course.state, played, runner)
            });
        }
    };
    let strategist = equipment(&keywords, course.state.format())?.strategist(agent);
    let adviser = adviser.strategist(strategist.map_err(job_error)?);
    // A game that starts at its end has no log.
    let log = (!course.moves.is_empty()).then(|| course.recorded()).transpose()?;
    run(Call::new(), &keywords, |runner| match &log {
        Some(log) => adviser.after(log, runner),
        None => adviser.classic(&course.state, runner),
    })
}
