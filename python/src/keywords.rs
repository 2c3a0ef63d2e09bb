//! The keywords of a job, which the Python half hands over as one dict.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::invalid;
use crate::options::GameOptions;

const MAX_SECONDS: f64 = 1e9;

/// An argument as a Rust value. An error names the argument.
pub fn argument<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<T> {
    value.extract().map_err(|error: T::Error| {
        let (py, error): (_, PyErr) = (value.py(), error.into());
        if error.is_instance_of::<PyOverflowError>(py) {
            invalid(format!("{name}={value} is out of range"))
        } else if error.is_instance_of::<PyValueError>(py) {
            invalid(format!("{name}: {}", error.value(py)))
        } else {
            PyTypeError::new_err(format!("{name}: {}", error.value(py)))
        }
    })
}

/// Arguments by name. One that is `None` counts as absent.
#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    /// For a method that has no Python half.
    pub fn of<const N: usize>(
        py: Python<'py>,
        pairs: [(&str, Option<&Bound<'_, PyAny>>); N],
    ) -> PyResult<Self> {
        let dict = PyDict::new(py);
        pairs.into_iter().try_for_each(|(name, value)| dict.set_item(name, value))?;
        Ok(Keywords(dict))
    }

    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn raw(&self, name: &str) -> Option<Bound<'py, PyAny>> {
        self.0.get_item(name).ok().flatten().filter(|value| !value.is_none())
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        self.raw(name).map(|value| argument(name, &value)).transpose()
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        self.get(name).map(Option::unwrap_or_default)
    }

    pub fn seed(&self) -> PyResult<u64> {
        self.get("seed").map(Option::unwrap_or_default)
    }

    pub fn number(&self, name: &str, range: RangeInclusive<u64>) -> PyResult<Option<u64>> {
        let (low, high) = (range.start(), range.end());
        let checked = |number: i128| {
            let fitting = u64::try_from(number).ok().filter(|it| range.contains(it));
            fitting.ok_or_else(|| invalid(format!("{name} is from {low} to {high}, not {number}")))
        };
        self.get(name)?.map(checked).transpose()
    }

    pub fn seconds(&self, name: &str) -> PyResult<Option<Duration>> {
        let checked = |seconds: f64| match seconds > 0.0 && seconds <= MAX_SECONDS {
            true => Ok(Duration::from_secs_f64(seconds)),
            false => Err(invalid(format!("{name} is a time above 0 and at most {MAX_SECONDS} s"))),
        };
        self.get(name)?.map(checked).transpose()
    }

    /// Text in the command line's spelling.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let parse = |text: String| {
            text.parse().map_err(|why| invalid(format!("{name}={text:?} is refused: {why}")))
        };
        self.get(name)?.map(parse).transpose()
    }

    /// Refuses the first of these keywords that is given and not false.
    pub fn refuse(&self, names: &[&str], why: &str) -> PyResult<()> {
        let is_given = |name: &&&str| {
            self.raw(name).is_some_and(|value| !matches!(value.extract::<bool>(), Ok(false)))
        };
        names.iter().find(is_given).map_or(Ok(()), |name| Err(invalid(format!("{name} {why}"))))
    }

    /// Lends those that say which game is played.
    pub fn with_game<T>(
        &self,
        work: impl FnOnce(GameOptions<'_, 'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        let (rules, format) = (self.get::<String>("rules")?, self.get::<String>("format")?);
        let [decks, packs, changes] = ["decks", "packs", "changes"].map(|name| self.raw(name));
        work(GameOptions {
            rules: rules.as_deref(),
            decks: decks.as_ref(),
            format: format.as_deref(),
            packs: packs.as_ref(),
            changes: changes.as_ref(),
            attack: self.get::<[i64; 2]>("attack")?.map(Into::into),
            health: self.get::<[i64; 2]>("health")?.map(Into::into),
        })
    }
}
