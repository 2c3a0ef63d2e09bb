//! A whole card, as a pack writes it.

use serde::{Deserialize, Serialize};

use super::spelling::{is_default, is_neutral, is_one, keywords, maybe_word, neutral, one, word};
use super::{Condition, Effects, Filter, Passive, Selector, Trigger};
use crate::classic::{Choice, Class, Keywords, Kind, Tribe};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Text {
    pub name: String,
    #[serde(rename = "type", with = "word")]
    pub kind: Kind,
    #[serde(with = "word", default = "neutral", skip_serializing_if = "is_neutral")]
    pub class: Class,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: u8,
    #[serde(default, alias = "durability", skip_serializing_if = "is_default")]
    pub health: u8,
    #[serde(with = "maybe_word", default, skip_serializing_if = "is_default")]
    pub tribe: Option<Tribe>,
    #[serde(with = "keywords", default, skip_serializing_if = "is_default")]
    pub keywords: Keywords,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spell_damage: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub overload: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub legendary: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub token: bool,
    #[serde(with = "maybe_word", default, skip_serializing_if = "is_default")]
    pub lent_to: Option<Class>,
    /// The Classic format's number first, then those of its other printings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deck_codes: Vec<u32>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub play: Play,
    /// Empty, or the two options of Choose One.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choose: Vec<Play>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deathrattle: Effects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when_drawn: Effects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passives: Vec<Passive>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attachment: Option<Box<Attachment>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boon: Option<Box<Boon>>,
}

impl Text {
    /// The chosen option, or else the card's only play.
    #[inline]
    pub fn option(&self, choice: Option<Choice>) -> &Play {
        choice.and_then(|choice| self.choose.get(choice as usize)).unwrap_or(&self.play)
    }

    /// The quality `battlecry` of filters.
    pub fn has_battlecry(&self) -> bool {
        matches!(self.kind, Kind::Minion | Kind::Weapon)
            && !self.play.effects.is_empty()
            && !self.play.combo
    }
}

/// What playing a card, or one of its options, does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Play {
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub combo: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub aim: Option<Selector>,
    #[serde(rename = "do", skip_serializing_if = "is_default")]
    pub effects: Effects,
}

/// What a card's `attach` gives a minion.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Attachment {
    #[serde(skip_serializing_if = "is_default")]
    pub trigger: Option<Trigger>,
    #[serde(skip_serializing_if = "is_default")]
    pub deathrattle: Effects,
    #[serde(skip_serializing_if = "is_default")]
    pub delayed: bool,
}

/// What a card's `boon` gives a player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Boon {
    #[serde(default, skip_serializing_if = "is_default")]
    pub passives: Vec<Passive>,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub stacks: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends_on: Option<Filter>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gives_back: bool,
}
