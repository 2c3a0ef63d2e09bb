//! Logs: a count, then that many operations.
//!
//! [`Reader`] forgives the form and [`validate`] forgives nothing. Both stream.
//!
//! ```
//! use stoker_engine::basic::Log;
//!
//! let log = Log::parse(b"Sample Input 1\r\n2\r\nSUMMON 1 3 6; end // a comment")?;
//! assert_eq!(log.to_string(), "2\nsummon 1 3 6\nend\n");
//! # Ok::<(), stoker_engine::basic::log::ReadError>(())
//! ```

mod fault;
mod header;
mod reader;
mod scanner;
mod strict;

use std::fmt;

pub use fault::{Fault, ReadError};
pub use reader::Reader;
pub use scanner::MAX_TOKEN_BYTES;
pub use strict::validate;

use super::{Illegal, Op, State};
use crate::Game;
use crate::chance::NoChance;

/// A log held in memory. It need not be legal, and prints in the strict form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Log {
    /// The operations, oldest first.
    pub ops: Vec<Op>,
}

/// The first illegal operation of a [`Log`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("operation {}, {op:?}: {rule}", .index + 1)]
#[non_exhaustive]
pub struct IllegalOp {
    /// Its index, from 0.
    pub index: usize,
    /// The operation.
    pub op: Op,
    /// The rule that it breaks.
    pub rule: Illegal,
}

impl Log {
    /// Reads a log in any form that [`Reader`] accepts, without playing it.
    ///
    /// # Errors
    ///
    /// The text is not a log.
    pub fn parse(bytes: &[u8]) -> Result<Log, ReadError> {
        let mut reader = Reader::new(bytes)?;
        std::iter::from_fn(|| reader.next_op().transpose()).collect()
    }

    /// The state after the last operation.
    ///
    /// # Errors
    ///
    /// An operation is illegal.
    pub fn replay(&self) -> Result<State, IllegalOp> {
        self.replay_on(State::default())
    }

    /// Plays the operations on any simulator.
    ///
    /// # Errors
    ///
    /// An operation is illegal.
    pub fn replay_on<G>(&self, mut game: G) -> Result<G, IllegalOp>
    where
        G: Game<Move = Op, Illegal = Illegal>,
    {
        for (index, &op) in self.ops.iter().enumerate() {
            game.play(op, &mut NoChance).map_err(|rule| IllegalOp { index, op, rule })?;
        }
        Ok(game)
    }

    /// The strict form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut text = format!("{}\n", self.ops.len()).into_bytes();
        self.ops.iter().for_each(|op| op.write_line(&mut text));
        text
    }
}

impl From<Vec<Op>> for Log {
    fn from(ops: Vec<Op>) -> Log {
        Log { ops }
    }
}

impl FromIterator<Op> for Log {
    fn from_iter<I: IntoIterator<Item = Op>>(ops: I) -> Log {
        Log { ops: ops.into_iter().collect() }
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.to_bytes()))
    }
}
