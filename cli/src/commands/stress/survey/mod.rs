//! `stress --keep-going` and `stress --known`: what a survey found, as a table and as a page.

mod page;
mod table;
mod words;

use std::path::Path;

use anyhow::bail;
use stoker_harness::files::Files;
use stoker_harness::survey::Report;

use crate::commands::view;
use crate::common::Status;
pub use table::print;

pub const PAGE: &str = "index.html";
const REPLAY: &str = "replay.html";

/// Adds the page, and each group's replay, to the folder in which the survey is saved.
pub fn draw(report: &Report, folder: &Path, files: &Files) -> anyhow::Result<()> {
    let mut replays = Vec::new();
    for name in report.groups.iter().flat_map(|group| &group.folder) {
        // A log that is too long for a page still has its files.
        if let Ok(replay) = view::page_of_saved(&folder.join(name), name) {
            files.write(&folder.join(name).join(REPLAY), replay)?;
            replays.push(name.as_str());
        }
    }
    Ok(files.write(&folder.join(PAGE), page::render(report, &replays))?)
}

pub fn status(report: &Report) -> anyhow::Result<Status> {
    if report.groups.is_empty() && report.is_all_unsupported() {
        let why = report.unsupported_reason.as_deref().unwrap_or_default();
        bail!("nothing was tested, as the program supports none of the logs: {why}");
    }
    Ok(if report.groups.is_empty() { Status::Success } else { Status::Finding })
}
