//! The small facts of a state, such as `damage=3` and `frozen`. One table per kind of holder
//! serves reading, printing and expectations, so the three cannot drift apart.

use std::ops::RangeInclusive;

use super::statement::{Parsed, number};
use crate::Player;
use crate::classic::deck::names;
use crate::classic::limits::{self, STAT};
use crate::classic::{
    Boons, Grant, Grants, HandCard, Keywords, Minion, Position, Secret, Side, Weapon,
};

pub(super) struct Attribute<T> {
    name: &'static str,
    /// `None` for a flag, which is written `name` or `no-name`.
    range: Option<RangeInclusive<i32>>,
    get: fn(&T) -> i32,
    set: fn(&mut T, i32),
}

/// A value for one attribute of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Setting {
    index: usize,
    value: i32,
}

/// Something that has attributes.
pub(super) trait Holder: Sized + 'static {
    /// Settings are applied and printed in this order.
    const ATTRIBUTES: &'static [Attribute<Self>];

    /// Reads words such as `damage=3`, and puts them in the table's order.
    fn read_settings<'a>(words: impl IntoIterator<Item = &'a str>) -> Parsed<Vec<Setting>> {
        let mut settings: Vec<Setting> = Vec::new();
        for word in words.into_iter().flat_map(|word| word.split(':')).filter(|w| !w.is_empty()) {
            let setting = read_setting(Self::ATTRIBUTES, word)?;
            if settings.iter().any(|earlier| earlier.index == setting.index) {
                return Err(format!("`{}` is given twice", Self::ATTRIBUTES[setting.index].name));
            }
            settings.push(setting);
        }
        settings.sort_by_key(|setting| setting.index);
        Ok(settings)
    }

    /// Reads settings and makes them.
    fn configure<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> Parsed<()> {
        for Setting { index, value } in Self::read_settings(words)? {
            (Self::ATTRIBUTES[index].set)(self, value);
        }
        Ok(())
    }

    /// The same attributes, with the values that they have here.
    fn actual(&self, settings: &[Setting]) -> Vec<Setting> {
        let actual = |index: usize| Setting { index, value: (Self::ATTRIBUTES[index].get)(self) };
        settings.iter().map(|setting| actual(setting.index)).collect()
    }

    /// The words that turn `base` into this.
    fn changes_from(&self, mut base: Self) -> Vec<String> {
        let mut words = Vec::new();
        for (index, attribute) in Self::ATTRIBUTES.iter().enumerate() {
            let value = (attribute.get)(self);
            if value != (attribute.get)(&base) {
                (attribute.set)(&mut base, value);
                words.push(Self::word(Setting { index, value }));
            }
        }
        words
    }

    fn word(Setting { index, value }: Setting) -> String {
        let Attribute { name, range, .. } = &Self::ATTRIBUTES[index];
        match (range, value) {
            (Some(_), _) => format!("{name}={value}"),
            (None, 0) => format!("no-{name}"),
            (None, _) => name.to_string(),
        }
    }
}

fn read_setting<T>(table: &[Attribute<T>], word: &str) -> Parsed<Setting> {
    let (typed, value) = word.split_once('=').map_or((word, None), |(name, n)| (name, Some(n)));
    let name = typed.strip_prefix("no-").unwrap_or(typed);
    let Some(index) = table.iter().position(|attribute| attribute.name == name) else {
        return Err(if word.starts_with(|c: char| c.is_ascii_digit()) {
            format!("`{}` needs a name here, as in `{}=1`", names::shortened(word), table[0].name)
        } else {
            names::unknown("attribute", name, table.iter().map(|attribute| attribute.name))
        });
    };
    let value = match (table[index].range.clone(), value) {
        (None, None) => i32::from(name == typed),
        (None, Some(_)) => return Err(format!("`{name}` takes no number")),
        (Some(range), Some(value)) if name == typed => number(value, name, range)?,
        (Some(_), _) => return Err(format!("`{name}` needs a number, as in `{name}=1`")),
    };
    Ok(Setting { index, value })
}

/// A numeric field. The range must fit its type.
macro_rules! count {
    ($name:literal, $range:expr, $($field:ident).+) => {
        Attribute {
            name: $name,
            range: Some($range),
            get: |holder| holder.$($field).+ as _,
            set: |holder, value| holder.$($field).+ = value as _,
        }
    };
}

/// A `bool` field, or one bit of a set of flags.
macro_rules! flag {
    ($name:literal, $($field:ident).+ $([$index:literal])?) => {
        Attribute {
            name: $name,
            range: None,
            get: |holder| holder.$($field).+ $([$index])?.into(),
            set: |holder, value| holder.$($field).+ $([$index])? = value != 0,
        }
    };
    ($name:literal, $($field:ident).+, $bit:expr) => {
        Attribute {
            name: $name,
            range: None,
            get: |holder| holder.$($field).+.contains($bit).into(),
            set: |holder, value| holder.$($field).+.set($bit, value != 0),
        }
    };
}

/// How many grants of one kind and caster a minion has.
macro_rules! grant {
    ($name:literal, $grant:ident, $caster:ident) => {
        Attribute {
            name: $name,
            range: Some(0..=limits::GRANTS as i32),
            get: |minion| minion.grants.count(Grant::$grant, Player::$caster).into(),
            set: |minion, count| set_grants(minion, (Grant::$grant, Player::$caster), count),
        }
    };
}

fn set_grants(minion: &mut Minion, kind: (Grant, Player), count: i32) {
    let others = minion.grants.iter().filter(|&other| other != kind);
    let all = others.chain((0..count).map(|_| kind));
    minion.grants =
        all.fold(Grants::NONE, |grants, (grant, by)| grants.with(grant, by).unwrap_or(grants));
}

const ORDER: RangeInclusive<i32> = 0..=u8::MAX as i32;

impl Holder for Minion {
    const ATTRIBUTES: &'static [Attribute<Minion>] = &[
        count!("damage", 0..=STAT, damage),
        // It comes before the keywords, which can then be given back.
        Attribute {
            name: "silenced",
            range: None,
            get: |minion| minion.silenced.into(),
            set: |minion, value| {
                minion.silenced = value != 0;
                if minion.silenced {
                    minion.keywords = Keywords::empty();
                }
            },
        },
        Attribute {
            name: "attack",
            range: Some(0..=STAT),
            get: |minion| minion.lasting_attack,
            set: |minion, value| (minion.attack, minion.lasting_attack) = (value, value),
        },
        Attribute {
            name: "turn-attack",
            range: Some(0..=STAT),
            get: |minion| minion.attack - minion.lasting_attack,
            set: |minion, value| minion.attack = minion.lasting_attack + value,
        },
        Attribute {
            name: "enrage",
            range: Some(0..=STAT),
            get: |minion| minion.enrage.or(minion.printed_enrage()).unwrap_or(0),
            set: |minion, value| minion.enrage = Some(value),
        },
        count!("max-health", 0..=STAT, max_health),
        count!("spell-damage", 0..=limits::GRANTED_SPELL_DAMAGE as i32, spell_damage),
        flag!("taunt", keywords, Keywords::TAUNT),
        flag!("charge", keywords, Keywords::CHARGE),
        flag!("windfury", keywords, Keywords::WINDFURY),
        flag!("divine-shield", keywords, Keywords::DIVINE_SHIELD),
        flag!("stealth", keywords, Keywords::STEALTH),
        flag!("elusive", keywords, Keywords::ELUSIVE),
        flag!("poisonous", keywords, Keywords::POISONOUS),
        flag!("freezes", keywords, Keywords::FREEZES),
        flag!("cant-attack", keywords, Keywords::CANT_ATTACK),
        flag!("immune", keywords, Keywords::IMMUNE),
        flag!("frozen", keywords, Keywords::FROZEN),
        flag!("concealed-by-1", concealed_by[0]),
        flag!("concealed-by-2", concealed_by[1]),
        grant!("ancestral-spirit-by-1", AncestralSpirit, First),
        grant!("ancestral-spirit-by-2", AncestralSpirit, Second),
        grant!("blessing-of-wisdom-by-1", BlessingOfWisdom, First),
        grant!("blessing-of-wisdom-by-2", BlessingOfWisdom, Second),
        grant!("corruption-by-1", Corruption, First),
        grant!("corruption-by-2", Corruption, Second),
        grant!("nightmare-by-1", Nightmare, First),
        grant!("nightmare-by-2", Nightmare, Second),
        grant!("power-overwhelming-by-1", PowerOverwhelming, First),
        grant!("power-overwhelming-by-2", PowerOverwhelming, Second),
        grant!("soul-of-the-forest-by-1", SoulOfTheForest, First),
        grant!("soul-of-the-forest-by-2", SoulOfTheForest, Second),
        count!("attacks-made", 0..=2, attacks_made),
        flag!("new-arrival", new_arrival),
        flag!("borrowed", borrowed),
        count!("order", ORDER, order),
    ];
}

impl Holder for Weapon {
    const ATTRIBUTES: &'static [Attribute<Weapon>] = &[
        count!("attack", 0..=STAT, attack),
        count!("durability", 1..=STAT, durability),
        count!("order", ORDER, order),
    ];
}

impl Holder for Secret {
    const ATTRIBUTES: &'static [Attribute<Secret>] = &[count!("order", ORDER, order)];
}

impl Holder for HandCard {
    const ATTRIBUTES: &'static [Attribute<HandCard>] =
        &[count!("cost-change", i8::MIN as i32..=i8::MAX as i32, cost_change)];
}

/// The `status` line.
impl Holder for Side {
    const ATTRIBUTES: &'static [Attribute<Side>] = &[
        count!("turn-attack", 0..=STAT, hero.attack),
        count!("attacks-made", 0..=2, hero.attacks_made),
        flag!("frozen", hero.keywords, Keywords::FROZEN),
        flag!("immune", hero.keywords, Keywords::IMMUNE),
        flag!("prepared", boons, Boons::PREPARED),
        flag!("free-secret", boons, Boons::FREE_SECRET),
        flag!("free-spells", boons, Boons::FREE_SPELLS),
        flag!("commanding-shout", boons, Boons::COMMANDING_SHOUT),
    ];
}

/// The `this-turn` line.
impl Holder for Position {
    const ATTRIBUTES: &'static [Attribute<Position>] = &[
        count!("cards-played", 0..=u16::MAX as i32, cards_played),
        flag!("minion-played", minion_played),
        flag!("power-used", power_used),
        count!("headcracks", 0..=limits::HAND as i32, headcracks),
    ];
}
