//! Questions about the game, whose answers are numbers or yes and no.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::{Named, Query, Selector, Whose};
use crate::classic::{CardId, Illegal};

#[derive(
    Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(remote = "Self", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
pub(crate) enum Amount {
    Between(i16, i16),
    Count(Selector),
    Cards(Box<Query>),
    Attack(Selector),
    Health(Selector),
    MaxHealth(Selector),
    Wounds(Selector),
    Cost(Box<Query>),
    Armor(Whose),
    WeaponAttack(Whose),
    Durability(Whose),
    Crystals,
    Mana,
    CardsPlayed,
    #[allow(clippy::enum_variant_names, reason = "packs spell it so")]
    EventAmount,
    Dealt,
    Sum(Box<[Amount; 2]>),
    Difference(Box<[Amount; 2]>),
    Product(Box<[Amount; 2]>),
    /// Written as the number alone.
    #[serde(skip)]
    Number(i16),
}

impl Amount {
    pub const fn one() -> Amount {
        Amount::Number(1)
    }

    pub fn is_one(&self) -> bool {
        *self == Amount::one()
    }
}

impl Default for Amount {
    fn default() -> Amount {
        Amount::Number(0)
    }
}

#[derive(
    Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
pub(crate) enum Condition {
    Combo,
    OwnTurn,
    MinionPlayed,
    FreeSlot,
    Weapon,
    Any(Selector),
    AnyCard(Query),
    AtLeast(Amount, Amount),
    AtMost(Amount, Amount),
    Died(Named),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Either(Vec<Condition>),
}

impl Condition {
    /// How a play of this card is refused when it needs this condition.
    pub fn refusal(&self, card: CardId) -> Illegal {
        match self {
            Condition::FreeSlot => Illegal::BoardFull(card),
            Condition::Weapon => Illegal::NeedsWeapon(card),
            Condition::Any(_) | Condition::AtLeast(Amount::Count(_), _) => {
                Illegal::NeedsMinions(card)
            }
            Condition::AnyCard(Query { from: super::Zone::List(_), .. }) => {
                Illegal::NothingToSummon(card)
            }
            _ => Illegal::NeedUnmet(card),
        }
    }
}
