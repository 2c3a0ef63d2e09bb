//! A run's progress, in a file from which it can go on.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Difference, Origin, Shard};
use crate::Error;
use crate::files::Files;

const FORMAT: u64 = 1;
/// Many times the checkpoint of the largest round robin.
const MAX_BYTES: u64 = 64 << 20;

/// Why a run cannot go on from a file. The file is left as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum CheckpointFault {
    #[error("it is no checkpoint, or is damaged")]
    Damaged,
    #[error("it has format {0}, and this version reads format {FORMAT}")]
    Format(u64),
    #[error("it is of another run: {} is {} there, and {} here", .0.what, .0.values[0], .0.values[1])]
    OtherRun(Difference),
}

#[derive(Serialize, Deserialize)]
struct Saved<O, P> {
    /// The format's version.
    checkpoint: u64,
    origin: O,
    progress: P,
}

pub struct Checkpoint<'a> {
    pub path: &'a Path,
    pub origin: Origin,
    /// It may replace its own file.
    pub files: Files,
}

impl Checkpoint<'_> {
    /// What was saved, unless the file is absent or empty, as `mktemp` leaves it.
    pub fn load<P: DeserializeOwned>(
        &self,
        is_possible: impl FnOnce(&P) -> bool,
    ) -> Result<Option<P>, Error> {
        self.files.check(self.path)?;
        if self.path.metadata().map_or(true, |found| found.len() == 0) {
            return Ok(None);
        }
        let file = File::open(self.path).map_err(Error::reading(self.path))?;
        let saved = serde_json::from_reader(BufReader::new(file.take(MAX_BYTES)));
        let progress = self.progress_in(saved.unwrap_or_default()).and_then(|progress| {
            P::deserialize(progress).ok().filter(is_possible).ok_or(CheckpointFault::Damaged)
        });
        progress.map(Some).map_err(|source| Error::Checkpoint { path: self.path.into(), source })
    }

    fn progress_in(&self, saved: Value) -> Result<Value, CheckpointFault> {
        if let Some(format) = saved["checkpoint"].as_u64().filter(|&format| format != FORMAT) {
            return Err(CheckpointFault::Format(format));
        }
        let saved = Saved::<Origin, Value>::deserialize(saved);
        let Saved { origin, progress, .. } = saved.map_err(|_| CheckpointFault::Damaged)?;
        let part = |shard: Option<Shard>| shard.map_or("the whole".into(), String::from);
        let other_part = (origin.shard != self.origin.shard).then(|| Difference {
            what: "the shard".into(),
            values: [origin.shard, self.origin.shard].map(part),
        });
        match origin.difference(&self.origin).or(other_part) {
            Some(difference) => Err(CheckpointFault::OtherRun(difference)),
            None => Ok(progress),
        }
    }

    pub fn save(&self, progress: impl Serialize) -> Result<(), Error> {
        let saved = Saved { checkpoint: FORMAT, origin: &self.origin, progress };
        let text = serde_json::to_string(&saved).expect("progress is plain data") + "\n";
        self.files.draft_of(self.path, text.as_bytes())?.publish_durably()
    }
}
