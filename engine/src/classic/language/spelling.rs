//! The short forms of packs, and the spelling of the released types, which do not depend on serde.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Amount, Named, Query, Selector, Sieve};
use crate::classic::{Class, Keywords, Kind, Tribe, limits};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn one() -> u8 {
    1
}

pub fn is_one(number: &u8) -> bool {
    *number == 1
}

pub fn neutral() -> Class {
    Class::Neutral
}

pub fn is_neutral(class: &Class) -> bool {
    *class == Class::Neutral
}

/// A type whose values are spelt as single words.
pub trait Word: Copy + PartialEq + 'static {
    const SPELLINGS: &'static [&'static str];

    /// In the order of the spellings.
    fn values() -> impl Iterator<Item = Self>;
}

impl Word for Class {
    const SPELLINGS: &'static [&'static str] = <Class as strum::VariantNames>::VARIANTS;

    fn values() -> impl Iterator<Item = Class> {
        Class::PLAYABLE.into_iter().chain([Class::Neutral])
    }
}

impl Word for Kind {
    const SPELLINGS: &'static [&'static str] = &["minion", "spell", "weapon", "hero", "hero-power"];

    fn values() -> impl Iterator<Item = Kind> {
        [Kind::Minion, Kind::Spell, Kind::Weapon, Kind::Hero, Kind::HeroPower].into_iter()
    }
}

impl Word for Tribe {
    const SPELLINGS: &'static [&'static str] =
        &["beast", "demon", "dragon", "murloc", "pirate", "totem", "mech"];

    fn values() -> impl Iterator<Item = Tribe> {
        use Tribe::*;
        [Beast, Demon, Dragon, Murloc, Pirate, Totem, Mech].into_iter()
    }
}

impl Word for Keywords {
    const SPELLINGS: &'static [&'static str] = &[
        "taunt",
        "charge",
        "windfury",
        "divine-shield",
        "stealth",
        "elusive",
        "poisonous",
        "freezes",
        "cant-attack",
        "immune",
        "frozen",
        "mega-windfury",
    ];

    fn values() -> impl Iterator<Item = Keywords> {
        Keywords::all().iter()
    }
}

struct Spelt<W>(W);

impl<W: Word> Serialize for Spelt<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = W::values().zip(W::SPELLINGS).find(|&(value, _)| value == self.0);
        found.map(|(_, spelling)| spelling).serialize(serializer)
    }
}

impl<'de, W: Word> Deserialize<'de> for Spelt<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(deserializer)?;
        let found = W::values().zip(W::SPELLINGS).find(|&(_, spelling)| *spelling == typed);
        found
            .map(|(value, _)| Spelt(value))
            .ok_or_else(|| Error::unknown_variant(&typed, W::SPELLINGS))
    }
}

pub mod word {
    use super::*;

    pub fn serialize<W: Word, S: Serializer>(word: &W, serializer: S) -> Result<S::Ok, S::Error> {
        Spelt(*word).serialize(serializer)
    }

    pub fn deserialize<'de, W: Word, D: Deserializer<'de>>(deserializer: D) -> Result<W, D::Error> {
        Spelt::deserialize(deserializer).map(|spelt| spelt.0)
    }
}

pub mod maybe_word {
    use super::*;

    pub fn serialize<W: Word, S: Serializer>(word: &Option<W>, to: S) -> Result<S::Ok, S::Error> {
        word.map(Spelt).serialize(to)
    }

    pub fn deserialize<'de, W: Word, D: Deserializer<'de>>(from: D) -> Result<Option<W>, D::Error> {
        word::deserialize(from).map(Some)
    }
}

pub mod keywords {
    use super::*;

    pub fn serialize<S: Serializer>(keywords: &Keywords, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(keywords.iter().map(Spelt))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Keywords, D::Error> {
        let words = Vec::<Spelt<Keywords>>::deserialize(deserializer)?;
        Ok(words.into_iter().map(|spelt| spelt.0).collect())
    }
}

// These three are not `untagged`, which would lose the place and the cause of a mistake within.

impl Serialize for Selector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [step] => step.serialize(serializer),
            steps => steps.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Selector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Selector, D::Error> {
        struct Steps;

        impl<'de> Visitor<'de> for Steps {
            type Value = Vec<Sieve>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"a selector, such as "target" or ["enemy", "minions"]"#)
            }

            fn visit_str<E: Error>(self, word: &str) -> Result<Vec<Sieve>, E> {
                Ok(vec![Sieve::deserialize(word.into_deserializer())?])
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Vec<Sieve>, M::Error> {
                only_entry(map, |entry| Sieve::deserialize(entry)).map(|step| vec![step])
            }

            fn visit_seq<S: SeqAccess<'de>>(self, steps: S) -> Result<Vec<Sieve>, S::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(steps))
            }
        }

        deserializer.deserialize_any(Steps).map(Selector::new)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Amount::Number(number) => number.serialize(serializer),
            _ => Amount::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Amount, D::Error> {
        struct NumberOrWord;

        impl<'de> Visitor<'de> for NumberOrWord {
            type Value = Amount;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a whole number within ±{}, or an amount such as ", limits::STAT)?;
                f.write_str(r#"{ count = "minions" }"#)
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<Amount, E> {
                if number.unsigned_abs() > limits::STAT as u64 {
                    return Err(E::invalid_value(Unexpected::Signed(number), &self));
                }
                Ok(Amount::Number(number as i16))
            }

            fn visit_str<E: Error>(self, word: &str) -> Result<Amount, E> {
                Amount::deserialize(word.into_deserializer())
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Amount, M::Error> {
                only_entry(map, |entry| Amount::deserialize(entry))
            }
        }

        deserializer.deserialize_any(NumberOrWord)
    }
}

impl Serialize for Query {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_slug() {
            Some(card) => card.serialize(serializer),
            None => Query::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Query {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Query, D::Error> {
        struct SlugOrQuery;

        impl<'de> Visitor<'de> for SlugOrQuery {
            type Value = Query;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"a slug, or a query such as { from = "own-deck", random = 1 }"#)
            }

            fn visit_str<E: Error>(self, slug: &str) -> Result<Query, E> {
                Ok(Query::of(Named::new(slug)))
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Query, M::Error> {
                Query::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(SlugOrQuery)
    }
}

/// Reads a word with its arguments. serde would pass over a second word in silence.
fn only_entry<'de, M: MapAccess<'de>, T>(
    mut map: M,
    read: impl FnOnce(MapAccessDeserializer<&mut M>) -> Result<T, M::Error>,
) -> Result<T, M::Error> {
    let value = read(MapAccessDeserializer::new(&mut map))?;
    match map.next_key::<String>()? {
        Some(key) => Err(Error::custom(format!("`{key}` needs a table of its own"))),
        None => Ok(value),
    }
}
