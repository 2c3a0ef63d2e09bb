//! Checks the `classic` rules against recorded games, and turns those into logs.
//!
//! ```no_run
//! use stoker_harness::{Runner, import::Import};
//!
//! let report = Import::new(["replays"]).out("logs").run(&Runner::new())?;
//! assert_eq!(report.unexplained, 0);
//! # Ok::<(), stoker_harness::Error>(())
//! ```

// A game goes from XML to a `recording`, then to one `scene` after each action, and then to `check`.
mod check;
mod fault;
mod file;
mod inputs;
mod recording;
mod report;
mod scene;

use std::collections::HashSet;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use stoker_engine::classic::Format;

use crate::error::keeping;
use crate::files::{Files, Strays, claim, entries};
use crate::run::{Ending, Ledger, Stage, Workers};
use crate::{Error, Runner};
use fault::MAX_BYTES;
use file::Imported;
use inputs::{Input, Loaded};
pub use report::{Report, Skip, Unexplained};

/// The folder for cases, within the output folder.
const CASES: &str = "cases";

/// The replays to check.
#[derive(Clone, Debug)]
#[must_use]
pub struct Import {
    paths: Vec<PathBuf>,
    loaded: Vec<Loaded>,
    out: Option<PathBuf>,
    format: Format,
}

struct Book<'a> {
    report: Report,
    files: Files,
    out: Option<&'a Path>,
    saved: Result<(), Error>,
}

impl Ledger for Book<'_> {
    type Batch = Imported;

    fn count(&mut self, Imported { report, logs }: Imported) -> Result<ControlFlow<()>, Error> {
        self.report.add(report);
        if let Some(out) = self.out {
            self.saved =
                logs.iter().try_for_each(|(name, log)| self.files.write(&out.join(name), log));
        }
        Ok(if self.saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn done(&self) -> u64 {
        self.report.files
    }
}

impl Import {
    /// Files of HSReplay XML, or folders that hold `.xml` files at any depth.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Import {
        let paths = paths.into_iter().map(Into::into).collect();
        Import { paths, loaded: Vec::new(), out: None, format: Format::default() }
    }

    /// The cards and values that the games are checked by. With `classic`, the default, only games
    /// of the game's Classic format are read; with another, any whose cards it has.
    pub fn format(self, format: Format) -> Import {
        Import { format, ..self }
    }

    /// Reads a further replay now, and keeps it. Its logs are named as if it were in that file.
    ///
    /// # Errors
    ///
    /// The source fails.
    pub fn read(mut self, name: impl Into<PathBuf>, source: impl Read) -> Result<Import, Error> {
        let (name, mut bytes) = (name.into(), Vec::new());
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(Error::reading(&name))?;
        self.loaded.push(Loaded { name, bytes });
        Ok(self)
    }

    /// Also writes each game's logs to this folder, and the differences to `cases` within it.
    pub fn out(self, folder: impl Into<PathBuf>) -> Import {
        Import { out: Some(folder.into()), ..self }
    }

    /// Checks the games. A file or a game that cannot be used is no error: the report lists it.
    ///
    /// # Errors
    ///
    /// A path does not exist, a folder holds no replay, or a log cannot be written.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        runner.refuse_shard("import")?;
        runner.refuse_checkpoint("import")?;
        let (inputs, out) = (Input::list(&self.paths, &self.loaded)?, self.out.as_deref());
        let files = runner.files.clone().sparing(inputs.iter().map(|input| &input.path));
        let _claim = out.map(|out| prepare(out, &inputs, &files, runner)).transpose()?;

        let count = inputs.len() as u64;
        let stage = Stage { unit: "files", total: Some(count), batches: count, time: None };
        let (format, amendments) = (self.format.stated_name(), self.format.amendments());
        let report = Report { format, amendments, ..Report::default() };
        let mut book = Book { report, files, out, saved: Ok(()) };
        let ending = Workers::new(runner)?.run(stage, &mut book, |number, halt| {
            Ok(file::import(&inputs[number as usize], &self.format, out.is_some(), halt))
        })?;
        book.report.interrupted = ending == Ending::Interrupted || book.report.files < count;
        keeping(book.report, crate::Report::Import, book.saved)
    }
}

/// Fails if a log of these inputs could not be written, and keeps other runs out of the folder.
fn prepare(
    out: &Path,
    inputs: &[Input<'_>],
    files: &Files,
    runner: &Runner,
) -> Result<Option<std::fs::File>, Error> {
    let lock = claim(out, runner)?;
    let stems: HashSet<&str> = inputs.iter().map(|input| &input.stem[..]).collect();
    let mut strays = Strays::default();
    for path in entries(out).chain(entries(&out.join(CASES))) {
        let path = path?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match name.split_once('.').filter(|_| name.ends_with(".log")) {
            Some((stem, _)) if stems.contains(stem) => files.check(&path)?,
            Some(_) => strays.add(path),
            None => {}
        }
    }
    strays.warn(runner);
    Ok(lock)
}
