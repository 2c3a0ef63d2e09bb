//! Auras and conditional bonuses (section 8, "Passives"), and the bounds on stats (section 11).

use super::action::bound;
use super::passives::Bearer;
use super::{Character, Flow, Id, Reference, Side};
use crate::Player;
use crate::classic::language::{Aura, Passive};
use crate::classic::{Keywords, limits};

/// One value for each side and index on its board.
type PerMinion<T> = [[T; limits::BOARD]; 2];

/// What the aura of a minion that a death check has removed still gives a minion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lingering {
    minion: Id,
    attack: i32,
    health: i32,
}

/// What the auras in play give, other than health.
#[derive(Default)]
struct Gifts {
    attack: PerMinion<i32>,
    keywords: PerMinion<Keywords>,
    hero_keywords: [Keywords; 2],
    weapon_attack: [i32; 2],
}

impl Reference {
    /// Works out every character's current values anew. It must follow every change.
    pub(super) fn update(&mut self) -> Flow {
        self.settle_health();
        self.settle_enrage();
        self.settle_attack_and_keywords();
        bound(self.sides.iter().all(Side::is_within_bounds))
    }

    /// Fixes the Attack and health that dying minions give, so that these outlast their removal.
    pub(super) fn start_lingering(&mut self) -> Vec<Lingering> {
        let mut lingering = Vec::new();
        self.for_each_aura(|bearer, aura| {
            let context = bearer.context();
            if let Some(to) = &aura.to
                && self.find(bearer.id).is_some_and(Character::is_dying)
                && self.allows(&aura.provided, &context)
            {
                let (attack, health) = (self.measure(&aura.attack, &context), aura.health.into());
                let minions = self.members(to, &context).filter(|it| it.is_minion);
                lingering.extend(minions.map(|it| Lingering { minion: it.id, attack, health }));
            }
        });
        self.add_lingering(&lingering, 1);
        lingering
    }

    /// Takes back what one round of a death check let linger, and leaves that of enclosing checks.
    pub(super) fn end_lingering(&mut self, lingering: &[Lingering]) -> Flow {
        if lingering.is_empty() {
            return Ok(());
        }
        self.add_lingering(lingering, -1);
        self.update()
    }

    fn add_lingering(&mut self, lingering: &[Lingering], sign: i32) {
        for &Lingering { minion, attack, health } in lingering {
            if let Some(minion) = self.find_mut(minion) {
                minion.lingering_attack += i64::from(sign * attack);
                minion.lingering_health += sign * health;
            }
        }
    }

    /// Visits the auras in play, whether or not their `while` holds.
    fn for_each_aura(&self, mut visit: impl FnMut(Bearer, &Aura)) {
        for player in Player::BOTH {
            self.bearers(player).for_each(|bearer| {
                for passive in &self.format.card(bearer.card).text.passives {
                    if let Passive::Aura(aura) = passive {
                        visit(bearer, aura);
                    }
                }
            });
        }
    }

    pub(super) fn settle_health(&mut self) {
        let mut gifts = PerMinion::<i32>::default();
        self.for_each_aura(|bearer, aura| {
            let Some(to) = aura.to.as_ref().filter(|_| aura.health > 0) else { return };
            let context = bearer.context();
            for (side, gifts) in self.sides.iter().zip(&mut gifts) {
                for (minion, gift) in side.board.iter().zip(gifts) {
                    if self.is_in(minion, to, &context) {
                        *gift += i32::from(aura.health);
                    }
                }
            }
        });
        for (side, gifts) in self.sides.iter_mut().zip(gifts) {
            side.hero.settle_health(0);
            for (minion, gift) in side.board.iter_mut().zip(gifts) {
                minion.settle_health(gift);
            }
        }
    }

    fn settle_enrage(&mut self) {
        for minion in self.sides.iter_mut().flat_map(|side| &mut side.board) {
            let passives = &self.format.card(minion.card).text.passives;
            let enrage = passives.iter().find_map(|passive| match *passive {
                Passive::Enrage(attack) if !minion.silenced => Some(attack),
                _ => None,
            });
            if let Some(attack) = enrage {
                (self.rulings.update_enrage)(minion, attack.into());
                minion.enchanted = minion.enchantments.result();
            }
        }
    }

    fn settle_attack_and_keywords(&mut self) {
        let gifts = self.gifts();
        for player in Player::BOTH {
            for index in 0..self.sides[player].board.len() {
                let minion = &self.sides[player].board[index];
                let attack = self.fixed_attack(minion).unwrap_or_else(|| {
                    let attack = minion.enchanted.own_attack() + gifts.attack[player][index];
                    (i64::from(attack) + minion.lingering_attack).clamp(0, i32::MAX.into()) as i32
                });
                let keywords = gifts.keywords[player][index] | self.while_attacking(minion.id);
                let minion = &mut self.sides[player].board[index];
                (minion.attack, minion.lent_keywords) = (attack.max(0), keywords);
            }

            let lent =
                gifts.hero_keywords[player] | self.while_attacking(self.sides[player].hero.id);
            let side = &mut self.sides[player];
            side.hero.attack = side.hero.enchanted.own_attack();
            side.hero.lent_keywords = lent & Keywords::IMMUNE;
            if let Some(weapon) = &mut side.weapon {
                weapon.bonus = gifts.weapon_attack[player];
                if player == self.mover {
                    side.hero.attack += weapon.attack + weapon.bonus;
                    side.hero.lent_keywords |= self.format.card(weapon.card).keywords;
                }
            }
        }
    }

    fn gifts(&self) -> Gifts {
        let mut gifts = Gifts::default();
        self.for_each_aura(|bearer, aura| {
            let context = bearer.context();
            if !self.allows(&aura.provided, &context) {
                return;
            }
            gifts.weapon_attack[bearer.player] += i32::from(aura.weapon_attack);
            let Some(to) = &aura.to else { return };
            let attack = self.measure(&aura.attack, &context);
            for player in Player::BOTH {
                let side = &self.sides[player];
                if self.is_in(&side.hero, to, &context) {
                    gifts.hero_keywords[player] |= aura.keywords;
                }
                for (index, minion) in side.board.iter().enumerate() {
                    if self.is_in(minion, to, &context) {
                        gifts.attack[player][index] += attack;
                        gifts.keywords[player][index] |= aura.keywords;
                    }
                }
            }
        });
        gifts
    }

    /// What a minion's `attack-is` says.
    fn fixed_attack(&self, minion: &Character) -> Option<i32> {
        self.passives_of(minion).iter().find_map(|passive| {
            let Passive::AttackIs(amount) = passive else { return None };
            let Character { id, card, controller: player, .. } = *minion;
            Some(self.measure(amount, &Bearer { id, card, player, is_minion: true }.context()))
        })
    }

    fn while_attacking(&self, id: Id) -> Keywords {
        match self.underway.attacker {
            Some((attacker, keywords)) if attacker == id => keywords,
            _ => Keywords::empty(),
        }
    }
}

fn is_within_bound(stat: i32) -> bool {
    stat.abs() <= limits::STAT
}

impl Side {
    fn is_within_bounds(&self) -> bool {
        let stats = [self.armor, self.fatigue, self.weapon_attack(), self.durability()];
        stats.into_iter().all(is_within_bound) && self.characters().all(Character::is_within_bounds)
    }
}

impl Character {
    fn settle_health(&mut self, from_auras: i32) {
        self.enchanted = self.enchantments.result();
        let max_health = self.enchanted.max_health + from_auras + self.lingering_health;
        if max_health > self.max_health {
            self.health += max_health - self.max_health;
        } else {
            self.health = self.health.min(max_health);
        }
        self.max_health = max_health;
    }

    fn is_within_bounds(&self) -> bool {
        let own = &self.enchanted;
        let enrage = own.enrage.unwrap_or(0);
        // A position holds the two Attacks and Enrage apart, so each must fit by itself too.
        let parts = [own.attack, own.lasting_attack, enrage];
        let sums = [own.attack + enrage, own.lasting_attack + enrage, self.attack];
        parts.into_iter().all(is_within_bound)
            && sums.into_iter().all(is_within_bound)
            && is_within_bound(self.max_health)
            && is_within_bound(self.health)
            && own.spell_damage <= limits::GRANTED_SPELL_DAMAGE.into()
    }
}
