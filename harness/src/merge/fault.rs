//! Why reports are not exactly the parts of one run.

use std::io;

use super::reader::MAX_BYTES;
use crate::{Difference, Shard};

/// Why reports cannot be merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum MergeFault {
    #[error("cannot read {file}")]
    Read { file: String, source: io::Error },
    #[error("{file} is empty: its shard may have failed or still be running")]
    Empty { file: String },
    #[error("{file} is cut short")]
    CutShort { file: String },
    #[error("{file} is not a --json report: {cause}\n  {start}")]
    NotJson { file: String, cause: String, start: String },
    #[error("{file} is larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge { file: String },
    #[error(
        "{file} is not a --json report of play, fuzz, gen, hunt or a survey: it lacks an `origin`"
    )]
    NoOrigin { file: String },
    #[error("only play, fuzz, gen, hunt and surveys have shards, and {file} is of `{command}`")]
    Command { file: String, command: String },
    #[error("{file} is the report of a whole run, not of one with --shard")]
    WholeRun { file: String },
    #[error("{file}: shard {shard} was interrupted; run it again")]
    Interrupted { file: String, shard: Shard },
    #[error("{file} was written by stoker {version}, and this is {}", env!("CARGO_PKG_VERSION"))]
    Version { file: String, version: String },
    #[error("{file} is damaged: no shard of its run could have written it")]
    Damaged { file: String },
    #[error(
        "the shards are of different runs: {} is {} in {}, and {} in {}",
        difference.what, difference.values[0], files[0], difference.values[1], files[1]
    )]
    OtherRun { difference: Difference, files: Box<[String; 2]> },
    #[error("shard {shard} is repeated: it is in {} and in {}", files[0], files[1])]
    Repeated { shard: Shard, files: [String; 2] },
    #[error("there is no report to merge")]
    NoReport,
    #[error("missing {missing} of {count} shards: {}", listed(first, *missing))]
    Missing { missing: u32, count: u32, first: Vec<Shard> },
    #[error("the shards are damaged: together they do not hold the whole run")]
    Incomplete,
}

fn listed(first: &[Shard], of: u32) -> String {
    let more = (of as usize > first.len()).then(|| "…".to_owned());
    first.iter().map(Shard::to_string).chain(more).collect::<Vec<_>>().join(", ")
}
