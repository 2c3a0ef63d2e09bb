//! Damage and healing (section 7).

use arrayvec::ArrayVec;

use super::select::{Context, Ids, MAX_CHARACTERS};
use super::triggers::Event;
use super::{Action, Character, Flow, Id};
use crate::classic::language::{Amount, Group, Passive, Who};
use crate::classic::{Boons, Keywords, Kind};

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub source: Option<Id>,
    pub target: Id,
    pub amount: i32,
}

pub(super) type Hits = ArrayVec<Hit, MAX_CHARACTERS>;

impl Action<'_> {
    /// A clause that deals damage.
    pub(super) fn damage(&mut self, targets: &[Id], amount: Amount, context: &Context) -> Flow {
        let mut hits = Hits::new();
        for &target in targets {
            let Some(base) = self.amount(amount, context) else { return Ok(()) };
            hits.push(Hit { source: context.this, target, amount: self.boosted(base, context) });
        }
        self.deal(&mut hits)
    }

    /// A clause that deals damage "randomly split".
    pub(super) fn fire_missiles(&mut self, missiles: u8, group: Group, context: &Context) -> Flow {
        for _ in 0..self.boosted(missiles.into(), context) {
            let Some(target) = self.select(Who::Random(group), context).pop() else { break };
            self.deal(&mut [Hit { source: context.this, target, amount: 1 }])?;
        }
        Ok(())
    }

    /// A clause that heals.
    pub(super) fn heal(&mut self, mut targets: Ids, amount: Amount, context: &Context) -> Flow {
        if self.game.sides[context.controller].count(Passive::HealingHurts) > 0 {
            targets.retain(|&mut id| self.game.find(id).is_some_and(|target| target.health >= 0));
            return self.damage(&targets, amount, context);
        }

        let Some(base) = self.amount(amount, context) else { return Ok(()) };
        let amount = self.doubled(base, context);
        let mut healed = Ids::new();
        for target in self.game.characters_mut().filter(|target| targets.contains(&target.id)) {
            let restored = amount.min(target.max_health - target.health);
            if restored > 0 {
                target.health += restored;
                healed.push(target.id);
            }
        }
        self.game.update()?;
        healed.sort();
        healed.into_iter().try_for_each(|target| self.raise(Event::Healed(target)))
    }

    /// Damage after Spell Damage and Prophet Velen.
    fn boosted(&self, base: i32, context: &Context) -> i32 {
        let side = &self.game.sides[context.controller];
        let spell_damage = if context.kind == Kind::Spell { side.spell_damage() } else { 0 };
        self.doubled(base + spell_damage, context)
    }

    fn doubled(&self, amount: i32, context: &Context) -> i32 {
        if !matches!(context.kind, Kind::Spell | Kind::HeroPower) {
            return amount;
        }
        amount << self.game.sides[context.controller].count(Passive::DoublesSpellsAndPowers)
    }

    /// One batch: every hit, and then each one's triggers, targets in order of play.
    pub(super) fn deal(&mut self, hits: &mut [Hit]) -> Flow {
        hits.sort_by_key(|hit| hit.target);
        let wounds = self.wound_all(hits)?;
        self.react_to(&wounds)
    }

    /// Applies hits, and returns those that count.
    pub(super) fn wound_all(&mut self, hits: &[Hit]) -> Flow<Hits> {
        let mut wounds = Hits::new();
        for &hit in hits {
            if !self.cancels(hit)? {
                self.wound(hit);
                wounds.push(hit);
            }
        }
        self.game.update()?;
        Ok(wounds)
    }

    pub(super) fn react_to(&mut self, wounds: &[Hit]) -> Flow {
        wounds.iter().try_for_each(|&hit| self.raise(Event::Hit(hit)))
    }

    /// Whether a hit comes to nothing. Divine Shield or Ice Block is used up if it is the reason.
    fn cancels(&mut self, hit: Hit) -> Flow<bool> {
        let Some(target) = self.game.find_mut(hit.target) else { return Ok(true) };
        let is_immune = target.has(Keywords::IMMUNE) || self.immune_attacker == Some(hit.target);
        if hit.amount == 0 || is_immune {
            return Ok(true);
        }
        if target.has(Keywords::DIVINE_SHIELD) {
            target.strip(Keywords::DIVINE_SHIELD);
            return Ok(true);
        }

        let player = target.controller;
        let side = &self.game.sides[player];
        if side.hero.id != hit.target || hit.amount < side.hero.health + side.armor {
            return Ok(false);
        }
        let triggers_before = self.triggers_run;
        self.raise(Event::FatalHit(player))?;
        Ok(self.triggers_run > triggers_before)
    }

    fn wound(&mut self, hit: Hit) {
        let mut dealt_with = Keywords::empty();
        if let Some(source) = hit.source.and_then(|id| self.game.find_mut(id)) {
            dealt_with = source.keywords;
            source.strip(Keywords::STEALTH);
        }

        for side in &mut self.game.sides {
            let target: &mut Character = if side.hero.id == hit.target {
                let absorbed = hit.amount.min(side.armor);
                side.armor -= absorbed;
                side.hero.health -= hit.amount - absorbed;
                &mut side.hero
            } else if let Some(minion) = side.board.iter_mut().find(|m| m.id == hit.target) {
                if side.boons.contains(Boons::COMMANDING_SHOUT) {
                    minion.health -= hit.amount.min(minion.health - 1).max(0);
                } else {
                    minion.health -= hit.amount;
                }
                minion.marked |= dealt_with.contains(Keywords::POISONOUS);
                minion
            } else {
                continue;
            };
            if dealt_with.contains(Keywords::FREEZES) {
                target.keywords.insert(Keywords::FROZEN);
            }
        }
    }
}
