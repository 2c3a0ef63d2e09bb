//! Finds cards and classes by the names that people type.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::classic::{CardId, Class};
use crate::text::{UNDECODED, nearest, similar};

/// "Druid of the Claw Bear" has the most.
pub(super) const MOST_WORDS: usize = 5;
const LONGEST_QUOTE: usize = 40;

/// What the game has since renamed these cards to.
const LATER_NAMES: [(&str, CardId); 5] = [
    ("Felstalker", CardId::Succubus),
    ("Pip Quickwit", CardId::FinkleEinhorn),
    ("Queen of Pain", CardId::MistressOfPain),
    ("Xavian Satyr", CardId::FlameOfAzzinoth),
    ("Xavius", CardId::IllidanStormrage),
];

static BY_KEY: LazyLock<HashMap<String, CardId>> =
    LazyLock::new(|| spellings().map(|(name, card)| (key(name), card)).collect());

fn spellings() -> impl Iterator<Item = (&'static str, CardId)> {
    CardId::ALL.iter().map(|&card| (card.slug(), card)).chain(LATER_NAMES)
}

/// A name that stands for no card, or for several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownCard(String);

impl UnknownCard {
    pub(crate) fn new(typed: &str) -> UnknownCard {
        let typed = shortened(typed);
        UnknownCard(match meant(&typed)[..] {
            _ if typed.contains(UNDECODED) => {
                format!("`{typed}` has bytes that are not UTF-8: save the file as UTF-8")
            }
            [] => format!("`{typed}` is no card of the Classic pool"),
            [slug] => format!("`{typed}` is no card of the Classic pool; did you mean `{slug}`?"),
            ref slugs => format!("`{typed}` names several cards: write `{}`", slugs.join("` or `")),
        })
    }

    /// The same with more to say.
    pub(super) fn and(self, more: &str) -> UnknownCard {
        UnknownCard(self.0 + more)
    }
}

/// The slugs of the cards that share this name, or else of one with a similar name.
pub(super) fn meant(typed: &str) -> Vec<&'static str> {
    let wanted = key(typed);
    let mut cards = CardId::ALL.to_vec();
    cards.retain(|card| key(card.name()) == wanted);
    if cards.is_empty() {
        cards.extend(similar(typed, spellings().map(|(name, _)| name)).and_then(card));
    }
    cards.into_iter().map(CardId::slug).collect()
}

/// Reads a slug or a name, whatever its letter case, spacing and punctuation. Where cards share a
/// name, it stands for the one whose slug it is. A renamed card goes by either name.
impl FromStr for CardId {
    type Err = UnknownCard;

    fn from_str(typed: &str) -> Result<CardId, UnknownCard> {
        card(typed).ok_or_else(|| UnknownCard::new(typed))
    }
}

pub(crate) fn card(typed: &str) -> Option<CardId> {
    BY_KEY.get(&key(typed)).copied()
}

/// A card named at the start of a list of words.
pub(crate) struct Mention<'a> {
    pub(crate) card: CardId,
    /// How many words it takes.
    pub(crate) words: usize,
    /// What follows the name and a colon in its last word.
    pub(crate) suffix: &'a str,
}

/// The longest name that `words` start with. They are in lower case.
pub(crate) fn mention<'a>(words: &[&'a str]) -> Option<Mention<'a>> {
    let slug = |word: &'a str| {
        let (slug, suffix) = word.split_once(':').unwrap_or((word, ""));
        CardId::from_slug(slug).map(|card| Mention { card, words: 1, suffix })
    };
    // Slugs in a row are separate cards: `treant charge` is not `treant-charge`.
    if let Some(first) = slug(words.first()?)
        && (!first.suffix.is_empty() || words.get(1).is_none_or(|next| slug(next).is_some()))
    {
        return Some(first);
    }

    let mut name = String::new();
    let mut longest = None;
    for (count, word) in (1..=MOST_WORDS).zip(words) {
        // A name has at most one colon, as in `si:7`.
        let mut rest = *word;
        for _ in 0..2 {
            let (part, suffix) = rest.split_once(':').unwrap_or((rest, ""));
            let part = key(part);
            if part.is_empty() {
                return longest;
            }
            name.push_str(&part);
            match (BY_KEY.get(&name), suffix) {
                (Some(&card), "") => longest = Some(Mention { card, words: count, suffix }),
                (Some(&card), _) => return Some(Mention { card, words: count, suffix }),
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

pub(super) fn known_class(typed: &str) -> Option<Class> {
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
