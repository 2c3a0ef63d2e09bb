//! Looks for one attack that shows what the log's last steps show.
//!
//! A wrong attack value may have come to light by a counter-blow, when hitting the hero needs no
//! enemy at all. A minion may have died defending, when dying in its own attack saves an `end`.

use stoker_engine::Player;
use stoker_engine::basic::Log;

use super::length;
use super::script::{Deed, Script};
use crate::shrink::Shrinker;

/// How many of the last steps may be replaced.
const TAIL: usize = 3;
const MAX_CANDIDATES: usize = 600;

pub(super) fn reveal(shrinker: &mut Shrinker<Log>) {
    let limit = length(shrinker.best());
    let whole = Script::of(shrinker.best());
    let mut candidates = Vec::new();
    for cut in (0..whole.steps.len()).rev().take(TAIL) {
        let start = Script { steps: whole.steps[..cut].to_vec() };
        for (side, attacker) in start.minions() {
            let enemies = start.minions().filter(|&(owner, _)| owner != side);
            for defender in enemies.map(|(_, id)| Some(id)).chain([None]) {
                let attack = Deed::Attack { side, attacker, defender, dealt: 0, taken: 0 };
                candidates.extend(endings(&start, side, &attack).filter(|log| length(log) < limit));
            }
        }
    }
    shrinker.attempt_any(candidates.into_iter().take(MAX_CANDIDATES));
}

/// `start` and then `attack`, with and without each change that may help it.
fn endings(start: &Script, mover: Player, attack: &Deed) -> impl Iterator<Item = Log> {
    (0..8).map(move |changes: u8| {
        let [arm, regroup, alone] = [1, 2, 4].map(|bit| changes & bit != 0);
        start.edited(|script| {
            script.steps.retain_mut(|step| {
                let Deed::Summon { side, attack, .. } = step else { return true };
                *attack = u8::from(arm).max(*attack);
                !alone || *side == mover
            });
            if regroup {
                script.summon_first(mover.opponent());
            }
            script.steps.push(attack.clone());
        })
    })
}
