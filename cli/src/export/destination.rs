//! A folder or a zip archive.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use stoker_harness::files::Files;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::File;
use crate::common::output;

/// Some systems let a process have only 256 files open.
const MOST_OPEN: usize = 200;

pub struct Destination {
    path: PathBuf,
    archive: bool,
    files: Files,
}

impl Destination {
    pub fn new(out: &Path, zip: bool, files: Files) -> anyhow::Result<Destination> {
        let named_zip = out.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let mut path = out.to_owned();
        if zip && !named_zip {
            let name = out.file_name().context("--zip needs an --out that ends in a name")?;
            path.set_file_name([name, ".zip".as_ref()].join("".as_ref()));
        }
        Ok(Destination { path, archive: zip || named_zip, files })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if files of these names could not be written, so call it before any long work.
    pub fn check(&self, names: &[String]) -> anyhow::Result<()> {
        if self.archive {
            return Ok(self.files.check(&self.path)?);
        }
        Ok(names.iter().try_for_each(|name| self.files.check(&self.path.join(name)))?)
    }

    pub fn write(&self, files: &[File]) -> anyhow::Result<()> {
        if self.archive {
            return Ok(self.files.write(&self.path, zipped(files)?)?);
        }
        for files in files.chunks(MOST_OPEN) {
            self.files.write_together(files.iter().map(|(name, it)| (self.path.join(name), it)))?;
        }
        for path in self.other_inputs(files) {
            output::warning(format_args!("{} is not one of these tests", output::shown(path)));
        }
        Ok(())
    }

    /// Inputs that lie among the new ones, and that a judge would take for tests too.
    fn other_inputs(&self, files: &[File]) -> BTreeSet<PathBuf> {
        let is_input = |path: &PathBuf| path.extension().is_some_and(|it| it == "in");
        let ours = files.iter().map(|(name, _)| self.path.join(name));
        let ours: BTreeSet<PathBuf> = ours.filter(is_input).collect();
        let folders: BTreeSet<&Path> = ours.iter().filter_map(|path| path.parent()).collect();
        let entries = folders.into_iter().flat_map(fs::read_dir).flatten().flatten();
        entries.map(|entry| entry.path()).filter(|it| is_input(it) && !ours.contains(it)).collect()
    }
}

/// The files at the top level, where judges look. A fixed date makes equal archives equal bytes.
fn zipped(files: &[File]) -> anyhow::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .unix_permissions(0o644);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, options)?;
        archive.write_all(contents.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
