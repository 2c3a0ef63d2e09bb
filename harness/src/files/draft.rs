//! A file that has no name until it is whole, so that even a kill leaves nothing behind.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::folder_of;
use crate::Error;

/// A file that is being written. Unless it is published, it vanishes.
#[derive(Debug)]
pub struct Draft {
    file: BufWriter<File>,
    target: PathBuf,
    /// Of the file that it replaces.
    old: Option<Metadata>,
    overwrite: bool,
}

impl Draft {
    pub(super) fn new(
        target: PathBuf,
        old: Option<Metadata>,
        overwrite: bool,
    ) -> io::Result<Draft> {
        let folder = folder_of(&target);
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
        }
        let file = BufWriter::new(tempfile::tempfile_in(folder)?);
        Ok(Draft { file, target, old, overwrite })
    }

    /// As [`publish`](Draft::publish), for a file that must also outlast a power cut.
    pub(crate) fn publish_durably(mut self) -> Result<(), Error> {
        let synced = self.file.flush().and_then(|()| self.file.get_ref().sync_data());
        synced.map_err(Error::writing(&self.target))?;
        self.publish()
    }

    /// Gives the file its name. Without leave to overwrite, it cannot take one that another
    /// process has just taken.
    ///
    /// # Errors
    ///
    /// The name is taken, or the last write fails.
    pub fn publish(mut self) -> Result<(), Error> {
        match self.file.flush().and_then(|()| self.name()) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Err(Error::Exists(self.target))
            }
            named => named.map_err(Error::writing(&self.target)),
        }
    }

    fn name(&self) -> io::Result<()> {
        let mut file = self.file.get_ref();
        self.inherit(file)?;
        if self.old.is_none() && link(file, &self.target).is_ok() {
            return Ok(());
        }
        // A link replaces nothing, and not every file system can make one.
        let mut builder = tempfile::Builder::new();
        let named = builder.prefix(".stoker-").make_in(folder_of(&self.target), |path| {
            link(file, path).map(|()| None).or_else(|_| File::create_new(path).map(Some))
        })?;
        if let Some(mut copy) = named.as_file().as_ref() {
            self.inherit(copy)?;
            file.rewind()?;
            io::copy(&mut file, &mut copy)?;
            copy.sync_data()?;
        }
        let path = named.into_temp_path();
        let renamed = match self.overwrite {
            true => path.persist(&self.target),
            false => path.persist_noclobber(&self.target),
        };
        Ok(renamed?)
    }

    fn inherit(&self, file: &File) -> io::Result<()> {
        let Some(old) = &self.old else { return Ok(()) };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only the superuser may give a file away.
            let _ = fchown(file, Some(old.uid()), Some(old.gid()));
        }
        file.set_permissions(old.permissions())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    let nameless = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, nameless, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_file: &File, _path: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
