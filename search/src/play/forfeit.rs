//! Why a game was lost without being played out.

use std::fmt::Display;

/// How an agent lost a game that was not over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}: {detail}")]
#[non_exhaustive]
pub struct Forfeit {
    /// Its kind, by which forfeits are counted.
    pub reason: ForfeitReason,
    /// What happened this time.
    pub detail: String,
}

/// The kinds of forfeit. Each prints and serializes as its name in lower case, with hyphens.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    serde::Serialize,
    serde::Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ForfeitReason {
    /// Its move broke a rule, or was no move at all.
    IllegalMove,
    /// It chose no move.
    NoMove,
    /// Its program printed something that is no answer.
    BadAnswer,
    /// It ran out of time.
    Timeout,
    /// Its program ended, or could not be started again.
    Crash,
}

impl Forfeit {
    /// A forfeit of this kind.
    #[cold]
    pub fn new(reason: ForfeitReason, detail: impl Display) -> Forfeit {
        Forfeit { reason, detail: detail.to_string() }
    }
}
