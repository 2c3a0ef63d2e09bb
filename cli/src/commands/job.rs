//! Runs a job of the harness as a command: with progress, Ctrl-C, and the report at the end.

use std::io;

use anyhow::{bail, ensure};
use stoker_harness::{Error, Report, Runner, Stop};

use super::play::Presentation;
use super::stress::survey;
use super::{fuzz, generate, hunt, import, review, train, tune};
use crate::common::options::{Checkpointing, Overwrite, Random, Sharding};
use crate::common::{Status, output, progress};

pub struct Job {
    pub runner: Runner,
    pub stop: Stop,
}

impl Job {
    /// Call it once the inputs are read. From then on Ctrl-C waits for the report.
    pub fn new(random: Random, overwrite: Overwrite) -> anyhow::Result<Job> {
        let stop = Stop::on_signals()?;
        let runner = Runner::new().threads(random.threads()).files(overwrite.files());
        Ok(Job { runner: runner.stop_on(stop.clone()).on_event(progress::listener()), stop })
    }

    pub fn shard(mut self, sharding: Sharding) -> Job {
        self.runner = sharding.shard.into_iter().fold(self.runner, Runner::shard);
        self
    }

    pub fn checkpoint(mut self, checkpointing: &Checkpointing) -> Job {
        self.runner = checkpointing.checkpoint.iter().fold(self.runner, Runner::checkpoint);
        self
    }

    /// Shows what was done, even if not all of it could be saved.
    pub fn conclude(
        self,
        ran: Result<Report, Error>,
        form: &Presentation,
    ) -> anyhow::Result<Status> {
        let concluded = match ran {
            Ok(report) => show(&report, form),
            Err(Error::Unsaved { report, source }) => {
                mention(show(&report, form));
                Err((*source).into())
            }
            Err(error) => Err(error.into()),
        };
        if self.stop.is_requested() && !matches!(concluded, Ok(Status::Finding)) {
            mention(concluded);
            self.stop.pass_on_signal();
            bail!("interrupted");
        }
        concluded
    }
}

/// Prints the error of an ending that something worse takes the place of.
fn mention(ending: anyhow::Result<Status>) {
    let _ = output::ignore_closed_pipe(ending.map(drop)).inspect_err(output::error);
}

pub fn show(report: &Report, form: &Presentation) -> anyhow::Result<Status> {
    let print = |as_text: &dyn Fn() -> io::Result<()>| {
        ensure!(!form.is_only_for_matches(), "--csv and --heat-map are for shards of `play`");
        let json = form.reporting.json;
        output::ignore_closed_pipe(if json {
            output::json(report)
        } else {
            as_text().map_err(Into::into)
        })
    };
    match report {
        Report::Play(report) => form.show(report).map(|()| Status::Success),
        Report::Fuzz(report) => {
            let status = if report.divergences > 0 { Status::Finding } else { Status::Success };
            print(&|| fuzz::print(report)).map(|()| status)
        }
        Report::Gen(report) => print(&|| generate::print(report)).map(|()| Status::Success),
        Report::Hunt(report) => print(&|| hunt::print(report)).map(|()| Status::Success),
        Report::Import(report) => {
            print(&|| import::print(report)).and_then(|()| import::status(report))
        }
        Report::Review(report) => print(&|| review::print(report)).map(|()| Status::Success),
        Report::Survey(report) => {
            print(&|| survey::print(report)).and_then(|()| survey::status(report))
        }
        Report::Train(report) => print(&|| train::print(report)).map(|()| Status::Success),
        Report::Tune(report) => print(&|| tune::print(report)).map(|()| Status::Success),
        _ => output::json(report).map(|()| Status::Success),
    }
}
