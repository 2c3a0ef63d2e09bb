//! The harness's jobs. Their signatures and docstrings are in the Python half.

mod agent;
mod best;
mod dataset;
pub mod equipment;
mod fuzz;
mod generate;
mod listings;
mod play;
mod review;
mod stress;
mod train;
mod tune;

use std::io::ErrorKind;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Serialize;
use stoker_harness::files::Files;
use stoker_harness::merge::Merger;
use stoker_harness::{Error, Runner, Shard};

use crate::caller::Call;
use crate::errors::{failed, refused};
use crate::json::to_python;
use crate::keywords::Keywords;

pub const MAX_THREADS: u64 = 1024;

type Dict<'py> = PyResult<Bound<'py, PyAny>>;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<dataset::Draft>()?;
    let functions = [
        wrap_pyfunction!(best::best, module),
        wrap_pyfunction!(dataset::check_writable, module),
        wrap_pyfunction!(dataset::record, module),
        wrap_pyfunction!(fuzz::fuzz, module),
        wrap_pyfunction!(generate::generate, module),
        wrap_pyfunction!(listings::cards, module),
        wrap_pyfunction!(listings::decks, module),
        wrap_pyfunction!(listings::is_deck_file, module),
        wrap_pyfunction!(merge, module),
        wrap_pyfunction!(play::play, module),
        wrap_pyfunction!(review::review, module),
        wrap_pyfunction!(stress::stress, module),
        wrap_pyfunction!(train::train, module),
        wrap_pyfunction!(tune::tune, module),
    ];
    functions.into_iter().try_for_each(|function| module.add_function(function?))
}

/// Runs a job as `threads`, `shard`, `checkpoint` and `force` say, and gives its report.
fn run<'py, R: Serialize + Send>(
    call: Call,
    keywords: &Keywords<'py>,
    job: impl FnOnce(&Runner) -> Result<R, Error> + Send,
) -> Dict<'py> {
    let threads = keywords.number("threads", 1..=MAX_THREADS)?.unwrap_or(0);
    let runner = call.caller.runner().threads(threads as usize).files(files(keywords)?);
    let runner = keywords.parsed::<Shard>("shard")?.into_iter().fold(runner, Runner::shard);
    let runner =
        keywords.get::<PathBuf>("checkpoint")?.into_iter().fold(runner, Runner::checkpoint);
    to_python(keywords.py(), &call.run(keywords.py(), || job(&runner))?.map_err(job_error)?)
}

/// What `force` allows. As on the command line, the call's own inputs are spared.
fn files(keywords: &Keywords<'_>) -> PyResult<Files> {
    let inputs = ["input", "known", "start", "cards", "deck", "against", "packs", "net", "expect"];
    // Only a sequence is taken apart: an iterator would be used up.
    let items = (inputs.iter().filter_map(|name| keywords.raw(name)))
        .flat_map(|input| input.extract::<Vec<Bound<'_, PyAny>>>().unwrap_or_else(|_| vec![input]));
    let paths = items.filter_map(|item| item.extract::<PathBuf>().ok());
    Ok(Files::default().overwrite(keywords.flag("force")?).sparing(paths))
}

pub fn job_error(error: Error) -> PyErr {
    let os_error = |kind, message: String| std::io::Error::new(kind, message).into();
    match error {
        Error::Unsaved { source, .. } => job_error(*source),
        Error::Exists(_) => {
            os_error(ErrorKind::AlreadyExists, format!("{error}: pass force=True to overwrite it"))
        }
        Error::NotAFolder(_) => os_error(ErrorKind::NotADirectory, error.to_string()),
        Error::NotAFile { .. } | Error::FolderInUse(_) => {
            os_error(ErrorKind::Other, error.to_string())
        }
        Error::Start { ref cause, .. } => os_error(cause.kind(), error.to_string()),
        Error::AgentStart { .. } => failed(error),
        other => refused(other),
    }
}

/// Combines the shards' reports, which are given as JSON.
#[pyfunction]
pub fn merge(py: Python<'_>, reports: Vec<String>) -> Dict<'_> {
    let merged = py.detach(|| {
        let mut merger = Merger::new();
        for (number, report) in (1_u64..).zip(&reports) {
            merger.read(&format!("report {number}"), report.as_bytes())?;
        }
        merger.finish()
    });
    to_python(py, &merged.map_err(refused)?)
}
