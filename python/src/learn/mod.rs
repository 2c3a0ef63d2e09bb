//! Games as arrays: the native half of `Batch` and the environments, and `Game`'s arrays.

mod batch;
mod dealer;
mod encoding;
mod game;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(dealer::agent_name, module)?)?;
    module.add_class::<batch::Games>()?;
    module.add_class::<dealer::Dealer>()?;
    module.add_class::<encoding::Encoding>()
}
