//! The native half of the `stoker` Python package. It binds the libraries, and has no rules of its own.

pub mod errors;
pub mod json;
pub mod options;

use pyo3::prelude::*;

/// The native half of the package. Import `stoker` instead.
#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    Ok(())
}
