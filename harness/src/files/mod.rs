//! Writes files whole or not at all, and over others only when that is allowed.

mod draft;
mod series;

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use file_id::{FileId, get_file_id};

use crate::Error;
pub use draft::Draft;
pub use series::numbered;
pub(crate) use series::{Series, Strays, claim, entries};

/// What may be written over. By default nothing may.
///
/// A file that is replaced keeps its mode and owner. A symbolic link stays, and the file that it
/// leads to is written. Folders, pipes and devices are always refused.
#[derive(Clone, Debug, Default)]
pub struct Files {
    overwrite: bool,
    inputs: HashSet<FileId>,
}

impl Files {
    /// Whether files that exist are replaced.
    #[must_use]
    pub fn overwrite(self, overwrite: bool) -> Files {
        Files { overwrite, ..self }
    }

    /// Never replaces these files, under any of their names. A path that names none is passed over.
    #[must_use]
    pub fn sparing(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Files {
        self.inputs.extend(inputs.into_iter().flat_map(get_file_id));
        self
    }

    /// Tells before any long work whether a file could be written. It leaves no trace.
    ///
    /// # Errors
    ///
    /// Something that must stay is in the way, or the folder takes no new file.
    pub fn check(&self, path: &Path) -> Result<(), Error> {
        check_folder(folder_of(path))?;
        let (target, _) = self.vacancy(path)?;
        if target != path { check_folder(folder_of(&target)) } else { Ok(()) }
    }

    /// Writes a file, and makes its folders. One that already has these contents is left as it is.
    ///
    /// # Errors
    ///
    /// As for [`check`](Files::check), or the write fails. The old file is then unchanged.
    pub fn write(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let contents = contents.as_ref();
        match self.draft_of(path, contents).and_then(Draft::publish) {
            Err(Error::Exists(_)) if holds(path, contents) => Ok(()),
            written => written,
        }
    }

    /// Writes files that belong together. None appears before all are whole, so a full disk leaves
    /// no mix of old and new. Each is held open until then.
    ///
    /// # Errors
    ///
    /// As for [`check`](Files::check), or a write fails.
    pub fn write_together(
        &self,
        files: impl IntoIterator<Item = (PathBuf, impl AsRef<[u8]>)>,
    ) -> Result<(), Error> {
        let drafts = files.into_iter().map(|(path, bytes)| self.draft_of(&path, bytes.as_ref()));
        drafts.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Draft::publish)
    }

    /// Starts a file that is too long to hold in memory.
    ///
    /// # Errors
    ///
    /// As for [`check`](Files::check).
    pub fn draft(&self, path: &Path) -> Result<Draft, Error> {
        let (target, old) = self.vacancy(path)?;
        Draft::new(target, old, self.overwrite).map_err(Error::writing(path))
    }

    pub(crate) fn draft_of(&self, path: &Path, contents: &[u8]) -> Result<Draft, Error> {
        let mut draft = self.draft(path)?;
        draft.write_all(contents).and_then(|()| draft.flush()).map_err(Error::writing(path))?;
        Ok(draft)
    }

    /// Where a file of this name belongs, and the one that it would replace.
    fn vacancy(&self, path: &Path) -> Result<(PathBuf, Option<Metadata>), Error> {
        let not_a_file = |kind| Err(Error::NotAFile { path: path.into(), kind });
        let is_link = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
                return if ends_in_slash {
                    not_a_file("a folder")
                } else {
                    Ok((path.into(), None))
                };
            }
            found => found.map_err(Error::writing(path))?.is_symlink(),
        };
        match path.metadata() {
            Err(_) => not_a_file("a broken link"),
            Ok(old) if old.is_dir() => not_a_file("a folder"),
            Ok(old) if !old.is_file() => not_a_file("a pipe, socket or device"),
            Ok(_) if get_file_id(path).is_ok_and(|id| self.inputs.contains(&id)) => {
                Err(Error::OwnInput(path.into()))
            }
            Ok(_) if !self.overwrite => Err(Error::Exists(path.into())),
            Ok(old) if is_link => {
                Ok((path.canonicalize().map_err(Error::writing(path))?, Some(old)))
            }
            Ok(old) => Ok((path.into(), Some(old))),
        }
    }
}

/// Fails unless files can be made in this folder, or in the one in which it would be made.
pub(crate) fn check_folder(folder: &Path) -> Result<(), Error> {
    let existing = folder.ancestors().find(|path| path.symlink_metadata().is_ok());
    let existing = existing.unwrap_or(Path::new("."));
    if !existing.is_dir() {
        return Err(Error::NotAFolder(existing.into()));
    }
    tempfile::tempfile_in(existing).map(drop).map_err(Error::writing(folder))
}

/// Whether two paths name one file, which need not exist yet.
pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| {
        let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder).or_else(|| std::path::absolute(path).ok())
    };
    place(a).is_some_and(|it| Some(it) == place(b))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() == contents.len() as u64)
        && fs::read(path).is_ok_and(|old| old == contents)
}

/// A name as text that a terminal shows and does not obey: control characters are escaped.
///
/// ```
/// assert_eq!(stoker_harness::files::shown("a\u{1b}[2J\n.log"), r"a\u{1b}[2J\n.log");
/// ```
pub fn shown(name: impl AsRef<Path>) -> String {
    let mut text = String::new();
    for character in name.as_ref().to_string_lossy().chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            text.extend(character.escape_default());
        } else {
            text.push(character);
        }
    }
    text
}
