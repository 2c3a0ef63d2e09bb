//! The attributes of each kind of holder.

use std::ops::RangeInclusive;

use super::{Attribute, Given, Holder, PerCard, Status};
use crate::Player;
use crate::classic::limits::{self, STAT};
use crate::classic::log::statement::Parsed;
use crate::classic::{
    CardId, Definition, Grants, HandCard, Keywords, Minion, Position, Secret, Weapon,
};

/// A numeric field. The range must fit its type.
macro_rules! count {
    ($name:literal, $range:expr, $($field:ident).+) => {
        Attribute::Plain {
            name: $name,
            range: Some($range),
            get: |holder, _| holder.$($field).+ as _,
            set: |holder, value| holder.$($field).+ = value as _,
        }
    };
}

/// A `bool` field, or one bit of a set of flags.
macro_rules! flag {
    ($name:literal, $($field:ident).+ $([$index:literal])?) => {
        Attribute::Plain {
            name: $name,
            range: None,
            get: |holder, _| holder.$($field).+ $([$index])?.into(),
            set: |holder, value| holder.$($field).+ $([$index])? = value != 0,
        }
    };
    ($name:literal, $($field:ident).+, $bit:expr) => {
        Attribute::Plain {
            name: $name,
            range: None,
            get: |holder, _| holder.$($field).+.contains($bit).into(),
            set: |holder, value| holder.$($field).+.set($bit, value != 0),
        }
    };
}

/// The boon of a built-in card, as a flag.
macro_rules! boon {
    ($name:literal, $card:ident) => {
        Attribute::Plain {
            name: $name,
            range: None,
            get: |status, _| status.copies(CardId::$card).min(1),
            set: |status, value| status.set_copies(CardId::$card, value),
        }
    };
}

fn set_attached(minion: &mut Minion, (card, caster): Given, count: i32) -> Parsed<()> {
    let kind = (card, Player::BOTH[caster]);
    let others = minion.grants.attached().filter(|&other| other != kind);
    let mut all = others.chain((0..count).map(|_| kind));
    let most = limits::ATTACHED_CARDS;
    minion.grants = all
        .try_fold(Grants::NONE, |grants, (card, caster)| grants.with_attached(card, caster))
        .ok_or_else(|| format!("a minion can have the attachments of at most {most} cards"))?;
    Ok(())
}

const ATTACKS: RangeInclusive<i32> = 0..=limits::ATTACKS as i32;
/// The most that any card's boon can stack. The position's own check knows each card's limit.
const STACKS: i32 = 15;
const ORDER: RangeInclusive<i32> = 0..=u8::MAX as i32;

impl Holder for Minion {
    const ATTRIBUTES: &'static [Attribute<Minion>] = &[
        count!("damage", 0..=STAT, damage),
        // It comes before the keywords, which can then be given back.
        Attribute::Plain {
            name: "silenced",
            range: None,
            get: |minion, _| minion.silenced.into(),
            set: |minion, value| {
                minion.silenced = value != 0;
                if minion.silenced {
                    minion.keywords = Keywords::empty();
                }
            },
        },
        Attribute::Plain {
            name: "attack",
            range: Some(-STAT..=STAT),
            get: |minion, _| minion.lasting_attack,
            set: |minion, value| (minion.attack, minion.lasting_attack) = (value, value),
        },
        Attribute::Plain {
            name: "turn-attack",
            range: Some(-2 * STAT..=2 * STAT),
            get: |minion, _| minion.attack - minion.lasting_attack,
            set: |minion, value| minion.attack = minion.lasting_attack + value,
        },
        Attribute::Plain {
            name: "enrage",
            range: Some(0..=STAT),
            get: |minion, format| {
                minion.enrage.or(format.card(minion.card).printed_enrage(minion)).unwrap_or(0)
            },
            set: |minion, value| minion.enrage = Some(value),
        },
        count!("max-health", 0..=STAT, max_health),
        count!("spell-damage", 0..=limits::GRANTED_SPELL_DAMAGE as i32, spell_damage),
        flag!("taunt", keywords, Keywords::TAUNT),
        flag!("charge", keywords, Keywords::CHARGE),
        flag!("windfury", keywords, Keywords::WINDFURY),
        flag!("mega-windfury", keywords, Keywords::MEGA_WINDFURY),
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
        Attribute::PerCard(PerCard {
            forms: &[("", "-by-1"), ("", "-by-2")],
            noun: "attachment",
            gives: Definition::has_attachment,
            most: limits::GRANTS as i32,
            cards: |minion| minion.grants.cards().collect(),
            get: |minion, (card, caster)| {
                minion.grants.count_attached(card, Player::BOTH[caster]).into()
            },
            set: set_attached,
        }),
        count!("attacks-made", ATTACKS, attacks_made),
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
    const ATTRIBUTES: &'static [Attribute<HandCard>] = &[
        count!("cost-change", i8::MIN as i32..=i8::MAX as i32, cost_change),
        count!("attack-bonus", 0..=limits::HAND_ATTACK as i32, attack_bonus),
    ];
}

/// The `status` line.
impl Holder for Status {
    const ATTRIBUTES: &'static [Attribute<Status>] = &[
        count!("turn-attack", 0..=STAT, attack),
        count!("attacks-made", ATTACKS, attacks_made),
        flag!("frozen", keywords, Keywords::FROZEN),
        flag!("immune", keywords, Keywords::IMMUNE),
        boon!("prepared", Preparation),
        boon!("free-secret", KirinTorMage),
        boon!("free-spells", MillhouseManastorm),
        boon!("commanding-shout", CommandingShout),
        Attribute::PerCard(PerCard {
            forms: &[("boon-", "")],
            noun: "boon",
            gives: Definition::has_boon,
            most: STACKS,
            cards: |status| status.boons.keys().copied().collect(),
            get: |status, (card, _)| status.copies(card),
            set: |status, (card, _), copies| {
                status.set_copies(card, copies);
                Ok(())
            },
        }),
    ];
}

/// The `this-turn` line.
impl Holder for Position {
    const ATTRIBUTES: &'static [Attribute<Position>] = &[
        count!("cards-played", 0..=u16::MAX as i32, cards_played),
        flag!("minion-played", minion_played),
        flag!("power-used", power_used),
        count!("headcracks", 0..=STACKS, headcracks),
    ];
}
