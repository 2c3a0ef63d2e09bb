//! Damage (section 7 of the rules).

use arrayvec::ArrayVec;

use super::effects::PerSlot;
use super::listeners::Listeners;
use super::trace::Told;
use super::{Action, Flow, Trace};
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion, Origin};
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::state::Handle;
use crate::classic::language::{Amount, Doubled, Effect, Moment, Passive, Selector};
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
    pub fn of(state: &StateIn<'_>, context: &Context) -> Source {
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
    /// Once it has landed, and was not cancelled.
    landed: Option<Told>,
}

impl Hit {
    #[inline]
    pub fn landed_as(self, landed: Option<Told>) -> Hit {
        Hit { landed, ..self }
    }

    #[inline]
    fn occasion(&self) -> Occasion {
        let &Hit { target, dealer, amount, .. } = self;
        Occasion { subject: target, other: Some(dealer), amount, ..Occasion::NONE }
    }
}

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

    #[inline(always)]
    pub(super) fn damage_each(&mut self, to: &Selector, amount: i32, context: &Context) {
        let targets = self.select(to, context);
        let amount = self.amplified(amount, true, context);
        self.deal(targets, Source::of(self.state, context), |_| amount);
    }

    #[inline(never)]
    pub(super) fn damage(
        &mut self,
        to: &Selector,
        amount: &Amount,
        by: &Option<Selector>,
        then: &[Effect],
        context: &Context,
    ) -> Flow {
        let targets = self.select(to, context);
        let (source, origin) = match by.as_ref().map(|by| self.select_one(by, Set::ALL, context)) {
            None => (Source::of(self.state, context), context.origin),
            Some(Some(dealer)) => (self.source(dealer), Origin::Other),
            Some(None) => return Ok(()),
        };
        let amounts = self.read_amplified(targets, amount, true, context, origin);
        let dealt = self.deal(targets, source, |slot| amounts[slot]);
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

    #[inline(always)]
    pub(super) fn read_amplified(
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
        self.read_each_amplified(targets, amount, is_damage, context, &amplifying)
    }

    #[inline(never)]
    fn read_each_amplified(
        &mut self,
        targets: Set,
        amount: &Amount,
        is_damage: bool,
        context: &Context,
        amplifying: &Context,
    ) -> PerSlot {
        let mut amounts = self.read_each(targets, [Some(amount)], context).map(|[amount]| amount);
        for slot in targets {
            amounts[slot] = self.amplified(amounts[slot], is_damage, amplifying);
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
            if !self.state.passives(slot).is_empty() {
                doublings += u32::from(self.passive_at_work(slot.set(), doubles).is_some());
            }
        }
        (amount.max(0) + bonus * i32::from(is_damage && is_spell)) << doublings
    }

    #[inline(always)]
    fn hits_are_watched(&self, targets: Set) -> bool {
        let listening = self.state.listening;
        listening.has_either(Moment::Hit, Moment::FatalHit)
            && (listening.has(Moment::Hit) || targets.meets(Set::HEROES))
    }

    /// One batch of hits. Gives the sum of those that were not cancelled.
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        targets: Set,
        source: Source,
        amount: impl Fn(Slot) -> i32,
    ) -> i32 {
        if self.hits_are_watched(targets) {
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
        if self.hits_are_watched(target.set()) {
            self.deal_watched(target.set(), source, &|_| amount);
        } else {
            self.strike(target, amount, source);
            self.update_auras_for_health(target.set());
        }
    }

    #[inline(never)]
    fn deal_watched(&mut self, targets: Set, source: Source, amount: &dyn Fn(Slot) -> i32) -> i32 {
        let mut hits = ArrayVec::<_, { Slot::COUNT }>::new();
        for slot in self.state.by_age(targets) {
            hits.push(self.hit(slot, amount(slot), source));
        }
        self.land(&mut hits);
        self.answer_hits(&hits);
        hits.iter().filter_map(|hit| hit.landed.map(|_| hit.amount)).sum()
    }

    #[inline]
    pub(super) fn hit(&self, target: Slot, amount: i32, source: Source) -> Hit {
        let dealer =
            source.character.first().map_or(Handle::NOBODY, |slot| self.state.handle(slot));
        Hit { target: self.state.handle(target), amount, dealer, card: source.card, landed: None }
    }

    /// Applies a batch, with the triggers of its fatal hits, and updates auras.
    #[inline(never)]
    pub(super) fn land(&mut self, hits: &mut [Hit]) {
        let mut changed = Set::EMPTY;
        for hit in hits {
            let Some(slot) = self.state.find(hit.target) else { continue };
            if self.state.listening.has(Moment::FatalHit)
                && slot.is_hero()
                && self.averts(slot, hit)
            {
                continue;
            }
            let source = Source { character: self.state.present(hit.dealer), card: hit.card };
            hit.landed = self.strike(slot, hit.amount, source);
            changed |= slot.set();
        }
        self.update_auras_for_health(changed);
    }

    /// Runs the triggers of a hit on a hero, if it is fatal, and tells whether they cancel it.
    #[inline(never)]
    fn averts(&mut self, hero: Slot, hit: &Hit) -> bool {
        let armor = self.state.armor(self.state.owner(hero));
        let fatal = (i32::from(self.state.units[hero].health) + armor).max(1);
        if hit.amount < fatal || self.state.marks[Mark::Immune].has(hero) {
            return false;
        }
        let (wound, mut listeners) = (&hit.occasion(), Listeners::new());
        self.list(Moment::FatalHit, wound, &mut listeners);
        if !listeners.is_empty() {
            self.update_auras();
        }
        let spell_was_cancelled = std::mem::take(&mut self.so_far.cancelled);
        self.run_list(&listeners, wound);
        std::mem::replace(&mut self.so_far.cancelled, spell_was_cancelled)
    }

    #[inline]
    pub(super) fn answer_hits(&mut self, hits: &[Hit]) {
        for hit in hits {
            if let Some(told) = hit.landed {
                self.because(told, |action| action.signal(Moment::Hit, &hit.occasion()));
            }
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

    #[inline(never)]
    pub(super) fn fire_missiles(
        &mut self,
        at: &Selector,
        count: &Amount,
        context: &Context,
    ) -> Flow {
        let count = self.amount(count, context);
        for _ in 0..self.amplified(count, true, context) {
            let members = self.state.members_among(self.state.characters(), at, context);
            let Some(target) = self.pick_slot(members) else { break };
            self.round()?;
            self.deal_one(target, Source::of(self.state, context), 1);
        }
        Ok(())
    }
}
