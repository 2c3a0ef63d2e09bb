//! The words for what happens in a `basic` log.

use stoker_engine::basic::{Log, MAX_MINIONS, MAX_STAT, Minion, Op, Side, Snapshot, State};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, Player};

use crate::stress::trace::{SET_UP, Step, Tag, Trace};

pub const LONG_LOG: Tag = "@long-log";
/// Beside those that the `classic` rules have.
pub const WORDS: [Tag; 12] = [
    "@second-player",
    LONG_LOG,
    "@insert",
    "@zero-attack",
    "@largest-stat",
    "@hero-hit",
    "@minion-dies",
    "@attacker-dies",
    "@defender-dies",
    "@both-die",
    "@row-closes",
    "@twins",
];
/// From here on a log is long.
const LONG: usize = 50;

/// The states after each operation.
pub fn states(log: &Log) -> impl Iterator<Item = Snapshot> {
    log.ops.iter().scan(State::default(), |state, &op| {
        state.play_unchecked(op, &mut NoChance);
        Some(state.snapshot())
    })
}

pub fn trace(log: &Log) -> Trace {
    let mut steps = vec![Step { tags: [SET_UP].into(), ..Step::default() }];
    let mut before = State::default().snapshot();
    for (&op, after) in log.ops.iter().zip(states(log)) {
        let mut step = Step::default();
        let is_full =
            |state: &Snapshot| state.sides.iter().any(|it| it.minions.len() == MAX_MINIONS);
        step.note([
            ("@second-player", before.mover == Player::Second),
            (LONG_LOG, steps.len() >= LONG),
            ("@full-board", is_full(&before) || is_full(&after)),
            ("@lethal", after.outcome.is_some()),
            ("@overkill", after.sides.iter().any(|side| side.hero < 0)),
        ]);
        note_op(&mut step, op, &before.sides[before.mover], &before.sides[before.mover.opponent()]);
        steps.push(step);
        before = after;
    }
    Trace::new(steps)
}

fn note_op(step: &mut Step, op: Op, own: &Side, enemy: &Side) {
    let (attacker, defender) = match op {
        Op::End => return step.note([("@end", true)]),
        Op::Summon { position, attack, health } => {
            return step.note([
                ("@summon", true),
                ("@insert", usize::from(position.0) <= own.minions.len()),
                ("@zero-attack", attack.0 == 0),
                ("@largest-stat", attack.0.max(health.0) == MAX_STAT),
            ]);
        }
        Op::Attack { attacker, defender } => (usize::from(attacker.0), usize::from(defender.0)),
    };
    step.note([("@attack", true), ("@hero-hit", defender == 0)]);
    let Some(defender) = defender.checked_sub(1) else { return };
    let fighters = [(own, attacker - 1), (enemy, defender)];
    let [first, second] = fighters.map(|(side, index)| side.minions[index]);
    let dies = |minion: Minion, foe: Minion| minion.health.0 <= foe.attack.0;
    let deaths = [dies(first, second), dies(second, first)];
    step.note([
        ("@attacker-dies", deaths[0]),
        ("@defender-dies", deaths[1]),
        ("@both-die", deaths == [true; 2]),
        ("@zero-attack", second.attack.0 == 0),
        ("@exact-kill", first.health.0 == second.attack.0 || second.health.0 == first.attack.0),
    ]);
    for ((side, index), _) in fighters.into_iter().zip(deaths).filter(|&(_, dies)| dies) {
        let alike = side.minions.iter().filter(|&&other| other == side.minions[index]);
        step.note([
            ("@minion-dies", true),
            ("@row-closes", index + 1 < side.minions.len()),
            ("@twins", alike.count() > 1),
        ]);
    }
}
