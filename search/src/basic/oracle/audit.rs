//! The fast engine's other methods, against what the reference shows.

use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{
    BrokenPromise, Log, MAX_MINIONS, MAX_STAT, Op, Position, Ranges, Snapshot, State, Subtask,
};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, MoveSet, Observe, Player, Rng};

use super::Finding;

type Verdict = Result<(), &'static str>;

/// Plays operations again on which the simulators agreed.
pub(super) fn audit(ranges: Ranges, ops: impl IntoIterator<Item = Op>) -> Result<(), Finding> {
    let (mut state, mut reference) = (State::new(ranges), Reference::new(ranges));
    let (mut log, rng) = (Log::default(), &mut Rng::new(0, 0));
    for op in ops {
        log.ops.push(op);
        let checked = step(&mut state, &mut reference, op).and_then(|played| {
            if !played {
                log.ops.pop();
                return Ok(());
            }
            let snapshot = reference.snapshot();
            accessors(&state, &snapshot, ranges, rng)?;
            rebuilding(&state, snapshot, rng)?;
            moves(&state, &reference, rng)
        });
        if let Err(fault) = checked {
            return Err(Finding { reason: format!("in the fast engine {fault}"), log });
        }
    }
    Ok(())
}

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    holds.then_some(()).ok_or(otherwise)
}

/// Tells whether the operation was legal.
fn step(state: &mut State, reference: &mut Reference, op: Op) -> Result<bool, &'static str> {
    let (start, before) = (*state, reference.snapshot());
    let played = reference.play(op, &mut NoChance);
    require(state.play(op, &mut NoChance) == played, "a refusal names another rule")?;
    if played.is_ok() {
        let after = reference.snapshot();
        let fits = |task| start.check_promise(op, task).err() == broken(task, &before, op, &after);
        require(
            Subtask::ALL.into_iter().all(fits),
            "`check_promise` misjudges the last operation",
        )?;
    }
    Ok(played.is_ok())
}

fn broken(subtask: Subtask, before: &Snapshot, op: Op, after: &Snapshot) -> Option<BrokenPromise> {
    let minions = |state: &Snapshot| state.sides.iter().map(|it| it.minions.len()).sum::<usize>();
    match op {
        Op::Summon { position, .. } if subtask == Subtask::AppendOnly => {
            let right_end = after.sides[after.mover].minions.len();
            (usize::from(position.0) != right_end).then_some(BrokenPromise::SummonInside)
        }
        Op::Attack { .. } if subtask <= Subtask::NoAttacks => Some(BrokenPromise::Attack(subtask)),
        _ => (subtask == Subtask::NoDeaths && minions(after) < minions(before))
            .then_some(BrokenPromise::Death),
    }
}

fn accessors(state: &State, snapshot: &Snapshot, ranges: Ranges, rng: &mut Rng) -> Verdict {
    let same_setting = (state.mover(), state.ranges()) == (snapshot.mover, ranges);
    require(same_setting, "`mover` or `ranges` is wrong")?;
    for player in Player::BOTH {
        let row = &snapshot.sides[player].minions;
        let fits = (0..=MAX_MINIONS + 1).all(|place| {
            let expected = place.checked_sub(1).and_then(|index| row.get(index)).copied();
            state.minion(player, Position(place as u8)) == expected
        });
        require(fits, "`minion` belies the snapshot")?;
        require(State::sample(&state.view(player), rng) == *state, "a sample is another state")?;
    }
    Ok(())
}

fn rebuilding(state: &State, mut snapshot: Snapshot, rng: &mut Rng) -> Verdict {
    let rebuilt = State::from_snapshot(&snapshot, state.ranges());
    require(rebuilt == Some(*state), "a state's own snapshot gives another state")?;

    let edge = rng.choose(&[0, 1, MAX_STAT, MAX_STAT + 1]).copied().unwrap_or_default();
    let side = &mut snapshot.sides[snapshot.mover];
    let allowed = match (rng.below(3), side.minions.last_mut()) {
        (0, Some(minion)) => {
            minion.attack.0 = edge;
            edge <= MAX_STAT
        }
        (1, Some(minion)) => {
            minion.health.0 = edge;
            (1..=MAX_STAT).contains(&edge)
        }
        _ => {
            side.hero = rng.below(3) as i32 - 1;
            side.hero > 0
        }
    };
    let rebuilt = State::from_snapshot(&snapshot, state.ranges()).map(|it| it.snapshot());
    require(rebuilt == allowed.then_some(snapshot), "`from_snapshot` misjudges a number at a bound")
}

fn moves(state: &State, reference: &Reference, rng: &mut Rng) -> Verdict {
    let (fast, listed) = (state.legal_moves(), reference.legal_moves());
    let same_choice = fast.random(&mut rng.clone()) == listed.random(rng);
    require(same_choice, "the random agent makes another move")?;
    let attacks: Vec<Op> = listed.iter().filter(|op| matches!(op, Op::Attack { .. })).collect();
    let same_attacks = fast.attacks() == attacks.len()
        && (0..=attacks.len()).all(|index| fast.attack(index) == attacks.get(index).copied());
    require(same_attacks, "`attacks` or `attack` belies the legal moves")?;
    let positions = listed.iter().filter_map(|op| match op {
        Op::Summon { position, .. } => Some(usize::from(position.0)),
        _ => None,
    });
    require(fast.positions() == positions.max().unwrap_or(0), "`positions` belies the legal moves")
}
