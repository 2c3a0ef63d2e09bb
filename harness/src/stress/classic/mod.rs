//! Stress tests under the `classic` rules.

pub mod declared;
mod lines;
mod moves;
pub mod rulings;
pub mod trace;

use stoker_engine::Outcome;
use stoker_engine::classic::log::{Answer, Log};
use stoker_engine::text::LineError;
use stoker_search::classic::generate::{Playthrough, Pool};
use stoker_search::classic::stress;
use stoker_search::shrink::Oracle;

use super::rule_set::{Misprint, Read, Refusal, RuleSet};
use super::trace::Trace;
use super::{Discrepancy, Ruling, Transition};
use crate::simulator::{Extras, Question};
use crate::{Error, Rules, Runner};

/// The longest log that may be given: far more than any real game has.
const MAX_OPS: usize = 10_000;

#[derive(Clone)]
pub struct Classic {
    pub pool: Pool,
    /// Whether a given log that names another format than the pool's is refused.
    pub has_one_format: bool,
}

impl RuleSet for Classic {
    const RULES: Rules = Rules::Classic;
    type Case = Playthrough;

    fn case(&self, seed: u64, index: u64) -> Playthrough {
        stress::case(&self.pool, seed, index)
    }

    /// The cases take the cards in turn, and small ones come first.
    fn fewest_cases(&self) -> u64 {
        // Amended cards get every other case.
        let rounds = if self.pool.format().amended().is_empty() { 1 } else { 2 };
        (rounds * self.pool.cards().len()).max(400) as u64
    }

    fn read(
        &self,
        bytes: &[u8],
        note: impl FnMut(&LineError),
    ) -> Result<Read<Playthrough>, Refusal> {
        let asked = self.pool.format().name();
        let own = Log::stated_format(bytes).map_or(asked, |format| format.name());
        if self.has_one_format && own != asked {
            return Err(
                format!("the log is of the {own} format: leave out --format {asked}").into()
            );
        }
        let log = Log::parse_at_most_in(self.pool.format(), bytes, MAX_OPS)?;
        log.notes().iter().for_each(note);
        let game = Playthrough::from_log(&log).map_err(|stop| match log.old_rulings_needed() {
            Some(needed) => Refusal::from(format!(
                "{stop}\nnote: that line holds under the rules of 0.1, with their {needed}; \
                 `run`, `check` and `view` take --rulings 0.1"
            )),
            None => stop.into(),
        })?;
        if game.end().outcome == Some(Outcome::Overflow) {
            return Err("this game overflows, so its state lines have no meaning to compare".into());
        }
        Ok(Read { expectations: log.entries().len() - log.operation_count(), case: game })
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
        stress::shrink(failing, &self.pool, oracle)
    }

    fn step(&self, game: &Playthrough, index: usize) -> Transition {
        let op = game.log().entries()[index].to_string();
        let states = [index, index + 1].map(|ops| game.state_after(ops));
        let [before, after] = states.map(|state| Answer(&state).to_string());
        // The whole state is shown below, so these keep to the lines that the step changes.
        let changed = |text: &str, other: &str| {
            let lines = text.lines().zip(other.lines()).filter(|(line, other)| line != other);
            lines.map(|(line, _)| format!("{line}\n")).collect()
        };
        Transition { before: changed(&before, &after), op, after: changed(&after, &before) }
    }

    fn trace(&self, game: &Playthrough) -> Trace {
        trace::trace(game)
    }

    fn compare(&self, expected: &str, actual: &str, after: usize) -> Vec<Discrepancy> {
        lines::answers(expected, actual, after)
    }

    fn compare_states(
        &self,
        game: &Playthrough,
        states: &[String],
        extras: &Extras,
    ) -> Vec<Discrepancy> {
        lines::states(game, states, extras)
    }

    fn compare_moves(&self, game: &Playthrough, moves: &[String]) -> Vec<Discrepancy> {
        moves::compare(game, &self.pool, moves)
    }

    fn question(&self, game: &Playthrough, extras: &Extras) -> Question {
        let outcomes = extras.outcomes.then(|| declared::outcomes(game));
        Question { log: game.to_string(), outcomes }
    }

    fn declared(&self, extras: &Extras, runner: &Runner) -> Result<Classic, Error> {
        Ok(Classic { pool: declared::pool(&self.pool, extras, runner)?, ..*self })
    }

    fn misprints(&self, extras: &Extras) -> Vec<Misprint<Playthrough>> {
        declared::misprints(&self.pool, extras)
    }

    fn rulings(&self, trace: &Trace, matters: impl Fn(&str) -> bool) -> Vec<Ruling> {
        rulings::at_work(trace, matters)
    }
}
