//! A folder of numbered files, such as `01.in`, `02.in` and so on.

use std::fs::{self, File, TryLockError};
use std::ops::Range;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Files, check_folder, shown};
use crate::{Error, Runner};

/// The files of a run, of which a shard writes some.
pub struct Series {
    pub folder: PathBuf,
    pub extensions: &'static [&'static str],
    /// How many numbers the whole run has.
    pub count: u64,
    /// This shard's, counted from 0.
    pub share: Range<u64>,
}

impl Series {
    pub fn path(&self, index: u64, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", numbered(index + 1, self.count)))
    }

    /// Fails if any of this shard's files could not be written, and warns of files that look like
    /// the run's and are not. It takes as long as the folders are full, however long the run is.
    pub fn check(all: &[Series], files: &Files, runner: &Runner) -> Result<(), Error> {
        let mut strays = Strays::default();
        for series in all {
            check_folder(&series.folder)?;
            for path in entries(&series.folder) {
                let path = path?;
                match series.index_of(&path) {
                    Some(index) if series.share.contains(&index) => drop(files.vacancy(&path)?),
                    None if path.extension().is_some_and(|it| it == series.extensions[0]) => {
                        strays.add(path)
                    }
                    _ => {}
                }
            }
        }
        strays.warn(runner);
        Ok(())
    }

    fn index_of(&self, path: &Path) -> Option<u64> {
        let index = path.file_stem()?.to_str()?.parse::<u64>().ok()?.checked_sub(1)?;
        let is_ours = |extension: &&str| self.path(index, extension) == path;
        (index < self.count && self.extensions.iter().any(is_ours)).then_some(index)
    }
}

/// Files that an earlier run has left, and that could be taken for this one's.
#[derive(Default)]
pub struct Strays {
    count: u64,
    first: Option<PathBuf>,
}

impl Strays {
    pub fn add(&mut self, path: PathBuf) {
        self.count += 1;
        self.first = self.first.take().into_iter().chain([path]).min();
    }

    pub fn warn(self, runner: &Runner) {
        let Some(first) = self.first.map(shown) else { return };
        runner.warn(match self.count - 1 {
            0 => format!("{first} is not one of this run's files, and stays among them"),
            more => {
                format!("{first} and {more} more are not this run's files, and stay among them")
            }
        });
    }
}

/// What a folder holds, which is nothing before it is made.
pub fn entries(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Error>> {
    let listing = folder.exists().then(|| WalkDir::new(folder).min_depth(1).max_depth(1));
    listing.into_iter().flatten().map(|entry| match entry {
        Ok(entry) => Ok(entry.into_path()),
        Err(error) => Err(Error::reading(folder)(error.into())),
    })
}

/// Makes a folder, and keeps other runs out of it while the result is held. Shards let each other
/// in. Where the file system has no locks, runs still replace no file without leave.
pub fn claim(folder: &Path, runner: &Runner) -> Result<Option<File>, Error> {
    check_folder(folder)?;
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let Ok(lock) = File::open(folder) else { return Ok(None) };
    match if runner.shard.is_some() { lock.try_lock_shared() } else { lock.try_lock() } {
        Err(TryLockError::WouldBlock) => Err(Error::FolderInUse(folder.into())),
        _ => Ok(Some(lock)),
    }
}

/// Pads `number` so that the names of files up to `last` sort in order, as in `01`.
pub fn numbered(number: u64, last: u64) -> String {
    format!("{number:0width$}", width = last.max(10).ilog10() as usize + 1)
}
