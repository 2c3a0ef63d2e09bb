//! The logs from which tests are chosen.

use rustc_hash::FxHashMap;
use stoker_engine::basic::{JUDGE_MAX_OPS, Log, Op, Position, State, Subtask};
use stoker_engine::{Game, Rng};

use super::coverage::Coverage;
use super::situation::{self, Seated};
use crate::basic::generate::Spec;
use crate::basic::stress::draft::Draft;
use crate::basic::stress::marathon::Marathon;
use crate::basic::stress::style::{Style, one_of};
use crate::basic::stress::walk::steered_walk;

const LONGEST: usize = JUDGE_MAX_OPS as usize;

/// The length of an opening: enough for both sides to do most things once.
const OPENING: usize = 14;

/// The start of a log that leaves both heroes alive: some of `parent`, and then other play.
pub(super) fn opening(parent: &Log, subtask: Subtask, rng: &mut Rng) -> Log {
    let mut draft = prefix(some_start(parent, rng), subtask);
    let style = Style::random(subtask, OPENING, rng);
    while draft.len() < OPENING && draft.push(style.propose(&draft.state, rng)) {}
    draft.log
}

/// A whole log of at most `limit` operations: some of `parent`, and then other play.
pub(super) fn short(parent: &Log, subtask: Subtask, limit: usize, rng: &mut Rng) -> Log {
    let start = prefix(some_start(parent, rng), subtask);
    let length = rng.between(start.len() as u32 + 1, limit as u32) as usize;
    steered_walk(start, subtask, length, rng, |_, [op]| op)
}

/// Fewer than all of the operations, and often none.
fn some_start<'a>(log: &'a Log, rng: &mut Rng) -> &'a [Op] {
    let kept = if rng.one_in(4) { 0 } else { rng.below(log.ops.len().max(1) as u32) };
    &log.ops[..kept as usize]
}

/// A new log of the subtask, which mostly starts with `opening`.
pub(super) fn fresh(opening: &Log, subtask: Subtask, covered: &Coverage, rng: &mut Rng) -> Log {
    if subtask < Subtask::NoDeaths {
        let length = one_of(&[0, 1, 2, 4, 8, 12, 16, 20, 24, 30, 40, 300, LONGEST, LONGEST], rng);
        let kept = &opening.ops[..one_of(&[0, length.min(opening.ops.len())], rng)];
        return extend(prefix(kept, subtask), subtask, length, covered, rng);
    }
    let start = prefix(&opening.ops, subtask);
    if rng.one_in(3) {
        // What an opening leaves on the board can keep a marathon from its count.
        let start = if rng.one_in(2) { prefix(some_start(opening, rng), subtask) } else { start };
        let marathon = one_of(&Marathon::all().collect::<Vec<_>>(), rng);
        let log = marathon.log_from(start, one_of(&[400, 700, 850, 950, LONGEST - 4], rng), rng);
        return extend(prefix(&log.ops, subtask), subtask, LONGEST, covered, rng);
    }
    let spec = Spec { ops: LONGEST as u64, subtask, ..Spec::default() };
    let generated = rng.one_in(5).then(|| spec.log(rng.clone()).ok());
    generated.flatten().unwrap_or_else(|| extend(start, subtask, LONGEST, covered, rng))
}

/// A log with the same start and another end.
pub(super) fn variant(log: &Log, subtask: Subtask, covered: &Coverage, rng: &mut Rng) -> Log {
    let redone = one_of(&[3, 4, 6, 10, 20, 50, 150, 400], rng);
    let kept = &log.ops[..log.ops.len().saturating_sub(redone)];
    extend(prefix(kept, subtask), subtask, log.ops.len(), covered, rng)
}

/// The operations up to the first that breaks the subtask's promise.
fn prefix(ops: &[Op], subtask: Subtask) -> Draft {
    let mut draft = Draft::default();
    for &op in ops {
        if draft.state.check_promise(op, subtask).is_err() || !draft.push(op) {
            break;
        }
    }
    draft
}

/// Plays on, mostly toward situations that are not covered yet.
fn extend(start: Draft, subtask: Subtask, length: usize, covered: &Coverage, rng: &mut Rng) -> Log {
    let mut visits = FxHashMap::<Seated, u32>::default();
    steered_walk(start, subtask, length, rng, |state: &State, proposals: [Op; 3]| {
        let novelty = |op: &Op| {
            let mut novelty = 0;
            situation::of_op(state, *op, |situation| {
                let seated = (state.mover(), situation);
                let seen = covered.depth(&seated) / 2 + visits.get(&seated).copied().unwrap_or(0);
                novelty += (situation.weight() * 256) >> (2 * seen).min(16);
            });
            // The heroes' health is too scarce to spend on nothing new.
            (novelty, !matches!(op, Op::Attack { defender: Position::HERO, .. }))
        };
        // An `end` is never new, and yet turns must change.
        let op = match proposals {
            [Op::End, ..] => Op::End,
            _ => proposals.into_iter().max_by_key(novelty).unwrap_or(Op::End),
        };
        situation::of_op(state, op, |it| *visits.entry((state.mover(), it)).or_default() += 1);
        op
    })
}
