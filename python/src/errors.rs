//! The libraries' errors as the exceptions of `stoker/errors.py`.

use std::error::Error;
use std::fmt::Display;
use std::io;

use pyo3::prelude::*;
use stoker_harness::choice::BadChoice;

pyo3::import_exception!(stoker.errors, StokerError);
pyo3::import_exception!(stoker.errors, InvalidInput);
pyo3::import_exception!(stoker.errors, IllegalMove);
pyo3::import_exception!(stoker.errors, StokerWarning);

/// An `InvalidInput` with this message.
pub fn invalid(message: impl Display) -> PyErr {
    InvalidInput::new_err(message.to_string())
}

/// An `IllegalMove` with this message.
pub fn illegal(message: impl Display) -> PyErr {
    IllegalMove::new_err(message.to_string())
}

/// A `StokerError`, for what is not the caller's fault.
pub fn failed(message: impl Display) -> PyErr {
    StokerError::new_err(message.to_string())
}

/// An error with its causes: an `OSError` of the right kind if the system refused, or else an
/// `InvalidInput`.
pub fn refused(error: impl Error + 'static) -> PyErr {
    let chain = || std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
    let message = chain().map(ToString::to_string).collect::<Vec<_>>().join(": ");
    match chain().find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => invalid(message),
    }
}

/// As [`refused`], with Python's names for the options.
pub fn bad_choice(error: BadChoice) -> PyErr {
    match error {
        BadChoice::Change { change, source } => invalid(format!("change {change:?}: {source}")),
        BadChoice::OtherFormat { input, own, asked } => {
            invalid(format!("{input} is of the {own} format: leave out format={asked:?}"))
        }
        BadChoice::NoSuchDeck { word, similar, .. } => {
            let hint = similar.map(|name| format!("did you mean {name}? ")).unwrap_or_default();
            invalid(format!(
                "{word:?} is no built-in deck, file or deck code ({hint}stoker.decks() lists the decks)"
            ))
        }
        other => refused(other),
    }
}

/// Issues a `StokerWarning`, which the caller's filters may turn into an error.
pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    let arguments = (message.to_string(), py.get_type::<StokerWarning>());
    py.import("warnings")?.call_method1("warn", arguments).map(drop)
}
