//! What can be wrong with a log.

use std::io;

use super::MAX_TOKEN_BYTES;
use crate::basic::{BrokenPromise, Illegal};
use crate::text::{LineError, NOT_UTF8, NotText};

/// Why a log could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The log is at fault.
    #[error(transparent)]
    Line(Box<LineError<Fault>>),
}

impl From<LineError<Fault>> for ReadError {
    fn from(error: LineError<Fault>) -> ReadError {
        ReadError::Line(Box::new(error))
    }
}

/// What is wrong on a line of a log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// An operation breaks a rule.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// An operation falls outside the subtask.
    #[error(transparent)]
    Promise(#[from] BrokenPromise),
    /// The input is not text.
    #[error(transparent)]
    NotText(#[from] NotText),
    /// There is no log in the input.
    #[error("the input has neither a count nor an operation")]
    Empty,
    /// A word or number passes [`MAX_TOKEN_BYTES`].
    #[error("a word or number is too long: the limit is {MAX_TOKEN_BYTES} bytes")]
    LongToken,
    /// Too much text comes before the count.
    #[error("there is no count or operation among the first {0} words")]
    LongTitle(usize),
    /// A word stands where an operation should.
    #[error("unknown operation `{word}`: did you mean `{nearest}`?")]
    UnknownWord {
        /// The word.
        word: String,
        /// The operation that it most resembles.
        nearest: &'static str,
    },
    /// A number stands where an operation should.
    #[error("surplus number {0}: expected `summon`, `attack` or `end` here")]
    SurplusNumber(String),
    /// An operation of this form has too few numbers.
    #[error("a number is missing: write `{0}`")]
    MissingNumber(&'static str),
    /// Something else stands where a number should, or the number is far out of range.
    #[error("{field} `{found}` is out of range or not a whole number: it must be in {range}")]
    BadNumber {
        /// What the number stands for.
        field: &'static str,
        /// What was written.
        found: String,
        /// The values that it can take.
        range: &'static str,
    },
    /// The count is not the number of operations.
    #[error("the count is {count}, but the number of operations is {found}")]
    WrongCount {
        /// What the log says.
        count: u64,
        /// What it has.
        found: u64,
    },
    /// The count passes the limit given to [`validate`](super::validate).
    #[error("the count is {count}, but a test may have at most {limit} operations")]
    TooManyOps {
        /// What the log says.
        count: u64,
        /// The limit.
        limit: u64,
    },
    /// The line is not in the strict form, for this reason.
    #[error("not in the strict form: {0}")]
    NotStrict(&'static str),
    /// An operation holds bytes that cannot be decoded.
    #[error("{NOT_UTF8}")]
    NotUtf8,
}
