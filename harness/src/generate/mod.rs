//! Writes random legal logs with their answers, as numbered tests.
//!
//! ```
//! use stoker_harness::Runner;
//! use stoker_harness::generate::{Source, Tests};
//! use stoker_search::basic::generate::Spec;
//!
//! let folder = tempfile::tempdir()?;
//! let source = Source::basic(Spec { ops: 50, ..Spec::default() })?;
//! Tests::new(source, folder.path()).count(20).run(&Runner::new())?;
//! assert!(folder.path().join("20.out").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod report;
mod source;

use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::keeping;
use crate::files::{Draft, Files, Series, claim};
use crate::run::{Halt, Ledger, Stage, Workers};
use crate::{Error, Origin, Runner};
pub(crate) use report::Merged;
pub use report::Report;
pub use source::Source;

/// A folder of `01.in`, `01.out`, `02.in` and so on.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tests {
    source: Source,
    folder: PathBuf,
    count: u64,
    seed: u64,
}

/// The threads write the pairs themselves, so that none that is finished waits for an earlier one.
struct Written(AtomicU64);

impl Ledger for &Written {
    type Batch = ();

    fn count(&mut self, (): ()) -> Result<ControlFlow<()>, Error> {
        Ok(ControlFlow::Continue(()))
    }

    fn done(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl Tests {
    /// One pair in this folder.
    pub fn new(source: Source, folder: impl Into<PathBuf>) -> Tests {
        Tests { source, folder: folder.into(), count: 1, seed: 0 }
    }

    /// The number of pairs.
    pub fn count(self, count: u64) -> Tests {
        Tests { count, ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Tests {
        Tests { seed, ..self }
    }

    /// Writes the pairs. Each appears when both its files are whole, and stays whatever follows.
    ///
    /// # Errors
    ///
    /// A file is in the way or another run is using the folder, which both show before any work;
    /// or a write fails.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        runner.refuse_checkpoint("writing tests")?;
        let (count, seed, (rules, logs)) = (self.count, self.seed, self.source.settings());
        let settings =
            serde_json::json!({ "rules": rules, "seed": seed, "count": count, "logs": logs });
        let origin = Origin::new("gen", runner, settings).in_format(self.source.format());
        let share = runner.share(count);
        let (first, total) = (share.start, share.end - share.start);
        let series =
            Series { folder: self.folder.clone(), extensions: &["in", "out"], count, share };
        let _claim = claim(&self.folder, runner)?;
        Series::check(std::slice::from_ref(&series), &runner.files, runner)?;

        let written = Written(AtomicU64::new(0));
        let stage = Stage { unit: "logs", total: Some(total), batches: total, time: None };
        let ending = Workers::new(runner)?.run(stage, &mut &written, |number, halt| {
            let pair = self.write_pair(&series, first + number, &runner.files, halt)?;
            Ok(pair.inspect(|()| _ = written.0.fetch_add(1, Relaxed)))
        });
        let (count, out) = (written.0.into_inner(), self.folder.display().to_string());
        let report = Report { rules, seed, count, out, interrupted: count < total, origin };
        keeping(report, crate::Report::Gen, ending.map(drop))
    }

    fn write_pair(
        &self,
        series: &Series,
        index: u64,
        files: &Files,
        halt: &Halt<'_>,
    ) -> Result<Option<()>, Error> {
        let [log_path, answer_path] = ["in", "out"].map(|extension| series.path(index, extension));
        let mut log = Abandonable { draft: files.draft(&log_path)?, halt, written: 0 };
        let answer = self.source.write(self.seed, index, &mut log);
        let answer = match answer.and_then(|answer| log.flush().map(|()| answer)) {
            Err(_) if log.is_abandoned() => return Ok(None),
            answer => answer.map_err(Error::writing(&log_path))?,
        };
        // Judges look for the logs, so one never appears without its answer.
        files.draft_of(&answer_path, answer.as_bytes())?.publish()?;
        log.draft.publish().map(Some).inspect_err(|_| drop(fs::remove_file(&answer_path)))
    }
}

/// A file that fails at the halt if it is so long that finishing it could take any time. Shorter
/// ones are finished, so that the numbers have no gap.
struct Abandonable<'a> {
    draft: Draft,
    halt: &'a Halt<'a>,
    written: usize,
}

impl Abandonable<'_> {
    fn is_abandoned(&self) -> bool {
        const LONG: usize = 16 << 20;
        self.written > LONG && self.halt.is_due()
    }
}

impl Write for Abandonable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written = self.written.saturating_add(bytes.len());
        if self.is_abandoned() {
            Err(io::Error::other("interrupted"))
        } else {
            self.draft.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
