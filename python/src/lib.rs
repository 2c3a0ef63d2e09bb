//! The native half of the `stoker` Python package. It binds the libraries, and has no rules of its own.
#![allow(unexpected_cfgs, reason = "the macros of `multiple-pymethods` name a newer system")]

mod caller;
pub mod errors;
mod game;
mod input;
mod jobs;
pub mod json;
mod keywords;
mod learn;
pub mod options;

use pyo3::prelude::*;

/// The native half of the package. Import `stoker` instead.
#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<game::Game>()?;
    module.add_class::<game::view::Knowledge>()?;
    module.add_function(wrap_pyfunction!(input::read_input, module)?)?;
    jobs::register(module)?;
    learn::register(module)?;
    Ok(())
}
