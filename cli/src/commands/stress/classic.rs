//! `stress` under the `classic` rules.

use anyhow::ensure;
use stoker_engine::Outcome;
use stoker_engine::classic::log::{Answer, Log};
use stoker_search::classic::generate::{Playthrough, Pool};
use stoker_search::classic::stress;
use stoker_search::shrink::Oracle;

use super::rule_set::{RuleSet, Step};
use crate::common::options::Rules;

/// The longest log that `--input` takes: far more than any real game has.
const MAX_OPS: usize = 10_000;

pub struct Classic(pub Pool);

impl RuleSet for Classic {
    const RULES: Rules = Rules::Classic;
    type Case = Playthrough;

    fn case(&self, seed: u64, index: u64) -> Playthrough {
        stress::case(&self.0, seed, index)
    }

    fn read(&self, bytes: &[u8]) -> anyhow::Result<Playthrough> {
        let log = Log::parse(bytes)?;
        ensure!(log.operation_count() <= MAX_OPS, "`stress` takes at most {MAX_OPS} operations");
        let game = Playthrough::from_log(&log)?;
        let overflows = game.end().outcome == Some(Outcome::Overflow);
        ensure!(!overflows, "this game overflows, so its state lines have no meaning to compare");
        Ok(game)
    }

    fn input(&self, game: &Playthrough) -> Vec<u8> {
        game.to_string().into()
    }

    fn expected(&self, game: &Playthrough) -> String {
        Answer(&game.end()).to_string()
    }

    fn ops(&self, game: &Playthrough) -> usize {
        game.operation_count()
    }

    fn shrink(&self, failing: Playthrough, oracle: &impl Oracle<Playthrough>) -> Playthrough {
        stress::shrink(failing, &self.0, oracle)
    }

    fn last_step(&self, game: &Playthrough) -> Option<Step> {
        let op = game.log().entries().last()?.to_string();
        let states = [game.state_after(game.operation_count() - 1), game.end()];
        let [before, after] = states.map(|state| Answer(&state).to_string());
        // The whole state is shown below, so these keep to the lines that the step changes.
        let changed = |text: &str, other: &str| {
            let lines = text.lines().zip(other.lines()).filter(|(line, other)| line != other);
            lines.map(|(line, _)| format!("{line}\n")).collect()
        };
        Some(Step { before: changed(&before, &after), op, after: changed(&after, &before) })
    }
}
