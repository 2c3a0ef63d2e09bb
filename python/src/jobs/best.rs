//! `stoker.best`.

use pyo3::prelude::*;
use stoker_harness::best::Adviser;

use super::{Dict, run};
use crate::caller::Call;
use crate::game::AnyCourse;
use crate::game::reading::game_or_log;
use crate::keywords::Keywords;

/// Finds the best line for the rest of the turn.
#[pyfunction]
pub fn best<'py>(game: &Bound<'py, PyAny>, keywords: Keywords<'py>) -> Dict<'py> {
    let adviser = Adviser::new().seed(keywords.seed()?);
    let adviser = keywords.parsed("agent")?.into_iter().fold(adviser, Adviser::agent);
    let adviser = keywords.seconds("seconds")?.into_iter().fold(adviser, Adviser::time);
    match game_or_log(game, &keywords)? {
        AnyCourse::Basic(it) => run(Call::new(), &keywords, |runner| {
            adviser.basic(&it.state, Some(it.moves.len() as u64), runner)
        }),
        // A game that starts at its end has no log.
        AnyCourse::Classic(it) if it.moves.is_empty() => {
            run(Call::new(), &keywords, |runner| adviser.classic(&it.state, runner))
        }
        AnyCourse::Classic(it) => {
            let log = it.recorded()?;
            run(Call::new(), &keywords, |runner| adviser.after(&log, runner))
        }
    }
}
