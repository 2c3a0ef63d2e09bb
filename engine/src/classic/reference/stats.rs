//! Auras and conditional bonuses (section 8), and the bounds on stats (section 11).

use arrayvec::ArrayVec;

use super::character::Boost;
use super::select::Context;
use super::{Character, Flow, Id, Reference, Rulings};
use crate::classic::language::Passive;
use crate::classic::{Keywords, limits};
use crate::{Outcome, Player};

/// A minion's passive text, and where that minion stands.
struct Aura {
    passive: &'static Passive,
    giver: Id,
    controller: Player,
    index: usize,
}

type Auras = ArrayVec<Aura, { 2 * limits::BOARD }>;

/// What auras add to one minion.
#[derive(Default)]
struct Bonus {
    attack: i32,
    health: i32,
    charge: bool,
}

impl Reference {
    /// Works out every character's current values anew. It must follow every change.
    pub(super) fn update(&mut self) -> Flow {
        let auras = self.auras(|_| true);
        let mut largest = 0;
        for player in Player::BOTH {
            for index in 0..self.sides[player].board.len() {
                let bonus = self.bonus(&auras, player, index);
                largest = largest.max(self.sides[player].board[index].update(bonus, &self.rulings));
            }
            largest = largest.max(self.update_hero(player));
        }
        if largest > limits::STAT { Err(Outcome::Overflow) } else { Ok(()) }
    }

    /// Fixes the Attack and health that dying minions give, so that these outlast their removal.
    pub(super) fn start_lingering(&mut self) {
        let auras = self.auras(Character::is_dying);
        for player in Player::BOTH {
            for index in 0..self.sides[player].board.len() {
                let Bonus { attack, health, .. } = self.bonus(&auras, player, index);
                self.sides[player].board[index].lingering = Boost { attack, health };
            }
        }
    }

    pub(super) fn end_lingering(&mut self) -> Flow {
        if self.minions().all(|minion| minion.lingering == Boost::default()) {
            return Ok(());
        }
        self.characters_mut().for_each(|character| character.lingering = Boost::default());
        self.update()
    }

    fn auras(&self, gives: impl Fn(&Character) -> bool) -> Auras {
        let mut auras = Auras::new();
        for controller in Player::BOTH {
            for (index, minion) in self.sides[controller].board.iter().enumerate() {
                if let Some(passive) = minion.passive().filter(|_| gives(minion)) {
                    auras.push(Aura { passive, giver: minion.id, controller, index });
                }
            }
        }
        auras
    }

    #[inline(always)]
    fn bonus(&self, auras: &[Aura], player: Player, index: usize) -> Bonus {
        let minion = &self.sides[player].board[index];
        let mut bonus = Bonus::default();
        for aura in auras {
            let context = || Context { this: Some(aura.giver), ..Context::of(aura.controller) };
            let is_own = aura.giver == minion.id;
            let is_next = aura.controller == player && aura.index.abs_diff(index) == 1;
            match *aura.passive {
                Passive::Aura(group, attack, health) if minion.is_in(group, &context()) => {
                    bonus.attack += i32::from(attack);
                    bonus.health += i32::from(health);
                }
                Passive::NeighbourAura(attack) if is_next => bonus.attack += i32::from(attack),
                Passive::ChargeAura(group) => bonus.charge |= minion.is_in(group, &context()),
                Passive::AttackPer(group) if is_own => {
                    bonus.attack += self.members(group, &context()).count() as i32;
                }
                Passive::ChargeWithWeapon if is_own => {
                    bonus.charge |= self.sides[player].weapon.is_some();
                }
                _ => {}
            }
        }
        bonus
    }

    /// Returns the largest of the player's own bounded numbers.
    fn update_hero(&mut self, player: Player) -> i32 {
        let side = &mut self.sides[player];
        let weapon_attack = side.weapon_attack();
        let wielded = side.weapon.filter(|_| player == self.mover);
        let attack = if wielded.is_some() { weapon_attack } else { 0 };
        let largest = side.hero.update(Bonus { attack, ..Bonus::default() }, &self.rulings);
        side.hero.windfury =
            wielded.is_some_and(|weapon| weapon.card.card().keywords.contains(Keywords::WINDFURY));

        let durability = side.weapon.map_or(0, |weapon| weapon.durability);
        largest.max(weapon_attack).max(durability).max(side.armor).max(side.fatigue)
    }
}

impl Character {
    /// Returns the largest of the character's bounded numbers.
    #[inline(always)]
    fn update(&mut self, bonus: Bonus, rulings: &Rulings) -> i32 {
        let mut enchanted = self.enchanted();
        let max_health = enchanted.max_health + bonus.health + self.lingering.health;
        if max_health > self.max_health {
            self.health += max_health - self.max_health;
        } else {
            self.health = self.health.min(max_health);
        }
        self.max_health = max_health;

        self.charge = self.has(Keywords::CHARGE) || bonus.charge;
        self.windfury = self.has(Keywords::WINDFURY);
        if let Some(&Passive::Enrage(attack, windfury)) = self.passive() {
            (rulings.update_enrage)(self, attack.into());
            enchanted = self.enchanted();
            self.windfury |= windfury && self.is_damaged();
        }
        self.attack = match self.passive() {
            Some(Passive::AttackIsHealth) => self.health.max(0),
            _ => enchanted.attack + bonus.attack + self.lingering.attack,
        };
        self.attack.max(enchanted.attack).max(self.max_health).max(-self.health)
    }
}
