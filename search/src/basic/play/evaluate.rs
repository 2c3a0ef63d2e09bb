//! What the agents know of the `basic` game.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use stoker_engine::basic::{Op, State};
use stoker_engine::{Game, Player};

use crate::agent::Evaluate;

impl Evaluate for State {
    const END_TURN: Op = Op::End;

    /// Minions are free and attack without limit, so damage to a hero outweighs any of them.
    fn evaluate(&self, player: Player) -> i32 {
        let strength = |player| {
            let row =
                self.minions(player).map(|m| 2 * i32::from(m.attack.0) + i32::from(m.health.0));
            1000 * self.hero(player) + row.sum::<i32>()
        };
        strength(player) - strength(player.opponent())
    }

    fn touches_hidden(&self, _after: &State) -> bool {
        false
    }

    /// Of up to 70,700 summons, one is enough: the strongest minion, whose position has no effect.
    /// An attack in which nobody is hurt changes nothing.
    fn candidates(&self, mut visit: impl FnMut(Op)) {
        if self.outcome().is_some() {
            return;
        }
        let (moves, ranges, mover) = (self.legal_moves(), self.ranges(), self.mover());
        if moves.positions() > 0 {
            visit(Op::summon(1, *ranges.attack().end(), *ranges.health().end()));
        }
        let hurts =
            |player, position| self.minion(player, position).is_some_and(|m| m.attack.0 > 0);
        for op in (0..moves.attacks()).filter_map(|index| moves.attack(index)) {
            if let Op::Attack { attacker, defender } = op
                && (hurts(mover, attacker) || hurts(mover.opponent(), defender))
            {
                visit(op);
            }
        }
        visit(Op::End);
    }

    fn key(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}
