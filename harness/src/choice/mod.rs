//! Formats and decks as people name them: by built-in names, files, deck codes and changes.
//!
//! ```
//! use stoker_harness::choice::{self, FormatChoice};
//!
//! let format = FormatChoice::new().change("fireball:cost=5").for_decks(["mech-mage"])?;
//! assert_eq!(format.name(), "gvg");
//! assert_eq!(choice::deck("handlock", &format)?.0.format(), &format);
//! # Ok::<(), choice::BadChoice>(())
//! ```

mod decks;
mod equipment;
mod formats;
mod listings;

use std::io::{self, Read};

use stoker_engine::classic::InvalidChange;

use crate::files::shown;
pub use decks::{
    archetypes, built_in_decks, deck, default_deck, is_deck_file, read_deck, unlisted_card,
};
pub(crate) use equipment::fingerprint;
pub use equipment::{BUILT_IN_NETWORK, Equipment, read_network};
pub use formats::FormatChoice;
pub use listings::{CardListing, deck_listing};

/// Why a format, a deck or a network could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum BadChoice {
    #[error("cannot read {name}")]
    Read { name: String, source: io::Error },
    #[error("{name}")]
    Invalid { name: String, source: Box<dyn std::error::Error + Send + Sync> },
    #[error("--change {}", shown(change))]
    Change { change: String, source: InvalidChange },
    #[error("{input} is of the {own} format: leave out --format {asked}")]
    OtherFormat { input: String, own: &'static str, asked: &'static str },
    #[error(
        "{word} is no built-in deck, file or deck code ({}`stoker decks{}` lists the decks)",
        similar.map(|name| format!("did you mean {name}? ")).unwrap_or_default(),
        format.map(|name| format!(" --format {name}")).unwrap_or_default()
    )]
    NoSuchDeck { word: String, similar: Option<&'static str>, format: Option<&'static str> },
}

impl BadChoice {
    fn invalid<E>(name: impl Into<String>) -> impl FnOnce(E) -> BadChoice
    where
        E: std::error::Error + Send + Sync + 'static,
    {
        |error| BadChoice::Invalid { name: name.into(), source: error.into() }
    }
}

/// Reads one byte past the limit, so that the parser can tell that the file is too long.
fn read_up_to(limit: usize, name: &str, reader: impl Read) -> Result<Vec<u8>, BadChoice> {
    let mut bytes = Vec::new();
    let read = reader.take(limit as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|source| BadChoice::Read { name: name.into(), source })
}
