//! The reader of packs against the printer, and whatever it accepts on both simulators.

use stoker_engine::Game;
use stoker_engine::Rng;
use stoker_engine::classic::Format;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;

use super::{Finding, Fuzzer, MadeUp, Mishap, Strategy, facts};
use crate::classic::generate::{Profile, Spec};
use crate::fuzz::Verdict;

/// Few and short, since most of what libFuzzer gains is in the reading.
const GAMES: [Strategy; 3] = [Strategy::Dense, Strategy::Dense, Strategy::Extreme];
const LOGGED_MOVES: u64 = 12;

/// Reads `data` as a pack. One that is accepted must survive printing, both simulators must agree
/// on some short games with its cards, and the log of such a game must replay without the pack.
///
/// # Errors
///
/// One of those fails. A divergence is shrunk, with its cards.
pub fn packs(data: &[u8]) -> Result<(), Finding> {
    let found = |reason: &str| {
        Err(Finding { reason: reason.into(), input: String::from_utf8_lossy(data).into() })
    };
    let format = match Format::classic().with_pack(data) {
        Ok(format) => format,
        Err(error) if error.line == 0 => return found("the error names no line"),
        Err(_) => return Ok(()),
    };
    let printed = format.pack(format.amended());
    if Format::classic().with_pack(printed.as_bytes()).as_ref() != Ok(&format) {
        return found("printing and reading changes this pack");
    }
    if format.amended().is_empty() {
        return Ok(());
    }

    // Other bytes lead to other games.
    let seed = data.iter().map(|&byte| u64::from(byte)).sum();
    let cards = MadeUp::of(&format, seed).map_err(Mishap::shrink)?;
    for (strategy, number) in GAMES.into_iter().zip(1..) {
        let fuzzer = Fuzzer { strategy: Some(strategy), lockstep_only: false };
        if let Verdict::Diverged(found) = cards.case(fuzzer, Rng::new(seed, number)).0.verdict {
            return Err(found.shrink());
        }
    }
    log_replays_alone(&cards, Rng::new(seed, 0))
}

fn log_replays_alone(cards: &MadeUp, rng: Rng) -> Result<(), Finding> {
    let pool = cards.pool().clone();
    let game = Spec { ops: LOGGED_MOVES, profile: Profile::Dense, pool, decks: None };
    let game = game.playthrough(rng);
    let input = game.to_string();
    let replayed =
        Log::parse(input.as_bytes()).map_err(|error| error.to_string()).and_then(|log| {
            log.replay(Reference::new).map(|end| end.snapshot()).map_err(|error| error.to_string())
        });
    let reason = match replayed {
        Ok(end) if facts::answer(&end) == facts::answer(&game.end()) => return Ok(()),
        Ok(_) => "this log ends otherwise than the game that it records".into(),
        Err(error) => format!("this log does not replay alone: {error}"),
    };
    Err(Finding { reason, input })
}
