//! Text that holds all the time.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::spelling::{is_default, keywords};
use super::{Amount, Condition, Filter, Named, Selector, Whose};
use crate::classic::Keywords;

#[derive(
    Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case", deny_unknown_fields)]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
pub(crate) enum Passive {
    Aura(Aura),
    Enrage(u8),
    AttackIs(Amount),
    Cost(CostChange),
    Doubles(Doubled),
    HealingHurts,
    PowerAs {
        power: Named,
        acts_as: Named,
    },
    WhileAttacking(#[serde(with = "keywords")] Keywords),
    Cleaves,
    WearOnMinions {
        #[serde(default, skip_serializing_if = "is_default")]
        attack: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        durability: u8,
    },

    // In the hand
    Discount {
        amount: Amount,
        #[serde(rename = "while", default, skip_serializing_if = "is_default")]
        provided: Option<Condition>,
    },
    Grows {
        deaths: Whose,
        attack: u8,
    },

    // In a boon
    HealthFloor(u8),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Aura {
    /// `None` for an aura on the weapon alone.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<Selector>,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub health: u8,
    #[serde(with = "keywords", skip_serializing_if = "is_default")]
    pub keywords: Keywords,
    #[serde(skip_serializing_if = "is_default")]
    pub weapon_attack: u8,
    #[serde(rename = "while", skip_serializing_if = "is_default")]
    pub provided: Option<Condition>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CostChange {
    pub whose: Whose,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cards: Filter,
    #[serde(default, skip_serializing_if = "is_default")]
    pub change: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub printed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub free: bool,
    #[serde(rename = "while", default, skip_serializing_if = "is_default")]
    pub provided: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Doubled {
    Spells,
    Powers,
    Deathrattles,
}
