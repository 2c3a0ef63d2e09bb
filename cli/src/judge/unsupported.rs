//! Systems without process groups, on which a program's children could not be ended.

use std::ffi::OsString;

use super::{Execution, Limits};

pub enum Launcher {}

impl Launcher {
    pub fn new(_command: Vec<OsString>) -> anyhow::Result<Launcher> {
        anyhow::bail!("running programs needs a Unix system: on Windows, use WSL")
    }

    pub fn execute(
        &self,
        _input: &[u8],
        _limits: Limits,
        _cancelled: &dyn Fn() -> bool,
    ) -> anyhow::Result<Option<Execution>> {
        match *self {}
    }
}
