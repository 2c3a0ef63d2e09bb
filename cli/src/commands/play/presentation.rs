//! The forms that a report can take, some of them only for matches.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use stoker_harness::play::{Plan, Report};

use super::{heat_map, report, spreadsheet, table};
use crate::common::options::{Overwrite, Reporting};
use crate::common::output;

#[derive(clap::Args)]
pub struct Presentation {
    #[command(flatten)]
    pub reporting: Reporting,
    /// Print the matches as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also draw a round robin as a heat map, in an .svg or .html file
    #[arg(long, value_name = "FILE")]
    heat_map: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
    /// That of the run, if it has one.
    #[arg(skip)]
    pub checkpoint: Option<PathBuf>,
}

impl From<Reporting> for Presentation {
    fn from(reporting: Reporting) -> Presentation {
        let overwrite = Overwrite::default();
        Presentation { reporting, csv: false, heat_map: None, overwrite, checkpoint: None }
    }
}

impl Presentation {
    pub fn is_only_for_matches(&self) -> bool {
        self.csv || self.heat_map.is_some()
    }

    /// Fails now, and not after the games, if the report could not be given.
    pub fn check(&self, plan: &Plan) -> anyhow::Result<()> {
        let Some(path) = &self.heat_map else { return Ok(()) };
        ensure!(
            plan.is_round_robin(),
            "--heat-map needs a round robin: three decks or agents, or more"
        );
        ensure!(
            self.heat_map_ends_in(&["svg", "html", "htm"]),
            "the name of a heat map ends in .svg or .html, and {} does not",
            path.display()
        );
        // A run that goes on may have drawn this very map, which is then left as it is.
        let goes_on = self.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.exists());
        Ok(self.overwrite.files().overwrite(self.overwrite.force || goes_on).check(path)?)
    }

    /// If either the file or the printing fails, the other still keeps the result.
    pub fn show(&self, report: &Report) -> anyhow::Result<()> {
        let drawn = self.draw(report);
        let printed = if self.reporting.json {
            output::json(report)
        } else if self.csv {
            spreadsheet::render(report).and_then(|csv| Ok(output::raw_stdout().write_all(&csv)?))
        } else {
            report::print(report).map_err(Into::into)
        };
        drawn.and(printed)
    }

    fn draw(&self, report: &Report) -> anyhow::Result<()> {
        let Some(path) = &self.heat_map else { return Ok(()) };
        // The map of half a run would be in the way of the whole one's.
        if report.interrupted && self.checkpoint.is_some() {
            return Ok(());
        }
        let (title, legend) = (report::title(report), table::legend(&report.plan));
        let file = match self.heat_map_ends_in(&["svg"]) {
            true => heat_map::svg(&title, &legend, &table::rows(report))?,
            false => heat_map::page(&title, &legend, &table::rows(report)),
        };
        Ok(self.overwrite.files().write(path, file)?)
    }

    fn heat_map_ends_in(&self, endings: &[&str]) -> bool {
        let ending = self.heat_map.as_ref().and_then(|path| path.extension());
        ending.is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }
}
