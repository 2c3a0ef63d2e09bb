//! Attacks (section 6 of the rules).

use super::{Action, Trace};
use crate::classic::EventKind;
use crate::classic::fast::parts::{Mark, Slot};
use crate::classic::fast::select::Occasion;
use crate::classic::fast::state::Handle;
use crate::classic::fast::tables::Signal;
use crate::classic::language::Passive;

impl<T: Trace> Action<'_, T> {
    /// The defender is `aimed_at`.
    pub(super) fn attack(&mut self, attacker: Slot) {
        let defender = self.aimed_at.slot;
        let told = self.tell(|state| EventKind::Attacked {
            attacker: state.actor(attacker),
            defender: state.actor(defender),
        });
        let marks = &mut self.state.marks;
        let again = marks[Mark::Attacked] & attacker.set();
        marks[Mark::AttackedTwice] |= again;
        marks[Mark::Attacked] |= attacker.set();
        self.state.reveal(attacker.set());

        let shielded = attacker.is_hero()
            && !self.state.marks[Mark::Immune].has(attacker)
            && self.weapon_has(&Passive::ImmuneWhileAttacking);
        self.state.marks[Mark::Immune] |= attacker.set().when(shielded);
        self.because(told, |action| {
            if action.approach(action.state.handle(attacker)) {
                action.exchange_blows(attacker, action.aimed_at.slot);
            }
            action.state.marks[Mark::Immune] -= attacker.set().when(shielded);
            action.check_deaths();
        });
    }

    /// Steps 2 and 3. Tells whether the fight goes ahead.
    #[inline]
    fn approach(&mut self, attacker: Handle) -> bool {
        let listening = self.state.listening;
        if !listening.has(Signal::AttackDeclared) && !listening.has(Signal::Attack) {
            return true;
        }
        let attack = Occasion::about(self.state, attacker);
        loop {
            let defender = self.aimed_at;
            self.signal(Signal::AttackDeclared, &Occasion { other: defender, ..attack });
            if self.aimed_at == defender {
                break;
            }
        }
        if self.state.present(attacker).any() {
            self.signal(Signal::Attack, &Occasion { other: self.aimed_at, ..attack });
        }
        self.check_deaths();
        !self.read_result()
            && self.state.present(attacker).any()
            && self.state.present(self.aimed_at).any()
    }

    #[inline]
    fn exchange_blows(&mut self, attacker: Slot, defender: Slot) {
        let [blow, reply] =
            [attacker, defender].map(|slot| i32::from(self.state.units[slot].attack));
        let [by_attacker, by_defender] = [attacker, defender].map(|slot| self.source(slot));
        let wounds =
            [self.strike(defender, blow, by_attacker), self.strike(attacker, reply, by_defender)];
        self.state.update_auras_for_health(attacker.set() | defender.set());
        if attacker.is_hero() {
            self.wear_weapon(defender);
        }
        if self.state.listening.has(Signal::Hit) {
            for wound in wounds.into_iter().flatten() {
                self.answer_hit(wound);
            }
        }
    }

    fn wear_weapon(&mut self, defender: Slot) {
        let player = self.state.mover;
        if !defender.is_hero() && self.weapon_has(&Passive::WearsAttackOnMinions) {
            self.change_weapon(player, -1, 0);
        } else {
            self.change_weapon(player, 0, -1);
        }
    }

    fn weapon_has(&mut self, passive: &Passive) -> bool {
        let weapon = self.state.seats[self.state.mover].weapon;
        let card =
            weapon.map(|w| w.card).filter(|card| card.card().passive.as_ref() == Some(passive));
        card.inspect(|&card| self.credit_passive(card)).is_some()
    }
}
