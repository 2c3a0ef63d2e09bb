//! Why a job could not be done.

use std::io;
use std::path::{Path, PathBuf};

use crate::choice::BUILT_IN_NETWORK;
use crate::files::shown;
use crate::play::{MAX_AGENTS, MAX_DECKS, MAX_GAMES, MAX_MATCHES};
use crate::review::MAX_OPERATIONS;
use crate::{CheckpointFault, Report, train};

/// Why a job could not be done. Paths are [`shown`] safely.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error("cannot read {}", shown(path))]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}", shown(path))]
    Write { path: PathBuf, source: io::Error },
    #[error("{} exists", shown(.0))]
    Exists(PathBuf),
    #[error("{} is {kind}, not a file", shown(path))]
    NotAFile { path: PathBuf, kind: &'static str },
    #[error("{} is a file, not a folder", shown(.0))]
    NotAFolder(PathBuf),
    #[error("{} is an input of this run, and is never overwritten", shown(.0))]
    OwnInput(PathBuf),
    #[error("{} is the checkpoint of this run: name another file", shown(.0))]
    OwnCheckpoint(PathBuf),
    #[error("another run is writing to {}: wait for it, or name another folder", shown(.0))]
    FolderInUse(PathBuf),

    #[error("cannot go on from {}", shown(path))]
    Checkpoint { path: PathBuf, source: CheckpointFault },
    #[error("{job} takes no {option}")]
    Unsupported { job: &'static str, option: &'static str },
    #[error("cannot start {threads} threads")]
    Threads { threads: usize, source: io::Error },

    #[error("a run takes at least 1 and at most {MAX_DECKS} decks, not {0}")]
    DeckCount(usize),
    #[error("the decks of a run must all be of one format")]
    MixedFormats,
    #[error("a run has at most {MAX_GAMES} games")]
    TooManyGames,
    #[error("a sequential test is of one match: give two decks, or play mirrors")]
    SprtOfRoundRobin,
    #[error("a sequential test is of one match: give two agents")]
    SprtOfManyAgents,
    #[error("a run takes at least 1 and at most {MAX_AGENTS} agents, not {0}")]
    AgentCount(usize),
    #[error("a run has at most {MAX_MATCHES} matches: give fewer decks or agents, or play mirrors")]
    TooManyMatches,
    #[error("the agent `{}` is for the other rule set", shown(.0))]
    AgentRules(String),
    #[error("the agent `{name}` cannot start: {why}")]
    AgentStart { name: String, why: String },
    #[error("a network and expected lists are for planner and champion, under the classic rules")]
    NoLearner,
    #[error("there are {networks} networks for {agents} agents: give one, or one for each agent")]
    NetworkCount { networks: usize, agents: usize },
    #[error("the agent `{}` has no network: write {BUILT_IN_NETWORK} in its place", shown(.0))]
    SurplusNetwork(String),
    #[error("training takes at least 1 and at most {max} games, not {0}", max = train::MAX_GAMES)]
    TrainingGames(u64),
    #[error("the game is over, so no game can start from it")]
    GameOver,
    #[error(transparent)]
    Replay(#[from] stoker_engine::classic::log::ReplayError),
    #[error("a review takes at most {MAX_OPERATIONS} operations, not {0}")]
    TooLongToReview(usize),
    #[error(
        "only classic games are reviewed. Under the basic rules nearly every turn has a certain \
         win, which `best` finds"
    )]
    NothingToReview,
    #[error(transparent)]
    Impossible(#[from] stoker_search::basic::generate::Impossible),
    #[error(transparent)]
    Swap(#[from] crate::tune::BadSwap),

    #[error("{name}")]
    BadLog { name: String, source: Box<dyn std::error::Error + Send + Sync> },
    #[error("{} holds no test: no .in file, and no .log file", shown(.0))]
    NoTests(PathBuf),
    #[error("{} holds no replay: no .xml file", shown(.0))]
    NoReplays(PathBuf),
    #[error("cannot start `{program}`: {cause}{hint}")]
    Start { program: String, cause: io::Error, hint: String },
    #[error(
        "`{program}` gave no greeting: it {cause}. A simulator that serves first prints the line \
         {{\"protocol\": 1}}, and flushes its output after each line{stderr}"
    )]
    NoGreeting { program: String, cause: String, stderr: String },
    #[error("the program's greeting cannot be used: {0}")]
    BadGreeting(String),
    #[error("{name}")]
    BadKnown { name: String, source: stoker_engine::text::LineError },
    #[error("cannot {step}")]
    Judge { step: &'static str, source: io::Error },

    /// A file could not be written. The report has what was done, so that it is not lost.
    #[error("not all files were written")]
    Unsaved { report: Box<Report>, source: Box<Error> },
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Error {
        |source| Error::Read { path: path.into(), source }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Error {
        |source| Error::Write { path: path.into(), source }
    }
}

/// The report, by itself or inside the error that `saved` holds.
pub(crate) fn keeping<R>(
    report: R,
    wrap: fn(R) -> Report,
    saved: Result<(), Error>,
) -> Result<R, Error> {
    match saved {
        Ok(()) => Ok(report),
        Err(error) => Err(Error::Unsaved { report: wrap(report).into(), source: error.into() }),
    }
}
