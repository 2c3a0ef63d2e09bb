//! The lines before `begin`.

mod read;
mod write;

pub(super) use read::SetUp;
pub(super) use write::write;

use crate::classic::Phase;

/// The lines about the whole game, in the order in which they take effect: these before the
/// players' lines, and then [`LATE_LINES`].
const EARLY_LINES: [&str; 6] = ["format", "seed", "turn", "mover", "this-turn", "died"];
const LATE_LINES: [&str; 2] = ["deal", "phase"];

/// The lines under `player`, in the order in which they take effect.
const SIDE_LINES: [&str; 14] = [
    "hero", "power", "health", "armor", "mana", "overload", "fatigue", "status", "hand", "board",
    "weapon", "secrets", "deck", "dead",
];

/// Titles have these words too, so they start a statement only at the start of a line, after `;`,
/// or before what such a statement needs.
pub(super) const EVERYDAY_KEYWORDS: [&str; 5] = ["format", "change", "card", "died", "dead"];

/// More armor than this must be marked `uncapped`, which other simulators need not read.
const PLAIN_ARMOR: i32 = 999;

pub(super) const PHASE_NAMES: [&str; 3] = ["mulligan", "main", "tracking"];

pub(crate) fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Mulligan => "mulligan",
        Phase::Main => "main",
        Phase::Tracking => "tracking",
    }
}

pub(super) fn keywords() -> impl Iterator<Item = &'static str> {
    SIDE_LINES.into_iter().chain(EARLY_LINES).chain(LATE_LINES).chain(["change", "card"])
}
