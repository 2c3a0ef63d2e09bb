//! Decks as the command line names them.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};
use stoker_engine::classic::deck::{Deck, DeckError, MAX_BYTES};
use stoker_engine::text::similar;

use super::input::Input;
use super::{notes, output};

/// Loads a built-in deck, a file (`-` for standard input) or a deck code, which may be in a
/// link. The deck has a name.
pub fn load(word: &str) -> anyhow::Result<Deck> {
    let path = Path::new(word);
    if let Some(deck) = Deck::built_in(word) {
        note_hidden_file(word, "the built-in deck");
        Ok(deck.clone())
    } else if word == "-" || path.exists() {
        load_file(path)
    } else if let Some(deck) = from_code(word) {
        let deck = deck.with_context(|| format!("deck code {word}"))?;
        let name = format!("{}-code", deck.class());
        Ok(deck.named(&name))
    } else {
        let names = Deck::built_ins().iter().filter_map(Deck::name);
        let hint = similar(word, names).map(|name| format!("did you mean {name}? "));
        let hint = hint.unwrap_or_default();
        bail!(
            "{word} is no built-in deck, file or deck code ({hint}`stoker decks` lists the decks)"
        )
    }
}

/// Says so if `word`, which is taken as `meaning`, is also the name of a file.
pub fn note_hidden_file(word: &str, meaning: &str) {
    if Path::new(word).is_file() {
        output::note(format_args!(
            "note: `{word}` is taken as {meaning}; for the file of that name, write `./{word}`"
        ));
    }
}

fn from_code(word: &str) -> Option<Result<Deck, DeckError>> {
    if Deck::looks_like_code(word) && !word.contains('%') {
        return Some(Deck::from_code(word));
    }
    // A mistyped path is no link, whatever letters it has.
    let is_link = word.contains("AAE") && (word.contains("://") || word.contains(['%', '=']));
    is_link.then(|| Deck::parse(word.as_bytes()).map_err(|error| error.cause))
}

fn load_file(path: &Path) -> anyhow::Result<Deck> {
    let Input { name, reader } = Input::open(Some(path))?;
    let mut bytes = Vec::new();
    let read = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    let noted = Deck::parse_noted(&bytes).with_context(|| name.clone())?;
    notes::show(&name, &noted.notes);
    let deck = noted.value;
    Ok(match deck.name() {
        Some(_) => deck,
        None => deck.named(&path.file_stem().unwrap_or_default().to_string_lossy()),
    })
}
