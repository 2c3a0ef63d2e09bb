//! Damage and healing (section 7 of the rules).

use arrayvec::ArrayVec;

use super::trace::Told;
use super::{Action, Trace};
use crate::classic::fast::State;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::select::{Context, Occasion, Origin};
use crate::classic::fast::signals::Signal;
use crate::classic::fast::state::Handle;
use crate::classic::language::{Group, Passive};
use crate::classic::{Boons, CardId, EventKind, Keywords};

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
    pub fn of(state: &State, context: &Context) -> Source {
        Source { character: state.present(context.this), card: Some(context.card) }
    }
}

/// A hit or healing whose triggers have yet to run.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    event: Occasion,
    told: Told,
}

impl<T: Trace> Action<'_, T> {
    #[inline]
    pub(super) fn source(&self, slot: Slot) -> Source {
        Source { character: slot.set(), card: Some(self.state.units[slot].card) }
    }

    /// Damage or healing as Spell Damage and Prophet Velen leave it.
    #[inline(always)]
    pub(super) fn amplified(&mut self, amount: i32, is_damage: bool, context: &Context) -> i32 {
        if self.state.marks[Mark::Amplifies].is_empty() | (context.origin == Origin::Other) {
            return amount;
        }
        self.amplify(amount, is_damage, context)
    }

    #[inline(never)]
    fn amplify(&mut self, amount: i32, is_damage: bool, context: &Context) -> i32 {
        let (mut bonus, mut doublings) = (0, 0);
        for slot in self.state.marks[Mark::Amplifies] & self.state.side(context.controller) {
            bonus += self.state.spell_damage_of(slot);
            if self.state.has_amplifier(slot, &Passive::DoublesSpellsAndPowers) {
                self.credit_passive(self.state.units[slot].card);
                doublings += 1;
            }
        }
        let gains = is_damage && context.origin == Origin::Spell;
        (amount + bonus * i32::from(gains)) << doublings
    }

    /// One batch of hits.
    #[inline(always)]
    pub(super) fn deal(&mut self, targets: Set, source: Source, amount: impl Fn(Slot) -> i32) {
        if self.state.listening.has(Signal::Hit) {
            return self.deal_with_triggers(targets, source, &amount);
        }
        for slot in targets {
            self.strike(slot, amount(slot), source);
        }
        self.state.update_auras_for_health(targets);
    }

    /// As `deal`, without its loop.
    #[inline(always)]
    pub(super) fn deal_one(&mut self, target: Slot, source: Source, amount: i32) {
        let told = self.strike(target, amount, source);
        self.state.update_auras_for_health(target.set());
        if let (true, Some(told)) = (self.state.listening.has(Signal::Hit), told) {
            self.answer(Signal::Hit, &self.wound(target, amount, source, told));
        }
    }

    #[inline(never)]
    fn deal_with_triggers(&mut self, targets: Set, source: Source, amount: &dyn Fn(Slot) -> i32) {
        let mut wounds = ArrayVec::<Pending, { Slot::COUNT }>::new();
        for slot in self.state.by_age(targets) {
            let amount = amount(slot);
            if let Some(told) = self.strike(slot, amount, source) {
                wounds.push(self.wound(slot, amount, source, told));
            }
        }
        self.state.update_auras_for_health(targets);
        for wound in &wounds {
            self.answer(Signal::Hit, wound);
        }
    }

    #[inline]
    pub(super) fn wound(&self, slot: Slot, amount: i32, source: Source, told: Told) -> Pending {
        let other = source.character.first().map_or(Handle::NOBODY, |slot| self.state.handle(slot));
        Pending { event: Occasion { other, amount, ..Occasion::about(self.state, slot) }, told }
    }

    pub(super) fn answer(&mut self, signal: Signal, pending: &Pending) {
        self.because(pending.told, |action| action.signal(signal, &pending.event));
    }

    /// Applies one hit, without its triggers and without updating auras. Gives `None` if the hit
    /// is cancelled.
    #[inline(always)]
    pub(super) fn strike(&mut self, slot: Slot, amount: i32, source: Source) -> Option<Told> {
        if amount <= 0 {
            return None;
        }
        let (marks, seats) = (&self.state.marks, &self.state.seats);
        let guarded = (marks[Mark::Immune] | marks[Mark::DivineShield] | marks[Mark::Guarded])
            .has(slot)
            || (seats[0].boons | seats[1].boons).contains(Boons::COMMANDING_SHOUT);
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
        let (owner, health) = (self.state.owner(slot), i32::from(self.state.units[slot].health));
        if !slot.is_hero() {
            let holds = self.state.seats[owner].boons.contains(Boons::COMMANDING_SHOUT);
            return Some(if holds { amount.min((health - 1).max(0)) } else { amount });
        }

        let armor = i32::from(self.state.seats[owner].armor);
        if armor == 0 && self.state.seats[owner].secrets().next().is_none() {
            self.state.marks[Mark::Guarded] -= slot.set();
        }
        if amount >= health + armor {
            let triggers_before = self.so_far.triggers_run;
            self.signal(Signal::FatalHit, &Occasion::about(self.state, slot));
            if self.so_far.triggers_run != triggers_before {
                return None;
            }
        }
        let absorbed = amount.min(armor);
        self.state.seats[owner].armor -= absorbed as i16;
        Some(amount - absorbed)
    }

    pub(super) fn fire_missiles(&mut self, missiles: u8, group: &Group, context: &Context) {
        for _ in 0..self.amplified(missiles.into(), true, context) {
            let members = self.state.members(group, context);
            let Some(target) = self.pick_character(members).first() else { break };
            self.deal_one(target, Source::of(self.state, context), 1);
        }
    }

    /// One batch of healing.
    pub(super) fn heal(&mut self, targets: Set, amount: i32, context: &Context) {
        let amplifiers = self.state.marks[Mark::Amplifies] & self.state.side(context.controller);
        let hurts = |&slot: &Slot| self.state.has_amplifier(slot, &Passive::HealingHurts);
        if let Some(priest) = amplifiers.into_iter().find(hurts) {
            return self.hurt_instead(targets, amount, context, priest);
        }
        let amount = self.amplified(amount, false, context);
        let damaged = (targets & self.state.marks[Mark::Damaged]).when(amount > 0);
        if damaged.is_empty() {
            return;
        }
        let mut healings = ArrayVec::<Pending, { Slot::COUNT }>::new();
        for slot in self.state.by_age(damaged) {
            let unit = &self.state.units[slot];
            let amount = amount.min(unit.damage());
            let health = i32::from(unit.health) + amount;
            self.state.set_health(slot, health);
            let told =
                self.tell(|state| EventKind::Healed { target: state.actor(slot), amount, health });
            healings.push(Pending { event: Occasion::about(self.state, slot), told });
        }
        self.state.update_auras_for_health(damaged);
        for healing in &healings {
            self.answer(Signal::Healed, healing);
        }
    }

    fn hurt_instead(&mut self, targets: Set, amount: i32, context: &Context, priest: Slot) {
        let skipped = targets.keep(|slot| self.state.units[slot].health < 0);
        self.tell_each(skipped, EventKind::HealingSkipped);
        let targets = targets - skipped;
        if targets.any() {
            self.credit_passive(self.state.units[priest].card);
            self.note_in_cycle(self.state.units[priest].card);
            let told = self.tell(|state| EventKind::HealingTurned(state.actor(priest)));
            let amount = self.amplified(amount, true, context);
            self.because(told, |action| {
                action.deal(targets, Source::of(action.state, context), |_| amount)
            });
        }
    }
}
