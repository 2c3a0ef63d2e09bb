//! The spellings of the cards that packs bring to a format.

use std::collections::HashMap;

use super::names::key;
use crate::classic::log::key_is_taken;
use crate::classic::{CardId, Format};

/// An index that a format builds when it is first asked for a name.
pub(crate) struct AddedNames {
    by_slug: HashMap<&'static str, CardId>,
    /// `None` where several cards have an equal claim.
    by_key: HashMap<String, Option<CardId>>,
    /// The most words in which one of them can be written.
    pub(super) most_words: usize,
}

impl AddedNames {
    pub(crate) fn of(format: &Format) -> AddedNames {
        let added = format.amended().iter().filter(|card| !card.is_built_in());
        let slugs = added.clone().map(|&card| (card.slug(), card));
        let names = added.map(|&card| (card.name(), card));
        let words = |(name, _): (&str, _)| name.split([' ', '-', ',', ';']).count();

        // Logs and lists cut a name at these marks.
        let cut = names.clone().map(|(name, card)| (key(&name.replace([',', ';'], "")), card));
        let mut by_key = claims(names.clone().map(|(name, card)| (key(name), card)).chain(cut));
        by_key.retain(|key, _| key_is_taken(format, key).is_none());
        by_key.extend(claims(slugs.clone().map(|(slug, card)| (key(slug), card))));
        AddedNames {
            most_words: slugs.clone().map(words).chain(names.map(words)).max().unwrap_or(0),
            by_slug: slugs.collect(),
            by_key,
        }
    }

    pub(super) fn with_slug(&self, slug: &str) -> Option<CardId> {
        self.by_slug.get(slug).copied()
    }

    pub(super) fn with_key(&self, key: &str) -> Option<CardId> {
        *self.by_key.get(key)?
    }
}

fn claims(keys: impl Iterator<Item = (String, CardId)>) -> HashMap<String, Option<CardId>> {
    let mut claims = HashMap::new();
    for (key, card) in keys {
        let claim = claims.entry(key).or_insert(Some(card));
        *claim = claim.filter(|&first| first == card);
    }
    claims
}
