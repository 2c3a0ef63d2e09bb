//! A set-up and its moves, in the form in which they are generated, compared and shrunk.

use std::fmt;

use stoker_engine::chance::{Recorder, Replayed, Roll};
use stoker_engine::classic::log::{Log, ReplayError};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Move, Position, Snapshot};
use stoker_engine::{Chance, Game};

use crate::classic::shrink;

/// A valid set-up, and legal moves with all their random outcomes. It prints as a log.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Playthrough {
    pub(crate) start: Position,
    pub(crate) actions: Vec<Action>,
}

/// A move and its random outcomes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Action {
    pub mv: Move,
    pub rolls: Vec<Roll>,
}

impl Action {
    /// Makes a legal move, and keeps what `chance` answers.
    pub fn play(game: &mut impl Game<Move = Move>, mv: Move, chance: impl Chance) -> Action {
        let mut recorder = Recorder::new(chance);
        game.play_unchecked(mv, &mut recorder);
        Action { mv, rolls: recorder.into_rolls() }
    }

    /// Its outcomes again. One that is missing or out of range is 0, as in [`Log::record`].
    pub fn chance(&self) -> impl Chance {
        Replayed::new(&self.rolls)
    }
}

impl Playthrough {
    pub(crate) fn new(start: Position) -> Playthrough {
        Playthrough { start, actions: Vec::new() }
    }

    /// The moves of a log, without its expectations.
    ///
    /// # Errors
    ///
    /// A line is illegal, or an expectation fails.
    pub fn from_log(log: &Log) -> Result<Playthrough, ReplayError> {
        let mut playthrough = Playthrough::new(log.start().clone());
        let mut replay = log.steps(Reference::new)?;
        while let Some(step) = replay.step()? {
            playthrough.actions.push(Action { mv: step.mv, rolls: step.rolls });
        }
        Ok(playthrough)
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The number of moves.
    pub fn operation_count(&self) -> usize {
        self.actions.len()
    }

    /// Each move, with a source of its random outcomes.
    pub fn moves(&self) -> impl Iterator<Item = (Move, impl Chance)> {
        self.actions.iter().map(|action| (action.mv, action.chance()))
    }

    /// The same up to so many moves.
    #[must_use]
    pub fn truncated(&self, operations: usize) -> Playthrough {
        let actions = self.actions.iter().take(operations).cloned().collect();
        Playthrough { start: self.start.clone(), actions }
    }

    /// The cards of the set-up, then those that are played and the hero powers that are used, with
    /// repeats.
    pub fn named_cards(&self) -> Vec<CardId> {
        let mut named: Vec<CardId> = shrink::cards(&self.start).collect();
        let mut game = self.reference_after(0);
        for (mv, mut chance) in self.moves() {
            let before = game.snapshot().position;
            let side = &before.sides[before.mover];
            match mv {
                Move::Play { slot, .. } => named.push(side.hand[usize::from(slot.0)].card),
                Move::Power { .. } => named.push(side.power),
                _ => {}
            }
            game.play_unchecked(mv, &mut chance);
        }
        named
    }

    /// Whether any move has a random outcome.
    pub fn involves_chance(&self) -> bool {
        self.actions.iter().any(|action| !action.rolls.is_empty())
    }

    /// The reference's state after the first `operations` moves, or after all if there are fewer.
    pub fn state_after(&self, operations: usize) -> Snapshot {
        self.reference_after(operations).snapshot()
    }

    /// The reference's state after the last move.
    pub fn end(&self) -> Snapshot {
        self.state_after(self.actions.len())
    }

    /// The same as a log, with every random outcome written out.
    pub fn log(&self) -> Log {
        if self.actions.is_empty() {
            return Log::new(&self.start).expect("a playthrough's set-up is valid");
        }
        let moves = self.actions.iter().map(|action| (action.mv, &action.rolls));
        Log::record(self.reference_after(0), moves).expect("a playthrough's moves are legal")
    }

    pub(crate) fn reference_after(&self, operations: usize) -> Reference {
        let mut game = Reference::new(&self.start).expect("a playthrough's set-up is valid");
        for action in self.actions.iter().take(operations) {
            game.play_unchecked(action.mv, &mut action.chance());
        }
        game
    }
}

impl fmt::Display for Playthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.log().fmt(f)
    }
}
