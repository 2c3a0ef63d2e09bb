//! Attacks (section 6).

use super::context::Event;
use super::damage::Hit;
use super::triggers::Entry;
use super::{Action, Flow, Id, Reference};
use crate::classic::language::{Moment, Passive};
use crate::classic::{Keywords, Place, Target};

impl Action<'_> {
    pub(super) fn attack(&mut self, attacker: Place, defender: Place) -> Flow {
        let attacker = self.id_at(Target::Friendly(attacker));
        let defender = self.id_at(Target::Enemy(defender));

        // Step 1.
        self.game.start_attack(attacker)?;

        // Step 2.
        let defender = self.declare(attacker, defender)?;

        // Step 3.
        if self.game.find(attacker).is_some() {
            self.raise(Event::of_subject(Moment::Attack, attacker))?;
        }
        self.check_deaths_and_result()?;

        // Step 4.
        self.fight(attacker, defender)?;
        self.game.underway.attacker = None;
        self.game.update()?;

        // Step 5.
        self.check_deaths()
    }

    /// Lets triggers answer each defender in turn, and returns the last one.
    fn declare(&mut self, attacker: Id, mut defender: Id) -> Flow<Id> {
        let event = Event::of_subject(Moment::AttackDeclared, attacker);
        self.game.underway.aim = Some(defender);
        self.raise(event)?;
        while let Some(other) = self.game.underway.aim.filter(|&aim| aim != defender) {
            defender = other;
            let mut list = self.list(&event);
            list.retain(Entry::is_secret);
            self.run_list(&list, &event)?;
        }
        Ok(defender)
    }

    /// Nothing happens if either fighter has left play.
    fn fight(&mut self, attacker: Id, defender: Id) -> Flow {
        let (Some(striker), Some(struck)) = (self.game.find(attacker), self.game.find(defender))
        else {
            return Ok(());
        };
        let (by_hero, against_minion) = (!striker.is_minion, struck.is_minion);
        let blow = |target| Hit { dealer: Some(attacker), target, amount: striker.attack };
        let mut hits = vec![
            blow(defender),
            Hit { dealer: Some(defender), target: attacker, amount: struck.attack },
        ];
        if self.game.passives_of(striker).contains(&Passive::Cleaves) {
            let neighbours = self.game.neighbours(defender).map(|minion| minion.id);
            hits.extend(neighbours.filter(|&id| id != attacker).map(blow));
        }

        let strike = self.game.rulings.strike;
        if let Some(attacker) = self.game.find_mut(attacker) {
            strike(attacker);
        }
        let wounds = self.wound_all(hits)?;
        if by_hero {
            self.game.wear_weapon(against_minion)?;
        }
        self.react_to(&wounds)
    }
}

impl Reference {
    fn start_attack(&mut self, id: Id) -> Flow {
        let mut keywords = Keywords::empty();
        for passive in self.find(id).into_iter().flat_map(|attacker| self.passives_of(attacker)) {
            if let Passive::WhileAttacking(more) = *passive {
                keywords |= more;
            }
        }
        self.underway.attacker = Some((id, keywords));
        let declare_attack = self.rulings.declare_attack;
        if let Some(attacker) = self.find_mut(id) {
            declare_attack(attacker);
        }
        self.update()
    }

    fn wear_weapon(&mut self, against_minion: bool) -> Flow {
        let passives = self.passives_of(&self.sides[self.mover].hero);
        let wear = passives.iter().find_map(|passive| match *passive {
            Passive::WearOnMinions { attack, durability } if against_minion => {
                Some((attack, durability))
            }
            _ => None,
        });
        let (attack, durability) = wear.unwrap_or((0, 1));
        self.change_weapon(self.mover, -i32::from(attack), -i32::from(durability))
    }
}
