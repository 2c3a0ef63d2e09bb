//! What a set of logs has put to the test.

use rustc_hash::FxHashMap;
use stoker_engine::Game;
use stoker_engine::basic::{Log, Op, State};
use stoker_engine::chance::NoChance;

use super::firsts::Firsts;
use super::history::History;
use super::situation::{self, Seated, Situation};
use super::slip::{SLIPS, Trace};
use crate::basic::faults::Fault;

/// More than all else that one log can add: no catalogued fault is traded for situations.
const FAULT_WEIGHT: u64 = 10_000_000;

/// A bit for each of [`SLIPS`].
type Slips = u16;
/// The first of them, and the only one that applies to a log's ending.
const CRASH: Slips = 1;

#[derive(Default)]
pub(super) struct Coverage {
    /// The slips that would show in the answer if they were made in each situation.
    situations: FxHashMap<Seated, Slips>,
    /// Indices of the faults caught.
    faults: Vec<usize>,
}

impl Coverage {
    /// What a legal log covers beyond this.
    pub fn added_by(&self, log: &Log, faults: &[&Fault]) -> Coverage {
        let (mut history, mut firsts, mut last) = (History::default(), Firsts::default(), None);
        let (mut added, state) = self.added_by_ops(log, |state, op, present| {
            situation::of_op(state, op, |situation| present.push((state.mover(), situation)));
            history.play(state, op, |situation| present.push(situation));
            firsts.play(state, op, |situation| present.push(situation));
            last = Some((*state, op));
        });
        let mut note_ending = |it| added.note(it, CRASH & !self.slips(&it));
        let last = last.as_ref().map(|(before, op)| (before, *op));
        situation::of_ending(log.ops.len(), last, &state, &mut note_ending);
        firsts.finish(&state, note_ending);

        let answer = state.snapshot().answer();
        added.faults = (0..faults.len())
            .filter(|index| !self.faults.contains(index))
            .filter(|&index| faults[index].answer_to_legal(log) != answer)
            .collect();
        added
    }

    /// The first times that the start of a log covers beyond this.
    pub fn added_by_opening(&self, opening: &Log) -> Coverage {
        let mut firsts = Firsts::default();
        self.added_by_ops(opening, |state, op, present| {
            firsts.play(state, op, |it| present.push(it))
        })
        .0
    }

    /// What is added in the situations that `list` finds in each operation, and the last state.
    fn added_by_ops(
        &self,
        log: &Log,
        mut list: impl FnMut(&State, Op, &mut Vec<Seated>),
    ) -> (Coverage, State) {
        let trace = Trace::of(log);
        let (mut added, mut state) = (Coverage::default(), State::default());
        let (mut present, mut gaps) = (Vec::new(), Vec::new());
        for (index, &op) in log.ops.iter().enumerate() {
            list(&state, op, &mut present);
            gaps.extend(present.drain(..).map(|it| (it, !(self.slips(&it) | added.slips(&it)))));
            let wanted = gaps.iter().fold(0, |wanted, (_, missing)| wanted | missing);
            let carried = (0..SLIPS.len())
                .filter(|&bit| wanted >> bit & 1 == 1 && trace.carries(index, SLIPS[bit]))
                .fold(0, |slips, bit| slips | 1 << bit);
            gaps.drain(..).for_each(|(it, missing)| added.note(it, carried & missing));
            state.play_unchecked(op, &mut NoChance);
        }
        (added, state)
    }

    pub fn merge(&mut self, other: &Coverage) {
        other.situations.iter().for_each(|(&situation, &slips)| self.note(situation, slips));
        self.faults.extend(&other.faults);
        self.faults.sort_unstable();
        self.faults.dedup();
    }

    pub fn worth(&self) -> u64 {
        let situations = self.situations.iter();
        let worth = situations.map(|((_, it), slips)| {
            // A first time is worth more for being reached at all than for one more slip.
            let reached = matches!(it, Situation::Moment(_)) && slips & CRASH != 0;
            it.weight() * u64::from(slips.count_ones() + 4 * u32::from(reached))
        });
        worth.sum::<u64>() + FAULT_WEIGHT * self.faults.len() as u64
    }

    pub fn situations(&self) -> usize {
        self.situations.len()
    }

    pub fn faults(&self) -> usize {
        self.faults.len()
    }

    /// How many kinds of slip would show in this situation.
    pub fn depth(&self, situation: &Seated) -> u32 {
        self.slips(situation).count_ones()
    }

    fn slips(&self, situation: &Seated) -> Slips {
        self.situations.get(situation).copied().unwrap_or(0)
    }

    fn note(&mut self, situation: Seated, slips: Slips) {
        if slips != 0 {
            *self.situations.entry(situation).or_default() |= slips;
        }
    }
}
