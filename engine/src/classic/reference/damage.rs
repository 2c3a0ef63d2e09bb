//! Damage and healing (section 7).

use super::context::{Event, Source};
use super::{Action, Context, Flow, Id, Reference};
use crate::classic::language::{Amount, Doubled, Moment, Selector};
use crate::classic::{Keywords, limits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub dealer: Option<Id>,
    pub target: Id,
    pub amount: i32,
}

impl Hit {
    fn event(self, moment: Moment) -> Event {
        Event { dealer: self.dealer, amount: self.amount, ..Event::of_subject(moment, self.target) }
    }
}

impl Action<'_> {
    /// A `damage` clause. Tells what it dealt, unless it names a dealer and there is none.
    pub(super) fn damage(
        &mut self,
        to: &Selector,
        amount: &Amount,
        by: Option<&Selector>,
        context: &Context,
    ) -> Flow<Option<i32>> {
        let targets = self.select(to, context);
        let (dealer, source) = match by.map(|by| self.select_one(by, context)) {
            None => (context.this, context.source),
            Some(Some(dealer)) => (Some(dealer.id), Source::Other),
            Some(None) => return Ok(None),
        };
        self.hit_each(targets, amount, dealer, &Context { source, ..*context }).map(Some)
    }

    fn hit_each(
        &mut self,
        targets: Vec<Id>,
        amount: &Amount,
        dealer: Option<Id>,
        context: &Context,
    ) -> Flow<i32> {
        let amounts = self.read_for_each(targets, context, |action, it| action.amount(amount, it));
        let hit = |(target, base)| Hit { dealer, target, amount: self.game.boosted(base, context) };
        let hits = amounts.into_iter().map(hit).collect();
        self.deal(hits)
    }

    pub(super) fn fire_missiles(
        &mut self,
        at: &Selector,
        count: &Amount,
        context: &Context,
    ) -> Flow {
        let count = self.amount(count, context);
        for _ in 0..self.game.boosted(count, context) {
            let candidates = self.select(at, context);
            let Some(target) = self.pick(&candidates, Reference::name_character) else { break };
            self.count_round()?;
            self.deal(vec![Hit { dealer: context.this, target, amount: 1 }])?;
        }
        Ok(())
    }

    pub(super) fn heal(&mut self, to: &Selector, amount: &Amount, context: &Context) -> Flow {
        let mut targets = self.select(to, context);
        if self.game.healing_hurts(context.controller) {
            targets.retain(|&id| self.game.find(id).is_some_and(|target| target.health >= 0));
            return self.hit_each(targets, amount, context.this, context).map(drop);
        }

        let mut amounts =
            self.read_for_each(targets, context, |action, it| action.amount(amount, it));
        amounts.sort();
        let mut events = Vec::new();
        for (id, base) in amounts {
            let amount = self.game.doubled(base, context);
            let Some(target) = self.game.find_mut(id) else { continue };
            let restored = amount.min(target.max_health - target.health);
            if restored > 0 {
                target.health += restored;
                events.push(Event { amount: restored, ..Event::of_subject(Moment::Heal, id) });
            }
        }
        self.game.update()?;
        events.into_iter().try_for_each(|event| self.raise(event))
    }

    /// One batch, targets in order of play. Tells the sum of the hits that counted.
    pub(super) fn deal(&mut self, mut hits: Vec<Hit>) -> Flow<i32> {
        hits.sort_by_key(|hit| hit.target);
        let wounds = self.wound_all(hits)?;
        self.react_to(&wounds)?;
        Ok(wounds.iter().map(|hit| hit.amount).sum())
    }

    /// Applies hits, and returns those that count.
    pub(super) fn wound_all(&mut self, hits: Vec<Hit>) -> Flow<Vec<Hit>> {
        let mut wounds = Vec::new();
        for hit in hits {
            if self.gets_through(hit)? {
                self.game.wound(hit);
                wounds.push(hit);
            }
        }
        self.game.update()?;
        Ok(wounds)
    }

    pub(super) fn react_to(&mut self, wounds: &[Hit]) -> Flow {
        wounds.iter().try_for_each(|hit| self.raise(hit.event(Moment::Hit)))
    }

    /// Takes a hit past all that can cancel it, in the order of the rules.
    fn gets_through(&mut self, hit: Hit) -> Flow<bool> {
        let Some(target) = self.game.find_mut(hit.target) else { return Ok(false) };
        if hit.amount == 0 || target.has(Keywords::IMMUNE) {
            Ok(false)
        } else if target.has(Keywords::DIVINE_SHIELD) {
            target.strip(Keywords::DIVINE_SHIELD);
            Ok(false)
        } else if self.game.is_fatal(hit) {
            let event = hit.event(Moment::FatalHit);
            let list = self.list(&event);
            if !list.is_empty() {
                self.game.update()?;
            }
            let is_cancelled = self.is_cancelled(&list, &event)?;
            let is_immune = self.game.find(hit.target).is_some_and(|it| it.has(Keywords::IMMUNE));
            Ok(!is_cancelled && !is_immune)
        } else {
            Ok(true)
        }
    }
}

impl Reference {
    /// Damage after Spell Damage and `doubles`.
    fn boosted(&self, base: i32, context: &Context) -> i32 {
        let is_spell = context.source == Source::Spell;
        let spell_damage = if is_spell { self.spell_damage(context.controller) } else { 0 };
        self.doubled(base + spell_damage, context)
    }

    fn doubled(&self, amount: i32, context: &Context) -> i32 {
        let doublings = match context.source {
            Source::Spell => self.doublings(context.controller, Doubled::Spells),
            Source::Power => self.doublings(context.controller, Doubled::Powers),
            Source::Other => 0,
        };
        // Nothing can tell larger amounts apart: they are past every bound, and no text reads more.
        (0..doublings).fold(amount, |amount, _| (amount * 2).min(limits::AMOUNT))
    }

    fn is_fatal(&self, hit: Hit) -> bool {
        let mut sides = self.sides.iter();
        sides.any(|side| side.hero.id == hit.target && hit.amount >= side.hero.health + side.armor)
    }

    /// Applies a hit that nothing has cancelled.
    fn wound(&mut self, hit: Hit) {
        let (mut poisons, mut freezes) = (false, false);
        if let Some(dealer) = hit.dealer.and_then(|id| self.find_mut(id)) {
            (poisons, freezes) = (dealer.has(Keywords::POISONOUS), dealer.has(Keywords::FREEZES));
            dealer.strip(Keywords::STEALTH);
        }

        let Some(target) = self.find(hit.target) else { return };
        let mut loss = hit.amount;
        if let Some(floor) = self.health_floor(target) {
            loss = loss.min(target.health - floor).max(0);
        }
        if !target.is_minion {
            let player = target.controller;
            let absorbed = loss.min(self.sides[player].armor);
            self.sides[player].armor -= absorbed;
            loss -= absorbed;
        }

        let Some(target) = self.find_mut(hit.target) else { return };
        target.health -= loss;
        target.marked |= poisons && target.is_minion;
        if freezes {
            target.give(Keywords::FROZEN);
        }
    }
}
