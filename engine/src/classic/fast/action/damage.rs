//! Damage and healing (section 7 of the rules).

use arrayvec::ArrayVec;

use super::effects::PerSlot;
use super::trace::Told;
use super::triggers::Listeners;
use super::{Action, Flow, Trace};
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion, Origin};
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::state::Handle;
use crate::classic::language::{Amount, Doubled, Effect, Moment, Passive, Selector, Sieve};
use crate::classic::{CardId, EventKind, Keywords};

/// What deals a hit.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// Empty unless a character does.
    character: Set,
    card: Option<CardId>,
}

impl Source {
    pub const FATIGUE: Source = Source { character: Set::EMPTY, card: None };

    #[inline]
    fn of(state: &StateIn<'_>, context: &Context) -> Source {
        Source { character: state.present(context.this), card: Some(context.card) }
    }
}

/// A hit of a batch that triggers may interrupt, and so move the characters.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    target: Handle,
    amount: i32,
    dealer: Handle,
    card: Option<CardId>,
}

/// Hits or healings whose triggers have yet to run.
pub(super) type Pending = ArrayVec<(Occasion, Told), { Slot::COUNT }>;

impl<T: Trace> Action<'_, '_, T> {
    #[inline]
    pub(super) fn source(&self, slot: Slot) -> Source {
        Source { character: slot.set(), card: Some(self.state.units[slot].card) }
    }

    #[inline(never)]
    pub(super) fn damage_target(&mut self, amount: i32, context: &Context) {
        if let Some(target) = self.state.find(context.target) {
            let amount = self.amplified(amount, true, context);
            self.deal_one(target, Source::of(self.state, context), amount);
        }
    }

    pub(super) fn damage(
        &mut self,
        to: &Selector,
        amount: &Amount,
        by: &Option<Selector>,
        then: &[Effect],
        context: &Context,
    ) -> Flow {
        let targets = self.select(to, context);
        let (source, amplifying) =
            match by.as_ref().map(|by| self.select_one(by, Set::ALL, context)) {
                None => (Source::of(self.state, context), *context),
                Some(Some(dealer)) => {
                    (self.source(dealer), Context { origin: Origin::Other, ..*context })
                }
                Some(None) => return Ok(()),
            };
        let dealt = if let &Amount::Number(amount) = amount {
            let amount = self.amplified(amount.into(), true, &amplifying);
            self.deal(targets, source, |_| amount)
        } else {
            let amounts = self.read_amplified(targets, amount, true, context, amplifying.origin);
            self.deal(targets, source, |slot| amounts[slot])
        };
        if then.is_empty() {
            return Ok(());
        }
        self.run_inner(then, &Context { event: &Occasion { dealt, ..*context.event }, ..*context })
    }

    /// Damage or healing as Spell Damage and doubling leave it.
    #[inline(always)]
    fn amplified(&mut self, amount: i32, is_damage: bool, context: &Context) -> i32 {
        if self.state.marks[Mark::BendsRules].is_empty() | (context.origin == Origin::Other) {
            return amount;
        }
        self.amplify(amount, is_damage, context)
    }

    fn read_amplified(
        &mut self,
        targets: Set,
        amount: &Amount,
        is_damage: bool,
        context: &Context,
        origin: Origin,
    ) -> PerSlot {
        let amplifying = Context { origin, ..*context };
        if let &Amount::Number(amount) = amount {
            return [self.amplified(amount.into(), is_damage, &amplifying); Slot::COUNT];
        }
        let mut amounts = self.read_each(targets, [Some(amount)], context).map(|[amount]| amount);
        for slot in targets {
            amounts[slot] = self.amplified(amounts[slot], is_damage, &amplifying);
        }
        amounts
    }

    #[inline(never)]
    fn amplify(&mut self, amount: i32, is_damage: bool, context: &Context) -> i32 {
        let is_spell = context.origin == Origin::Spell;
        let doubled = if is_spell { Doubled::Spells } else { Doubled::Powers };
        let doubles =
            |it: &Passive| matches!(it, &Passive::Doubles(what) if what == doubled).then_some(());
        let (mut bonus, mut doublings) = (0, 0);
        for slot in self.state.marks[Mark::BendsRules] & self.state.side(context.controller) {
            bonus += self.state.spell_damage_of(slot);
            doublings += u32::from(self.passive_at_work(slot.set(), doubles).is_some());
        }
        (amount.max(0) + bonus * i32::from(is_damage && is_spell)) << doublings
    }

    #[inline]
    pub(super) fn hits_are_watched(&self) -> bool {
        self.state.listening.has_either(Moment::Hit, Moment::FatalHit)
    }

    /// One batch of hits. Gives the sum of those that were not cancelled.
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        targets: Set,
        source: Source,
        amount: impl Fn(Slot) -> i32,
    ) -> i32 {
        if self.hits_are_watched() {
            return self.deal_watched(targets, source, &amount);
        }
        let mut dealt = 0;
        for slot in targets {
            dealt += self.strike(slot, amount(slot), source).map_or(0, |_| amount(slot));
        }
        self.update_auras_for_health(targets);
        dealt
    }

    /// As `deal`, without its loop.
    #[inline(always)]
    pub(super) fn deal_one(&mut self, target: Slot, source: Source, amount: i32) {
        if self.hits_are_watched() {
            self.deal_watched(target.set(), source, &|_| amount);
        } else {
            self.strike(target, amount, source);
            self.update_auras_for_health(target.set());
        }
    }

    #[inline(never)]
    fn deal_watched(&mut self, targets: Set, source: Source, amount: &dyn Fn(Slot) -> i32) -> i32 {
        let hits = self.state.by_age(targets).map(|slot| self.hit(slot, amount(slot), source));
        let mut wounds = Pending::new();
        self.land(&hits.collect::<ArrayVec<_, { Slot::COUNT }>>(), &mut wounds);
        self.answer(Moment::Hit, &wounds);
        wounds.iter().map(|(wound, _)| wound.amount).sum()
    }

    #[inline]
    pub(super) fn hit(&self, target: Slot, amount: i32, source: Source) -> Hit {
        let dealer =
            source.character.first().map_or(Handle::NOBODY, |slot| self.state.handle(slot));
        Hit { target: self.state.handle(target), amount, dealer, card: source.card }
    }

    /// Applies a batch, with the triggers of its fatal hits, and updates auras.
    pub(super) fn land(&mut self, hits: &[Hit], wounds: &mut Pending) {
        let mut changed = Set::EMPTY;
        for &Hit { target, amount, dealer, card } in hits {
            let Some(slot) = self.state.find(target) else { continue };
            let wound = Occasion { subject: target, other: Some(dealer), amount, ..Occasion::NONE };
            if slot.is_hero()
                && self.state.listening.has(Moment::FatalHit)
                && self.averts(slot, &wound)
            {
                continue;
            }
            let source = Source { character: self.state.present(dealer), card };
            wounds.extend(self.strike(slot, amount, source).map(|told| (wound, told)));
            changed |= slot.set();
        }
        self.update_auras_for_health(changed);
    }

    /// Runs the triggers of a hit on a hero, if it is fatal, and tells whether they cancel it.
    fn averts(&mut self, hero: Slot, wound: &Occasion) -> bool {
        let armor = self.state.armor(self.state.owner(hero));
        let fatal = (i32::from(self.state.units[hero].health) + armor).max(1);
        if wound.amount < fatal || self.state.marks[Mark::Immune].has(hero) {
            return false;
        }
        let mut listeners = Listeners::new();
        self.list(Moment::FatalHit, wound, &mut listeners);
        if !listeners.is_empty() {
            self.update_auras();
        }
        let spell_was_cancelled = std::mem::take(&mut self.so_far.cancelled);
        self.run_list(&listeners, wound);
        std::mem::replace(&mut self.so_far.cancelled, spell_was_cancelled)
    }

    pub(super) fn answer(&mut self, moment: Moment, pending: &Pending) {
        for (event, told) in pending {
            self.because(*told, |action| action.signal(moment, event));
        }
    }

    /// Applies one hit, without its triggers and without updating auras. Gives `None` if the hit
    /// is cancelled.
    #[inline(always)]
    pub(super) fn strike(&mut self, slot: Slot, amount: i32, source: Source) -> Option<Told> {
        if amount <= 0 {
            return None;
        }
        let marks = &self.state.marks;
        let guards = marks[Mark::Immune] | marks[Mark::DivineShield] | marks[Mark::Guarded];
        // A boon, which marks its hero, may keep a minion's health up.
        let guarded = guards.has(slot) || marks[Mark::Prices].meets(Set::HEROES);
        let loss = if guarded { self.loss_after_guards(slot, amount)? } else { amount };
        if loss > 0 {
            self.state.lose_health(slot, loss);
        }

        let told = self.tell(|state| EventKind::Damaged {
            target: state.actor(slot),
            amount,
            source: source.card,
            health: state.units[slot].health.into(),
            armor: if slot.is_hero() { state.armor(state.owner(slot)) } else { 0 },
        });
        let marks = &self.state.marks;
        if source
            .character
            .meets(marks[Mark::Poisonous] | marks[Mark::Freezes] | self.state.stealthy())
        {
            self.because(told, |action| action.apply_traits(source.character, slot.set()));
        }
        Some(told)
    }

    /// What a hit does besides damage, because of the minion that deals it.
    #[inline(never)]
    fn apply_traits(&mut self, dealer: Set, target: Set) {
        let marks = &mut self.state.marks;
        let poisoned = (target & Set::MINIONS).when(dealer.meets(marks[Mark::Poisonous]));
        let frozen = target.when(dealer.meets(marks[Mark::Freezes]));
        marks[Mark::Frozen] |= frozen;
        self.tell_each(frozen, |actor| EventKind::Gained(actor, Keywords::FROZEN));
        self.mark_destroyed(poisoned);
        self.state.reveal(dealer);
    }

    /// The health that a hit takes, or `None` if it is cancelled.
    #[inline(never)]
    fn loss_after_guards(&mut self, slot: Slot, amount: i32) -> Option<i32> {
        if self.state.marks[Mark::Immune].has(slot) {
            self.tell_each(slot.set(), EventKind::Unharmed);
            return None;
        }
        if self.state.marks[Mark::DivineShield].has(slot) {
            self.state.marks[Mark::DivineShield] -= slot.set();
            self.tell_each(slot.set(), EventKind::ShieldBroken);
            return None;
        }
        let owner = self.state.owner(slot);
        if slot.is_hero() {
            let armor = &mut self.state.seats[owner].armor;
            let absorbed = amount.min((*armor).into());
            *armor -= absorbed as i16;
            self.state.marks[Mark::Guarded] -= slot.set().when(*armor == 0);
            return Some(amount - absorbed);
        }
        let Some((floor, giver)) = self.state.health_floor(owner) else { return Some(amount) };
        let spare = (i32::from(self.state.units[slot].health) - i32::from(floor)).max(0);
        if spare < amount {
            self.credit_passive(giver, &Passive::HealthFloor(floor));
        }
        Some(amount.min(spare))
    }

    pub(super) fn fire_missiles(
        &mut self,
        at: &Selector,
        count: &Amount,
        context: &Context,
    ) -> Flow {
        let count = self.amount(count, context);
        for _ in 0..self.amplified(count, true, context) {
            let members = match at.0[..] {
                [Sieve::Enemy, Sieve::Living] => {
                    self.state.side(context.player.opponent()) - self.state.dying()
                }
                _ => self.state.members(at, context),
            };
            let Some(target) = self.pick_character(members).first() else { break };
            self.round()?;
            self.deal_one(target, Source::of(self.state, context), 1);
        }
        Ok(())
    }

    /// One batch of healing.
    pub(super) fn heal(&mut self, to: &Selector, amount: &Amount, context: &Context) {
        let targets = self.select(to, context);
        let benders = self.state.marks[Mark::BendsRules] & self.state.side(context.controller);
        let hurts = |&slot: &Slot| {
            self.state.passives(slot).iter().any(|it| matches!(it, Passive::HealingHurts))
        };
        if let Some(priest) = benders.into_iter().find(hurts) {
            return self.hurt_instead(targets, amount, context, priest);
        }
        let damaged = targets & self.state.marks[Mark::Damaged];
        if damaged.is_empty() && !matches!(amount, Amount::Between(..)) {
            return;
        }
        let amounts = self.read_amplified(targets, amount, false, context, context.origin);
        let mut healings = Pending::new();
        for slot in self.state.by_age(damaged).filter(|&slot| amounts[slot] > 0) {
            let unit = &self.state.units[slot];
            let amount = amounts[slot].min(unit.damage());
            let health = i32::from(unit.health) + amount;
            self.state.set_health(slot, health);
            let told =
                self.tell(|state| EventKind::Healed { target: state.actor(slot), amount, health });
            if self.state.listening.has(Moment::Heal) {
                healings.push((Occasion { amount, ..Occasion::about(self.state, slot) }, told));
            }
        }
        self.update_auras_for_health(damaged);
        self.answer(Moment::Heal, &healings);
    }

    fn hurt_instead(&mut self, targets: Set, amount: &Amount, context: &Context, priest: Slot) {
        let skipped = targets.keep(|slot| self.state.units[slot].health < 0);
        self.tell_each(skipped, EventKind::HealingSkipped);
        let targets = targets - skipped;
        if let Some(card) = self.state.text_at(priest).filter(|_| targets.any()) {
            self.credit_passive(card.id, &Passive::HealingHurts);
            self.note_in_cycle(card.id);
            let told = self.tell(|state| EventKind::HealingTurned(state.actor(priest)));
            let amounts = self.read_amplified(targets, amount, true, context, context.origin);
            self.because(told, |action| {
                action.deal(targets, Source::of(action.state, context), |slot| amounts[slot])
            });
        }
    }
}
