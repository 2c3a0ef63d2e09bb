//! The folder in which a run keeps its games.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use super::plan::{Pairing, Plan};
use crate::files::{Files, Series, claim, numbered};
use crate::{Error, Runner};

const EXTENSION: &str = "log";

pub struct Logs {
    files: Files,
    /// For a run that goes on: these leave alone a log that it had already written.
    careful: Option<Files>,
    /// One for each match.
    series: Vec<Series>,
    _claim: Option<File>,
}

impl Logs {
    /// Fails now if a log of the games in `share` could not be written.
    pub fn open(
        folder: &Path,
        plan: &Plan,
        share: &Range<u64>,
        goes_on: bool,
        runner: &Runner,
    ) -> Result<Logs, Error> {
        let _claim = claim(folder, runner)?;
        // A run that goes on has made its checks, and may have written logs since it last saved.
        let careful = goes_on.then(|| runner.files.clone().overwrite(false));
        let files = careful.clone().map_or_else(|| runner.files.clone(), |it| it.overwrite(true));
        // A round robin has a folder for each match, such as `01-03`.
        let series_of = |pairing: Pairing| {
            let [a, b] = pairing.decks.map(|i| numbered(i as u64 + 1, plan.decks().len() as u64));
            let folder =
                if plan.is_round_robin() { folder.join(format!("{a}-{b}")) } else { folder.into() };
            Series { folder, extensions: &[EXTENSION], count: plan.games, share: share.clone() }
        };
        let series: Vec<Series> = plan.pairings().into_iter().map(series_of).collect();
        Series::check(&series, &files, runner)?;
        Ok(Logs { files, careful, series, _claim })
    }

    pub fn write(&self, match_index: usize, game: u64, log: &[u8]) -> Result<(), Error> {
        let path = self.series[match_index].path(game, EXTENSION);
        match &self.careful {
            Some(files) if files.write(&path, log).is_ok() => Ok(()),
            _ => self.files.write(&path, log),
        }
    }
}
