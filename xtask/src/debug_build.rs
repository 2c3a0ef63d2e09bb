//! The one debug build that the tests and all later checks share.

use std::path::PathBuf;

use xshell::{Shell, cmd};

use crate::install::target_dir;

/// The default members and the Python bindings. PyO3 turns on features of dependencies that they
/// share, so a command with another selection would compile every library again.
pub const PACKAGES: [&str; 5] =
    ["-pstoker-engine", "-pstoker-search", "-pstoker-harness", "-pstoker", "-pstoker-python"];

/// Builds the command line, and tells where it is.
pub fn stoker(shell: &Shell) -> anyhow::Result<PathBuf> {
    cmd!(shell, "cargo build --locked {PACKAGES...} --bin stoker").run()?;
    Ok(target_dir(shell)?.join("debug/stoker"))
}
