//! `stoker.review`.

use pyo3::prelude::*;
use stoker_harness::Error;
use stoker_harness::review::Reviewer;

use super::equipment::equipment;
use super::{Dict, job_error, run};
use crate::caller::Call;
use crate::game::AnyCourse;
use crate::game::reading::game_or_log;
use crate::keywords::Keywords;

/// Judges the turns of a game.
#[pyfunction]
pub fn review<'py>(game: &Bound<'py, PyAny>, keywords: Keywords<'py>) -> Dict<'py> {
    let reviewer = Reviewer::new().seed(keywords.seed()?);
    let agent = keywords.parsed("agent")?.unwrap_or(Reviewer::AGENT);
    let effort = keywords.number("effort", 0..=u64::MAX)?;
    let reviewer = effort.into_iter().fold(reviewer, Reviewer::effort);
    let AnyCourse::Classic(course) = game_or_log(game, &keywords)? else {
        return Err(job_error(Error::NothingToReview));
    };
    let strategist = equipment(&keywords, course.state.format())?.strategist(agent);
    let (reviewer, log) = (reviewer.strategist(strategist.map_err(job_error)?), course.recorded()?);
    run(Call::new(), &keywords, |runner| reviewer.run(&log, runner))
}
