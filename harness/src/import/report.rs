//! What an import found.

use std::collections::BTreeMap;

use serde::Serialize;

/// The most differences, and the most skipped files and games, that a report lists.
const LISTED: usize = 100;

/// The result of an [`Import`](super::Import).
///
/// Each checked action counts once: as agreed, known or unexplained. The list of legal moves that
/// follows an action is a part of its outcome.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The name of the format, unless that is `classic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<&'static str>,
    /// The format's amendments.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub amendments: Vec<String>,
    /// Files read.
    pub files: u64,
    /// Games checked.
    pub games: u64,
    /// Those that became one log, from the deal to the end.
    pub whole_games: u64,
    /// Logs that the games became, written or not.
    pub logs: u64,
    /// Actions in those games.
    pub actions: u64,
    /// Those that were played by the rules, and compared.
    pub checked: u64,
    /// Those that agreed in everything.
    pub agreed: u64,
    /// Those that differed by a known cause, and by nothing else.
    pub known: u64,
    /// Those that differed in another way.
    pub unexplained: u64,
    /// The server's lists of legal moves that were compared.
    pub option_lists: u64,
    /// How many of the known differences each cause has.
    pub causes: BTreeMap<&'static str, u64>,
    /// The first 100 unexplained differences.
    pub differences: Vec<Unexplained>,
    /// Files and games that were passed over.
    pub skipped: u64,
    /// The first 100 of those.
    pub skips: Vec<Skip>,
    /// Whether it was cut short.
    pub interrupted: bool,
}

/// An action whose real outcome the rules do not give.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unexplained {
    /// The replay.
    pub file: String,
    /// Which of its games, counted from 1.
    pub game: u64,
    /// Which action of that game, counted from 1.
    pub action: usize,
    /// The turn in which it was taken.
    pub turn: i32,
    /// The action in the words of a log.
    pub operation: String,
    /// Each fact that differs, with both values.
    pub facts: Vec<String>,
    /// The name of its case within the output folder, if one is written.
    pub case: Option<String>,
}

/// A file or a game that was passed over.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Skip {
    /// The replay.
    pub file: String,
    /// Which of its games, counted from 1. `None` is the file, from its first unfinished game on.
    pub game: Option<u64>,
    /// Why.
    pub reason: String,
}

impl Report {
    pub(super) fn skip(&mut self, skip: Skip) {
        self.skipped += 1;
        self.skips.extend((self.skips.len() < LISTED).then_some(skip));
    }

    pub(super) fn differ(&mut self, difference: Unexplained) {
        self.unexplained += 1;
        self.differences.extend((self.differences.len() < LISTED).then_some(difference));
    }

    pub(super) fn add(&mut self, other: Report) {
        self.files += other.files;
        self.games += other.games;
        self.whole_games += other.whole_games;
        self.logs += other.logs;
        self.actions += other.actions;
        self.checked += other.checked;
        self.agreed += other.agreed;
        self.known += other.known;
        self.unexplained += other.unexplained;
        self.option_lists += other.option_lists;
        self.skipped += other.skipped;
        for (cause, count) in other.causes {
            *self.causes.entry(cause).or_default() += count;
        }
        self.differences.extend(other.differences);
        self.differences.truncate(LISTED);
        self.skips.extend(other.skips);
        self.skips.truncate(LISTED);
    }
}
