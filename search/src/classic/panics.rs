//! Turns a panic into a value, so that it is shrunk and reported like any other fault.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result of `work`, or the message of its panic.
pub(crate) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
        literal.or_else(|| payload.downcast_ref().cloned()).unwrap_or_default()
    })
}
