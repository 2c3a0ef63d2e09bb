//! Decks as the command line names them.

use std::path::Path;

use anyhow::ensure;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::Deck;
use stoker_harness::choice;
pub use stoker_harness::choice::{
    archetypes, built_in_decks as built_ins, default_deck as default_name,
};
use stoker_harness::play::MAX_DECKS;

use super::input::Input;
use super::{notes, output};

/// Loads a built-in deck, a file (`-` for standard input) or a deck code, which may be in a
/// link. The deck has a name.
pub fn load(word: &str, format: &Format) -> anyhow::Result<Deck> {
    if word == "-" || choice::is_deck_file(word) {
        let path = Path::new(word);
        let Input { name, reader } = Input::open(Some(path))?;
        let (deck, skipped) = choice::read_deck(path, &name, reader, format)?;
        notes::show(&name, &skipped);
        return Ok(deck);
    }
    note_hidden_file(word, "the built-in deck");
    Ok(choice::deck(word, format)?.0)
}

/// Loads the decks that an option names, where `all` stands for every built-in deck of the format.
pub fn load_all(option: &str, words: &[String], format: &Format) -> anyhow::Result<Vec<Deck>> {
    let mut loaded = Vec::new();
    for word in words {
        if word.eq_ignore_ascii_case("all") {
            note_hidden_file(word, "every built-in deck");
            loaded.extend(built_ins(format)?);
        } else {
            loaded.push(load(word, format)?);
        }
        ensure!(loaded.len() <= MAX_DECKS, "{option} takes at most {MAX_DECKS} decks");
    }
    Ok(loaded)
}

/// Says so if `word`, which is taken as `meaning`, is also the name of a file.
pub fn note_hidden_file(word: &str, meaning: &str) {
    if Path::new(word).is_file() {
        output::note(format_args!(
            "note: `{word}` is taken as {meaning}; for the file of that name, write `./{word}`"
        ));
    }
}
