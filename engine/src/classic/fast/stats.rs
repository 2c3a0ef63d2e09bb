//! Changes characters' numbers within the rules' bounds, and keeps their marks in step.

use std::hint::cold_path;

use super::StateIn;
use super::parts::{Mark, Slot};
use super::state::Unit;
use crate::Outcome;
use crate::classic::{Overflow, limits};

impl StateIn<'_> {
    #[inline]
    pub(super) fn set_health(&mut self, slot: Slot, health: i32) {
        self.units[slot].health = self.bounded(health);
        self.marks.put(Mark::Damaged, slot, self.units[slot].damage() > 0);
        self.marks.put(Mark::OutOfHealth, slot, health <= 0);
    }

    /// The loss must be positive.
    #[inline(always)]
    pub(super) fn lose_health(&mut self, slot: Slot, loss: i32) {
        let unit = &mut self.units[slot];
        let health = i32::from(unit.health) - loss;
        unit.health = health as i16;
        self.marks[Mark::Damaged] |= slot.set();
        self.marks[Mark::OutOfHealth] |= slot.set().when(health <= 0);
        if health < -limits::STAT {
            cold_path();
            self.set_health(slot, health);
        }
    }

    /// Sets the current Attack, which the next aura update may change.
    #[inline]
    pub(super) fn show_attack(&mut self, slot: Slot, attack: i32) {
        self.units[slot].attack = self.bounded(attack.max(0));
        self.marks.put(Mark::HasAttack, slot, attack > 0);
    }

    /// Applies a lasting enchantment of Attack. Auras must be updated afterwards.
    #[inline]
    pub(super) fn enchant_attack(&mut self, slot: Slot, enchantment: impl Fn(i32) -> i32) {
        let Unit { own_attack, lasting_attack, .. } = self.units[slot];
        if self.marks[Mark::ShapesByHealth].has(slot) {
            self.enchant_enrage(slot, &enchantment);
        }
        self.units[slot].lasting_attack = self.bounded(enchantment(lasting_attack.into()));
        self.set_own_attack(slot, enchantment(own_attack.into()));
    }

    /// An enchantment that is newer than Enrage changes what Enrage adds.
    #[cold]
    fn enchant_enrage(&mut self, slot: Slot, enchantment: &dyn Fn(i32) -> i32) {
        let Some(printed) = self.printed_enrage(slot) else { return };
        let before = printed + i32::from(self.units.extra(slot).enrage_change);
        let after = self.bounded(enchantment(before) - enchantment(0));
        self.units.extra_mut(slot).enrage_change = after - printed as i16;
    }

    /// Auras must be updated afterwards.
    #[inline]
    pub(super) fn set_own_attack(&mut self, slot: Slot, attack: i32) {
        self.units[slot].own_attack = self.bounded(attack);
        self.show_attack(slot, attack);
        if slot.is_hero() {
            self.rearm(slot);
        }
    }

    #[inline(never)]
    fn rearm(&mut self, hero: Slot) {
        self.update_hero(self.owner(hero));
    }

    /// Sets the maximum health before auras, and the damage.
    pub(super) fn set_max_health(&mut self, slot: Slot, own_max_health: i32, damage: i32) {
        self.units[slot].own_max_health = self.bounded(own_max_health);
        let max_health = self.bounded(self.units[slot].max_health());
        self.set_health(slot, i32::from(max_health) - damage);
    }

    /// Sets health as it must be now that the maximum is no longer what it was `before`.
    pub(super) fn follow_max_health(&mut self, slot: Slot, before: &Unit) {
        let max_health = i32::from(self.bounded(self.units[slot].max_health()));
        let rise = (max_health - before.max_health()).max(0);
        self.set_health(slot, (i32::from(before.health) + rise).min(max_health));
    }

    /// The value, if the rules allow it. Otherwise the game overflows.
    #[inline]
    pub(super) fn bounded(&mut self, value: i32) -> i16 {
        if (-limits::STAT..=limits::STAT).contains(&value) {
            value as i16
        } else {
            self.overflow_with(Overflow::Stat);
            value.clamp(-limits::STAT, limits::STAT) as i16
        }
    }

    #[cold]
    pub(super) fn overflow_with(&mut self, bound: Overflow) {
        self.overflow.get_or_insert(bound);
        self.outcome = Some(Outcome::Overflow);
    }
}
