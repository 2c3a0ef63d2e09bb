//! Views and events as agents in other languages get them. docs/own-agent.md lists the fields.

/// Writes each value to a serde map, under its name.
macro_rules! entries {
    ($map:ident: $($key:ident = $value:expr),* $(,)?) => {{
        $($map.serialize_entry(stringify!($key), &$value)?;)*
    }};
}

mod events;
mod view;

use serde::{Serialize, Serializer};

use super::{CardId, Class, Keywords};

/// As its slug.
impl Serialize for CardId {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.slug())
    }
}

/// As its name in logs.
impl Serialize for Class {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

/// An array of what the function's iterator gives.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0())
    }
}

/// Each by its name in logs.
fn keyword_list(keywords: Keywords) -> impl Serialize {
    const NAMES: [(Keywords, &str); 12] = [
        (Keywords::TAUNT, "taunt"),
        (Keywords::CHARGE, "charge"),
        (Keywords::WINDFURY, "windfury"),
        (Keywords::MEGA_WINDFURY, "mega-windfury"),
        (Keywords::DIVINE_SHIELD, "divine-shield"),
        (Keywords::STEALTH, "stealth"),
        (Keywords::ELUSIVE, "elusive"),
        (Keywords::POISONOUS, "poisonous"),
        (Keywords::FREEZES, "freezes"),
        (Keywords::CANT_ATTACK, "cant-attack"),
        (Keywords::IMMUNE, "immune"),
        (Keywords::FROZEN, "frozen"),
    ];
    const _: () = assert!(NAMES.len() == Keywords::all().bits().count_ones() as usize);
    List(move || NAMES.iter().filter(move |(flag, _)| keywords.contains(*flag)).map(|it| it.1))
}
