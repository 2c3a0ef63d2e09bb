//! The decks that come with Stoker.

use std::sync::LazyLock;

use super::{Deck, names};

/// Deck files, with a blank line between each two.
const FILES: &str = include_str!("built_in.txt");

static DECKS: LazyLock<Vec<Deck>> = LazyLock::new(|| {
    // A checkout may have changed the line ends.
    let files = FILES.replace('\r', "");
    let read = |file: &str| Deck::parse(file.as_bytes()).expect("built-in decks are legal");
    files.split("\n\n").map(read).collect()
});

impl Deck {
    /// Every built-in deck: a starter deck per class, `mage-mirror`, `auchenai-priest`, and ten
    /// archetypes of 2014. Each has a name.
    pub fn built_ins() -> &'static [Deck] {
        &DECKS
    }

    /// The built-in deck of this name, whatever its letter case and spacing.
    pub fn built_in(name: &str) -> Option<&'static Deck> {
        let wanted = names::key(name);
        DECKS.iter().find(|deck| deck.name().is_some_and(|name| names::key(name) == wanted))
    }
}
