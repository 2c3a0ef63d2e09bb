//! Logs that the user supplies: one, or a folder of tests.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use stoker_engine::classic::log::{MAX_BYTES, is_classic};
use stoker_engine::text::Text;
use walkdir::WalkDir;

use super::rule_set::{self, RuleSet};
use crate::files::shown;
use crate::judge::same_tokens;
use crate::{Error, Rules, Runner};

/// A log that opens with more comments than this is `basic`, as it is for `stoker run`.
const LONGEST_PREAMBLE: usize = 1 << 20;

/// A log, not yet parsed.
#[derive(Clone, Debug)]
pub struct Given {
    name: String,
    bytes: Vec<u8>,
}

impl Given {
    pub fn read(name: &Path, source: impl Read) -> Result<Given, Error> {
        let mut bytes = Vec::new();
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::reading(name))?;
        if bytes.len() > MAX_BYTES {
            let source = format!("a log may have at most {} MiB here", MAX_BYTES >> 20).into();
            return Err(Error::BadLog { name: shown(name), source });
        }
        Ok(Given { name: shown(name), bytes })
    }

    pub fn open(path: &Path) -> Result<Given, Error> {
        Given::read(path, File::open(path).map_err(Error::reading(path))?)
    }

    pub fn rules(&self) -> Rules {
        let start = &self.bytes[..self.bytes.len().min(LONGEST_PREAMBLE)];
        if is_classic(start) == Some(true) { Rules::Classic } else { Rules::Basic }
    }

    /// `runner` is warned of the lines that are skipped, and of expectations.
    pub fn case<R: RuleSet>(&self, rules: &R, runner: Option<&Runner>) -> Result<R::Case, Error> {
        let read = self.parse(rules, runner)?;
        runner.iter().for_each(|it| warn_of_expectations(it, &self.name, read.expectations));
        Ok(read.case)
    }

    fn parse<R: RuleSet>(
        &self,
        rules: &R,
        runner: Option<&Runner>,
    ) -> Result<rule_set::Read<R::Case>, Error> {
        let name = &self.name;
        let warn = |note: &_| runner.iter().for_each(|it| it.warn(format_args!("{name}: {note}")));
        rules.read(&self.bytes, warn).map_err(|source| Error::BadLog { name: name.clone(), source })
    }
}

/// The `.in` files in a folder and those below it, or failing that the `.log` files, with 2 before
/// 10. Hidden files are no tests.
pub fn tests_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in walk.filter_entry(is_visible) {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            Error::Read { path, source: io::Error::from(error) }
        })?;
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    let has =
        |path: &Path, kind: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind));
    let kind = ["in", "log"].into_iter().find(|kind| files.iter().any(|path| has(path, kind)));
    let kind = kind.ok_or_else(|| Error::NoTests(folder.into()))?;
    files.retain(|path| has(path, kind));
    alphanumeric_sort::sort_path_slice(&mut files);
    Ok(files)
}

/// Refuses an illegal test before the program has run, and warns of a wrong answer beside one.
pub fn check<R: RuleSet>(tests: &[PathBuf], rules: &R, runner: &Runner) -> Result<(), Error> {
    let (mut expecting, mut expectations) = (Vec::new(), 0);
    for test in tests.iter().take_while(|_| !runner.stop.is_requested()) {
        let read = Given::open(test)?.parse(rules, Some(runner))?;
        expecting.extend((read.expectations > 0).then_some(test));
        expectations += read.expectations;
        let right = rules.expected(&read.case);
        let answers = ["out", "ans"].map(|extension| test.with_extension(extension));
        for path in answers.iter().filter(|path| path.is_file()) {
            let answer = Text::decode(&Given::open(path)?.bytes);
            if !answer.is_ok_and(|it| same_tokens(it.as_str().as_bytes(), right.as_bytes())) {
                runner
                    .warn(format_args!("{} is not the right answer, and is not used", shown(path)));
            }
        }
    }
    let place = match expecting[..] {
        [] => return Ok(()),
        [only] => shown(only),
        [first, ..] => format!("{} and {} more", shown(first), expecting.len() - 1),
    };
    warn_of_expectations(runner, &place, expectations);
    Ok(())
}

fn warn_of_expectations(runner: &Runner, place: &str, count: usize) {
    if count > 0 {
        runner.warn(format_args!(
            "{place}: expectations are dropped ({count} in all): the program gets only the moves, \
             and is not judged by `expect` lines"
        ));
    }
}
