//! Decks as the command line names them.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};
use stoker_engine::classic::deck::{Deck, MAX_BYTES};
use stoker_engine::text::nearest;

use super::input::Input;

/// Loads a built-in deck, a file (`-` for standard input) or a deck code. The deck has a name.
pub fn load(word: &str) -> anyhow::Result<Deck> {
    let path = Path::new(word);
    if let Some(deck) = Deck::built_in(word) {
        Ok(deck.clone())
    } else if word == "-" || path.exists() {
        load_file(path)
    } else if Deck::looks_like_code(word.trim()) {
        let deck = Deck::from_code(word.trim()).with_context(|| format!("deck code {word}"))?;
        let name = format!("{}-code", deck.class());
        Ok(deck.named(&name))
    } else {
        let names = Deck::built_ins().iter().filter_map(Deck::name);
        let hint = nearest(word, names).map(|name| format!("did you mean {name}? "));
        let hint = hint.unwrap_or_default();
        bail!(
            "{word} is no built-in deck, file or deck code ({hint}`stoker decks` lists the decks)"
        )
    }
}

fn load_file(path: &Path) -> anyhow::Result<Deck> {
    let Input { name, reader } = Input::open(Some(path))?;
    let mut bytes = Vec::new();
    let read = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    let deck = Deck::parse(&bytes).context(name)?;
    Ok(match deck.name() {
        Some(_) => deck,
        None => deck.named(&path.file_stem().unwrap_or_default().to_string_lossy()),
    })
}
