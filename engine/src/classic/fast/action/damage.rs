//! Damage and healing (section 7 of the rules).

use arrayvec::ArrayVec;

use super::trace::Told;
use super::{Action, Trace};
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::select::{Context, Occasion, Origin};
use crate::classic::fast::state::Handle;
use crate::classic::fast::tables::Signal;
use crate::classic::language::{Group, Passive};
use crate::classic::{Boons, CardId, EventKind, Keywords};

/// What deals a hit.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// `NOBODY` unless a character does.
    character: Handle,
    card: Option<CardId>,
}

impl Source {
    pub const FATIGUE: Source = Source { character: Handle::NOBODY, card: None };

    #[inline]
    pub fn of(context: &Context) -> Source {
        Source { character: context.this, card: Some(context.card) }
    }
}

/// A hit that was not cancelled, and whose triggers have yet to run.
#[derive(Clone, Copy)]
pub(super) struct Wound {
    target: Handle,
    source: Handle,
    amount: i32,
    told: Told,
}

impl<T: Trace> Action<'_, T> {
    #[inline]
    pub(super) fn source(&self, slot: Slot) -> Source {
        Source { character: self.state.handle(slot), card: Some(self.state.units[slot].card) }
    }

    /// Damage or healing as Spell Damage and Prophet Velen leave it.
    #[inline]
    pub(super) fn amplified(&mut self, amount: i32, is_damage: bool, context: &Context) -> i32 {
        let amplifiers = self.state.marks[Mark::Amplifies] & self.state.side(context.controller);
        if amplifiers.is_empty() || context.origin == Origin::Other {
            return amount;
        }
        let gains = is_damage && context.origin == Origin::Spell;
        let bonus = if gains { self.state.spell_damage(context.controller) } else { 0 };
        let doublers = self.state.amplifiers(context.controller, &Passive::DoublesSpellsAndPowers);
        for slot in doublers {
            self.credit_passive(self.state.units[slot].card);
        }
        (amount + bonus) << doublers.len()
    }

    /// One batch of hits.
    #[inline]
    pub(super) fn deal(&mut self, targets: Set, source: Source, amount: impl Fn(Slot) -> i32) {
        if self.state.listening.has(Signal::Hit) {
            return self.deal_with_triggers(targets, source, &amount);
        }
        for slot in targets {
            self.strike(slot, amount(slot), source);
        }
        self.state.update_auras_for_health(targets);
    }

    fn deal_with_triggers(&mut self, targets: Set, source: Source, amount: &dyn Fn(Slot) -> i32) {
        let mut wounds = ArrayVec::<Wound, { Slot::COUNT }>::new();
        for target in self.state.in_order_of_play(targets) {
            wounds.extend(self.strike(target.slot, amount(target.slot), source));
        }
        self.state.update_auras_for_health(targets);
        for wound in wounds {
            self.answer_hit(wound);
        }
    }

    pub(super) fn answer_hit(&mut self, wound: Wound) {
        let hit = Occasion {
            other: wound.source,
            amount: wound.amount,
            ..Occasion::about(self.state, wound.target)
        };
        self.because(wound.told, |action| action.signal(Signal::Hit, &hit));
    }

    /// Applies one hit, without its triggers and without updating auras.
    #[inline]
    pub(super) fn strike(&mut self, slot: Slot, amount: i32, source: Source) -> Option<Wound> {
        let state = &*self.state;
        let guarded = (state.marks[Mark::Immune] | state.marks[Mark::DivineShield]).has(slot)
            | state.listening.has(Signal::FatalHit)
            | state.seats.iter().any(|seat| (seat.armor > 0) | !seat.boons.is_empty());
        let loss = if guarded { self.loss_after_guards(slot, amount)? } else { amount };
        let landed = amount > 0;

        let state = &mut *self.state;
        state.set_health(slot, i32::from(state.units[slot].health) - loss);
        let (target, dealer) = (slot.set(), state.present(source.character).when(landed));
        let poisoned = (target & Set::MINIONS).when((dealer & state.marks[Mark::Poisonous]).any());
        let frozen = target.when((dealer & state.marks[Mark::Freezes]).any());
        state.marks[Mark::Destroyed] |= poisoned;
        state.marks[Mark::Frozen] |= frozen;
        state.reveal(dealer);

        landed.then(|| {
            let told = self.tell(|state| EventKind::Damaged {
                target: state.actor(slot),
                amount,
                source: source.card,
                health: state.units[slot].health.into(),
            });
            self.because(told, |action| {
                action.tell_each(poisoned, EventKind::Marked);
                action.tell_each(frozen, |actor| EventKind::Gained(actor, Keywords::FROZEN));
            });
            Wound { target: self.state.handle(slot), source: source.character, amount, told }
        })
    }

    /// The health that a hit takes, or `None` if it is cancelled.
    fn loss_after_guards(&mut self, slot: Slot, amount: i32) -> Option<i32> {
        if amount <= 0 {
            return None;
        }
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
        if amount >= health + armor {
            let triggers_before = self.triggers_run;
            self.signal(Signal::FatalHit, &Occasion::about(self.state, self.state.handle(slot)));
            if self.triggers_run != triggers_before {
                return None;
            }
        }
        let absorbed = amount.min(armor);
        self.state.seats[owner].armor -= absorbed as i16;
        Some(amount - absorbed)
    }

    pub(super) fn fire_missiles(&mut self, missiles: u8, group: &Group, context: &Context) {
        for _ in 0..self.amplified(missiles.into(), true, context) {
            let target = self.pick_character(self.state.members(group, context));
            if target.is_empty() {
                break;
            }
            self.deal(target, Source::of(context), |_| 1);
        }
    }

    /// One batch of healing.
    pub(super) fn heal(&mut self, targets: Set, amount: i32, context: &Context) {
        if let Some(priest) =
            self.state.amplifiers(context.controller, &Passive::HealingHurts).first()
        {
            return self.hurt_instead(targets, amount, context, priest);
        }
        let amount = self.amplified(amount, false, context);
        let damaged = targets.keep(|slot| self.state.units[slot].damage() > 0).when(amount > 0);
        let mut healed = ArrayVec::<(Handle, Told), { Slot::COUNT }>::new();
        for target in self.state.in_order_of_play(damaged) {
            let unit = &self.state.units[target.slot];
            let amount = amount.min(unit.damage());
            let health = i32::from(unit.health) + amount;
            self.state.set_health(target.slot, health);
            let told = self.tell(|state| EventKind::Healed {
                target: state.actor(target.slot),
                amount,
                health,
            });
            healed.push((target, told));
        }
        self.state.update_auras_for_health(damaged);
        for (target, told) in healed {
            let healing = Occasion::about(self.state, target);
            self.because(told, |action| action.signal(Signal::Healed, &healing));
        }
    }

    fn hurt_instead(&mut self, targets: Set, amount: i32, context: &Context, priest: Slot) {
        let targets = targets.keep(|slot| self.state.units[slot].health >= 0);
        if targets.any() {
            self.credit_passive(self.state.units[priest].card);
            let told = self.tell(|state| EventKind::HealingTurned(state.actor(priest)));
            let amount = self.amplified(amount, true, context);
            self.because(told, |action| action.deal(targets, Source::of(context), |_| amount));
        }
    }
}
