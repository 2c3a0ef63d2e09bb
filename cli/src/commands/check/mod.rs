//! `stoker check`.

mod classic;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use stoker_engine::basic::log::{ReadError, validate};
use stoker_engine::basic::{JUDGE_MAX_OPS, Subtask};
use stoker_engine::text::LineError;

use super::run::source::Source;
use crate::common::format::FormatOptions;
use crate::common::input::Input;
use crate::common::options::{Replaying, Reporting, parse_subtask};
use crate::common::output::{self, BAD, GOOD};
use crate::common::{Status, progress};

/// Validate tests as a judge would: strict form, rules, length
///
/// A log names its own rules. A classic one must also meet its `expect` lines, and not overflow.
/// The exit status is 1 if a file is rejected, and 2 if one cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stoker check tests/*.in --subtask 3")]
pub struct Args {
    /// The tests; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Also demand this subtask's promise, 1 to 4 (basic rules)
    #[arg(long, value_name = "K", value_parser = parse_subtask)]
    subtask: Option<Subtask>,
    /// The most operations that a test may have
    #[arg(long, value_name = "N", default_value_t = JUDGE_MAX_OPS)]
    max_ops: u64,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    replaying: Replaying,
    #[command(flatten)]
    reporting: Reporting,
}

/// A file's number of operations, or why it is rejected.
struct CheckedFile {
    /// As it was given, since JSON has its own escapes.
    file: String,
    result: Result<u64, LineError>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let bar = progress::bar(Some(args.files.len() as u64), "files");
    let checked = bar.wrap_iter(args.files.iter()).map(|path| judge(path, &args));
    let checked: Vec<CheckedFile> = checked.collect::<anyhow::Result<_>>()?;
    drop(bar);

    let valid = checked.iter().all(|file| file.result.is_ok());
    let printed =
        if args.reporting.json { print_json(&checked, valid, &args) } else { print(&checked) };
    output::ignore_closed_pipe(printed)?;
    Ok(if valid { Status::Success } else { Status::Finding })
}

fn judge(path: &Path, args: &Args) -> anyhow::Result<CheckedFile> {
    let Input { name, reader } = Input::open(Some(path))?;
    let result = match Source::open(reader).with_context(|| format!("cannot read {name}"))? {
        Source::Classic(bytes) => {
            let format = args.format.load_for_log(&bytes).with_context(|| name.clone())?;
            classic::validate(&name, &bytes, &format, args)
        }
        Source::Basic(reader) => {
            args.format.refuse().with_context(|| name.clone())?;
            match validate(reader, args.subtask.unwrap_or_default(), args.max_ops) {
                Ok(ops) => Ok(ops),
                Err(ReadError::Line(error)) => Err(error.map(|fault| fault.to_string())),
                Err(error) => return Err(error).context(name),
            }
        }
    };
    let file = if path == Path::new("-") { name } else { path.display().to_string() };
    Ok(CheckedFile { file, result })
}

fn print(checked: &[CheckedFile]) -> anyhow::Result<()> {
    let mut out = output::stdout();
    for CheckedFile { file, result } in checked {
        let file = output::shown(file);
        match result {
            Ok(ops) => writeln!(out, "{file}: {GOOD}ok{GOOD:#}, n = {ops}")?,
            Err(error) => writeln!(out, "{file}: {BAD}rejected{BAD:#}: {error}")?,
        }
    }
    Ok(())
}

fn print_json(checked: &[CheckedFile], valid: bool, args: &Args) -> anyhow::Result<()> {
    use serde_json::json;
    let files = checked.iter().map(|CheckedFile { file, result }| match result {
        Ok(ops) => json!({ "file": file, "valid": true, "ops": ops }),
        Err(error) => {
            json!({ "file": file, "valid": false, "line": error.line, "error": error.cause })
        }
    });
    let rulings = args.replaying.rulings.unwrap_or_default();
    output::json(&json!({ "valid": valid, "rulings": rulings, "files": files.collect::<Vec<_>>() }))
}
