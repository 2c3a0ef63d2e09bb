//! A built-in format, with packs and changes on top.

use std::io::Read;
use std::sync::{Mutex, PoisonError};

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{Format, MAX_PACK_BYTES};

use super::{BadChoice, read_up_to};

/// What `--format`, `--pack` and `--change` say. Which format that is may depend on the input.
#[derive(Debug, Default)]
#[must_use]
pub struct FormatChoice {
    built_in: Option<&'static Format>,
    /// Each one's name and bytes.
    packs: Vec<(String, Vec<u8>)>,
    changes: Vec<String>,
    /// So that a folder of logs does not parse the packs once for each.
    made: Mutex<Vec<Format>>,
}

impl FormatChoice {
    /// The input's own format, or else `classic`.
    pub fn new() -> FormatChoice {
        FormatChoice::default()
    }

    /// Insists on this built-in format.
    pub fn built_in(self, format: &'static Format) -> FormatChoice {
        FormatChoice { built_in: Some(format), ..self }
    }

    /// Adds or replaces cards. Messages call the pack `name`.
    ///
    /// # Errors
    ///
    /// The pack cannot be read. Its cards are checked only when a format is made.
    pub fn pack(mut self, name: &str, reader: impl Read) -> Result<FormatChoice, BadChoice> {
        self.packs.push((name.into(), read_up_to(MAX_PACK_BYTES, name, reader)?));
        Ok(FormatChoice { made: Mutex::default(), ..self })
    }

    /// Changes a card after the packs, as in `leeroy-jenkins:cost=5`.
    pub fn change(mut self, change: impl Into<String>) -> FormatChoice {
        self.changes.push(change.into());
        FormatChoice { made: Mutex::default(), ..self }
    }

    /// Whether anything was chosen.
    pub fn is_given(&self) -> bool {
        self.built_in.is_some() || !self.packs.is_empty() || !self.changes.is_empty()
    }

    /// The format for an input that names none.
    ///
    /// # Errors
    ///
    /// A pack or a change is refused.
    pub fn load(&self) -> Result<Format, BadChoice> {
        self.amend(self.built_in.unwrap_or(Format::classic()))
    }

    /// The format for the decks that these words name. A `classic` deck can be played in every
    /// format, so only a built-in deck of another one chooses its own.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), or a deck is of another format than the chosen one.
    pub fn for_decks(
        &self,
        words: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Format, BadChoice> {
        let mut decks = words.into_iter().filter_map(|word| Deck::built_in(word.as_ref()));
        match decks.find(|deck| deck.format() != Format::classic()) {
            Some(deck) => self.for_input(deck.name().unwrap_or_default(), deck.format()),
            None => self.load(),
        }
    }

    /// The format to read this `classic` log with.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), or the log is of another format than the chosen one.
    pub fn for_log(&self, bytes: &[u8]) -> Result<Format, BadChoice> {
        match Log::stated_format(bytes) {
            Some(own) => self.for_input("the log", own),
            None => self.load(),
        }
    }

    fn for_input(&self, input: &str, own: &Format) -> Result<Format, BadChoice> {
        let asked = self.built_in.unwrap_or(own).name();
        if asked != own.name() {
            return Err(BadChoice::OtherFormat { input: input.into(), own: own.name(), asked });
        }
        self.amend(own)
    }

    fn amend(&self, built_in: &Format) -> Result<Format, BadChoice> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(format) = made.iter().find(|it| it.name() == built_in.name()) {
            return Ok(format.clone());
        }
        let packed = self.packs.iter().try_fold(built_in.clone(), |format, (name, bytes)| {
            format.with_pack(bytes).map_err(BadChoice::invalid(name))
        })?;
        let format = self.changes.iter().try_fold(packed, |format, change| {
            let changed = format.with_change(change);
            changed.map_err(|source| BadChoice::Change { change: change.clone(), source })
        })?;
        made.push(format.clone());
        Ok(format)
    }
}
