//! Attacks (section 6 of the rules).

use super::{Action, Trace};
use crate::classic::fast::parts::{Mark, Slot};
use crate::classic::fast::select::Occasion;
use crate::classic::fast::signals::Signal;
use crate::classic::language::Passive;
use crate::classic::{EventKind, Place};

impl<T: Trace> Action<'_, T> {
    #[inline(always)]
    pub(super) fn attack(&mut self, attacker: Place, defender: Place) {
        let (attacker, defender) = (Slot::new(false, attacker), Slot::new(true, defender));
        let told = self.tell(|state| EventKind::Attacked {
            attacker: state.actor(attacker),
            defender: state.actor(defender),
        });
        self.state.reveal(attacker.set());

        let shielded = attacker.is_hero()
            && !self.state.marks[Mark::Immune].has(attacker)
            && self.weapon_has(&Passive::ImmuneWhileAttacking);
        if shielded {
            self.state.marks[Mark::Immune] |= attacker.set();
        }
        self.because(
            told,
            #[inline(always)]
            |action| {
                let listening = action.state.listening;
                let watched =
                    listening.has(Signal::AttackDeclared) || listening.has(Signal::Attack);
                let fighters = if watched {
                    action.approach(attacker, defender)
                } else {
                    Some((attacker, defender))
                };
                if let Some((attacker, defender)) = fighters {
                    action.exchange_blows(attacker, defender);
                }
                if shielded {
                    action.state.marks[Mark::Immune] -= attacker.set();
                }
                action.check_deaths();
            },
        );
    }

    /// Steps 2 and 3. Gives the fighters, if the fight goes ahead.
    #[inline(never)]
    fn approach(&mut self, attacker: Slot, defender: Slot) -> Option<(Slot, Slot)> {
        let attack = Occasion::about(self.state, attacker);
        self.aim_at(Some(defender));
        loop {
            let defender = self.so_far.aimed_at;
            self.signal(Signal::AttackDeclared, &Occasion { other: defender, ..attack });
            if self.so_far.aimed_at.stamp() == defender.stamp() {
                break;
            }
        }
        if self.state.present(attack.subject).any() {
            self.signal(Signal::Attack, &Occasion { other: self.so_far.aimed_at, ..attack });
        }
        self.check_deaths();
        if self.read_result() {
            return None;
        }
        self.state.find(attack.subject).zip(self.state.find(self.so_far.aimed_at))
    }

    #[inline(always)]
    fn exchange_blows(&mut self, attacker: Slot, defender: Slot) {
        let marks = &mut self.state.marks;
        let again = marks[Mark::Attacked] & attacker.set();
        marks[Mark::AttackedTwice] |= again;
        marks[Mark::Attacked] |= attacker.set();
        let [blow, reply] =
            [attacker, defender].map(|slot| i32::from(self.state.units[slot].attack));
        let [by_attacker, by_defender] = [attacker, defender].map(|slot| self.source(slot));
        let first = self.strike(defender, blow, by_attacker);
        let second = self.strike(attacker, reply, by_defender);
        self.state.update_auras_for_health(attacker.set() | defender.set());
        if attacker.is_hero() {
            self.wear_weapon(defender);
        }
        if self.state.listening.has(Signal::Hit) {
            let wounds = [
                first.map(|told| self.wound(defender, blow, by_attacker, told)),
                second.map(|told| self.wound(attacker, reply, by_defender, told)),
            ];
            for wound in wounds.iter().flatten() {
                self.answer(Signal::Hit, wound);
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
