//! Edits that take operations out.

use stoker_engine::basic::{Log, MAX_STAT, Op, State};
use stoker_engine::{Game, Player, Rng};

use super::script::{Deed, Id, Script, clamped};
use super::{SHORT, length};
use crate::basic::stress::draft::Draft;
use crate::basic::stress::marathon::Marathon;
use crate::shrink::Shrinker;

/// Cuts off what follows the mistake.
pub(super) fn truncate(shrinker: &mut Shrinker<Log>) {
    let ops = shrinker.best().ops.clone();
    shrinker.lower(0..ops.len(), |length| ops[..length].to_vec().into());
}

/// Replaces a long log by one that reaches the same count of something sooner.
pub(super) fn race(shrinker: &mut Shrinker<Log>) {
    for marathon in Marathon::all() {
        let limit = length(shrinker.best());
        if limit <= 10 || shrinker.stopped() {
            return;
        }
        let build = |length| marathon.log(length, &mut Rng::new(0, 0));
        // Whose turn it is may matter, so try both parities.
        if shrinker.attempt_any([limit - 1, limit - 2].map(build)).is_some() {
            shrinker.lower(0..length(shrinker.best()), build);
        }
    }
}

/// Replaces the start of the log by summons of the minions that it leaves, as they are by then.
pub(super) fn restart(shrinker: &mut Shrinker<Log>) {
    let ops = shrinker.best().ops.clone();
    let cuts = (1..=ops.len()).rev().take(SHORT);
    shrinker.attempt_any(cuts.flat_map(|cut| {
        let (start, rest) = ops.split_at(cut);
        let state = Log::from(start.to_vec()).replay().unwrap_or_default();
        Player::BOTH.map(|first| clamped(set_up(&state, first).chain(rest.iter().copied())))
    }));
}

/// Operations that build the rows of `state`, starting with those of `first`.
fn set_up(state: &State, first: Player) -> impl Iterator<Item = Op> + use<> {
    let mut draft = Draft::default();
    let hand_to = |draft: &mut Draft, side| draft.state.mover() != side && draft.push(Op::End);
    for side in [first, first.opponent()] {
        for (position, minion) in (1..).zip(state.minions(side)) {
            hand_to(&mut draft, side);
            draft.push(Op::summon(position, minion.attack.0, minion.health.0));
        }
    }
    hand_to(&mut draft, state.mover());
    draft.log.ops.into_iter()
}

/// Drops runs of steps. A dropped minion takes its fights with it.
pub(super) fn drop_steps(shrinker: &mut Shrinker<Log>) {
    shrinker.by_chunks(
        |log| Script::of(log).steps.len(),
        |log, chunk| Script::of(log).edited(|script| drop(script.steps.drain(chunk))),
    );
}

/// Drops runs of lines, and lets other minions inherit the positions.
pub(super) fn drop_lines(shrinker: &mut Shrinker<Log>) {
    shrinker.by_chunks(length, |log, chunk| {
        clamped(log.ops[..chunk.start].iter().chain(&log.ops[chunk.end..]).copied())
    });
}

/// Drops two steps that only go together.
pub(super) fn drop_pairs(shrinker: &mut Shrinker<Log>) {
    let script = &Script::of(shrinker.best());
    shrinker.attempt_any((0..script.steps.len()).flat_map(|second| {
        (0..second).map(move |first| {
            script.edited(|script| {
                script.steps.remove(second);
                script.steps.remove(first);
            })
        })
    }));
}

/// Saves `end`s: swaps the sides, or moves a step or a whole side's summons to another turn.
pub(super) fn regroup(shrinker: &mut Shrinker<Log>) {
    let limit = length(shrinker.best());
    let script = &Script::of(shrinker.best());
    let swapped = script.edited(Script::swap_sides);
    let sorted = Player::BOTH.into_iter().flat_map(|first| {
        [false, true].map(|swap| {
            script.edited(|script| {
                script.summon_first(first);
                if swap {
                    script.swap_sides();
                }
            })
        })
    });
    let movable = if limit <= SHORT { script.steps.len() } else { 0 };
    let moved = (0..movable).flat_map(|from| {
        (0..movable).map(move |to| {
            script.edited(|script| {
                let step = script.steps.remove(from);
                script.steps.insert(to, step);
            })
        })
    });
    let candidates = [swapped].into_iter().chain(sorted).chain(moved);
    shrinker.attempt_any(candidates.filter(|log| length(log) < limit));
}

/// Drops a fight but keeps its wounds: the two are summoned weaker, or another blow is harder.
pub(super) fn merge_hits(shrinker: &mut Shrinker<Log>) {
    let script = Script::of(shrinker.best());
    let mut candidates = Vec::new();
    for (index, step) in script.steps.iter().enumerate() {
        let &Deed::Attack { side, attacker, defender, dealt, taken } = step else { continue };
        let without = |adjust: &dyn Fn(&mut Script)| {
            script.edited(|script| {
                script.steps.remove(index);
                adjust(script);
            })
        };
        candidates.push(without(&|script| {
            for (minion, wound) in [(Some(attacker), taken), (defender, dealt)] {
                if let Some((_, health)) = minion.and_then(|id| script.stats(id)) {
                    *health = health.saturating_sub(wound).max(1);
                }
            }
        }));
        let allies: Vec<(Id, u8)> = (script.steps.iter())
            .filter_map(|other| match *other {
                Deed::Attack { side: by, attacker, defender: on, dealt, .. } => {
                    (by == side && on == defender).then_some((attacker, dealt))
                }
                _ => None,
            })
            .collect();
        let raise = |script: &mut Script, ally, to: u8| {
            if let Some((attack, _)) = script.stats(ally) {
                *attack = to.min(MAX_STAT);
            }
        };
        for &(ally, blow) in &allies {
            candidates.push(without(&|script| raise(script, ally, blow + dealt)));
        }
        // This blow alone does the work of all that hit the same target.
        let total = allies.iter().fold(0, |sum: u8, &(_, blow)| sum.saturating_add(blow));
        candidates.push(script.edited(|script| {
            raise(script, attacker, total);
            let mut indices = 0..;
            script.steps.retain(|other| {
                let same = matches!(*other, Deed::Attack { side: by, defender: on, .. }
                    if by == side && on == defender);
                indices.next() == Some(index) || !same
            });
        }));
    }
    shrinker.attempt_any(candidates);
}

/// Lets one minion fight the fights of another, which is then not needed.
pub(super) fn merge_minions(shrinker: &mut Shrinker<Log>) {
    let script = &Script::of(shrinker.best());
    let minions = script.minions();
    let pairs = minions.clone().flat_map(|(side, gone)| {
        let heirs = minions.clone().filter(move |&(other, heir)| other == side && heir != gone);
        heirs.map(move |(_, heir)| (gone, heir))
    });
    let merges = pairs.flat_map(|pair| [(pair, false), (pair, true)]);
    shrinker.attempt_any(merges.map(|((gone, heir), inherits_health)| {
        script.edited(|script| {
            let estate = script.stats(gone).map_or(0, |(_, health)| *health);
            if let Some((_, health)) = script.stats(heir).filter(|_| inherits_health) {
                *health = (*health + estate).min(MAX_STAT);
            }
            script.steps.retain(|step| !matches!(*step, Deed::Summon { id, .. } if id == gone));
            for step in &mut script.steps {
                if let Deed::Attack { attacker, defender, .. } = step {
                    let fighters = [Some(attacker), defender.as_mut()].into_iter().flatten();
                    fighters.filter(|id| **id == gone).for_each(|id| *id = heir);
                }
            }
        })
    }));
}
