//! Results on standard output, messages on standard error, and their colours.
//!
//! Write styles freely, as in `"{GOOD}ok{GOOD:#}"`: they are stripped where colour is not wanted.
//! `println!` panics on a closed pipe, so commands use these functions and pass the error up.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// Standard output, for `write!`.
pub fn stdout() -> impl Write {
    anstream::stdout().lock()
}

pub fn json(report: &impl serde::Serialize) -> anyhow::Result<()> {
    let text = serde_json::to_string_pretty(report)?;
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// A remark on standard error. There is nowhere to report a failure to write it.
pub fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn error(error: &anyhow::Error) {
    note(format_args!("{BAD}error:{BAD:#} {error:#}"));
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
