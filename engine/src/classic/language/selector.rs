//! Ways to name players and characters.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::Filter;
use super::spelling::word;
use crate::classic::fast::Mask;
use crate::classic::{Keywords, Tribe};

/// Players, as the acting player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Whose {
    Own,
    Enemy,
    #[default]
    Both,
}

/// The acting players of a `for`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Players {
    Own,
    Enemy,
    Both,
    EventPlayer,
    EventOpponent,
    OwnerOf(Selector),
}

/// The characters in play that pass each step in turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Selector(pub Vec<Sieve>, Mask);

impl Selector {
    pub fn new(steps: Vec<Sieve>) -> Selector {
        let mask = Mask::new(&steps);
        Selector(steps, mask)
    }

    /// The fast simulator's digest of the steps. Nothing else reads it.
    #[inline(always)]
    pub fn mask(&self) -> &Mask {
        &self.1
    }
}

/// One step of a [`Selector`].
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
pub(crate) enum Sieve {
    Characters,
    Minions,
    Heroes,
    Friendly,
    Enemy,
    OwnHero,
    EnemyHero,

    This,
    Target,
    Subject,
    Other,
    It,

    Damaged,
    Dying,
    Living,
    Vulnerable,
    Deathrattle,
    Has(#[serde(with = "word")] Keywords),
    Tribe(#[serde(with = "word")] Tribe),
    Card(Box<Filter>),
    AttackAtMost(i16),
    AttackAtLeast(i16),
    HealthAtMost(i16),
    HealthAtLeast(i16),
    OwnAttack(i16),

    Not(Selector),
    Either(Vec<Selector>),
    Beside(Selector),

    Random,
    Several(u8),
    AllButOne,
}

impl Sieve {
    /// Such a step comes last, and only in the selector that an effect acts on.
    pub fn is_pick(&self) -> bool {
        matches!(self, Sieve::Random | Sieve::Several(_) | Sieve::AllButOne)
    }
}
