//! The files that a survey leaves.

use std::path::{Path, PathBuf};

use super::{Group, Report};
use crate::files::{Files, Strays, entries, numbered};
use crate::stress::evidence::{self, ORIGINAL, Out, SMALLEST};
use crate::{Error, Runner};

const KNOWN: &str = "known.txt";
const REPORT: &str = "survey.json";

/// Where a survey is saved.
pub struct Place<'a> {
    out: Out,
    runner: &'a Runner,
}

impl<'a> Place<'a> {
    /// Shards may share a folder. With `is_new`, it refuses now a folder whose files must stay.
    pub fn new(
        out: &Out,
        runner: &'a Runner,
        files: &Files,
        is_new: bool,
    ) -> Result<Place<'a>, Error> {
        let out = match (out, runner.shard) {
            (Out::Folder(folder), Some(shard)) => {
                Out::Folder(folder.join(format!("shard-{}", shard.index)))
            }
            // Its report is for `merge`, which can write the files.
            (Out::NewFolder, Some(_)) => Out::Nowhere,
            _ => out.clone(),
        };
        if let (Out::Folder(folder), true) = (&out, is_new) {
            [KNOWN, REPORT].iter().try_for_each(|name| files.check(&folder.join(name)))?;
        }
        Ok(Place { out, runner })
    }

    pub fn save(self, report: &mut Report, files: &Files) -> Result<(), Error> {
        let folder = match self.out {
            Out::Folder(folder) => folder,
            Out::NewFolder if !report.groups.is_empty() => evidence::new_folder()?,
            _ => return Ok(()),
        };
        report.save(&folder, files)?;
        let mut strays = Strays::default();
        let is_own = |path: &Path| {
            report.groups.iter().flat_map(|it| &it.folder).any(|it| path.ends_with(it))
        };
        let old = entries(&folder).flatten().filter(|it| it.join("min.in").exists() && !is_own(it));
        old.for_each(|path| strays.add(path));
        strays.warn(self.runner);
        Ok(())
    }
}

impl Report {
    /// Writes `survey.json`, `known.txt`, and a folder for each group that is not known.
    ///
    /// # Errors
    ///
    /// A file is in the way, or cannot be written.
    pub fn save(&mut self, folder: &Path, files: &Files) -> Result<(), Error> {
        let exact = self.origin.settings["exact"] == true;
        files.write(&folder.join(KNOWN), self.known_file())?;
        let json = serde_json::to_string_pretty(self).expect("a report is plain data");
        files.write(&folder.join(REPORT), json + "\n")?;
        for group in &self.groups {
            let own = folder.join(group.folder.as_deref().unwrap_or_default());
            for (name, text) in contents(group, exact) {
                files.write(&own.join(name), text)?;
            }
        }
        self.out = Some(PathBuf::from(folder));
        Ok(())
    }
}

/// The log comes last, so that one which can be seen has its outputs.
fn contents(group: &Group, exact: bool) -> Vec<(String, String)> {
    let Group { verdict, exit, stderr, differences, earlier, .. } = group;
    let verdict = evidence::verdict_file(*verdict, exact, exit, stderr, differences);
    let name = |number| format!("earlier-{}.in", numbered(number, earlier.len() as u64));
    let earlier = (1..).map(name).zip(earlier);
    let own = [&group.original, &group.expected, &group.actual, &verdict, &group.log];
    let own = [ORIGINAL].into_iter().chain(SMALLEST).map(String::from).zip(own);
    earlier.chain(own).map(|(name, text)| (name, text.clone())).collect()
}
