//! The replays to import, and the names of their logs.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::fault::{BadReplay, MAX_BYTES};
use crate::Error;

/// The most characters of a file's name that its logs' names keep, so that there is room for more.
const STEM: usize = 40;

/// A replay that has been read already.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

pub struct Input<'a> {
    pub path: PathBuf,
    /// What the names of its logs start with. It has no dot, and no other input has the same.
    pub stem: String,
    bytes: Option<&'a [u8]>,
}

impl<'a> Input<'a> {
    /// Each path by itself, or the `.xml` files under it in the order of their names.
    pub fn list(paths: &[PathBuf], loaded: &'a [Loaded]) -> Result<Vec<Input<'a>>, Error> {
        let mut sources = Vec::new();
        for path in paths {
            let is_folder = path.metadata().map_err(Error::reading(path))?.is_dir();
            let files = if is_folder { replays_under(path)? } else { vec![path.clone()] };
            sources.extend(files.into_iter().map(|path| (path, None)));
        }
        sources.extend(loaded.iter().map(|it| (it.name.clone(), Some(&it.bytes[..]))));

        let mut stems = HashSet::new();
        let input = |((path, bytes), number): ((PathBuf, _), u64)| {
            let mut stem = plain_stem(&path);
            // Some file systems ignore case.
            while !stems.insert(stem.to_lowercase()) {
                stem = format!("{stem}-{number}");
            }
            Input { path, stem, bytes }
        };
        Ok(sources.into_iter().zip(1..).map(input).collect())
    }

    pub fn name(&self) -> String {
        self.path.to_string_lossy().into()
    }

    pub fn open(&self) -> Result<Box<dyn Read + 'a>, BadReplay> {
        let (size, reader): (u64, Box<dyn Read>) = match self.bytes {
            Some(bytes) => (bytes.len() as u64, Box::new(bytes)),
            None => {
                let file = File::open(&self.path).map_err(BadReplay::Read)?;
                (file.metadata().map_err(BadReplay::Read)?.len(), Box::new(file))
            }
        };
        if size > MAX_BYTES { Err(BadReplay::TooLarge) } else { Ok(reader) }
    }
}

fn replays_under(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry.map_err(|error| Error::reading(folder)(error.into()))?.into_path();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml")) && path.is_file() {
            files.push(path);
        }
    }
    if files.is_empty() { Err(Error::NoReplays(folder.into())) } else { Ok(files) }
}

fn plain_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let plain = |c: char| if c.is_alphanumeric() || c == '_' { c } else { '-' };
    stem.chars().take(STEM).map(plain).collect()
}
