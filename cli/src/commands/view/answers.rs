//! Lays a program's output beside the right answer, line by line, as the judge compares them.

use similar::{Algorithm, capture_diff_slices};

use super::comparison::{Row, visible};
use crate::common::options::Rules;

const MOST_LINES: usize = 60;
/// Far more than an answer has.
const MOST_WORDS: usize = 2_000;
const BASIC_LINES: [&str; 5] = ["result", "hero 1", "minions 1", "hero 2", "minions 2"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhiteSpace {
    Counts,
    Ignored,
}

pub struct Answers {
    pub rows: Vec<Row>,
    /// Which line differs first, and how the output was laid out.
    pub remarks: Vec<String>,
}

impl Answers {
    pub fn new(rules: Rules, expected: &[u8], actual: &[u8], white_space: WhiteSpace) -> Answers {
        let [wanted, mut printed] = [expected, actual].map(|text| lines(text, white_space));
        let laid_out = (white_space == WhiteSpace::Ignored)
            .then(|| lay_out_like(&wanted, &printed, actual))
            .flatten();
        let layout = "Line breaks do not count, so the output is laid out like the answer.";
        let layout = laid_out.map(|lines| printed = lines).map(|()| layout.to_owned());

        let (mut rows, mut first_difference) = (Vec::new(), None);
        for (i, j) in pair_up(rules, &wanted, &printed) {
            let lines = [i.map(|i| &wanted[i]), j.map(|j| &printed[j])];
            let label = i.filter(|_| rules == Rules::Basic).and_then(|i| BASIC_LINES.get(i));
            let row = Row {
                label: label.copied().unwrap_or_default().into(),
                cells: lines.map(|line| line.map(|line| shown(line, white_space))),
                differs: lines[0] != lines[1],
            };
            if row.differs && first_difference.is_none() {
                first_difference = Some(describe(i, &row));
            }
            rows.push(row);
        }
        Answers { rows, remarks: first_difference.into_iter().chain(layout).collect() }
    }

    pub fn differ(&self) -> bool {
        self.rows.iter().any(|row| row.differs)
    }
}

fn describe(index: Option<usize>, row: &Row) -> String {
    let line = index.map_or(0, |index| index + 1);
    match &row.cells {
        [Some(expected), Some(actual)] => {
            format!("Line {line} differs: expected “{expected}”, actual “{actual}”.")
        }
        [Some(expected), None] => format!("Line {line} is missing: “{expected}”."),
        [None, actual] => format!("A line is surplus: “{}”.", actual.as_deref().unwrap_or("")),
    }
}

/// The judge's white space, which is ASCII alone.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
    words.filter(|word| !word.is_empty()).take(MOST_WORDS)
}

/// Without what does not count.
fn lines(text: &[u8], white_space: WhiteSpace) -> Vec<Vec<u8>> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(|line| match white_space {
        WhiteSpace::Counts => line.to_vec(),
        WhiteSpace::Ignored => words(line).collect::<Vec<_>>().join(&b' '),
    });
    let mut lines = lines.filter(|line| !line.is_empty());
    let mut first: Vec<_> = lines.by_ref().take(MOST_LINES).collect();
    first.extend(lines.next().map(|_| "…\n".into()));
    first
}

/// Breaks the output where the answer breaks, if its own lines would put the blame on right words.
fn lay_out_like(wanted: &[Vec<u8>], printed: &[Vec<u8>], output: &[u8]) -> Option<Vec<Vec<u8>>> {
    let all: Vec<_> = words(output).collect();
    let lengths: Vec<_> = wanted.iter().map(|line| words(line).count()).collect();
    let as_many = all.len() == lengths.iter().sum::<usize>();
    let run_together =
        printed.len() == 1 && all.starts_with(&words(wanted.first()?).collect::<Vec<_>>());
    let mut rest = &all[..];
    let mut lines = Vec::new();
    for length in lengths.into_iter().chain([usize::MAX]) {
        let line;
        (line, rest) = rest.split_at(length.min(rest.len()));
        lines.extend((!line.is_empty()).then(|| line.join(&b' ')));
    }
    let helps = lines == wanted || run_together || (as_many && printed.len() != wanted.len());
    (helps && lines != printed).then_some(lines)
}

/// Indexes of lines that belong side by side, so that a missing or surplus one shifts no others.
fn pair_up(
    rules: Rules,
    wanted: &[Vec<u8>],
    printed: &[Vec<u8>],
) -> Vec<(Option<usize>, Option<usize>)> {
    // A `classic` line starts with its topic. A `basic` one is known only by its number.
    let topic = |line: &[u8]| match rules {
        Rules::Basic if wanted.len() == printed.len() => 0,
        Rules::Basic => usize::MAX,
        Rules::Classic => 2 - usize::from(line.trim_ascii_start().starts_with(b"result")),
    };
    let [old, new] = [wanted, printed].map(|lines| -> Vec<Vec<&[u8]>> {
        lines.iter().map(|line| words(line).take(topic(line)).collect()).collect()
    });
    let mut pairs = Vec::new();
    for stretch in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (mut old, mut new) = (stretch.old_range(), stretch.new_range());
        while !old.is_empty() || !new.is_empty() {
            pairs.push((old.next(), new.next()));
        }
    }
    pairs
}

fn shown(line: &[u8], white_space: WhiteSpace) -> String {
    match line.strip_suffix(b"\n") {
        Some([]) => "(an empty line)".into(),
        Some(line) => visible(line),
        None if white_space == WhiteSpace::Counts => visible(line) + " (no line break)",
        None => visible(line),
    }
}
