//! Stress tests under the `basic` rules.

mod compare;
pub mod trace;

use stoker_engine::Game;
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::{Log, Snapshot, State};
use stoker_engine::text::LineError;
use stoker_search::basic::{shrink, stress};
use stoker_search::shrink::Oracle;

use super::compare::FORM;
use super::rule_set::{Read, Refusal, RuleSet};
use super::trace::Trace;
use super::{Discrepancy, Transition};
use crate::Rules;
use crate::judge::same_tokens;
use crate::simulator::Extras;

/// The longest log that may be given: a hundred times what a judge would give.
const MAX_OPS: usize = 100_000;

#[derive(Clone)]
pub struct Basic;

impl RuleSet for Basic {
    const RULES: Rules = Rules::Basic;
    type Case = Log;

    fn case(&self, seed: u64, index: u64) -> Log {
        stress::case(seed, index)
    }

    /// Every known fault shows within these.
    fn fewest_cases(&self) -> u64 {
        400
    }

    fn read(&self, bytes: &[u8], note: impl FnMut(&LineError)) -> Result<Read<Log>, Refusal> {
        let mut reader = Reader::new(bytes)?;
        reader.notes().iter().for_each(note);
        let (mut state, mut log) = (State::default(), Log::default());
        while let Some(op) = reader.play_next(&mut state)? {
            if log.ops.len() == MAX_OPS {
                return Err(format!("a log may have at most {MAX_OPS} operations here").into());
            }
            log.ops.push(op);
        }
        Ok(Read { case: log, expectations: 0 })
    }

    fn input(&self, log: &Log) -> Vec<u8> {
        log.to_bytes()
    }

    fn expected(&self, log: &Log) -> String {
        end_of(log).answer()
    }

    fn ops(&self, log: &Log) -> usize {
        log.ops.len()
    }

    fn shrink(&self, failing: Log, oracle: &impl Oracle<Log>) -> Log {
        shrink::shrink(failing, oracle)
    }

    fn step(&self, log: &Log, index: usize) -> Transition {
        let board = |ops: usize| end_of(&log.ops[..ops].to_vec().into()).to_string();
        Transition { before: board(index), op: log.ops[index].to_string(), after: board(index + 1) }
    }

    fn trace(&self, log: &Log) -> Trace {
        trace::trace(log)
    }

    fn compare(&self, expected: &str, actual: &str, after: usize) -> Vec<Discrepancy> {
        compare::answers(expected, actual, after)
    }

    fn compare_states(&self, log: &Log, states: &[String], _: &Extras) -> Vec<Discrepancy> {
        let pairs = (1..).zip(trace::states(log).map(|state| state.answer()).zip(states));
        let differing = pairs.filter(|(_, (a, b))| !same_tokens(a.as_bytes(), b.as_bytes()));
        let discrepancies = |(after, (ours, theirs)): (usize, (String, &String))| {
            let found = compare::answers(&ours, theirs, after);
            let form = || Discrepancy::new(FORM, after, "five lines", theirs);
            if found.is_empty() { vec![form()] } else { found }
        };
        differing.flat_map(discrepancies).collect()
    }

    fn compare_moves(&self, log: &Log, moves: &[String]) -> Vec<Discrepancy> {
        compare::moves(log, &log.replay().expect("cases are legal"), moves)
    }
}

fn end_of(log: &Log) -> Snapshot {
    log.replay().expect("cases are legal").snapshot()
}
