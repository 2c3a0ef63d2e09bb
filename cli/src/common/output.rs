//! Results on standard output, messages on standard error, and their colours.
//!
//! Write styles freely, as in `"{GOOD}ok{GOOD:#}"`: they are stripped where colour is not wanted.
//! A terminal would obey the escapes in a file's name too, so names go through [`shown`].
//! `println!` panics on a closed pipe, so commands use these functions and pass the error up.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
pub use stoker_harness::files::shown;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// Standard output, for text with styles.
pub fn stdout() -> impl Write {
    Stdout(anstream::stdout().lock())
}

/// Standard output, byte for byte.
pub fn raw_stdout() -> impl Write {
    Stdout(io::stdout().lock())
}

/// Marks its errors, so that they are not blamed on the file that a command was reading.
struct Stdout<W>(W);

#[derive(Debug)]
struct CannotPrint(io::Error);

impl<W: Write> Write for Stdout<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(CannotPrint::mark)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes).map_err(CannotPrint::mark)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(CannotPrint::mark)
    }
}

impl CannotPrint {
    fn mark(error: io::Error) -> io::Error {
        io::Error::new(error.kind(), CannotPrint(error))
    }

    fn behind(error: &anyhow::Error) -> Option<&CannotPrint> {
        error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref())
    }
}

impl Display for CannotPrint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write to standard output: {}", self.0)
    }
}

impl std::error::Error for CannotPrint {}

pub fn json(report: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut out = BufWriter::new(raw_stdout());
    serde_json::to_writer_pretty(&mut out, report).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// A remark on standard error. There is nowhere to report a failure to write it.
pub fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn warning(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn error(error: &anyhow::Error) {
    let message = match (CannotPrint::behind(error), error.downcast_ref()) {
        (Some(cause), _) => cause.to_string(),
        (_, Some(stoker_harness::Error::Exists(_))) => {
            format!("{error:#}: pass --force to overwrite it")
        }
        _ => format!("{error:#}"),
    };
    note(format_args!("{BAD}error:{BAD:#} {}", shown_lines(&message)));
}

/// As [`shown`], for text of several lines.
pub fn shown_lines(text: &str) -> String {
    text.split('\n').map(shown).collect::<Vec<_>>().join("\n")
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Lets a finding keep its exit status when the reader has gone, as in `stoker check … | head`.
pub fn ignore_closed_pipe(printed: anyhow::Result<()>) -> anyhow::Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Writes `1234567` as `1,234,567`.
pub fn count(number: u64) -> impl Display {
    indicatif::HumanCount(number)
}

/// How many a second.
pub fn rate(number: u64, time: Duration) -> String {
    per_second(number as f64 / time.as_secs_f64())
}

/// A whole number, or two significant digits of a small one.
pub fn per_second(rate: f64) -> String {
    if rate > 0.0 && rate < 10.0 {
        format!("{rate:.*}", (1.0 - rate.log10().floor()) as usize)
    } else {
        count(rate as u64).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_rate_is_not_rounded_to_nothing() {
        let rates = [0.0, 0.00417, 0.5, 2.34, 12.7, 1234.0].map(per_second);
        assert_eq!(rates, ["0", "0.0042", "0.50", "2.3", "12", "1,234"]);
    }
}
