//! Stands in for `line` on systems without process groups.

use std::process::ExitStatus;
use std::time::Duration;

use super::Program;
use super::conversation::Fault;
use crate::Error;

pub struct Exchange;

impl Exchange {
    pub fn new(_only_child: bool) -> Result<Exchange, Error> {
        Ok(Exchange)
    }

    pub fn open(&self, program: &Program) -> Result<Line, Error> {
        super::process::Launcher::new(program.clone()).map(|launcher| match launcher {})
    }
}

pub enum Line {}

impl Line {
    pub fn was_stopped(_status: ExitStatus) -> bool {
        false
    }

    pub fn send(&mut self, _: &[u8], _: Duration, _: &dyn Fn() -> bool) -> Result<(), Fault> {
        match *self {}
    }

    pub fn exchange(
        &mut self,
        _: &[u8],
        _: Duration,
        _: &dyn Fn() -> bool,
    ) -> Result<Vec<u8>, Fault> {
        match *self {}
    }

    pub fn waiting_line(&mut self, _: Duration) -> Result<Option<Vec<u8>>, Fault> {
        match *self {}
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        match *self {}
    }

    pub fn cut(&mut self) -> Option<ExitStatus> {
        match *self {}
    }
}
