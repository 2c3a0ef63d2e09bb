//! Runs the lockstep comparison, and keeps the record that a finding needs.

use stoker_engine::chance::{NoChance, Recorder};
use stoker_engine::classic::log::Simulator;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{InvalidPosition, Move, Position, Snapshot};
use stoker_engine::lockstep::{Divergence, Lockstep, Step, Workspace};
use stoker_engine::{Chance, Game, Outcome};

use super::Counterexample;
use crate::classic::generate::{Action, Playthrough};
use crate::classic::panics::caught;
use crate::fuzz::{Trial, Verdict};

/// What went wrong at the end of a playthrough.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Discrepancy {
    #[error("only the {0} refuses this set-up: {1}")]
    SetUp(&'static str, InvalidPosition),
    #[error("{0}")]
    Lockstep(Divergence<Move, Snapshot>),
    #[error("a simulator panics: {0}")]
    Panic(String),
    #[error("in the fast engine {0}")]
    Audit(&'static str),
}

/// Turns a panic into a fault, so that it is shrunk like any other.
pub(super) fn guard<T>(work: impl FnOnce() -> Result<T, Discrepancy>) -> Result<T, Discrepancy> {
    caught(work).unwrap_or_else(|message| Err(Discrepancy::Panic(message)))
}

/// A game on the simulator under test and on the reference.
pub(super) struct Referee<G> {
    /// `None` if both refused the set-up, and after a fault.
    pair: Option<Lockstep<G, Reference>>,
    workspace: Workspace<Move, Snapshot>,
    pub record: Playthrough,
    refused: u64,
    fault: Option<Discrepancy>,
}

impl<G: Simulator> Referee<G> {
    pub fn new(fast: impl Fn(&Position) -> Result<G, InvalidPosition>, start: Position) -> Self {
        let mut workspace = Workspace::default();
        let paired = guard(|| match (fast(&start), Reference::new(&start)) {
            (Ok(fast), Ok(reference)) => Lockstep::new_in(fast, reference, &mut workspace)
                .map(Some)
                .map_err(Discrepancy::Lockstep),
            (Err(_), Err(_)) => Ok(None),
            (Err(cause), Ok(_)) => Err(Discrepancy::SetUp("fast engine", cause)),
            (Ok(_), Err(cause)) => Err(Discrepancy::SetUp("reference", cause)),
        });
        let (pair, fault) = match paired {
            Ok(pair) => (pair, None),
            Err(fault) => (None, Some(fault)),
        };
        Referee { pair, workspace, record: Playthrough::new(start), refused: 0, fault }
    }

    /// Whether both took the set-up, and have agreed since.
    pub fn agrees(&self) -> bool {
        self.pair.is_some()
    }

    /// Replaces the contents of `moves` with the legal moves. After a fault there are none.
    pub fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.agrees() {
            moves.extend_from_slice(self.workspace.moves());
        }
    }

    /// Offers a move, legal or not.
    pub fn offer(&mut self, mv: Move, chance: impl Chance) {
        let Some(pair) = &mut self.pair else { return };
        let mut recorder = Recorder::new(chance);
        let workspace = &mut self.workspace;
        let step =
            guard(|| pair.step_in(mv, &mut recorder, workspace).map_err(Discrepancy::Lockstep));
        match step {
            Ok(Step::Refused) => self.refused += 1,
            Err(Discrepancy::Lockstep(Divergence::Legality { .. })) => {}
            _ => self.record.actions.push(Action { mv, rolls: recorder.into_rolls() }),
        }
        if let Err(fault) = step {
            (self.pair, self.fault) = (None, Some(fault));
        }
    }

    /// Offers a move unless both would make it, so the state stays as it is.
    pub fn probe(&mut self, mv: Move) {
        let Some(pair) = &self.pair else { return };
        let legal = |pair: &Lockstep<G, Reference>| {
            [pair.fast().check(mv).is_ok(), pair.reference().check(mv).is_ok()]
        };
        match guard(|| Ok(legal(pair))) {
            Ok([true, true]) => {}
            Ok([false, false]) => self.refused += 1,
            _ => self.offer(mv, NoChance),
        }
    }

    pub fn into_trial(self) -> Trial<Counterexample> {
        let ops = self.record.actions.len() as u64;
        let outcome = self.pair.and_then(|pair| pair.fast().outcome());
        let verdict = match self.fault {
            Some(fault) => Verdict::Diverged(Counterexample { record: self.record, fault }),
            None if outcome == Some(Outcome::Overflow) => Verdict::Discarded,
            None => Verdict::Agreed,
        };
        Trial { ops, refused: self.refused, verdict }
    }
}
