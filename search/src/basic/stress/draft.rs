//! A log under construction, legal at every step.

use stoker_engine::Game;
use stoker_engine::basic::{Log, Minion, Op, State};
use stoker_engine::chance::NoChance;

#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub state: State,
    pub log: Log,
}

impl Draft {
    /// Appends the operation if it is legal.
    pub fn push(&mut self, op: Op) -> bool {
        let legal = self.state.play(op, &mut NoChance).is_ok();
        if legal {
            self.log.ops.push(op);
        }
        legal
    }

    pub fn len(&self) -> usize {
        self.log.ops.len()
    }
}

/// How many minions the mover has, and how many the enemy.
pub(crate) fn row_sizes(state: &State) -> (u8, u8) {
    let mover = state.mover();
    (state.minions(mover).len() as u8, state.minions(mover.opponent()).len() as u8)
}

/// Every legal attack on a minion, with the attacker and the defender.
pub(crate) fn pairings(state: &State) -> impl Iterator<Item = (Op, Minion, Minion)> {
    let armed = (1..).zip(state.minions(state.mover())).filter(|(_, ours)| ours.attack.0 > 0);
    armed.flat_map(|(from, ours)| {
        let targets = (1..).zip(state.minions(state.mover().opponent()));
        targets.map(move |(to, theirs)| (Op::attack(from, to), ours, theirs))
    })
}
