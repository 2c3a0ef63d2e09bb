//! Clauses: the things that a card's text can do.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::spelling::{is_default, keywords};
use super::{Amount, Condition, Filter, Named, Players, Query, Selector};
use crate::classic::Keywords;

pub(crate) type Effects = Vec<Effect>;

#[derive(
    Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case", deny_unknown_fields)]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
pub(crate) enum Effect {
    // On characters, all at once
    Damage {
        to: Selector,
        amount: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<Selector>,
        #[serde(default, skip_serializing_if = "is_default")]
        then: Effects,
    },
    Missiles {
        at: Selector,
        count: Amount,
    },
    Heal {
        to: Selector,
        amount: Amount,
    },
    Destroy(Selector),
    Buff {
        to: Selector,
        #[serde(default, skip_serializing_if = "is_default")]
        attack: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        health: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        spell_damage: u8,
    },
    BuffThisTurn {
        to: Selector,
        attack: Amount,
    },
    Set {
        to: Selector,
        #[serde(default, skip_serializing_if = "is_default")]
        attack: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        health: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        current_health: Option<Amount>,
    },
    DoubleAttack(Selector),
    Give {
        to: Selector,
        #[serde(with = "keywords")]
        keywords: Keywords,
    },
    Strip {
        from: Selector,
        #[serde(with = "keywords")]
        keywords: Keywords,
    },
    Conceal(Selector),
    Silence(Selector),
    Attach(Selector),
    TakeControl(Selector),
    Borrow(Selector),

    // On minions, one by one
    ReturnToHand {
        minions: Selector,
        #[serde(default, skip_serializing_if = "is_default")]
        cost_change: i8,
    },
    Remove(Selector),
    Transform {
        minions: Selector,
        into: Query,
    },
    RunDeathrattles(Selector),

    // On this minion
    BecomeCopy(Selector),
    BecomeHero(Named),
    SwapWithHand(Box<Filter>),

    // Summons
    Summon {
        card: Query,
        #[serde(default = "Amount::one", skip_serializing_if = "Amount::is_one")]
        times: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        around: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        rightmost: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        health: Option<u8>,
        #[serde(default, skip_serializing_if = "is_default")]
        then: Effects,
    },
    SummonCopy(Selector),
    Replace {
        minions: Selector,
        #[serde(default, skip_serializing_if = "is_default")]
        with: Option<Named>,
    },
    CheckDeaths,

    // On cards and players
    Draw(Amount),
    DrawThen(Effects),
    AddToHand {
        card: Query,
        #[serde(default, skip_serializing_if = "is_default")]
        cost_change: i8,
    },
    ShuffleIn(Query),
    Discard(Query),
    ChangeCards {
        cards: Query,
        #[serde(default, skip_serializing_if = "is_default")]
        cost: i8,
        #[serde(default, skip_serializing_if = "is_default")]
        attack: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        into: Option<Named>,
    },
    SetSecret(Query),
    Equip(Query),
    ChangeWeapon {
        #[serde(default, skip_serializing_if = "is_default")]
        attack: i8,
        #[serde(default, skip_serializing_if = "is_default")]
        durability: i8,
    },
    DestroyWeapon,
    Armor(Amount),
    Mana(Amount),
    Crystals(Amount),
    SetPower(Named),
    Boon,
    Track,

    // Control
    If {
        that: Condition,
        #[serde(default, skip_serializing_if = "is_default")]
        then: Effects,
        #[serde(rename = "else", default, skip_serializing_if = "is_default")]
        otherwise: Effects,
    },
    OneOf(Vec<Effects>),
    Repeat {
        times: Amount,
        #[serde(rename = "do")]
        effects: Effects,
    },
    ForEach {
        of: Selector,
        #[serde(rename = "do")]
        effects: Effects,
    },
    For {
        player: Players,
        #[serde(rename = "do")]
        effects: Effects,
    },
    Stop,
    Cancel,
    Redirect(Selector),
}

impl Effect {
    /// Whether it only steers other clauses, and so is no ability.
    pub fn only_steers(&self) -> bool {
        use Effect::*;
        matches!(self, If { .. } | OneOf(_) | Repeat { .. } | ForEach { .. } | For { .. } | Stop)
    }
}
