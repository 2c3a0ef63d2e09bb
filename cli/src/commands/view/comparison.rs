//! Expected beside actual.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use stoker_engine::lockstep::Lockstep;
use stoker_engine::{Chance, Game};

use super::answers::{Answers, WhiteSpace};
use crate::board::Board;
use crate::common::options::Rules;

pub const ENGINES: [&str; 2] = ["the reference", "the fast engine"];
const LONGEST_LINE: usize = 400;

#[derive(Default)]
pub struct Comparison {
    pub heading: String,
    /// Sentences under the heading.
    pub remarks: Vec<String>,
    /// Where the expected and the actual values come from.
    pub sources: [&'static str; 2],
    pub rows: Vec<Row>,
    /// The expected and the actual position, if they are known and look different.
    pub boards: Option<[Board; 2]>,
    /// The end of a program's standard error.
    pub stderr: String,
}

pub struct Row {
    pub label: String,
    /// Expected, then actual. `None` is a missing line.
    pub cells: [Option<String>; 2],
    /// The cells may be cut short, so they cannot tell.
    pub differs: bool,
}

impl Row {
    pub fn new(label: String, expected: &str, actual: &str) -> Row {
        let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let cells = [expected, actual].map(|text| Some(visible(tidy(text).as_bytes())));
        Row { label, cells, differs: expected != actual }
    }
}

impl Comparison {
    pub fn new(heading: &str, sources: [&'static str; 2], rows: Vec<Row>) -> Comparison {
        Comparison { heading: heading.into(), sources, rows, ..Comparison::default() }
    }

    /// Offers a move to both simulators, and gives what there is to show if they part or panic.
    /// The reference is the one expected.
    pub fn of_move<F, R>(
        pair: &mut Lockstep<F, R>,
        mv: F::Move,
        chance: &mut impl Chance,
        rules: Rules,
        answer: impl Fn(&F::Snapshot) -> String,
    ) -> Option<Comparison>
    where
        F: Game,
        R: Game<Move = F::Move, Snapshot = F::Snapshot>,
        for<'a> &'a F::Snapshot: Into<Board>,
    {
        let compared = catch_unwind(AssertUnwindSafe(|| {
            let divergence = pair.step(mv, chance).err()?;
            let states = [&pair.reference().snapshot(), &pair.fast().snapshot()];
            Some(Comparison::of_states(states, divergence, rules, answer))
        }));
        compared.unwrap_or_else(|panic| Some(Comparison::of_panic("in", panic)))
    }

    /// `when` is `in` or `after` the step that shows it.
    pub fn of_panic(when: &str, panic: Box<dyn Any + Send>) -> Comparison {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        let row = Row::new(String::new(), "the game goes on", message);
        let heading = format!("A simulator panics {when} this step");
        Comparison::new(&heading, ["the log", "Stoker"], vec![row])
    }

    pub fn of_states<S: Debug>(
        states: [&S; 2],
        divergence: impl Display,
        rules: Rules,
        answer: impl Fn(&S) -> String,
    ) -> Comparison
    where
        for<'a> &'a S: Into<Board>,
    {
        let [expected, actual] = states.map(answer);
        let answers =
            Answers::new(rules, expected.as_bytes(), actual.as_bytes(), WhiteSpace::Ignored);
        let hidden = (!answers.differ()).then(|| hidden_difference(states)).flatten();
        let rows = hidden.into_iter().chain(answers.rows).collect();
        let boards = Some(states.map(Into::into)).filter(|[expected, actual]| expected != actual);
        let heading = format!("The simulators part: {divergence}");
        Comparison { boards, remarks: answers.remarks, ..Comparison::new(&heading, ENGINES, rows) }
    }
}

/// The first field that differs, for states whose answers do not show it.
fn hidden_difference(states: [&impl Debug; 2]) -> Option<Row> {
    let [expected, actual] = states.map(|state| format!("{state:#?}"));
    let (expected, actual) = expected.lines().zip(actual.lines()).find(|(a, b)| a != b)?;
    Some(Row::new("state".into(), expected.trim_end_matches(','), actual.trim_end_matches(',')))
}

/// A line of bounded length in which nothing is invisible: a space is `␣` unless it is the first
/// between two words, and what does not print is escaped.
pub fn visible(line: &[u8]) -> String {
    let (kept, rest) = line.split_at(line.len().min(LONGEST_LINE));
    let (mut text, end_of_words) = (String::new(), line.trim_ascii_end().len());
    let mut offset = 0;
    for chunk in kept.utf8_chunks() {
        for (index, character) in chunk.valid().char_indices() {
            let at = offset + index;
            match character {
                ' ' if at == 0 || at >= end_of_words || line[at - 1] == b' ' => text.push('␣'),
                '\\' | '"' | '\'' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
        offset += chunk.valid().len() + chunk.invalid().len();
    }
    text + if rest.is_empty() { "" } else { "…" }
}
