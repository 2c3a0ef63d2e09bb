//! The files that a failure leaves. They are rewritten at each gain, so a kill loses nothing.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use super::rule_set::RuleSet;
use super::trial::Failure;
use crate::common::files::Folder;
use crate::common::output;

const ORIGINAL: &str = "original.in";
const SMALLEST: [&str; 3] = ["min.in", "min.out", "min.actual"];

pub struct Evidence {
    /// Without `--out` it is made at the first failure, and is `None` if that cannot be done.
    folder: OnceLock<Option<PathBuf>>,
}

impl Evidence {
    /// Refuses now, before any long work, a folder whose files must not be replaced.
    pub fn new(out: Option<&Path>, force: bool) -> anyhow::Result<Evidence> {
        let Some(out) = out else { return Ok(Evidence { folder: OnceLock::new() }) };
        let folder = Folder::new(out, force)?;
        SMALLEST.iter().chain([&ORIGINAL]).try_for_each(|name| folder.check(name))?;
        Ok(Evidence { folder: Some(out.to_owned()).into() })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.get_or_init(new_folder).as_deref()
    }

    pub fn save_original(&self, input: Vec<u8>) -> anyhow::Result<()> {
        self.save([(ORIGINAL, &input[..])])
    }

    pub fn save_smallest<R: RuleSet>(
        &self,
        rules: &R,
        Failure { case, run }: &Failure<R::Case>,
    ) -> anyhow::Result<()> {
        let (input, expected) = (rules.input(case), rules.expected(case));
        self.save(SMALLEST.into_iter().zip([&input, expected.as_bytes(), &run.execution.stdout]))
    }

    fn save<'a>(&self, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> anyhow::Result<()> {
        let Some(path) = self.folder() else { return Ok(()) };
        let folder = Folder::new(path, true)?;
        files.into_iter().try_for_each(|(name, contents)| folder.write(name, contents))?;
        folder.commit()
    }
}

/// The first of `stress-1`, `stress-2`, … that is not taken.
fn new_folder() -> Option<PathBuf> {
    for path in (1_u32..).map(|number| PathBuf::from(format!("stress-{number}"))) {
        match fs::create_dir(&path) {
            Ok(()) => return Some(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => {
                output::note(format_args!("cannot save here ({error}): name a folder with --out"));
                break;
            }
        }
    }
    None
}
