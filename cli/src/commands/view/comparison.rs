//! Expected beside actual.

use std::fmt::{Debug, Display};

use stoker_engine::Game;
use stoker_engine::lockstep::Lockstep;

use super::align::{Pair, align};
use crate::board::Board;
use crate::common::options::Rules;

pub const ENGINES: [&str; 2] = ["the reference", "the fast engine"];
const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 400;
const BASIC_LINES: [&str; 5] = ["result", "hero 1", "minions 1", "hero 2", "minions 2"];

pub struct Comparison {
    pub heading: String,
    /// Where the expected and the actual values come from.
    pub sources: [&'static str; 2],
    pub rows: Vec<Row>,
    /// The expected and the actual position, if they are known and look different.
    pub boards: Option<[Board; 2]>,
}

pub struct Row {
    pub label: String,
    /// Expected, then actual. `None` is a missing line.
    pub cells: [Option<String>; 2],
}

impl Row {
    pub fn new(label: String, expected: &str, actual: &str) -> Row {
        Row { label, cells: [expected, actual].map(|text| Some(tidy(text))) }
    }

    pub fn differs(&self) -> bool {
        self.cells[0] != self.cells[1]
    }
}

impl Comparison {
    pub fn new(heading: &str, sources: [&'static str; 2], rows: Vec<Row>) -> Comparison {
        Comparison { heading: heading.into(), sources, rows, boards: None }
    }

    /// The two simulators where they have parted. The reference is the one expected.
    pub fn of_engines<F, R>(
        pair: &Lockstep<F, R>,
        divergence: impl Display,
        rules: Rules,
        answer: impl Fn(&F::Snapshot) -> String,
    ) -> Comparison
    where
        F: Game,
        R: Game<Move = F::Move, Snapshot = F::Snapshot>,
        for<'a> &'a F::Snapshot: Into<Board>,
    {
        let states = [&pair.reference().snapshot(), &pair.fast().snapshot()];
        Comparison::of_states(states, divergence, rules, answer)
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
        let mut rows = answer_rows(rules, &expected, &actual);
        let boards = Some(states.map(Into::into)).filter(|[expected, actual]| expected != actual);
        if !rows.iter().any(Row::differs) {
            rows.extend(hidden_difference(states));
        }
        let heading = format!("The simulators part: {divergence}");
        Comparison { heading, sources: ENGINES, rows, boards }
    }
}

/// The first field that differs, for states whose answers do not show it.
fn hidden_difference(states: [&impl Debug; 2]) -> Option<Row> {
    let [expected, actual] = states.map(|state| format!("{state:#?}"));
    let (expected, actual) = expected.lines().zip(actual.lines()).find(|(a, b)| a != b)?;
    Some(Row::new("state".into(), expected.trim_end_matches(','), actual.trim_end_matches(',')))
}

/// Two answers, line by line. A `classic` line names its topic, so a missing one shifts no others.
pub fn answer_rows(rules: Rules, expected: &str, actual: &str) -> Vec<Row> {
    let [expected, actual] = [expected, actual].map(|text| {
        let mut lines = text.lines().map(tidy).filter(|line| !line.is_empty());
        let mut shown: Vec<String> = lines.by_ref().take(MOST_LINES).collect();
        shown.extend(lines.next().map(|_| "…".into()));
        shown
    });
    let topic = |line: &str| {
        line.split(' ').take(if line.starts_with("result") { 1 } else { 2 }).collect::<String>()
    };
    let likeness = |i: usize, j: usize| match rules {
        Rules::Basic => (i == j).then_some(1),
        Rules::Classic => Some(if topic(&expected[i]) == topic(&actual[j]) { 100 } else { 1 }),
    };
    let row = |pair| {
        let (i, j) = match pair {
            Pair::Both(i, j) => (Some(i), Some(j)),
            Pair::Left(i) => (Some(i), None),
            Pair::Right(j) => (None, Some(j)),
        };
        let label = i.filter(|_| rules == Rules::Basic).and_then(|i| BASIC_LINES.get(i));
        let cells = [i.map(|i| expected[i].clone()), j.map(|j| actual[j].clone())];
        Row { label: label.copied().unwrap_or_default().into(), cells }
    };
    align(expected.len(), actual.len(), likeness).into_iter().map(row).collect()
}

/// With single spaces, no control characters, and a bounded length.
fn tidy(line: &str) -> String {
    let spaced = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut shown =
        spaced.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    let mut line: String = shown.by_ref().take(LONGEST_LINE).collect();
    line.extend(shown.next().map(|_| '…'));
    line
}
