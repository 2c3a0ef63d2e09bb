//! A move's events, laid out for reading: numbered, indented under their causes, and with loops
//! found, so that a chain 4,000 events deep stays near the left margin.

use std::ops::Range;

const DEEPEST_INDENT: usize = 6;
const LONGEST_ROUND: usize = 48;
/// Fewer repeats, such as a board full of whelps, are no loop.
const FEWEST_ROUNDS: usize = 9;
const ROUNDS_SHOWN_FIRST: usize = 2;
/// The hit that takes a hero to 0 is in the last round but one.
const ROUNDS_SHOWN_LAST: usize = 2;

/// One event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1 within the move.
    pub number: usize,
    /// The number of the event that caused it.
    pub cause: Option<usize>,
    pub indent: usize,
    pub text: String,
    pub remark: Option<&'static str>,
}

/// Events that repeat, apart from their amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Loop {
    start: usize,
    period: usize,
    rounds: usize,
}

impl Loop {
    fn all(self) -> Range<usize> {
        self.start..self.start + self.period * self.rounds
    }

    fn middle(self) -> Range<usize> {
        let all = self.all();
        all.start + ROUNDS_SHOWN_FIRST * self.period..all.end - ROUNDS_SHOWN_LAST * self.period
    }
}

/// All the events of one move.
#[derive(Clone, Debug, Default)]
pub struct Telling {
    lines: Vec<Line>,
    loops: Vec<Loop>,
}

/// A run of events.
pub struct Passage<'a> {
    pub lines: &'a [Line],
    /// For the middle of a loop, which may be folded away: what it holds.
    pub summary: Option<String>,
}

impl Telling {
    /// Takes each event's text, and the index of the earlier event that caused it.
    pub fn new(events: Vec<(String, Option<usize>)>) -> Telling {
        let shapes: Vec<String> = events.iter().map(|(text, _)| shape(text)).collect();
        let loops = find_loops(&shapes);
        let mut lines: Vec<Line> = Vec::with_capacity(events.len());
        for (index, (text, cause)) in events.into_iter().enumerate() {
            let within = loops.iter().find(|found| found.all().contains(&index));
            let indent = match within.filter(|found| index >= found.start + found.period) {
                Some(found) => lines[index - found.period].indent,
                None => cause.map_or(0, |cause| DEEPEST_INDENT.min(lines[cause].indent + 1)),
            };
            let (number, cause) = (index + 1, cause.map(|at| at + 1));
            lines.push(Line { number, cause, indent, text, remark: None });
        }
        Telling { lines, loops }
    }

    pub fn remark(&mut self, index: usize, remark: &'static str) {
        self.lines[index].remark = Some(remark);
    }

    pub fn passages(&self) -> Vec<Passage<'_>> {
        let mut passages = Vec::new();
        let mut told = 0;
        for found in &self.loops {
            let Range { start, end } = found.middle();
            let rounds = (end - start) / found.period;
            let summary = format!("{rounds} more rounds of this loop ({} to {end})", start + 1);
            passages.push(Passage { lines: &self.lines[told..start], summary: None });
            passages.push(Passage { lines: &self.lines[start..end], summary: Some(summary) });
            told = end;
        }
        passages.push(Passage { lines: &self.lines[told..], summary: None });
        passages
    }
}

/// An event's text without its amounts. The players' numbers stay.
fn shape(text: &str) -> String {
    let mut previous = "";
    let words = text.split(' ').filter(|word| {
        std::mem::replace(&mut previous, word) == "player" || !word.contains(char::is_numeric)
    });
    words.collect::<Vec<_>>().join(" ")
}

fn find_loops(shapes: &[String]) -> Vec<Loop> {
    let mut loops = Vec::new();
    let mut start = 0;
    while start < shapes.len() {
        let rest = &shapes[start..];
        let candidates = (1..=LONGEST_ROUND.min(rest.len() / FEWEST_ROUNDS)).map(|period| {
            let rounds = rest.chunks(period).take_while(|round| **round == rest[..period]).count();
            Loop { start, period, rounds }
        });
        // The shortest period wins a tie, since the last of equals is taken.
        let long = candidates.filter(|found| found.rounds >= FEWEST_ROUNDS);
        let found = long.rev().max_by_key(|found| found.all().end);
        start = found.map_or(start + 1, |found| found.all().end);
        loops.extend(found);
    }
    loops
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each event is caused by the one before it.
    fn chain(texts: impl IntoIterator<Item = String>) -> Telling {
        let events = texts.into_iter().enumerate();
        Telling::new(events.map(|(index, text)| (text, index.checked_sub(1))).collect())
    }

    #[test]
    fn a_deep_loop_stays_shallow_and_folds_its_middle() {
        let rounds =
            (0..2000).flat_map(|n| ["it triggers".into(), format!("it hurts (health {n})")]);
        let telling = chain(["it attacks".into()].into_iter().chain(rounds));
        assert_eq!(telling.lines.iter().map(|line| line.indent).max(), Some(2));
        let passages = telling.passages();
        assert_eq!(passages.iter().map(|part| part.lines.len()).collect::<Vec<_>>(), [5, 3992, 4]);
        let summary = passages[1].summary.as_deref();
        assert_eq!(summary, Some("1996 more rounds of this loop (6 to 3997)"));
    }

    #[test]
    fn players_are_told_apart_and_short_runs_stay_open() {
        let turns = chain((0..16).map(|n| format!("player {} draws", n % 2 + 1)));
        assert_eq!(turns.passages().len(), 1);
        assert_eq!(turns.lines[15].indent, DEEPEST_INDENT);
    }
}
