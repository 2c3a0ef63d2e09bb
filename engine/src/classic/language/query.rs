//! Ways to name cards.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::spelling::{is_default, maybe_word};
use super::{Amount, Selector};
use crate::classic::{CardId, Class, Kind, Tribe};

/// A card that a text names.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Named {
    pub slug: Box<str>,
    /// Set when the text joins a format, since a pack may name a card before defining it.
    #[serde(skip)]
    id: OnceLock<CardId>,
}

impl Named {
    pub fn new(slug: &str) -> Named {
        Named { slug: slug.into(), id: OnceLock::new() }
    }

    pub fn link(&self, id: CardId) {
        self.id.get_or_init(|| id);
    }

    #[inline]
    pub fn id(&self) -> CardId {
        *self.id.get().expect("a format links every name")
    }
}

impl PartialEq for Named {
    fn eq(&self, other: &Named) -> bool {
        self.slug == other.slug
    }
}

impl Hash for Named {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.slug.hash(state);
    }
}

/// Cards from one place. A slug alone stands for a list of that card.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct Query {
    pub from: Zone,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Box<Filter>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub random: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub top: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub take: bool,
}

impl Query {
    pub fn of(card: Named) -> Query {
        Query { from: Zone::List(vec![card]), only: None, random: None, top: None, take: false }
    }

    /// The card, if the query is only a slug.
    #[inline]
    pub fn as_slug(&self) -> Option<&Named> {
        match self {
            Query { from: Zone::List(cards), only: None, random: None, top: None, take: false } => {
                if let [card] = &cards[..] {
                    Some(card)
                } else {
                    None
                }
            }
            _ => None,
        }
    }
}

#[derive(
    Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Zone {
    OwnHand,
    EnemyHand,
    OwnDeck,
    EnemyDeck,
    OwnSecrets,
    EnemySecrets,
    OwnDead,
    EnemyDead,
    OwnPower,
    Collection,
    Event,
    Drawn,
    List(Vec<Named>),
    Of(Selector),
}

/// A test of a card's printed values. A card must fit every field that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Filter {
    #[serde(rename = "type", with = "maybe_word", skip_serializing_if = "is_default")]
    pub kind: Option<Kind>,
    #[serde(with = "maybe_word", skip_serializing_if = "is_default")]
    pub class: Option<Class>,
    #[serde(with = "maybe_word", skip_serializing_if = "is_default")]
    pub tribe: Option<Tribe>,
    /// Empty for any card.
    #[serde(skip_serializing_if = "is_default")]
    pub named: Vec<Named>,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Option<Amount>,
    #[serde(skip_serializing_if = "is_default")]
    pub is: Vec<Quality>,
    #[serde(skip_serializing_if = "is_default")]
    pub not: Option<Box<Filter>>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Quality {
    Secret,
    Legendary,
    Overload,
    Deathrattle,
    Battlecry,
    Missing,
}
