//! Lets written cards into a format: checks them, gives them ids, and links the names in them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::check::{Checked, Flaw, check, require};
use super::{Definition, Definitions, Format};
use crate::classic::deck::names::{self, shortened};
use crate::classic::language::{Part, Text};
use crate::classic::log::slug_is_taken;
use crate::classic::{CardId, Kind};
use crate::text::similar;

const LONGEST_SLUG: usize = 40;
/// The state has a bit for each.
const MOST_WATCHED: usize = 16;

/// Cards as they are written, by slug.
pub(super) type Written = BTreeMap<String, Text>;

/// Where cards come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    BuiltIn,
    /// A card that is new to its format gets a spare id even if another format has its slug, so a
    /// stored pack means the same when more cards are built in.
    User,
}

/// Why a card is refused.
#[derive(Debug)]
pub(super) struct Refusal {
    pub slug: String,
    pub flaw: Flaw,
}

impl Refusal {
    pub fn cause(&self) -> String {
        format!("{}: {}", shortened(&self.slug), self.flaw.cause)
    }
}

impl Format {
    /// Its definitions, with these cards added or in the place of their namesakes.
    pub(super) fn admit(&self, mut cards: Written, source: Source) -> Result<Definitions, Refusal> {
        let mut ids: HashMap<&str, CardId> =
            self.cards().iter().map(|&id| (id.slug(), id)).collect();
        if source == Source::BuiltIn {
            ids.extend(
                cards.keys().filter_map(|slug| CardId::from_slug(slug)).map(|id| (id.slug(), id)),
            );
        }
        self.check_all(&mut cards, &ids)?;

        let mut leases = HashMap::new();
        for (slug, text) in &cards {
            let lease = match ids.get(&**slug).copied() {
                Some(id) => self.card(id).lease.clone(),
                None => Some(CardId::lease(slug, &text.name).ok_or_else(|| too_many(slug))?),
            };
            ids.extend(lease.iter().map(|id| (id.slug(), **id)));
            leases.extend(lease.map(|lease| (*lease, lease)));
        }

        let mut definitions = self.0.definitions.clone();
        let mut watched = self.watched().to_vec();
        for (slug, text) in cards {
            for part in text.parts() {
                if let Part::Named(card) = part {
                    card.link(ids[&*card.slug]);
                }
            }
            let id = ids[&*slug];
            let original = &self.base().0.definitions[id as usize];
            let definition = if original.text == text {
                original.clone()
            } else {
                Arc::new(Definition::new(id, text, leases.remove(&id)))
            };
            watched.extend(&definition.watches);
            watched.sort_unstable();
            watched.dedup();
            require(watched.len() <= MOST_WATCHED, "", || {
                format!("a format can ask of at most {MOST_WATCHED} cards whether they have `died`")
            })
            .map_err(|flaw| Refusal { slug, flaw })?;
            definitions[id as usize] = definition;
        }
        Ok(definitions)
    }

    fn check_all(&self, cards: &mut Written, ids: &HashMap<&str, CardId>) -> Result<(), Refusal> {
        let mut added = cards.keys().filter(|slug| !ids.contains_key(&***slug));
        if let Some(slug) = added.nth(CardId::MOST_ADDED) {
            return Err(too_many(slug));
        }
        let kind_of = |slug: &str| -> Result<Kind, String> {
            let written = cards.get(slug).map(|text| text.kind);
            written.or_else(|| Some(self.card(*ids.get(slug)?).kind)).ok_or_else(|| {
                let known =
                    self.cards().iter().map(|id| id.slug()).chain(cards.keys().map(|it| &**it));
                let hint = similar(slug, known).map(|slug| format!("; did you mean `{slug}`?"));
                format!("no card has the slug `{}`{}", shortened(slug), hint.unwrap_or_default())
            })
        };
        let kept = self.cards().iter().filter(|id| !cards.contains_key(id.slug()));
        let mut owners: HashMap<u32, &str> = kept
            .flat_map(|&id| {
                self.card(id).text.deck_codes.iter().map(move |&code| (code, id.slug()))
            })
            .collect();
        let added = self.amended().iter().filter(|id| !id.is_built_in());
        let mut keys: HashMap<String, &str> =
            added.map(|id| (names::key(id.slug()), id.slug())).collect();

        for (slug, text) in &*cards {
            let identity = match ids.get(&**slug).copied() {
                Some(id) => self.check_replacement(id, text),
                None => check_slug(self, slug, keys.insert(names::key(slug), slug)),
            };
            let codes = |()| {
                let taken = text
                    .deck_codes
                    .iter()
                    .find_map(|&code| Some((code, owners.insert(code, slug)?)));
                taken.map_or(Ok(()), |(code, owner)| {
                    require(false, "deck-codes", || format!("{code} is the number of {owner}"))
                })
            };
            let checked = identity.and_then(|()| check(slug, text, &kind_of)).and_then(codes);
            checked.map_err(|flaw| Refusal { slug: slug.clone(), flaw })?;
        }

        for (slug, text) in cards.iter_mut().filter(|(_, text)| text.deck_codes.is_empty()) {
            if let Some(&id) = ids.get(&**slug) {
                text.deck_codes.clone_from(&self.card(id).text.deck_codes);
            }
        }
        Ok(())
    }

    /// An id has one name, and other texts rely on its type.
    fn check_replacement(&self, id: CardId, text: &Text) -> Checked {
        require(text.name == id.name(), "name", || {
            format!("this replaces a card, so it keeps the name \"{}\"", id.name())
        })?;
        let kind = self.card(id).kind;
        require(!self.contains(id) || text.kind == kind, "type", || {
            format!("this replaces a card, so it stays a {kind}")
        })
    }
}

fn check_slug(format: &Format, slug: &str, alike: Option<&str>) -> Checked {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    let starts_well = slug.starts_with(|first: char| first.is_ascii_lowercase());
    require(starts_well && slug.len() <= LONGEST_SLUG && slug.split('-').all(is_word), "", || {
        format!(
            "a slug starts with a letter, and has up to {LONGEST_SLUG} small letters, digits and \
             hyphens, as in `ash-king`"
        )
    })?;
    let taken = slug_is_taken(format, slug).map(String::from);
    let taken = taken.or(alike.map(|other| format!("only hyphens tell this slug from `{other}`")));
    taken.map_or(Ok(()), |cause| require(false, "", || cause))
}

fn too_many(slug: &str) -> Refusal {
    let cause = format!("packs can add at most {} cards at one time", CardId::MOST_ADDED);
    Refusal { slug: slug.into(), flaw: Flaw { field: "", word: None, cause } }
}

pub(super) fn watched<'a>(cards: impl Iterator<Item = &'a Definition>) -> Vec<CardId> {
    let mut watched: Vec<_> = cards.flat_map(|card| card.watches.iter().copied()).collect();
    watched.sort_unstable();
    watched.dedup();
    watched
}
