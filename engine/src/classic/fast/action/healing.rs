//! Healing (section 7 of the rules).

use arrayvec::ArrayVec;

use super::damage::Source;
use super::{Action, Trace};
use crate::classic::EventKind;
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion};
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::language::{Amount, Moment, Passive, Selector};

impl<T: Trace> Action<'_, '_, T> {
    /// One batch of healing.
    #[inline(always)]
    pub(super) fn heal(&mut self, to: &Selector, amount: &Amount, context: &Context) {
        let targets = self.select(to, context);
        let benders = self.state.marks[Mark::BendsRules] & self.state.side(context.controller);
        if benders.any()
            && let Some(priest) = self.state.whose_healing_hurts(benders)
        {
            return self.hurt_instead(targets, amount, context, priest);
        }
        let damaged = targets & self.state.marks[Mark::Damaged];
        if damaged.is_empty() && !matches!(amount, Amount::Between(..)) {
            return;
        }
        let amounts = self.read_amplified(targets, amount, false, context, context.origin);
        let mut healings = ArrayVec::<_, { Slot::COUNT }>::new();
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
        for (healing, told) in &healings {
            self.because(*told, |action| action.signal(Moment::Heal, healing));
        }
    }

    #[inline(never)]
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

impl StateIn<'_> {
    #[inline(never)]
    fn whose_healing_hurts(&self, among: Set) -> Option<Slot> {
        let hurts = |passive: &Passive| matches!(passive, Passive::HealingHurts);
        among.into_iter().find(|&slot| self.passives(slot).iter().any(hurts))
    }
}
