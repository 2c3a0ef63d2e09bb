//! The files that `stress` leaves beside `min.in`: `min.out`, `min.actual` and `min.verdict`.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;
use stoker_harness::stress::{Discrepancy, RunVerdict};

use super::answers::{Answers, WhiteSpace};
use super::comparison::Comparison;
use super::recording::Recording;
use crate::common::input::Input;
use crate::common::output;

/// The highest `--output-limit`.
const MOST_BYTES: u64 = 64 << 20;
const VERDICT_FORMAT: u64 = 1;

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
    expected: Option<Vec<u8>>,
    actual: Vec<u8>,
    /// Release 0.1 saved none.
    judgement: Option<Judgement>,
}

#[derive(Deserialize)]
struct Judgement {
    verdict: RunVerdict,
    exact: bool,
    exit: String,
    stderr: String,
    /// What a simulator that serves has got wrong, which need not be in its answer.
    #[serde(default)]
    differences: Vec<Discrepancy>,
}

impl Evidence {
    /// What is saved for a log, if there is an actual output.
    pub fn beside(log: &Path) -> anyhow::Result<Option<Evidence>> {
        let Some(actual) = read(&log.with_extension("actual"))? else { return Ok(None) };
        let expected = read(&log.with_extension("out"))?.map(|bytes| decoded(&bytes));
        let path = log.with_extension("verdict");
        let judgement = read(&path)?.map(|bytes| Judgement::parse(&bytes)).transpose();
        let judgement = judgement
            .with_context(|| format!("cannot read the verdict in {}", output::shown(&path)))?;
        // What a judge has seen stays as it is, since the encoding may be the very mistake.
        let is_kept = judgement.is_some() || str::from_utf8(&actual).is_ok();
        let actual = if is_kept { actual } else { decoded(&actual) };
        Ok(Some(Evidence { expected, actual, judgement }))
    }

    /// A program prints only its final answer, so the last step is where it is seen to part.
    pub fn add_to(self, recording: &mut Recording) {
        let expected = self.expected.as_deref().unwrap_or(recording.answer.as_bytes());
        let compare =
            |white_space| Answers::new(recording.rules, expected, &self.actual, white_space);
        let (by_words, by_bytes) = (compare(WhiteSpace::Ignored), compare(WhiteSpace::Counts));
        let exact = match &self.judgement {
            Some(judgement) => judgement.exact,
            None => !by_words.differ(),
        };
        let finding = match () {
            _ if self.actual.is_empty() => "The program printed nothing",
            _ if by_words.differ() => "The program's answer differs",
            _ if exact && by_bytes.differ() => "The program's answer differs in white space only",
            _ => "The program printed the right answer",
        };
        let answer_differs = by_words.differ();
        let Answers { rows, mut remarks } = if exact { by_bytes } else { by_words };
        let (heading, stderr) = match self.judgement {
            Some(Judgement { verdict, exit, stderr, differences, .. }) => {
                let unseen = differences.iter().filter(|_| !answer_differs);
                remarks.extend(
                    unseen.map(|it| format!("Stoker: {}. The program: {}.", it.ours, it.theirs)),
                );
                remarks.extend(exact.then(|| "White space counts (--exact).".into()));
                let silence = if stderr.is_empty() { " Its standard error was empty." } else { "" };
                remarks.push(format!("It ended with {exit}.{silence}"));
                (format!("{verdict}. {finding}"), stderr)
            }
            None => {
                remarks.push("No verdict was saved with this output.".into());
                (finding.into(), String::new())
            }
        };
        let comparison = Comparison::new(&heading, ["Stoker", "the program"], rows);
        recording.last().comparisons.push(Comparison { remarks, stderr, ..comparison });
    }
}

impl Judgement {
    fn parse(bytes: &[u8]) -> anyhow::Result<Judgement> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let Versioned { format } = serde_json::from_slice(bytes)?;
        ensure!(
            format == VERDICT_FORMAT,
            "it has format {format}, and this version reads format {VERDICT_FORMAT}"
        );
        Ok(serde_json::from_slice(bytes)?)
    }
}

fn read(path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
    if !path.is_file() {
        return Ok(None);
    }
    let (Input { name, reader }, mut bytes) = (Input::open(Some(path))?, Vec::new());
    reader
        .take(MOST_BYTES)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    Ok(Some(bytes))
}

/// A shell may have saved UTF-16. Not as `Text`, since a full-width digit may be the very mistake.
fn decoded(bytes: &[u8]) -> Vec<u8> {
    encoding_rs::UTF_8.decode(bytes).0.as_bytes().into()
}
