//! Reports as dicts.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::failed;

/// Goes through JSON's text, so that the value is exactly what a script gets from `--json`.
pub fn to_python<'py>(
    py: Python<'py>,
    value: &impl serde::Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let text = serde_json::to_string(value).map_err(failed)?;
    LOADS.import(py, "json", "loads")?.call1((text,))
}
