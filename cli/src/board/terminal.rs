//! Draws boards and events with text.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::Style;

use super::Board;
use super::story::{Line, Telling};
use crate::common::output::{self, BOLD};

const DIM: Style = Style::new().dimmed();
const MARGIN: &str = "    ";
/// The middle of a loop is told in full up to this many events.
const LONGEST_UNFOLDED: usize = 200;

/// A game, told move by move.
pub struct Trace(BufWriter<Box<dyn Write>>);

impl Trace {
    /// It goes to standard error when a report needs standard output to itself.
    pub fn new(aside: bool) -> Trace {
        let sink: Box<dyn Write> =
            if aside { Box::new(anstream::stderr()) } else { Box::new(output::stdout()) };
        Trace(BufWriter::new(sink))
    }

    pub fn step(&mut self, title: impl Display, events: &Telling, board: &Board) -> io::Result<()> {
        let out = &mut self.0;
        writeln!(out, "{BOLD}{title}{BOLD:#}")?;
        for passage in events.passages() {
            match passage.summary.filter(|_| passage.lines.len() > LONGEST_UNFOLDED) {
                Some(summary) => writeln!(out, "{MARGIN}{DIM}   …  {summary}{DIM:#}")?,
                None => passage.lines.iter().try_for_each(|line| event(out, line))?,
            }
        }
        writeln!(out, "{board:#}")
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn event(out: &mut impl Write, line: &Line) -> io::Result<()> {
    let Line { number, cause, indent, text, remark } = line;
    let indent = "  ".repeat(*indent);
    write!(out, "{MARGIN}{DIM}{number:>4}{DIM:#}  {indent}{text}")?;
    match cause {
        Some(cause) => writeln!(out, "  {DIM}(because of {cause}){DIM:#}")?,
        None => writeln!(out)?,
    }
    remark.iter().try_for_each(|remark| writeln!(out, "{MARGIN}      {indent}{remark}"))
}
