//! `stress` under the `basic` rules.

use anyhow::ensure;
use stoker_engine::Game;
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::{Log, Snapshot, State};
use stoker_search::basic::{shrink, stress};
use stoker_search::shrink::Oracle;

use super::rule_set::{RuleSet, Step};
use crate::common::options::Rules;

/// The longest log that `--input` takes: a hundred times what a judge would give.
const MAX_OPS: usize = 100_000;

pub struct Basic;

impl RuleSet for Basic {
    const RULES: Rules = Rules::Basic;
    type Case = Log;

    fn case(&self, seed: u64, index: u64) -> Log {
        stress::case(seed, index)
    }

    fn read(&self, bytes: &[u8]) -> anyhow::Result<Log> {
        let mut reader = Reader::new(bytes)?;
        let (mut state, mut log) = (State::default(), Log::default());
        while let Some(op) = reader.play_next(&mut state)? {
            ensure!(log.ops.len() < MAX_OPS, "`stress` takes at most {MAX_OPS} operations");
            log.ops.push(op);
        }
        Ok(log)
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

    fn last_step(&self, log: &Log) -> Option<Step> {
        let (op, earlier) = log.ops.split_last()?;
        let before = end_of(&earlier.to_vec().into()).to_string();
        Some(Step { before, op: op.to_string(), after: end_of(log).to_string() })
    }
}

fn end_of(log: &Log) -> Snapshot {
    log.replay().expect("cases are legal").snapshot()
}
