//! The decks that come with Stoker.

use std::sync::OnceLock;

use super::{Deck, names};
use crate::classic::Format;

/// For each built-in format, deck files with a blank line between each two.
const FILES: [&str; 2] = [include_str!("classic.txt"), include_str!("gvg.txt")];

impl Format {
    /// The decks that come with the built-in format that it is, or amends. Each has a name.
    pub fn decks(&self) -> &'static [Deck] {
        static DECKS: [OnceLock<Vec<Deck>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let number = self.predecessors().len();
        DECKS[number].get_or_init(|| {
            let read = |file: &str| Deck::parse_in(self.base(), file.as_bytes());
            // A checkout may have changed the line ends.
            let files = FILES[number].replace('\r', "");
            files.split("\n\n").map(|file| read(file).expect("built-in decks are legal")).collect()
        })
    }
}

impl Deck {
    /// Every built-in deck of the `classic` format: a starter deck per class, `mage-mirror`,
    /// `auchenai-priest`, and ten archetypes of 2014. Each has a name.
    pub fn built_ins() -> &'static [Deck] {
        Format::classic().decks()
    }

    /// The names of the built-in decks of all formats.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        FILES.into_iter().flat_map(names_in)
    }

    /// The built-in deck of this name, whatever its letter case and spacing, in its own format.
    pub fn built_in(name: &str) -> Option<&'static Deck> {
        let wanted = names::key(name);
        // No format is loaded but the deck's own.
        Format::built_in_names().zip(FILES).find_map(|(format, file)| {
            let index = names_in(file).position(|name| names::key(name) == wanted)?;
            Format::built_in(format)?.decks().get(index)
        })
    }
}

fn names_in(file: &str) -> impl Iterator<Item = &str> + Clone {
    file.lines().filter_map(|line| line.strip_prefix("### "))
}
