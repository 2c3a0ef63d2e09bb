//! What the reports of all jobs have in common.

use std::time::Duration;

use crate::{fuzz, generate, hunt, import, play, review, survey, train, tune};

/// The report of any job but a `stress` test that is no survey.
#[derive(Debug, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is named after its command")]
pub enum Report {
    Play(play::Report),
    Fuzz(fuzz::Report),
    Gen(generate::Report),
    Hunt(hunt::Report),
    Import(import::Report),
    Review(review::Report),
    Survey(Box<survey::Report>),
    Train(train::Report),
    Tune(Box<tune::Report>),
}

/// The work of this process alone, without what a checkpoint already held.
///
/// It is no part of a report's JSON, which is the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// Time on the clock.
    pub time: Duration,
    /// Games played.
    pub games: u64,
    /// Moves made.
    pub actions: u64,
}
