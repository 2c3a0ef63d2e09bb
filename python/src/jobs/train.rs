//! `stoker.train`.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use stoker_harness::train::{MAX_GAMES, Trainer};

use super::{Dict, run};
use crate::caller::Call;
use crate::errors::bad_choice;
use crate::json::to_python;
use crate::keywords::Keywords;

/// Trains a network.
#[pyfunction]
pub fn train(out: PathBuf, keywords: Keywords<'_>) -> Dict<'_> {
    let format = keywords.with_game(|options| options.format_choice())?.load();
    let trainer = Trainer::new(out).format(format.map_err(bad_choice)?).seed(keywords.seed()?);
    let trainer =
        keywords.number("games", 1..=MAX_GAMES)?.into_iter().fold(trainer, Trainer::games);
    let listener = keywords.raw("on_round").map(|listener| Arc::new(listener.unbind()));
    let call = Call::new();
    let caller = call.caller.clone();
    run(call, &keywords, |runner| {
        trainer.run_watched(runner, |_, round| {
            let (Some(listener), round) = (listener.clone(), *round) else { return };
            caller.ask(move |py| listener.call1(py, (to_python(py, &round)?,)).map(drop));
        })
    })
}
