//! What a set of logs has put to the test.

use rustc_hash::FxHashMap;
use stoker_engine::Game;
use stoker_engine::basic::{Log, State};
use stoker_engine::chance::NoChance;

use super::history::History;
use super::situation::{self, Seated};
use super::slip::{SLIPS, Trace};
use crate::basic::faults::Fault;

/// More than all else that one log can add: no catalogued fault is traded for situations.
const FAULT_WEIGHT: u64 = 100_000;

/// A bit for each of [`SLIPS`].
type Slips = u16;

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
        let trace = Trace::of(log);
        let mut added = Coverage::default();
        let (mut state, mut history, mut last) = (State::default(), History::default(), None);
        let mut present = Vec::new();
        for (index, &op) in log.ops.iter().enumerate() {
            present.clear();
            situation::of_op(&state, op, |situation| present.push((state.mover(), situation)));
            history.play(&state, op, |situation| present.push(situation));

            let missing = |it| !(self.slips(it) | added.slips(it));
            let wanted = present.iter().fold(0, |wanted, it| wanted | missing(it));
            let carried = (0..SLIPS.len())
                .filter(|&bit| wanted >> bit & 1 == 1 && trace.carries(index, SLIPS[bit]))
                .fold(0, |slips, bit| slips | 1 << bit);
            if carried != 0 {
                present.iter().for_each(|it| added.note(*it, carried & !self.slips(it)));
            }
            last = Some((state, op));
            state.play_unchecked(op, &mut NoChance);
        }
        let last = last.as_ref().map(|(before, op)| (before, *op));
        situation::of_ending(log.ops.len(), last, &state, |it| {
            added.note(it, 1 & !self.slips(&it))
        });

        let answer = state.snapshot().answer();
        added.faults = (0..faults.len())
            .filter(|index| !self.faults.contains(index))
            .filter(|&index| faults[index].answer_to_legal(log) != answer)
            .collect();
        added
    }

    pub fn merge(&mut self, other: &Coverage) {
        other.situations.iter().for_each(|(&situation, &slips)| self.note(situation, slips));
        self.faults.extend(&other.faults);
        self.faults.sort_unstable();
        self.faults.dedup();
    }

    pub fn worth(&self) -> u64 {
        let situations = self.situations.iter();
        let worth = situations.map(|((_, it), slips)| it.weight() * u64::from(slips.count_ones()));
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
