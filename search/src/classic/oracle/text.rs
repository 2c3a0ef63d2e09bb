//! The readers of logs and decks against their printers.

use stoker_engine::Outcome;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::{Fault, Log, Replay, ReplayError, Simulator};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Snapshot, State};

use super::Finding;

/// Reads `data` as a log. What is read must survive printing, in the strict form and in a loose
/// one, and must replay alike on both simulators.
///
/// # Errors
///
/// One of those fails.
pub fn parser(data: &[u8]) -> Result<(), Finding> {
    let found = |reason: &str| {
        Err(Finding { reason: reason.into(), input: String::from_utf8_lossy(data).into() })
    };
    let (log, strict) = match (Log::parse(data), Log::parse_strict(data)) {
        (Ok(log), strict) => (log, strict),
        (Err(_), Ok(_)) => return found("only the strict reader takes this log"),
        (Err(error), Err(_)) if error.line == 0 => return found("the error names no line"),
        (Err(_), Err(_)) => return Ok(()),
    };
    if strict.is_ok_and(|strict| strict != log) {
        return found("the strict reader makes another log of this");
    }

    let printed = log.to_string();
    if Log::parse_strict(printed.as_bytes()).as_ref() != Ok(&log) {
        return found("printing and reading changes this log");
    }
    let loose = format!("\u{feff}{}", printed.lines().map(loosened).collect::<String>());
    if Log::parse(loose.as_bytes()).as_ref() != Ok(&log) {
        return found("a loose form of this log reads differently");
    }

    let fast = ending(log.replay(|start| State::within(&log.start().format, start)));
    let reference = ending(log.replay(Reference::new));
    // Past an overflow only the result has a meaning, so expectations may go either way.
    if fast != reference && !overflows(&log) {
        return found("the simulators replay this log differently");
    }
    Ok(())
}

/// A card's definition is TOML, in which letter case and spaces count.
fn loosened(line: &str) -> String {
    if line.starts_with("card ") {
        format!("{line}\r\n")
    } else {
        line.to_uppercase().replace(' ', " \t") + ";\r\n"
    }
}

/// The last state, or the line that failed and whether that is a finding.
fn ending(replayed: Result<impl Simulator, ReplayError>) -> Result<Snapshot, (u64, bool)> {
    replayed
        .map(|game| game.snapshot())
        .map_err(|error| (error.line, Fault::is_finding(&error.cause)))
}

/// Whether both simulators overflow, in the set-up or on the same line.
fn overflows(log: &Log) -> bool {
    fn at<G: Simulator>(mut replay: Replay<'_, G>) -> Option<usize> {
        let mut played = 0;
        while replay.game().outcome() != Some(Outcome::Overflow) {
            played = replay.step().ok()??.entry + 1;
        }
        Some(played)
    }
    let fast = log.steps(|start| State::within(&log.start().format, start)).ok().and_then(at);
    fast.is_some() && fast == log.steps(Reference::new).ok().and_then(at)
}

/// Reads `data` as a deck file, as a deck code, and as the bytes that a code spells. A deck that
/// is read must be legal, and must survive each form in which it can be written.
///
/// # Errors
///
/// One of those fails.
pub fn decks(data: &[u8]) -> Result<(), Finding> {
    let codes = [String::from_utf8_lossy(data).into_owned(), base64(data)];
    let coded = codes.iter().filter_map(|code| Deck::from_code(code).ok());
    for deck in Deck::parse(data).into_iter().chain(coded) {
        let same = |other: Option<Deck>| {
            other
                .is_some_and(|other| (other.class(), other.cards()) == (deck.class(), deck.cards()))
        };
        let forms = [
            ("its cards", Deck::new(deck.class(), deck.cards()).ok()),
            ("its code", Deck::from_code(&deck.code()).ok()),
            ("its file", Deck::parse(deck.to_string().as_bytes()).ok()),
            ("its export", Deck::parse(deck.export().as_bytes()).ok()),
        ];
        if let Some((form, _)) = forms.into_iter().find(|(_, other)| !same(other.clone())) {
            let reason = format!("this deck is not read back from {form}");
            return Err(Finding { reason, input: deck.to_string() });
        }
    }
    Ok(())
}

/// Spares the fuzzer from guessing how a change to a number spreads over a code's letters.
pub(super) fn base64(bytes: &[u8]) -> String {
    const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let byte = |index: usize| usize::from(bytes.get(index).copied().unwrap_or(0));
    let letter =
        |bit: usize| LETTERS[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    (0..bytes.len() * 8).step_by(6).map(|bit| char::from(letter(bit))).collect()
}
