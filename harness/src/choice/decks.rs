//! Decks by their names, files and codes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use stoker_engine::classic::deck::{Deck, DeckError, MAX_BYTES};
use stoker_engine::classic::{CardId, Format};
use stoker_engine::text::{LineError, similar};
use stoker_search::classic::generate::Pool;

use super::{BadChoice, read_up_to};
use crate::files::shown;

/// The `classic` decks from this one on are the archetypes of 2014. Other formats have only such.
const FIRST_ARCHETYPE: &str = "zoo-warlock";

/// A built-in deck, a file, or a deck code, which may be in a link. The deck has a name, and comes
/// with the notes on a file's doubtful lines.
///
/// # Errors
///
/// The word is none of these, or the deck is not legal in the format.
pub fn deck(word: &str, format: &Format) -> Result<(Deck, Vec<LineError>), BadChoice> {
    if let Some(deck) = Deck::built_in(word) {
        Ok((in_format(deck, format)?, Vec::new()))
    } else if is_deck_file(word) {
        let (path, name) = (Path::new(word), shown(word));
        match File::open(path) {
            Ok(file) => read_deck(path, &name, file, format),
            Err(source) => Err(BadChoice::Read { name, source }),
        }
    } else if let Some(deck) = from_code(word, format) {
        let deck = deck.map_err(BadChoice::invalid(format!("deck code {word}")))?;
        let name = format!("{}-code", deck.class());
        Ok((deck.named(&name), Vec::new()))
    } else {
        let similar = similar(word, Deck::built_in_names());
        Err(BadChoice::NoSuchDeck { word: word.into(), similar, format: format.stated_name() })
    }
}

/// Whether [`deck`] takes this word for a file's name.
pub fn is_deck_file(word: &str) -> bool {
    Deck::built_in(word).is_none() && Path::new(word).exists()
}

/// A deck from an opened file, which messages call `name`. A deck without a name takes the path's.
///
/// # Errors
///
/// The file cannot be read, or holds no legal deck.
pub fn read_deck(
    path: &Path,
    name: &str,
    reader: impl Read,
    format: &Format,
) -> Result<(Deck, Vec<LineError>), BadChoice> {
    let bytes = read_up_to(MAX_BYTES, name, reader)?;
    let noted = Deck::parse_noted_in(format, &bytes).map_err(BadChoice::invalid(name))?;
    let deck = match noted.value.name() {
        Some(_) => noted.value,
        None => noted.value.named(&path.file_stem().unwrap_or_default().to_string_lossy()),
    };
    Ok((deck, noted.notes))
}

/// The name of the deck that a format is played with if none is named.
pub fn default_deck(format: &Format) -> &'static str {
    if format.stated_name().is_none() { "mage-mirror" } else { "mech-mage" }
}

/// Every built-in deck of the format.
///
/// # Errors
///
/// A pack has made one of them illegal.
pub fn built_in_decks(format: &Format) -> Result<Vec<Deck>, BadChoice> {
    format.decks().iter().map(|deck| in_format(deck, format)).collect()
}

/// The format's built-in decks that players built: no starter deck, and none made for tests.
///
/// # Errors
///
/// A pack has made one of them illegal.
pub fn archetypes(format: &Format) -> Result<Vec<Deck>, BadChoice> {
    let first = format.decks().iter().position(|deck| deck.name() == Some(FIRST_ARCHETYPE));
    format.decks()[first.unwrap_or(0)..].iter().map(|deck| in_format(deck, format)).collect()
}

/// A card of the deck that the pool lacks. One that is left out for its chance does not count: it
/// stays in the deck, and is never played.
pub fn unlisted_card(deck: &Deck, pool: &Pool) -> Option<CardId> {
    let is_idle = |card| !pool.allows_chance() && pool.format().involves_chance(card);
    deck.cards().iter().copied().find(|&card| !pool.cards().contains(&card) && !is_idle(card))
}

fn in_format(deck: &Deck, format: &Format) -> Result<Deck, BadChoice> {
    let name = deck.name().unwrap_or_default();
    let context = format!("the built-in deck {name}, in this format");
    deck.in_format(format).map_err(BadChoice::invalid(context))
}

fn from_code(word: &str, format: &Format) -> Option<Result<Deck, DeckError>> {
    if Deck::looks_like_code(word) && !word.contains('%') {
        return Some(Deck::from_code_in(format, word));
    }
    // A mistyped path is no link, whatever letters it has.
    let is_link = word.contains("AAE") && (word.contains("://") || word.contains(['%', '=']));
    is_link.then(|| Deck::parse_in(format, word.as_bytes()).map_err(|error| error.cause))
}
