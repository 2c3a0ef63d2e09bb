//! Keeps each hero's Attack and marks in step with its weapon.

use super::StateIn;
use super::parts::{Mark, MarkList, Slot};
use super::signals::Concern;
use super::state::Equipped;
use crate::Player;
use crate::classic::{Keywords, Place};

impl StateIn<'_> {
    /// Auras must be updated afterwards.
    #[inline(never)]
    pub(super) fn put_weapon(&mut self, player: Player, weapon: Option<Equipped>) {
        let hero = self.hero_slot(player).set();
        // The old weapon's bonus may have been its own, and must not count toward a bound.
        (self.seats[player].weapon, self.weapon_bonus[player]) = (weapon, 0);
        let marks = &self.marks;
        if hero.meets(marks[Mark::Shapes] | marks[Mark::Prices] | marks[Mark::BendsRules]) {
            self.marks.remove(hero, MarkList::PASSIVES);
        }
        self.marks[Mark::Prices] |= hero.when(self.seats[player].boons.any());
        if let Some(arrival) = weapon.map(|weapon| self.fresh(weapon.card)) {
            self.marks.add(hero, arrival.marks.within(MarkList::PASSIVES));
            self.listen_for(arrival.listens, self.hero_slot(player));
        }
        self.update_hero(player);
        self.update_windfury(player);
        self.update_bars(player, Concern::BarredByWeapon);
    }

    /// Follows a change to a hero's own Attack, or to its weapon's.
    #[inline(always)]
    pub(super) fn update_hero(&mut self, player: Player) {
        let hero = self.hero_slot(player);
        let weapon_attack = self.bounded(self.weapon_attack(player));
        let wielded = if player == self.mover { weapon_attack } else { 0 };
        self.show_attack(hero, i32::from(self.units[hero].own_attack) + i32::from(wielded));
    }

    /// A hero has the Windfury of the weapon that it wields.
    #[inline(always)]
    fn update_windfury(&mut self, player: Player) {
        let wielded = self.seats[player].weapon.filter(|_| player == self.mover);
        let keywords = wielded.map_or(Keywords::empty(), |weapon| self.card(weapon.card).keywords);
        let hero = self.hero_slot(player);
        self.marks.put(Mark::Windfury, hero, keywords.contains(Keywords::WINDFURY));
        self.marks.put(Mark::MegaWindfury, hero, keywords.contains(Keywords::MEGA_WINDFURY));
    }

    /// Follows a change of turn: one hero takes up its weapon, and the other puts its own down.
    #[inline(never)]
    pub(super) fn pass_weapons(&mut self) {
        if self.seats[self.mover.opponent()].weapon.is_some() {
            let waiter = Slot::new(true, Place::HERO);
            self.show_attack(waiter, self.units[waiter].own_attack.into());
            self.marks[Mark::Windfury] -= waiter.set();
            self.marks[Mark::MegaWindfury] -= waiter.set();
        }
        if self.seats[self.mover].weapon.is_some() {
            self.update_hero(self.mover);
            self.update_windfury(self.mover);
        }
    }

    /// 0 without a weapon.
    #[inline]
    pub(super) fn weapon_attack(&self, player: Player) -> i32 {
        let bonus = i32::from(self.weapon_bonus[player]);
        self.seats[player].weapon.map_or(0, |weapon| i32::from(weapon.attack) + bonus)
    }

    #[inline(never)]
    pub(super) fn settle_weapons(&mut self, bonuses: [i16; 2]) {
        for player in Player::BOTH {
            let hero = self.hero_slot(player).set();
            self.marks[Mark::Shaped] |= hero.when(bonuses[player] > 0);
            if self.weapon_bonus[player] != bonuses[player] {
                self.weapon_bonus[player] = bonuses[player];
                self.update_hero(player);
            }
        }
    }
}
