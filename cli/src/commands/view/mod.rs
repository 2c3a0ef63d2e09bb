//! `stoker view`.
//!
//! `basic` and `classic` play a log into a `Recording`, with each move's `words` and `changes`.
//! `evidence` adds what `stress` saved, and `page` writes all that as HTML.

mod answers;
mod basic;
mod classic;
mod comparison;
mod evidence;
mod identities;
mod page;
mod recording;
#[cfg(test)]
mod tests;
mod words;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;
use stoker_engine::classic::log::{Log, is_classic};
use stoker_engine::classic::{Format, State};
use stoker_harness::Runner;
use stoker_harness::board::changes;
use stoker_harness::review::{Report, Reviewer};

use crate::common::format::{FormatOptions, recorded_in};
use crate::common::input::Input;
use crate::common::options::{Overwrite, Replaying, Reporting, Rulings};
use crate::common::{Status, notes, output, progress};
use evidence::Evidence;
use recording::Recording;

const MAX_OPS: usize = 5_000;
const MAX_LOG_BYTES: usize = 4 << 20;
const MAX_PAGE_BYTES: usize = 64 << 20;
const USE_TRACE: &str = "`stoker run --trace` takes longer logs";

/// Write a replay that you can step through in a browser
///
/// The page is one file and needs no network. For a counterexample it shows expected beside actual
/// at the step where they part. A log may have up to 5,000 operations and 4 MiB.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  stoker view game.log --out game.html\n  \
                        stoker view stress-1 --out failure.html")]
pub struct Args {
    /// A log, or a folder that `stress` wrote [default: standard input]
    file: Option<PathBuf>,
    /// The page to write; `-` is standard output
    #[arg(long, value_name = "PAGE.html")]
    out: PathBuf,
    /// Also draw the chance of winning and the worst turns, as `stoker review` finds them by default
    #[arg(long, conflicts_with = "rulings")]
    review: bool,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    replaying: Replaying,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let to_stdout = args.out == Path::new("-");
    ensure!(!(to_stdout && args.reporting.json), "with --json, --out must name a file");
    let file = args.file.as_deref().map(evidence::log_in).transpose()?;
    let Input { name, reader } = Input::open(file.as_deref())?;
    let mut recording = record(&name, reader, &args).with_context(|| name.clone())?;
    if let Some(evidence) = file.as_deref().map(Evidence::beside).transpose()?.flatten() {
        evidence.add_to(&mut recording);
    }

    if !to_stdout {
        args.overwrite.files().check(&args.out)?;
    }
    let page =
        page::render(&title(file.as_deref(), &name), &recording).with_context(|| name.clone())?;
    if to_stdout {
        output::raw_stdout().write_all(page.as_bytes())?;
        return Ok(Status::Success);
    }
    args.overwrite.files().write(&args.out, page)?;
    let (page, ops) = (args.out.display().to_string(), recording.steps.len() - 1);
    let parts_at = recording.first_comparison();
    if args.reporting.json {
        let Recording { rules, rulings, .. } = recording;
        let report = json!({
            "page": page, "rules": rules, "rulings": rulings, "ops": ops, "parts_at": parts_at,
        });
        output::json(&recorded_in(report, &recording.format))?;
    } else {
        let parting =
            parts_at.map(|step| format!("; expected and actual are shown at step {step}"));
        let page = output::shown(page);
        output::note(format_args!("wrote {page}, n = {ops}{}", parting.unwrap_or_default()));
    }
    Ok(Status::Success)
}

/// A page gets passed around, and the folders are nobody else's business.
pub fn title(file: Option<&Path>, name: &str) -> String {
    let title = file.filter(|&path| path != "-").and_then(Path::file_name);
    title.map_or(name.into(), output::shown)
}

/// The page for a `classic` log with its review.
pub fn page_of_review(
    title: &str,
    log: &Log,
    bytes: &[u8],
    review: &Report,
) -> anyhow::Result<String> {
    let recording = classic::record_log(title, log, bytes, Some(Rulings::Current), State::new)?;
    page::render(title, &Recording { review: Some(review.clone()), ..recording })
}

/// The page for a folder that a survey has saved.
pub fn page_of_saved(folder: &Path, title: &str) -> anyhow::Result<String> {
    let file = evidence::log_in(folder)?;
    let bytes = std::fs::read(&file)?;
    let mut recording = match is_classic(&bytes) {
        Some(true) => {
            let format = Log::stated_format(&bytes).unwrap_or(Format::classic());
            classic::record_by(title, &bytes, format, None, State::new)?
        }
        _ => basic::record(&bytes, stoker_engine::basic::State::new)?,
    };
    Evidence::beside(&file)?.into_iter().for_each(|evidence| evidence.add_to(&mut recording));
    page::render(title, &recording)
}

fn record(name: &str, reader: impl Read, args: &Args) -> anyhow::Result<Recording> {
    let mut bytes = Vec::new();
    reader.take(MAX_LOG_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let mebibytes = MAX_LOG_BYTES >> 20;
    ensure!(
        bytes.len() <= MAX_LOG_BYTES,
        "a page takes a log of at most {mebibytes} MiB; {USE_TRACE}"
    );
    if is_classic(&bytes) != Some(true) {
        ensure!(!args.review, stoker_harness::Error::NothingToReview);
        args.format.refuse()?;
        return basic::record(&bytes, stoker_engine::basic::State::new);
    }
    let log = Log::parse_in(&args.format.load_for_log(&bytes)?, &bytes)?;
    notes::show(name, log.notes());
    let runner = Runner::new().on_event(progress::listener());
    let review = args.review.then(|| Reviewer::new().run(&log, &runner)).transpose()?;
    let recording = classic::record_log(name, &log, &bytes, args.replaying.rulings, State::new)?;
    Ok(Recording { review, ..recording })
}

fn check_length(ops: usize) -> anyhow::Result<()> {
    let limit = output::count(MAX_OPS as u64);
    ensure!(ops <= MAX_OPS, "a page shows at most {limit} operations, not {ops}; {USE_TRACE}");
    Ok(())
}
