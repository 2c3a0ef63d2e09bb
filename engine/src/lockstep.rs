//! Plays two simulators side by side and reports the first thing on which they differ.

use std::fmt;

use crate::chance::{Recorder, Replayed, Roll};
use crate::{Chance, Game, MoveSet, Outcome};

/// A disagreement between two simulators. Each pair holds the fast engine's value first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Divergence<M, S> {
    /// One accepts a move that the other refuses.
    Legality {
        /// The move.
        mv: M,
        /// Why each refuses it, if it does.
        refusals: [Option<String>; 2],
    },
    /// They asked for different random picks. The values are the numbers of candidates.
    Chance([Vec<u32>; 2]),
    /// They disagree on whether or how the game ended.
    Outcome([Option<Outcome>; 2]),
    /// Their states differ.
    State(Box<[S; 2]>),
    /// Their lists of legal moves differ, first at this index.
    LegalMoves {
        /// Where the lists part.
        index: usize,
        /// What each has there.
        moves: [Option<M>; 2],
    },
}

impl<M: fmt::Debug, S> fmt::Display for Divergence<M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Divergence::Legality { mv, refusals: [Some(reason), _] } => {
                write!(f, "only the fast engine refuses {mv:?}: {reason}")
            }
            Divergence::Legality { mv, refusals: [None, reason] } => {
                write!(f, "only the reference refuses {mv:?}: {}", reason.as_deref().unwrap_or(""))
            }
            Divergence::Chance([fast, reference]) => {
                write!(f, "the fast engine picks among {fast:?}, the reference among {reference:?}")
            }
            Divergence::Outcome([fast, reference]) => {
                write!(f, "the fast engine's result is {fast:?}, the reference's {reference:?}")
            }
            Divergence::State(_) => write!(f, "the states differ"),
            Divergence::LegalMoves { index, moves: [fast, reference] } => write!(
                f,
                "legal move {index} is {fast:?} in the fast engine, {reference:?} in the reference"
            ),
        }
    }
}

impl<M: fmt::Debug, S: fmt::Debug> std::error::Error for Divergence<M, S> {}

/// The [`Divergence`] of game `G`.
pub type DivergenceOf<G> = Divergence<<G as Game>::Move, <G as Game>::Snapshot>;

/// What both simulators did with a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// They made it, with these random outcomes.
    Played(Vec<Roll>),
    /// They refused it.
    Refused,
}

/// What a comparison has listed and described. The next one reuses its memory.
#[derive(Clone, Debug)]
pub struct Workspace<M, S> {
    snapshots: Option<Box<[S; 2]>>,
    moves: Vec<M>,
}

impl<M, S> Default for Workspace<M, S> {
    fn default() -> Self {
        Workspace { snapshots: None, moves: Vec::new() }
    }
}

impl<M, S> Workspace<M, S> {
    /// The legal moves after the latest move that both simulators made.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }
}

/// Two simulators that have agreed so far.
#[derive(Clone, Debug)]
pub struct Lockstep<F, R> {
    fast: F,
    reference: R,
}

impl<F, R> Lockstep<F, R>
where
    F: Game,
    R: Game<Move = F::Move, Snapshot = F::Snapshot>,
{
    /// Pairs two simulators that were set up alike.
    ///
    /// # Errors
    ///
    /// They differ already.
    pub fn new(fast: F, reference: R) -> Result<Self, DivergenceOf<F>> {
        Lockstep::new_in(fast, reference, &mut Workspace::default())
    }

    /// As [`new`](Lockstep::new), and leaves the legal moves in a workspace.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn new_in(
        fast: F,
        reference: R,
        workspace: &mut Workspace<F::Move, F::Snapshot>,
    ) -> Result<Self, DivergenceOf<F>> {
        let pair = Lockstep { fast, reference };
        pair.compare(workspace)?;
        Ok(pair)
    }

    /// The fast engine.
    pub fn fast(&self) -> &F {
        &self.fast
    }

    /// The reference.
    pub fn reference(&self) -> &R {
        &self.reference
    }

    /// Offers a move, legal or not, to both. The reference gets the fast engine's random outcomes.
    ///
    /// # Errors
    ///
    /// They differ in legality, chance requests, result, state or the legal moves that follow.
    pub fn step(&mut self, mv: F::Move, chance: &mut impl Chance) -> Result<Step, DivergenceOf<F>> {
        self.step_in(mv, chance, &mut Workspace::default())
    }

    /// As [`step`](Lockstep::step), but quicker if all steps share a workspace.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn step_in(
        &mut self,
        mv: F::Move,
        chance: &mut impl Chance,
        workspace: &mut Workspace<F::Move, F::Snapshot>,
    ) -> Result<Step, DivergenceOf<F>> {
        match (self.fast.check(mv), self.reference.check(mv)) {
            (Ok(()), Ok(())) => {}
            (Err(_), Err(_)) => return Ok(Step::Refused),
            (fast, reference) => {
                let refusals =
                    [fast.err().map(|e| e.to_string()), reference.err().map(|e| e.to_string())];
                return Err(Divergence::Legality { mv, refusals });
            }
        }

        let mut original = Recorder::new(chance);
        self.fast.play_unchecked(mv, &mut original);
        let rolls = original.into_rolls();
        let mut echo = Recorder::new(Replayed::new(&rolls));
        self.reference.play_unchecked(mv, &mut echo);
        let echoed = echo.into_rolls();

        if rolls != echoed && !self.either_overflowed() {
            let requests =
                [rolls, echoed].map(|rolls| rolls.iter().map(|r| r.candidates).collect());
            return Err(Divergence::Chance(requests));
        }
        self.compare(workspace)?;
        Ok(Step::Played(rolls))
    }

    fn either_overflowed(&self) -> bool {
        [self.fast.outcome(), self.reference.outcome()].contains(&Some(Outcome::Overflow))
    }

    fn compare(
        &self,
        workspace: &mut Workspace<F::Move, F::Snapshot>,
    ) -> Result<(), DivergenceOf<F>> {
        let outcomes = [self.fast.outcome(), self.reference.outcome()];
        if outcomes[0] != outcomes[1] {
            return Err(Divergence::Outcome(outcomes));
        }
        if !self.either_overflowed() {
            let snapshots = match &mut workspace.snapshots {
                Some(old) => {
                    self.fast.snapshot_into(&mut old[0]);
                    self.reference.snapshot_into(&mut old[1]);
                    old
                }
                none => none.insert(Box::new([self.fast.snapshot(), self.reference.snapshot()])),
            };
            if snapshots[0] != snapshots[1] {
                return Err(Divergence::State(snapshots.clone()));
            }
        }
        workspace.moves.clear();
        let (fast, reference) = (self.fast.legal_moves(), self.reference.legal_moves());
        // One index past the end, which both must refuse.
        for index in 0..=fast.len().max(reference.len()) {
            match [fast.get(index), reference.get(index)] {
                [Some(mv), Some(same)] if mv == same && index < fast.len().min(reference.len()) => {
                    workspace.moves.push(mv)
                }
                [None, None] if index == fast.len() && index == reference.len() => {}
                moves => return Err(Divergence::LegalMoves { index, moves }),
            }
        }
        Ok(())
    }
}
