//! Stress tests under the `classic` rules.

use stoker_engine::Outcome;
use stoker_engine::classic::log::{Answer, Log};
use stoker_engine::text::LineError;
use stoker_search::classic::generate::{Playthrough, Pool};
use stoker_search::classic::stress;
use stoker_search::shrink::Oracle;

use super::Transition;
use super::rule_set::{Refusal, RuleSet};
use crate::Rules;

/// The longest log that may be given: far more than any real game has.
const MAX_OPS: usize = 10_000;

pub struct Classic(pub Pool);

impl RuleSet for Classic {
    const RULES: Rules = Rules::Classic;
    type Case = Playthrough;

    fn case(&self, seed: u64, index: u64) -> Playthrough {
        stress::case(&self.0, seed, index)
    }

    /// The cases take the cards in turn, and small ones come first.
    fn fewest_cases(&self) -> u64 {
        // Amended cards get every other case.
        let rounds = if self.0.format().amended().is_empty() { 1 } else { 2 };
        (rounds * self.0.cards().len()).max(400) as u64
    }

    fn read(&self, bytes: &[u8], note: impl FnMut(&LineError)) -> Result<Playthrough, Refusal> {
        let log = Log::parse_at_most_in(self.0.format(), bytes, MAX_OPS)?;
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
}
