//! Surveys under the `basic` rules.

use stoker_engine::Game;
use stoker_engine::basic::{Log, Op, State};
use stoker_engine::chance::NoChance;

use super::terrain::Terrain;
use crate::stress::basic::Basic;
use crate::stress::basic::trace::states;

/// Only the last few summons of a log are varied.
const VARIED: usize = 4;

impl Terrain for Basic {
    const CASES: u64 = 3000;
    const SECOND_LOOKS: u32 = 8;

    fn truncated(&self, log: &Log, step: usize) -> Log {
        log.ops[..step].to_vec().into()
    }

    fn without_step(&self, log: &Log, step: usize) -> Option<Log> {
        let before = &log.ops[..step.checked_sub(1)?];
        Some(legal(before.iter().chain(&log.ops[step..]).copied()))
    }

    /// The rows are summoned anew, and the heroes have their full health.
    fn resumed_after(&self, log: &Log, step: usize) -> Option<Log> {
        let state = states(log).nth(step.checked_sub(1)?).filter(|_| step < log.ops.len())?;
        let mut ops = Vec::new();
        for side in &state.sides {
            let row = (1..).zip(&side.minions);
            ops.extend(row.map(|(place, it)| Op::summon(place, it.attack.0, it.health.0)));
            ops.push(Op::End);
        }
        ops.truncate(ops.len() - state.mover as usize);
        Some(legal(ops.into_iter().chain(log.ops[step..].iter().copied())))
    }

    fn variations(&self, log: &Log) -> Vec<Log> {
        let edited = |range, ops: &[Op]| {
            let mut all = log.ops.clone();
            all.splice(range, ops.iter().copied());
            Log::from(all)
        };
        let mut logs = vec![edited(0..0, &[Op::End])];
        let summons = log.ops.iter().enumerate().rev().filter_map(|(index, op)| match *op {
            Op::Summon { position, attack, health } => {
                Some((index, position.0, attack.0, health.0))
            }
            _ => None,
        });
        for (index, place, attack, health) in summons.take(VARIED) {
            let others = |stat: u8| [stat.saturating_sub(1), stat + 1, stat + 9];
            let attacks = others(attack).map(|attack| Op::summon(place, attack, health));
            let healths = others(health).map(|health| Op::summon(place, attack, health));
            logs.extend(
                attacks.into_iter().chain(healths).map(|op| edited(index..index + 1, &[op])),
            );
        }
        logs.retain(|other| other != log && other.replay().is_ok());
        logs
    }
}

fn legal(ops: impl Iterator<Item = Op>) -> Log {
    let mut state = State::default();
    ops.filter(|&op| state.play(op, &mut NoChance).is_ok()).collect()
}
