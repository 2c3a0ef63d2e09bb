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
        let series_of = |pairing: Pairing| {
            let folder = match_folder(plan, pairing).map_or(folder.into(), |it| folder.join(it));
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

/// A round robin has a folder for each match: `01-03`, or `01-03-decks-02-01` if it is both of
/// agents and of decks.
fn match_folder(plan: &Plan, pairing: Pairing) -> Option<String> {
    let name = |places: [usize; 2], count: usize| {
        places.map(|place| numbered(place as u64 + 1, count as u64)).join("-")
    };
    let agents = plan.rates_agents().then(|| name(pairing.agents, plan.agents.len()));
    let decks = plan.has_deck_round_robin().then(|| name(pairing.decks, plan.decks().len()));
    agents.into_iter().chain(decks).reduce(|agents, decks| format!("{agents}-decks-{decks}"))
}
