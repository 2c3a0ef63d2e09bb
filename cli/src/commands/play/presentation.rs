//! The forms that a report can take, for `play` and for `merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;

use super::plan::Plan;
use super::report::Report;
use super::standings::{legend, standings};
use super::{heat_map, spreadsheet};
use crate::common::files::{Folder, write_file};
use crate::common::options::{Format, Overwrite};

#[derive(clap::Args)]
pub struct Presentation {
    #[command(flatten)]
    pub format: Format,
    /// Print the matches as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also draw a round robin as a heat map, in an .svg or .html file
    #[arg(long, value_name = "FILE")]
    heat_map: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

impl Presentation {
    pub fn is_only_for_matches(&self) -> bool {
        self.csv || self.heat_map.is_some()
    }

    /// Fails now, and not after the games, if the report could not be given.
    pub fn check(&self, plan: &Plan) -> anyhow::Result<()> {
        let Some(path) = &self.heat_map else { return Ok(()) };
        ensure!(plan.is_round_robin(), "--heat-map needs a round robin: three decks or more");
        ensure!(
            self.heat_map_ends_in(&["svg", "html", "htm"]),
            "the name of a heat map ends in .svg or .html, and {} does not",
            path.display()
        );
        let (folder, name) = path.parent().zip(path.file_name()).unwrap_or((path, "".as_ref()));
        Folder::new(folder, self.overwrite.force)?.check(name)
    }

    /// If either the file or the printing fails, the other still keeps the result.
    pub fn show(&self, report: &Report) -> anyhow::Result<()> {
        let drawn = self.draw(report);
        let printed = if self.format.json {
            report.print_json()
        } else if self.csv {
            let csv = spreadsheet::render(&report.plan, &report.tallies);
            io::stdout().write_all(csv.as_bytes()).map_err(Into::into)
        } else {
            report.print_text().map_err(Into::into)
        };
        drawn.and(printed)
    }

    fn draw(&self, report: &Report) -> anyhow::Result<()> {
        let Some(path) = &self.heat_map else { return Ok(()) };
        let (title, plan) = (report.title(), &report.plan);
        let svg = heat_map::svg(&title, &legend(plan), &standings(plan, &report.tallies))?;
        let file = if self.heat_map_ends_in(&["svg"]) { svg } else { heat_map::page(&title, &svg) };
        write_file(path, file, self.overwrite.force)
    }

    fn heat_map_ends_in(&self, endings: &[&str]) -> bool {
        let ending = self.heat_map.as_ref().and_then(|path| path.extension());
        ending.is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }
}
