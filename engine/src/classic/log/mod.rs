//! Logs: a set-up, operations and expectations in one text file. docs/classic-format.md
//! describes the syntax.
//!
//! ```
//! use stoker_engine::classic::log::Log;
//!
//! let log = Log::parse(b"rules classic; player 1 Mage; player 2 Rogue; begin; POWER on E0")?;
//! assert_eq!(
//!     log.to_string(),
//!     "rules classic\n\nplayer 1 mage\n\nplayer 2 rogue\n\nbegin\npower on e0\n"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amendments;
mod answer;
mod attributes;
mod expectation;
mod move_text;
mod needs;
mod operation;
mod parse;
mod replay;
mod reserved;
mod set_up;
mod statement;
mod strict;

use std::fmt;

pub use answer::Answer;
pub use expectation::Expectation;
pub use operation::Operation;
pub(crate) use operation::Situation;
pub use parse::{MAX_BYTES, is_classic};
pub use replay::{Fault, Replay, ReplayError, Script, Step};
pub(crate) use reserved::{key_is_taken, slug_is_taken};
pub(crate) use set_up::phase_name;

use super::{Illegal, InvalidPosition, Move, Position, Snapshot};
use crate::Game;
use crate::chance::Roll;
use crate::text::{LineError, Notes, Text};

/// Any simulator of the `classic` rules.
pub trait Simulator: Game<Move = Move, Illegal = Illegal, Snapshot = Snapshot> {}

impl<G: Game<Move = Move, Illegal = Illegal, Snapshot = Snapshot>> Simulator for G {}

/// A log held in memory. It prints in the canonical form, and [replaying](Log::replay) it shows
/// whether it is legal. Logs are equal when they print alike.
///
/// Its cards are those of the [starting position's](Log::start) format. Of that format's packs and
/// changes it prints only what it needs.
#[derive(Clone, Debug)]
pub struct Log {
    seed: u64,
    start: Position,
    entries: Vec<Entry>,
    source: Option<Source>,
}

/// The text that a log was read from, so that errors can show the user's own lines.
#[derive(Clone, Debug)]
struct Source {
    text: Text,
    board_lines: [u64; 2],
    entry_lines: Vec<u64>,
    notes: Notes,
}

/// A line after `begin`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// An operation.
    Act {
        /// What the mover does.
        operation: Operation,
        /// Its first random outcomes. Any others come from the seed.
        rolls: Vec<u32>,
    },
    /// An `expect` line.
    Expect(Expectation),
}

impl Log {
    /// A log that starts from this position and has no operation yet.
    ///
    /// # Errors
    ///
    /// The position is impossible.
    pub fn new(start: &Position) -> Result<Log, InvalidPosition> {
        Ok(Log::from_normalized(start.normalized()?))
    }

    fn from_normalized(start: Position) -> Log {
        Log { seed: 0, start, entries: Vec::new(), source: None }
    }

    /// Plays `moves` on `game` and writes them down, with the rolls that they really use: one that
    /// is missing or out of range counts as 0, and a surplus one is dropped.
    ///
    /// # Errors
    ///
    /// A move is illegal, or the game is over at the start.
    pub fn record<G: Simulator, R: AsRef<[Roll]>>(
        mut game: G,
        moves: impl IntoIterator<Item = (Move, R)>,
    ) -> Result<Log, Illegal> {
        if game.outcome().is_some() {
            return Err(Illegal::GameOver);
        }
        let mut log = Log::from_normalized(game.snapshot().position);
        for (mv, rolls) in moves {
            let before = game.snapshot();
            let given: Vec<u32> = rolls.as_ref().iter().map(|roll| roll.picked).collect();
            let mut script = Script::new(&given, None);
            game.play(mv, &mut script)?;
            log.push(&before, mv, script.used())?;
        }
        Ok(log)
    }

    /// Appends a move with its random outcomes. Whether it is legal is not tested.
    ///
    /// # Errors
    ///
    /// The move cannot be written: see [`Operation::new`].
    pub fn push(&mut self, before: &Snapshot, mv: Move, rolls: &[Roll]) -> Result<(), Illegal> {
        let rolls = rolls.iter().map(|roll| roll.picked).collect();
        self.push_entry(Entry::Act { operation: Operation::new(before, mv)?, rolls });
        Ok(())
    }

    /// Appends a line.
    pub fn push_entry(&mut self, entry: Entry) {
        self.source = None;
        self.entries.push(entry);
    }

    /// The seed of the outcomes that the log leaves open.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The position at `begin`, [normalized](Position::normalized).
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The lines after `begin`.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many operations there are. Expectations do not count.
    pub fn operation_count(&self) -> usize {
        self.entries.iter().filter(|entry| matches!(entry, Entry::Act { .. })).count()
    }

    /// The number of the line from which an entry was read. `None` if the log was built or has
    /// been changed since it was read.
    pub fn line(&self, entry: usize) -> Option<u64> {
        self.source.as_ref()?.entry_lines.get(entry).copied()
    }

    /// The lines that were skipped in reading but may be meant as statements, such as a title of
    /// one word. Show them to the user. A log that was built or changed has none.
    pub fn notes(&self) -> &[LineError] {
        self.source.as_ref().map_or(&[], |source| source.notes.as_slice())
    }
}

impl PartialEq for Log {
    fn eq(&self, other: &Log) -> bool {
        if self.start.format == other.start.format {
            (self.seed, &self.start, &self.entries) == (other.seed, &other.start, &other.entries)
        } else {
            // The formats may differ only in cards that neither log needs.
            self.to_string() == other.to_string()
        }
    }
}

impl Eq for Log {}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rules classic")?;
        if self.start.format.name() != "classic" {
            writeln!(f, "format {}", self.start.format.name())?;
        }
        self.amendments().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        if self.seed != 0 {
            writeln!(f, "seed {}", self.seed)?;
        }
        set_up::write(f, &self.start)?;
        writeln!(f, "\nbegin")?;
        self.entries.iter().try_for_each(|entry| writeln!(f, "{entry}"))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entry::Act { operation, rolls } if rolls.is_empty() => operation.fmt(f),
            Entry::Act { operation, rolls } => write!(f, "{operation} rolls {}", spaced(rolls)),
            Entry::Expect(expectation) => write!(f, "expect {expectation}"),
        }
    }
}

/// The items with a space between each two.
fn spaced(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
