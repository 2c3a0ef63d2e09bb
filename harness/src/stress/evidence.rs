//! The files that a failure leaves. They are rewritten at each gain, so a kill loses nothing.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use serde_json::json;

use super::report::excerpt;
use super::rule_set::RuleSet;
use super::trial::Failure;
use super::{Discrepancy, RunVerdict};
use crate::files::Files;
use crate::{Error, Runner};

pub const ORIGINAL: &str = "original.in";
/// The log comes last, so that one which can be seen has its outputs.
pub const SMALLEST: [&str; 4] = ["min.out", "min.actual", "min.verdict", "min.in"];
/// Of `min.verdict`, which `stoker view` reads.
const FORMAT: u64 = 1;

/// Where a failure is saved.
#[derive(Clone, Debug, Default)]
pub enum Out {
    #[default]
    Nowhere,
    Folder(PathBuf),
    /// In the first of `stress-1`, `stress-2`, … that is not taken.
    NewFolder,
}

/// A failure to save is a warning: the finding is still reported.
pub struct Evidence<'a> {
    runner: &'a Runner,
    files: Files,
    out: Mutex<Out>,
    /// Whether the judge counts white space.
    exact: bool,
}

impl<'a> Evidence<'a> {
    /// Refuses now, before any long work, a folder whose files must not be replaced.
    pub fn new(
        out: Out,
        files: Files,
        exact: bool,
        runner: &'a Runner,
    ) -> Result<Evidence<'a>, Error> {
        if let Out::Folder(folder) = &out {
            let mut names = SMALLEST.iter().rev().chain([&ORIGINAL]);
            names.try_for_each(|name| files.check(&folder.join(name)))?;
        }
        Ok(Evidence { runner, files, out: Mutex::new(out), exact })
    }

    /// Where the failure is, if all of it has been saved.
    pub fn folder(&self) -> Option<PathBuf> {
        if let Out::Folder(folder) = &*self.out() { Some(folder.clone()) } else { None }
    }

    /// Without leave to overwrite, it yields to another run that has taken the folder meanwhile.
    pub fn save_first<R: RuleSet>(&self, rules: &R, failure: &Failure<R::Case>) {
        self.save(|folder| {
            self.files.draft_of(&folder.join(ORIGINAL), &rules.input(&failure.case))?.publish()
        });
        self.save_smallest(rules, failure);
    }

    pub fn save_smallest<R: RuleSet>(&self, rules: &R, Failure { case, run }: &Failure<R::Case>) {
        let (input, expected) = (rules.input(case), rules.expected(case));
        let (exit, stderr) = (&run.execution.exit, excerpt(&run.execution.stderr));
        let verdict = verdict_file(run.verdict, self.exact, exit, &stderr, &run.discrepancies);
        let contents = [expected.as_bytes(), &run.execution.stdout, verdict.as_bytes(), &input];
        let contents = SMALLEST.iter().zip(contents);
        let files = self.files.clone().overwrite(true);
        self.save(|folder| {
            files.write_together(contents.map(|(name, it)| (folder.join(name), it)))
        });
    }

    fn save(&self, write: impl FnOnce(&Path) -> Result<(), Error>) {
        let mut out = self.out();
        let folder = match &*out {
            Out::Nowhere => return,
            Out::Folder(folder) => Ok(folder.clone()),
            Out::NewFolder => new_folder(),
        };
        *out = folder
            .and_then(|folder| write(&folder).map(|()| Out::Folder(folder)))
            .unwrap_or_else(|error| {
                self.runner.warn_of(&error, "the smallest log is only in the report");
                Out::Nowhere
            });
    }

    fn out(&self) -> MutexGuard<'_, Out> {
        self.out.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The text of `min.verdict`.
pub fn verdict_file(
    verdict: RunVerdict,
    exact: bool,
    exit: &str,
    stderr: &str,
    differences: &[Discrepancy],
) -> String {
    let mut file = json!({
        "format": FORMAT, "verdict": verdict, "exact": exact, "exit": exit, "stderr": stderr,
    });
    if !differences.is_empty() {
        file["differences"] = json!(differences);
    }
    format!("{file:#}\n")
}

pub fn new_folder() -> Result<PathBuf, Error> {
    let mut number = 1_u64;
    loop {
        let path = PathBuf::from(format!("stress-{number}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map_err(Error::writing(&path)).map(|()| path),
        }
    }
}
