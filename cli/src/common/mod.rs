//! What the commands share.

pub mod decks;
pub mod equipment;
pub mod format;
pub mod input;
pub mod notes;
pub mod options;
pub mod output;
pub mod progress;

use std::process::ExitCode;

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success,
    /// A divergence, a wrong program, a failed expectation or a rejected file.
    Finding,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}
