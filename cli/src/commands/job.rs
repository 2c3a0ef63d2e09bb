//! Runs a job of the harness as a command: with progress, Ctrl-C, and the report at the end.

use anyhow::{bail, ensure};
use stoker_harness::{Error, Report, Runner, Stop};

use super::play::Presentation;
use super::{fuzz, generate, hunt, import};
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
                let _ = output::ignore_closed_pipe(show(&report, form).map(drop))
                    .inspect_err(output::error);
                Err((*source).into())
            }
            Err(error) => Err(error.into()),
        };
        if self.stop.is_requested() && !matches!(concluded, Ok(Status::Finding)) {
            let _ = output::ignore_closed_pipe(concluded.map(drop)).inspect_err(output::error);
            self.stop.pass_on_signal();
            bail!("interrupted");
        }
        concluded
    }
}

pub fn show(report: &Report, form: &Presentation) -> anyhow::Result<Status> {
    if let Report::Play(report) = report {
        return form.show(report).map(|()| Status::Success);
    }
    ensure!(!form.is_only_for_matches(), "--csv and --heat-map are for shards of `play`");
    let printed = match report {
        Report::Fuzz(report) if !form.format.json => fuzz::print(report).map_err(Into::into),
        Report::Gen(report) if !form.format.json => generate::print(report).map_err(Into::into),
        Report::Hunt(report) if !form.format.json => hunt::print(report).map_err(Into::into),
        Report::Import(report) if !form.format.json => import::print(report).map_err(Into::into),
        _ => output::json(report),
    };
    output::ignore_closed_pipe(printed)?;
    if let Report::Import(report) = report {
        return import::status(report);
    }
    let diverges = matches!(report, Report::Fuzz(report) if report.divergences > 0);
    Ok(if diverges { Status::Finding } else { Status::Success })
}
