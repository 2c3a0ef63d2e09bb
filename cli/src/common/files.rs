//! Writes files whole or not at all, and over others only with `--force`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::TempDir;

/// Files that appear in a folder together, on [`commit`](Folder::commit). Dropping it leaves
/// nothing behind. Other files in the folder are left alone.
pub struct Folder {
    target: PathBuf,
    staging: TempDir,
    force: bool,
}

impl Folder {
    /// Fails now if the folder cannot be written, so call it before any long work.
    pub fn new(target: &Path, force: bool) -> anyhow::Result<Folder> {
        // A rename is atomic only within one file system.
        let existing = target.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        if !existing.is_dir() {
            bail!("{} is a file, not a folder", existing.display());
        }
        let staging = tempfile::Builder::new().prefix(".stoker-").tempdir_in(existing);
        let staging = staging.with_context(|| format!("cannot write in {}", existing.display()))?;
        Ok(Folder { target: target.into(), staging, force })
    }

    /// Fails if writing `name`, a relative path, would replace something that must stay.
    pub fn check(&self, name: impl AsRef<Path>) -> anyhow::Result<()> {
        let path = self.target.join(name);
        match path.symlink_metadata() {
            Ok(found) if found.is_dir() => bail!("{} is a folder, not a file", path.display()),
            Ok(_) if !self.force => {
                bail!("{} exists: pass --force to overwrite it", path.display())
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot write {}", path.display()))
            }
            _ => Ok(()),
        }
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.write_with(name, |file| file.write_all(contents.as_ref()))
    }

    /// Streams a file that may be too long to hold in memory.
    pub fn write_with<T>(
        &self,
        name: impl AsRef<Path>,
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>,
    ) -> anyhow::Result<T> {
        let name = name.as_ref();
        self.check(name)?;
        let staged = self.staging.path().join(name);
        let write = || {
            fs::create_dir_all(staged.parent().unwrap_or(self.staging.path()))?;
            let mut file = BufWriter::new(File::create(&staged)?);
            let value = fill(&mut file)?;
            file.flush().map(|()| value)
        };
        write().with_context(|| format!("cannot write {}", self.target.join(name).display()))
    }

    pub fn commit(self) -> anyhow::Result<()> {
        let mut names = Vec::new();
        list_files(self.staging.path(), Path::new(""), &mut names)?;
        names.iter().try_for_each(|name| self.check(name))?;
        names.iter().try_for_each(|name| {
            let path = self.target.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.target))
                .and_then(|()| fs::rename(self.staging.path().join(name), &path))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }
}

fn list_files(root: &Path, folder: &Path, names: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let name = folder.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            list_files(root, &name, names)?;
        } else {
            names.push(name);
        }
    }
    Ok(())
}

pub fn write_file(path: &Path, contents: impl AsRef<[u8]>, force: bool) -> anyhow::Result<()> {
    let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else {
        bail!("{} does not name a file", path.display());
    };
    let folder = Folder::new(parent, force)?;
    folder.write(name, contents)?;
    folder.commit()
}

/// Pads `number` so that the names of files up to `last` sort in order, as in `01`.
pub fn numbered(number: u64, last: u64) -> String {
    format!("{number:0width$}", width = last.max(10).ilog10() as usize + 1)
}
