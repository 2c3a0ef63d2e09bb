//! Systems without process groups, on which a program's children could not be ended.

use std::io;

use super::{Execution, Limits, Program};
use crate::Error;

pub enum Launcher {}

impl Launcher {
    pub fn new(program: Program) -> Result<Launcher, Error> {
        let cause = "running programs needs a Unix system: on Windows, use WSL";
        Err(program.cannot_start(io::Error::new(io::ErrorKind::Unsupported, cause)))
    }

    pub fn execute(
        &self,
        _input: &[u8],
        _limits: Limits,
        _cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Execution>, Error> {
        match *self {}
    }
}
