//! Files and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail};

use super::output;

/// The files that this command has opened, none of which it may overwrite.
pub fn opened() -> MutexGuard<'static, Vec<PathBuf>> {
    static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    OPENED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An opened input, unbuffered.
pub struct Input {
    /// What to call it in messages. It is safe on a terminal.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
}

impl Input {
    /// Opens a file, or standard input for `-` and `None`.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Input> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                output::note("reading standard input; end it with Ctrl-D");
            }
            opened().push("/dev/stdin".into());
            return Ok(Input { name: "standard input".into(), reader: Box::new(io::stdin()) });
        };
        let name = output::shown(path);
        if path.is_dir() {
            bail!("{name} is a folder, not a file");
        }
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        opened().push(path.into());
        Ok(Input { name, reader: Box::new(file) })
    }
}
