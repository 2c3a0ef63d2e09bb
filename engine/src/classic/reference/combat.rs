//! Attacks (section 6).

use super::damage::Hit;
use super::triggers::Event;
use super::{Action, Flow, Id, Rulings};
use crate::classic::language::Passive;
use crate::classic::{Place, Target};

impl Action<'_> {
    pub(super) fn attack(&mut self, attacker: Place, defender: Place) -> Flow {
        let by_hero = attacker == Place::HERO;
        let attacker = self.id_at(Target::Friendly(attacker));
        let defender = self.id_at(Target::Enemy(defender));
        let Rulings { declare_attack, strike, .. } = self.game.rulings;

        // Step 1.
        if let Some(attacker) = self.game.find_mut(attacker) {
            declare_attack(attacker);
        }
        if by_hero && self.game.sides[self.game.mover].wields(Passive::ImmuneWhileAttacking) {
            self.immune_attacker = Some(attacker);
        }

        // Step 2.
        let defender = self.declare(attacker, by_hero, defender)?;

        // Step 3.
        if self.game.find(attacker).is_some() {
            self.raise(Event::Attacking { attacker, defender })?;
        }
        self.check_deaths_and_result()?;

        // Step 4.
        let (Some(striker), Some(struck)) = (self.game.find(attacker), self.game.find(defender))
        else {
            return Ok(());
        };
        let against_minion = struck.is_minion();
        let blows = [
            Hit { source: Some(attacker), target: defender, amount: striker.attack },
            Hit { source: Some(defender), target: attacker, amount: struck.attack },
        ];
        if let Some(attacker) = self.game.find_mut(attacker) {
            strike(attacker);
        }
        let wounds = self.wound_all(&blows)?;
        if by_hero {
            self.wear_weapon(against_minion)?;
        }
        self.react_to(&wounds)?;
        self.immune_attacker = None;

        // Step 5.
        self.check_deaths()
    }

    /// Lets secrets answer each defender in turn, and returns the last one.
    fn declare(&mut self, attacker: Id, by_hero: bool, mut defender: Id) -> Flow<Id> {
        loop {
            self.aim = Some(defender);
            self.raise(Event::AttackDeclared { attacker, by_hero, defender })?;
            match self.aim {
                Some(other) if other != defender => defender = other,
                _ => return Ok(defender),
            }
        }
    }

    fn wear_weapon(&mut self, against_minion: bool) -> Flow {
        let side = &mut self.game.sides[self.game.mover];
        let wears_attack = against_minion && side.wields(Passive::WearsAttackOnMinions);
        match &mut side.weapon {
            Some(weapon) if wears_attack => weapon.attack = (weapon.attack - 1).max(0),
            Some(weapon) => weapon.durability -= 1,
            None => {}
        }
        self.game.update()
    }
}
