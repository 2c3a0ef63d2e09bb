//! Files and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, bail};

use super::output;

/// An opened input, unbuffered.
pub struct Input {
    /// What to call it in messages.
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
            return Ok(Input { name: "standard input".into(), reader: Box::new(io::stdin()) });
        };
        let name = path.display().to_string();
        if path.is_dir() {
            bail!("{name} is a folder, not a file");
        }
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Input { name, reader: Box::new(file) })
    }
}
