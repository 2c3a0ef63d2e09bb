//! Decks as the command line names them.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::{Deck, DeckError, MAX_BYTES};
use stoker_engine::text::similar;

use super::input::Input;
use super::{notes, output};

/// Loads a built-in deck, a file (`-` for standard input) or a deck code, which may be in a
/// link. The deck has a name.
pub fn load(word: &str, format: &Format) -> anyhow::Result<Deck> {
    let path = Path::new(word);
    if let Some(deck) = Deck::built_in(word) {
        note_hidden_file(word, "the built-in deck");
        in_format(deck, format)
    } else if word == "-" || path.exists() {
        load_file(path, format)
    } else if let Some(deck) = from_code(word, format) {
        let deck = deck.with_context(|| format!("deck code {word}"))?;
        let name = format!("{}-code", deck.class());
        Ok(deck.named(&name))
    } else {
        let hint = similar(word, Deck::built_in_names());
        let hint = hint.map(|name| format!("did you mean {name}? ")).unwrap_or_default();
        let option = format.stated_name().map(|name| format!(" --format {name}"));
        bail!(
            "{word} is no built-in deck, file or deck code ({hint}`stoker decks{}` lists the decks)",
            option.unwrap_or_default()
        )
    }
}

/// The deck that a format is played with if none is named.
pub fn default_name(format: &Format) -> &'static str {
    if format.stated_name().is_none() { "mage-mirror" } else { "mech-mage" }
}

/// Every built-in deck of the format.
pub fn built_ins(format: &Format) -> anyhow::Result<Vec<Deck>> {
    format.decks().iter().map(|deck| in_format(deck, format)).collect()
}

/// A pack may make a built-in deck illegal.
fn in_format(deck: &Deck, format: &Format) -> anyhow::Result<Deck> {
    let name = deck.name().unwrap_or_default();
    deck.in_format(format).with_context(|| format!("the built-in deck {name}, in this format"))
}

/// Says so if `word`, which is taken as `meaning`, is also the name of a file.
pub fn note_hidden_file(word: &str, meaning: &str) {
    if Path::new(word).is_file() {
        output::note(format_args!(
            "note: `{word}` is taken as {meaning}; for the file of that name, write `./{word}`"
        ));
    }
}

fn from_code(word: &str, format: &Format) -> Option<Result<Deck, DeckError>> {
    if Deck::looks_like_code(word) && !word.contains('%') {
        return Some(Deck::from_code_in(format, word));
    }
    // A mistyped path is no link, whatever letters it has.
    let is_link = word.contains("AAE") && (word.contains("://") || word.contains(['%', '=']));
    is_link.then(|| Deck::parse_in(format, word.as_bytes()).map_err(|error| error.cause))
}

fn load_file(path: &Path, format: &Format) -> anyhow::Result<Deck> {
    let Input { name, reader } = Input::open(Some(path))?;
    let mut bytes = Vec::new();
    let read = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    let noted = Deck::parse_noted_in(format, &bytes).with_context(|| name.clone())?;
    notes::show(&name, &noted.notes);
    let deck = noted.value;
    Ok(match deck.name() {
        Some(_) => deck,
        None => deck.named(&path.file_stem().unwrap_or_default().to_string_lossy()),
    })
}
