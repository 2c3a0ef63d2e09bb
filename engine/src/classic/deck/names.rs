//! Finds cards and classes by the names that people type.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::LazyLock;

use super::AddedNames;
use crate::classic::card_id::BUILT_IN;
use crate::classic::{CardId, Class, Format};
use crate::text::{UNDECODED, nearest, similar};

/// Of the built-in cards, "Druid of the Claw Bear" has the most.
pub(super) const MOST_WORDS: usize = 5;
const LONGEST_QUOTE: usize = 40;

/// What the game has since renamed these cards to.
const LATER_NAMES: [(&str, CardId); 6] = [
    ("Felstalker", CardId::Succubus),
    ("Pip Quickwit", CardId::FinkleEinhorn),
    ("Putrid Slime", CardId::Slime),
    ("Queen of Pain", CardId::MistressOfPain),
    ("Xavian Satyr", CardId::FlameOfAzzinoth),
    ("Xavius", CardId::IllidanStormrage),
];

static BY_KEY: LazyLock<HashMap<String, CardId>> =
    LazyLock::new(|| spellings().map(|(name, card)| (key(name), card)).collect());

fn spellings() -> impl Iterator<Item = (&'static str, CardId)> {
    BUILT_IN.iter().map(|&card| (card.slug(), card)).chain(LATER_NAMES)
}

/// Whether a spelling with this key stands for one of a format's built-in cards, or for several.
pub(crate) fn is_built_in_key(format: &Format, wanted: &str) -> bool {
    // Of namesakes it keeps the oldest, which is in every format that has any of them.
    static NAMES: LazyLock<HashMap<String, CardId>> =
        LazyLock::new(|| BUILT_IN.iter().rev().map(|&card| (key(card.name()), card)).collect());
    [&BY_KEY, &NAMES].iter().filter_map(|cards| cards.get(wanted)).any(|&it| format.contains(it))
}

/// Where a built-in card can be had that the format at hand lacks.
pub(super) fn whereabouts(card: CardId) -> String {
    let name = Format::home_of(card).name();
    format!("it needs --format {name}, or in a log the line `format {name}`")
}

/// A name that stands for no card, or for several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownCard(String);

impl UnknownCard {
    /// The same with more to say.
    pub(super) fn and(self, more: &str) -> UnknownCard {
        UnknownCard(self.0 + more)
    }
}

/// As [`Format::find`], among the built-in cards only.
impl FromStr for CardId {
    type Err = UnknownCard;

    fn from_str(typed: &str) -> Result<CardId, UnknownCard> {
        Names::BUILT_IN.find(typed)
    }
}

impl Format {
    /// Reads a card's slug or name, whatever its letter case, spacing and punctuation. Where cards
    /// share a name, it stands for the one whose slug it is. A renamed card goes by either name,
    /// and a card that a pack adds takes no spelling from a built-in one.
    ///
    /// # Errors
    ///
    /// It names no card of this format, or several.
    pub fn find(&self, typed: &str) -> Result<CardId, UnknownCard> {
        self.names().find(typed)
    }

    pub(crate) fn names(&self) -> Names<'_> {
        Names {
            format: Some(self),
            added: (!self.amended().is_empty()).then(|| self.added_names()),
        }
    }
}

/// A card named at the start of a list of words.
pub(crate) struct Mention<'a> {
    pub(crate) card: CardId,
    /// How many words it takes.
    pub(crate) words: usize,
    /// What follows the name and a colon in its last word.
    pub(crate) suffix: &'a str,
}

/// The spellings of one format's cards.
#[derive(Clone, Copy)]
pub(crate) struct Names<'f> {
    format: Option<&'f Format>,
    added: Option<&'f AddedNames>,
}

impl Names<'_> {
    /// Those of all built-in cards, for which no format has to be loaded.
    pub(crate) const BUILT_IN: Names<'static> = Names { format: None, added: None };

    pub(crate) fn find(self, typed: &str) -> Result<CardId, UnknownCard> {
        self.card(typed).ok_or_else(|| self.unknown_card(typed))
    }

    pub(crate) fn card(self, typed: &str) -> Option<CardId> {
        self.added_slug(typed).or_else(|| self.with_key(&key(typed)))
    }

    /// The card with exactly this slug.
    pub(crate) fn with_slug(self, slug: &str) -> Option<CardId> {
        CardId::from_slug(slug).filter(|&card| self.has(card)).or_else(|| self.added_slug(slug))
    }

    /// The added card with exactly this slug.
    pub(super) fn added_slug(self, slug: &str) -> Option<CardId> {
        self.added?.with_slug(slug)
    }

    fn with_key(self, key: &str) -> Option<CardId> {
        let built_in = BY_KEY.get(key).copied().filter(|&card| self.has(card));
        built_in.or_else(|| self.added?.with_key(key))
    }

    fn has(self, card: CardId) -> bool {
        self.format.is_none_or(|format| format.contains(card))
    }

    /// The most words that a card's name takes.
    pub(super) fn most_words(self) -> usize {
        self.added.map_or(0, |added| added.most_words).max(MOST_WORDS)
    }

    /// The longest name that `words` start with. They are in lower case.
    pub(crate) fn mention<'a>(self, words: &[&'a str]) -> Option<Mention<'a>> {
        let slug = |word: &'a str| {
            let (slug, suffix) = word.split_once(':').unwrap_or((word, ""));
            self.with_slug(slug).map(|card| Mention { card, words: 1, suffix })
        };
        // Slugs in a row are separate cards: `treant charge` is not `treant-charge`.
        let mut longest = slug(words.first()?);
        if let Some(first) = &longest
            && (!first.suffix.is_empty() || words.get(1).is_none_or(|next| slug(next).is_some()))
        {
            return longest;
        }

        let mut name = String::new();
        for (count, word) in (1..=self.most_words()).zip(words) {
            // A name has at most one colon, as in `si:7`.
            let mut rest = *word;
            for _ in 0..2 {
                let (part, suffix) = rest.split_once(':').unwrap_or((rest, ""));
                let part = key(part);
                if part.is_empty() {
                    return longest;
                }
                name.push_str(&part);
                match (self.with_key(&name), suffix) {
                    (Some(card), "") => longest = Some(Mention { card, words: count, suffix }),
                    (Some(card), _) => return Some(Mention { card, words: count, suffix }),
                    (None, _) => {}
                }
                rest = suffix;
                if rest.is_empty() {
                    break;
                }
            }
            if !rest.is_empty() {
                break;
            }
        }
        longest
    }

    /// Why a name is not found. Every reader's message comes from here.
    pub(crate) fn unknown_card(self, typed: &str) -> UnknownCard {
        let short = shortened(typed);
        let has_added = self.added_cards().next().is_some();
        let pool = match self.format.and_then(Format::stated_name) {
            None => "the Classic pool".into(),
            Some(name) => format!("the {name} format"),
        };
        let pool = if has_added { pool + " or the packs" } else { pool };
        if let Some(card) = Names::BUILT_IN.card(typed).filter(|&card| !self.has(card)) {
            return UnknownCard(format!("`{short}` is no card of {pool}: {}", whereabouts(card)));
        }
        UnknownCard(match self.meant(if has_added { typed } else { &short })[..] {
            _ if short.contains(UNDECODED) => {
                format!("`{short}` has bytes that are not UTF-8: save the file as UTF-8")
            }
            [] => format!("`{short}` is no card of {pool}"),
            [slug] => format!("`{short}` is no card of {pool}; did you mean `{slug}`?"),
            ref slugs => format!("`{short}` names several cards: write `{}`", slugs.join("` or `")),
        })
    }

    /// The slugs of the cards that share this name, or else of one with a similar name.
    pub(super) fn meant(self, typed: &str) -> Vec<&'static str> {
        let wanted = key(typed);
        let built_in = BUILT_IN.iter().copied().filter(|&card| self.has(card));
        let mut cards: Vec<_> = built_in.chain(self.added_cards()).collect();
        cards.retain(|card| key(card.name()) == wanted);
        if cards.is_empty() {
            let own = spellings().filter(|&(_, card)| self.has(card)).map(|(name, _)| name);
            let slugs = own.chain(self.added_cards().map(CardId::slug));
            let close = similar(typed, slugs)
                .or_else(|| similar(typed, self.added_cards().map(CardId::name)));
            cards.extend(close.and_then(|name| self.card(name)));
        }
        cards.into_iter().map(CardId::slug).collect()
    }

    fn added_cards(self) -> impl Iterator<Item = CardId> {
        self.format
            .into_iter()
            .flat_map(Format::amended)
            .copied()
            .filter(|card| !card.is_built_in())
    }
}

pub(crate) fn known_class(typed: &str) -> Option<Class> {
    Class::PLAYABLE.into_iter().find(|class| class.name().eq_ignore_ascii_case(typed))
}

pub(crate) fn class(typed: &str) -> Result<Class, String> {
    known_class(typed).ok_or_else(|| unknown("class", typed, Class::PLAYABLE.map(Class::name)))
}

/// The message for a word that is none of the `known` ones.
pub(crate) fn unknown<'a>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let meant = nearest(typed, known).unwrap_or_default();
    format!("unknown {what} `{}`; did you mean `{meant}`?", shortened(typed))
}

/// Typed text, cut to a length that suits a message.
pub(crate) fn shortened(typed: &str) -> String {
    let mut characters = typed.chars().filter(|character| !character.is_control());
    let mut short: String = characters.by_ref().take(LONGEST_QUOTE).collect();
    short.extend(characters.next().map(|_| '…'));
    short
}

/// What all spellings of one name have in common.
pub(crate) fn key(typed: &str) -> String {
    let kept = typed.chars().filter(|&character| !" \t-_'’‘`´\".!:…".contains(character));
    kept.map(|character| character.to_ascii_lowercase()).collect()
}
