//! Upper bounds on everything that can lead to damage, added up side by side.

use std::num::Saturating;
use std::ops::{AddAssign, Index, IndexMut};

use strum::EnumCount;

/// An upper bound. [`ANY`] times 0 is 0, so what cannot be bounded does no harm if it cannot happen.
pub(crate) type Most = Saturating<u16>;

pub(crate) const NONE: Most = Saturating(0);
pub(crate) const ONE: Most = Saturating(1);
/// No bound. It is more than a hero's health and armor can come to.
pub(crate) const ANY: Most = Saturating(u16::MAX);

/// The bound for a number, which is 0 for a negative one.
pub(crate) fn most(number: impl Into<i64>) -> Most {
    Saturating(number.into().clamp(0, u16::MAX.into()) as u16)
}

/// What is counted. "Own" and "enemy" are always as the mover sees them.
#[derive(Clone, Copy, Debug, EnumCount)]
pub(crate) enum Count {
    /// To the enemy hero.
    Damage,
    /// Clauses that deal it, each of which Spell Damage may raise.
    Hits,
    /// Those among them that deal the own weapon's Attack.
    WeaponHits,
    /// Of the enemy hero.
    Healing,
    /// Characters healed.
    Heals,
    /// How often any one minion is hit.
    Blows,

    /// Ways past a secret that stops fatal hits: to remove it or its Immune, or to act after the turn.
    Loopholes,

    AttackOfThis,
    AttackOfOne,
    AttackOfEach,
    HeroAttack,
    /// Attacks by minions, and those that are not a minion's first.
    Swings,
    LaterSwings,
    /// Minions that have Charge, on either side.
    Chargers,
    GivesCharge,
    GivesWindfury,
    /// Ways to end Freeze or "can't attack".
    Wakes,

    SpellDamage,
    SpellDoublings,
    PowerDoublings,
    HealingHurts,

    Mana,
    CheaperSpells,
    CheaperCards,
    Draws,
    EnemyDraws,
    Plays,
    Spells,
    /// Own minions that go back to the hand.
    Returns,

    Arrivals,
    OwnMinions,
    EnemyMinions,
    Copies,
    /// Minions that the mover gains by a copy or a change of control, and that the enemy does.
    OwnGains,
    EnemyGains,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally([Most; Count::COUNT]);

impl Default for Tally {
    fn default() -> Tally {
        Tally([NONE; Count::COUNT])
    }
}

impl Tally {
    pub fn has(&self, count: Count) -> bool {
        self[count] > NONE
    }

    pub fn take(&mut self, count: Count) -> Most {
        std::mem::take(&mut self[count])
    }

    #[inline]
    pub fn times(mut self, factor: Most) -> Tally {
        if factor != ONE {
            self.0.iter_mut().for_each(|count| *count *= factor);
        }
        self
    }

    /// Makes each count at least the other's.
    #[inline]
    pub fn raise_to(&mut self, other: &Tally) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own = (*own).max(*other));
    }

    /// For each count by itself, the most that so much mana can buy of these offers.
    pub fn best_buy(offers: &[(usize, Tally)], mana: usize) -> Tally {
        let mut certain = Tally::default();
        let all_fit = offers.iter().map(|offer| offer.0).sum::<usize>() <= mana;
        let mut best = vec![certain; if all_fit { 1 } else { mana + 1 }];
        for &(cost, gain) in offers {
            if all_fit || cost == 0 {
                certain += gain;
                continue;
            }
            for spent in (cost..=mana).rev() {
                let mut with = best[spent - cost];
                with += gain;
                best[spent].raise_to(&with);
            }
        }
        certain += best[best.len() - 1];
        certain
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Tally) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own += *other);
    }
}

impl Index<Count> for Tally {
    type Output = Most;

    #[inline]
    fn index(&self, count: Count) -> &Most {
        &self.0[count as usize]
    }
}

impl IndexMut<Count> for Tally {
    #[inline]
    fn index_mut(&mut self, count: Count) -> &mut Most {
        &mut self.0[count as usize]
    }
}
