//! The files that `stress` leaves: `min.in`, with `min.out` and `min.actual` beside it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::comparison::{Comparison, Row, answer_rows};
use super::recording::Recording;
use crate::common::input::Input;

/// A program may have printed without end.
const MOST_BYTES: u64 = 64 << 10;

/// The log that a path stands for: itself, or a folder's `min.in`.
pub fn log_in(path: &Path) -> anyhow::Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.into());
    }
    let log = path.join("min.in");
    ensure!(log.exists(), "{} is a folder, and has no min.in from `stoker stress`", path.display());
    Ok(log)
}

pub struct Evidence {
    expected: Option<String>,
    actual: String,
}

impl Evidence {
    /// The outputs saved for a log, if there is an actual one.
    pub fn beside(log: &Path) -> anyhow::Result<Option<Evidence>> {
        let Some(actual) = read(&log.with_extension("actual"))? else { return Ok(None) };
        Ok(Some(Evidence { expected: read(&log.with_extension("out"))?, actual }))
    }

    /// A program prints only its final answer, so the last step is where it is seen to part.
    pub fn add_to(self, recording: &mut Recording) {
        let expected = self.expected.as_ref().unwrap_or(&recording.answer);
        let rows = answer_rows(recording.rules, expected, &self.actual);
        let heading = if self.actual.trim().is_empty() {
            "The program printed nothing"
        } else if rows.iter().any(Row::differs) {
            "The program's answer differs"
        } else {
            "The program printed the right answer, so it failed by crashing or by passing a limit"
        };
        let comparison = Comparison::new(heading, ["Stoker", "the program"], rows);
        recording.last().comparisons.push(comparison);
    }
}

fn read(path: &Path) -> anyhow::Result<Option<String>> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    let Input { name, reader } = Input::open(Some(path))?;
    reader
        .take(MOST_BYTES)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    // Not as `Text`, since a full-width digit may be the very mistake.
    Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}
