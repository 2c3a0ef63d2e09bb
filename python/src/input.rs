//! Decks, packs, logs and lists, which may be handed over as paths or as contents.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use stoker_harness::choice::BadChoice;
use stoker_harness::files::shown;

use crate::errors::{invalid, refused};

/// So that a path to an endless device ends in an error.
const MAX_INPUT_BYTES: u64 = 256 << 20;

/// How an input is handed over.
pub enum Given {
    /// One line, which may be a name or a path.
    Word(String),
    Path(PathBuf),
    /// A file's contents.
    Text(Vec<u8>),
    /// A file that was read on another machine.
    Carried(PathBuf, Vec<u8>),
}

impl Given {
    pub fn of(value: &Bound<'_, PyAny>, what: &str) -> PyResult<Given> {
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return Ok(Given::Text(bytes.as_bytes().into()));
        }
        if let Some(path) = value.getattr_opt("carried_path")? {
            return Ok(Given::Carried(
                path.extract()?,
                contents(&value.getattr("contents")?, what)?,
            ));
        }
        match (value.extract::<String>(), value.extract()) {
            (Ok(text), _) if text.contains(['\n', '\r']) => Ok(Given::Text(text.into())),
            (Ok(word), _) => Ok(Given::Word(word)),
            (_, Ok(path)) => Ok(Given::Path(path)),
            _ => match lines(value) {
                Some(text) => Ok(Given::Text(text.into())),
                None => {
                    let kind = value.get_type().name()?;
                    Err(PyTypeError::new_err(format!("{what} is text or a path, not {kind}")))
                }
            },
        }
    }
}

/// A collection of strings, such as the names of cards, as the text of a file.
fn lines(value: &Bound<'_, PyAny>) -> Option<String> {
    let line = |item: PyResult<Bound<'_, PyAny>>| {
        // Those of `readlines` have their ends, and a second one would shift the lines' numbers.
        let line: String = item.ok()?.extract().ok()?;
        Some(line.trim_end_matches(['\n', '\r']).to_owned() + "\n")
    };
    value.try_iter().ok()?.map(line).collect()
}

/// The bytes of a log or a list. A single line is a path if there is such a file, or if it looks
/// like a file's name.
pub fn contents(value: &Bound<'_, PyAny>, what: &str) -> PyResult<Vec<u8>> {
    let is_path = |word: &str| {
        Path::new(word).is_file() || (!word.contains(' ') && Path::new(word).extension().is_some())
    };
    let path = match Given::of(value, what)? {
        Given::Word(word) if is_path(&word) => word.into(),
        Given::Word(text) => return Ok(text.into()),
        Given::Text(bytes) | Given::Carried(_, bytes) => return Ok(bytes),
        Given::Path(path) => path,
    };
    let (name, mut bytes) = (shown(&path), Vec::new());
    match open(&path)?.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > MAX_INPUT_BYTES => {
            Err(invalid(format!("{name} has over {} MiB", MAX_INPUT_BYTES >> 20)))
        }
        Ok(_) => Ok(bytes),
        Err(source) => Err(refused(BadChoice::Read { name, source })),
    }
}

/// Reads a file that is to travel to another machine.
#[pyfunction]
pub fn read_input(path: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    contents(path, "a file")
}

pub fn open(path: &Path) -> PyResult<File> {
    File::open(path).map_err(|source| refused(BadChoice::Read { name: shown(path), source }))
}
