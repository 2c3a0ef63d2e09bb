//! The native half of `stoker.dataset`: rows in chunks, and a file that appears when it is whole.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use stoker_harness::files::{self, Files};
use stoker_harness::play::Rows;
use stoker_search::learn;

use super::play::contest;
use super::{Dict, job_error, run};
use crate::caller::Call;
use crate::errors::failed;
use crate::keywords::Keywords;

/// The observations and masks of a chunk take about this much memory once Python has them.
const CHUNK_BYTES: usize = 16 << 20;

/// Plays a contest, and calls `write` with each chunk of columns. The first chunk has no rows.
#[pyfunction]
pub fn record<'py>(keywords: Keywords<'py>, write: Py<PyAny>) -> Dict<'py> {
    let (call, write) = (Call::new(), Arc::new(write));
    let caller = call.caller.clone();
    let contest = contest(&keywords, &caller)?;
    let empty = contest.empty_rows().map_err(job_error)?;
    let hand_over = |rows: Rows| {
        let write = Arc::clone(&write);
        caller.ask(move |py| write.call1(py, (columns(py, rows)?,)).map(drop));
    };
    let most_rows = CHUNK_BYTES / (empty.observation_len * size_of::<f32>() + empty.action_count);
    run(call, &keywords, |runner| {
        hand_over(empty.clone());
        let mut chunk = empty.clone();
        let report = contest.record(runner, |rows| {
            chunk.append(rows);
            if chunk.action.len() >= most_rows {
                hand_over(std::mem::replace(&mut chunk, empty.clone()));
            }
        })?;
        hand_over(chunk);
        Ok(report)
    })
}

fn columns(py: Python<'_>, rows: Rows) -> PyResult<Bound<'_, PyDict>> {
    let columns = PyDict::new(py);
    columns.set_item("encoding_version", learn::VERSION)?;
    columns.set_item("observation_len", rows.observation_len)?;
    columns.set_item("action_count", rows.action_count)?;
    columns.set_item("observation", rows.observation.into_pyarray(py))?;
    columns.set_item("mask", rows.mask.into_pyarray(py))?;
    columns.set_item("action", rows.action.into_pyarray(py))?;
    columns.set_item("result", rows.result.into_pyarray(py))?;
    columns.set_item("seed", rows.seed.into_pyarray(py))?;
    columns.set_item("match", rows.match_number.into_pyarray(py))?;
    columns.set_item("game", rows.game.into_pyarray(py))?;
    columns.set_item("step", rows.step.into_pyarray(py))?;
    columns.set_item("player", rows.player.into_pyarray(py))?;
    Ok(columns)
}

/// Raises unless a file could be written there.
#[pyfunction]
pub fn check_writable(path: PathBuf, force: bool) -> PyResult<()> {
    Files::default().overwrite(force).check(&path).map_err(job_error)
}

/// A binary file that has no name until it is published.
#[pyclass(module = "stoker._native")]
pub struct Draft(Option<files::Draft>);

fn closed() -> PyErr {
    failed("the file is closed")
}

#[pymethods]
impl Draft {
    #[new]
    fn new(path: PathBuf, force: bool) -> PyResult<Draft> {
        check_writable(path.clone(), force)?;
        Ok(Draft(Some(Files::default().overwrite(force).draft(&path).map_err(job_error)?)))
    }

    #[getter]
    fn closed(&self) -> bool {
        self.0.is_none()
    }

    fn write(&mut self, py: Python<'_>, data: &[u8]) -> PyResult<usize> {
        let file = self.0.as_mut().ok_or_else(closed)?;
        py.detach(|| file.write_all(data))?;
        Ok(data.len())
    }

    fn publish(&mut self, py: Python<'_>) -> PyResult<()> {
        let file = self.0.take().ok_or_else(closed)?;
        py.detach(|| file.publish()).map_err(job_error)
    }

    /// Gives the file up, unless it is published.
    fn close(&mut self) {
        self.0 = None;
    }
}
