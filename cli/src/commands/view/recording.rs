//! A played log, as a page shows it.

use stoker_engine::classic::Format;
use stoker_engine::text::Text;
use stoker_harness::review::Report;

use super::changes::Changes;
use super::comparison::Comparison;
use crate::board::Board;
use crate::board::story::Telling;
use crate::common::options::{Rules, Rulings};

pub struct Recording {
    pub rules: Rules,
    /// Only `classic` logs have any.
    pub rulings: Option<Rulings>,
    /// What describes the cards.
    pub format: Format,
    /// The start, and then one for each operation.
    pub steps: Vec<Frame>,
    /// What `stoker run` prints for the last step.
    pub answer: String,
    pub review: Option<Report>,
}

pub struct Frame {
    pub operation: String,
    /// What the mover does, such as `ends the turn`.
    pub words: String,
    /// The operation's line in the log.
    pub line: Option<u64>,
    pub comments: Vec<String>,
    pub events: Telling,
    /// The position afterwards.
    pub board: Board,
    pub changes: Changes,
    pub comparisons: Vec<Comparison>,
}

impl Frame {
    /// A step of which only the outcome is known.
    pub fn new(operation: String, line: Option<u64>, board: Board) -> Frame {
        let (words, comments, events, comparisons) = Default::default();
        let changes = Changes::unknown(&board);
        Frame { operation, words, line, comments, events, board, changes, comparisons }
    }
}

impl Recording {
    pub fn new(rules: Rules, start: Board) -> Recording {
        let start =
            Frame { changes: Changes::none(&start), ..Frame::new("start".into(), None, start) };
        Recording {
            rules,
            rulings: None,
            format: Format::default(),
            steps: vec![start],
            answer: String::new(),
            review: None,
        }
    }

    pub fn last(&mut self) -> &mut Frame {
        self.steps.last_mut().expect("the start is a step")
    }

    pub fn first_comparison(&self) -> Option<usize> {
        self.steps.iter().position(|step| !step.comparisons.is_empty())
    }

    /// Gives each comment to the operation on its line, or else to the next one. Those above
    /// `first_line` belong to the start, and those below the last operation to that.
    pub fn add_comments(&mut self, log: &Text, first_line: u64) {
        for line in log.lines() {
            let Some(at) = ["#", "//"].iter().filter_map(|mark| line.text.find(mark)).min() else {
                continue;
            };
            let step = match line.number < first_line {
                true => 0,
                false => self.steps.partition_point(|step| step.line < Some(line.number)),
            };
            let comment = line.text[at..].trim_start_matches(['#', '/']).trim();
            let step = step.min(self.steps.len() - 1);
            self.steps[step].comments.extend((!comment.is_empty()).then(|| comment.to_owned()));
        }
    }
}
