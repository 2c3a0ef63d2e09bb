//! Contests whose games all start from one position.

use std::sync::Arc;

use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{self, Ranges};
use stoker_engine::{Game as _, classic};

use super::{Contest, Game};
use crate::Error;

/// The operations that come before every `basic` game, and where they lead on each simulator.
#[derive(Debug)]
pub struct Prelude {
    pub log: basic::Log,
    pub fast: basic::State,
    pub reference: Reference,
}

impl Contest {
    /// As [`basic`](Contest::basic), but every game goes on from the end of this log.
    ///
    /// # Errors
    ///
    /// The log is illegal, or its game is over.
    pub fn basic_from(ranges: Ranges, log: basic::Log) -> Result<Contest, Error> {
        let bad = |fault| Error::BadLog { name: "the log".into(), source: Box::new(fault) };
        let fast = log.replay_on(basic::State::new(ranges)).map_err(bad)?;
        let reference = log.replay_on(Reference::new(ranges)).map_err(bad)?;
        if fast.outcome().is_some() {
            return Err(Error::GameOver);
        }
        Ok(Contest::new(Game::Basic(ranges, Some(Arc::new(Prelude { log, fast, reference })))))
    }

    /// 1,000 random games that go on from this one, in its format. Both decks keep their order,
    /// unless `shuffle` gives each pair of games another.
    ///
    /// # Errors
    ///
    /// The game is over.
    pub fn classic_from(game: &classic::State, shuffle: bool) -> Result<Contest, Error> {
        if game.outcome().is_some() {
            return Err(Error::GameOver);
        }
        Ok(Contest::new(Game::Position { game: Box::new(*game), shuffle }))
    }
}

impl Game {
    /// The position from which the games start, as text that tells it from any other.
    pub(super) fn start(&self) -> Option<String> {
        match self {
            Game::Basic(_, prelude) => Some(prelude.as_ref()?.fast.snapshot().to_string()),
            Game::Classic(_) => None,
            Game::Position { game, .. } => {
                let log = classic::log::Log::new(&game.snapshot().position);
                Some(log.expect("a game that goes on has a valid position").to_string())
            }
        }
    }
}
