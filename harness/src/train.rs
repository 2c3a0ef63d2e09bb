//! Learns a network by self-play, and writes it to a file.
//!
//! ```
//! use stoker_harness::{Runner, choice, train::Trainer};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("my.net");
//! let report = Trainer::new(&path).games(20).run(&Runner::new())?;
//! let network = choice::read_network("my.net", std::fs::File::open(&path)?)?;
//! assert_eq!(report.network, Some(format!("{:016x}", network.fingerprint())));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fs::File;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;
use stoker_engine::classic::Format;
use stoker_search::classic::train::{Progress, Round, Training};

use crate::choice::{fingerprint, read_network};
use crate::error::keeping;
use crate::files::Files;
use crate::play::entrants;
use crate::run::Workers;
use crate::{Error, Event, Origin, Runner};

/// The most games of self-play in a run.
pub const MAX_GAMES: u64 = 1_000_000_000;

/// What to train on, for how long, and where to keep the network.
#[derive(Clone, Debug)]
#[must_use]
pub struct Trainer {
    out: PathBuf,
    format: Format,
    games: u64,
    seed: u64,
}

/// The result of a [`Trainer`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The seed.
    pub seed: u64,
    /// The games of self-play that were asked for.
    pub games: u64,
    /// The rounds of the whole run.
    pub rounds: usize,
    /// Those that are done.
    pub curve: Vec<Round>,
    /// The decks that the network is tested on and never trained on: their codes, or else their lists.
    pub held_out: Vec<String>,
    /// The fingerprint of the best network. Before the first round's end there is none, and no file.
    pub network: Option<String>,
    /// Whether it was cut short.
    pub interrupted: bool,
    /// The run.
    pub origin: Origin,
}

/// What a checkpoint keeps.
#[derive(Serialize, Deserialize)]
struct Saved<N> {
    training: Progress,
    /// The fingerprint of the best network after each round, by which the run knows its own file.
    networks: N,
}

impl Trainer {
    /// From nothing, in `classic`, with [`Training::DEFAULT_GAMES`].
    pub fn new(out: impl Into<PathBuf>) -> Trainer {
        let games = Training::DEFAULT_GAMES;
        Trainer { out: out.into(), format: Format::default(), games, seed: 0 }
    }

    /// The cards to train on.
    pub fn format(self, format: Format) -> Trainer {
        Trainer { format, ..self }
    }

    /// The games of self-play.
    pub fn games(self, games: u64) -> Trainer {
        Trainer { games, ..self }
    }

    /// The seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Trainer {
        Trainer { seed, ..self }
    }

    /// Trains, and writes the best network so far even if it is stopped.
    ///
    /// # Errors
    ///
    /// There are no games or too many, the checkpoint is of another run, or the file cannot be
    /// written.
    pub fn run(&self, runner: &Runner) -> Result<Report, Error> {
        self.run_watched(runner, |_, _| {})
    }

    /// As [`run`](Trainer::run). `watch` is given each round with its number from 1 as it ends, and
    /// first those that a checkpoint holds.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn run_watched(
        &self,
        runner: &Runner,
        mut watch: impl FnMut(usize, &Round),
    ) -> Result<Report, Error> {
        let Trainer { games, seed, .. } = *self;
        runner.refuse_shard("training")?;
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::TrainingGames(games));
        }
        runner.check_output(&self.out)?;
        let settings = json!({ "games": games, "seed": seed });
        let origin = Origin::new("train", runner, settings).in_format(&self.format);
        let mut workers = Workers::new(runner)?;
        let mut training = Training::new(self.format.kept(), games, seed);
        let resume = |saved: &Saved<Vec<u64>>| training.resume(&saved.training).is_ok();
        let saved = workers.resume(origin.clone(), resume)?;
        let mut networks = saved.map_or(Vec::new(), |saved| saved.networks);
        let files = self.files(runner, &networks);
        files.check(&self.out)?;

        let (total, done) = (training.rounds() as u64, training.curve().len());
        (1..).zip(training.curve()).for_each(|(number, round)| watch(number, round));
        runner.tell(Event::Began { unit: "rounds", total: Some(total), done: done as u64 });
        let stopped = || runner.stop.is_requested();
        while !training.is_finished() && workers.pool.install(|| training.advance(&stopped)) {
            networks.push(training.network().fingerprint());
            workers.save(Saved { training: training.progress(), networks: &networks }, true);
            let curve = training.curve();
            runner.tell(Event::Reached(curve.len() as u64));
            curve.last().into_iter().for_each(|round| watch(curve.len(), round));
        }
        runner.tell(Event::Ended);

        let network = (!training.curve().is_empty()).then(|| training.network());
        let report = Report {
            seed,
            games,
            rounds: training.rounds(),
            curve: training.curve().to_vec(),
            held_out: entrants(training.held_out()).into_iter().map(|it| it.code).collect(),
            network: network.map(fingerprint),
            interrupted: !training.is_finished(),
            origin,
        };
        let saved = network.map_or(Ok(()), |it| files.write(&self.out, it.to_bytes()));
        keeping(report, crate::Report::Train, saved)
    }

    /// A run that goes on may replace the network that it wrote when it was stopped, and no other.
    fn files(&self, runner: &Runner, own_networks: &[u64]) -> Files {
        let is_read = !own_networks.is_empty() && self.out.is_file();
        let file = is_read.then(|| File::open(&self.out).ok()).flatten();
        match file.and_then(|file| read_network("", file).ok()) {
            Some(old) if own_networks.contains(&old.fingerprint()) => {
                runner.files.clone().overwrite(true)
            }
            _ => runner.files.clone(),
        }
    }
}
