//! Text that waits for an event.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::spelling::is_default;
use super::{Condition, Effects, Filter, Selector, Whose};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trigger {
    pub on: Moment,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whose: Whose,
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<Filter>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub subject: Option<Selector>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other: Option<Selector>,
    #[serde(rename = "if", default, skip_serializing_if = "is_default")]
    pub provided: Option<Condition>,
    #[serde(rename = "do")]
    pub effects: Effects,
}

/// A kind of event.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Moment {
    TurnStart,
    TurnEnd,
    Play,
    Cast,
    Aim,
    AfterSpell,
    AfterMinion,
    Summon,
    AfterSummon,
    Hit,
    FatalHit,
    Heal,
    Armor,
    Draw,
    Death,
    AfterDeath,
    Secret,
    AttackDeclared,
    Attack,
}
