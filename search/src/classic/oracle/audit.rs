//! The fast engine against itself: with and without tracing, and rebuilt from its snapshots.

use stoker_engine::classic::{Snapshot, State};
use stoker_engine::{Game, MoveSet, Outcome};

use super::referee::{Fault, guard};
use super::{Counterexample, Coverage};
use crate::classic::generate::{Action, Playthrough};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rebuild {
    Never,
    /// If a rebuilt state agrees one move later every time, it agrees for ever.
    EveryMove,
}

/// Plays a game again on which the simulators agreed, and notes what it exercises.
pub(super) fn audit(
    record: &Playthrough,
    rebuild: Rebuild,
) -> Result<Coverage, Box<Counterexample>> {
    let mut coverage = Coverage::default();
    let Ok(mut state) = State::new(&record.start) else { return Ok(coverage) };
    for (index, action) in record.actions.iter().enumerate() {
        guard(|| step(&mut state, action, rebuild, &mut coverage)).map_err(|fault| {
            let mut record = record.clone();
            record.actions.truncate(index + 1);
            Box::new(Counterexample { record, fault })
        })?;
    }
    Ok(coverage)
}

fn step(
    state: &mut State,
    action: &Action,
    rebuild: Rebuild,
    coverage: &mut Coverage,
) -> Result<(), Fault> {
    let (before, mut traced) = (*state, *state);
    state.play_unchecked(action.mv, &mut action.chance());
    let after = meaning(state);

    let story = traced.play_traced(action.mv, &mut action.chance()).map_err(|_| Fault::Tracing)?;
    if meaning(&traced) != after {
        return Err(Fault::Tracing);
    }
    // After an overflow the simulators were not compared, so nothing was tested.
    if after.is_some() {
        coverage.note(&before, &story);
    }

    if rebuild == Rebuild::EveryMove {
        let snapshot = before.snapshot();
        let require =
            |holds: bool, otherwise| holds.then_some(()).ok_or(Fault::Rebuilding(otherwise));
        let mut rebuilt =
            State::new(&snapshot.position).map_err(|_| Fault::Rebuilding("is refused"))?;
        require(rebuilt.snapshot() == snapshot, "has another snapshot")?;
        require(rebuilt.fingerprint() == before.fingerprint(), "has another fingerprint")?;
        require(rebuilt.legal_moves().iter().eq(before.legal_moves().iter()), "has other moves")?;
        rebuilt.play_unchecked(action.mv, &mut action.chance());
        require(meaning(&rebuilt) == after, "plays that move differently")?;
    }
    Ok(())
}

/// The snapshot, unless the game has overflowed.
fn meaning(state: &State) -> Option<Snapshot> {
    (state.outcome() != Some(Outcome::Overflow)).then(|| state.snapshot())
}
