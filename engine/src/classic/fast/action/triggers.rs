//! Runs the triggers that an event matches (sections 3 and 9 of the rules).

use super::listeners::{Holder, Listener, Listeners};
use super::{Action, Trace};
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion};
use crate::classic::language::{Effect, Moment, Trigger};
use crate::classic::{Actor, CardId, Cycle, EventKind, Overflow, limits};

/// Chains longer than this check the stack before they go deeper.
const LONG_CHAIN: u16 = 8;
const STACK_RESERVE: usize = 512 << 10;
const STACK_GROWTH: usize = 8 << 20;
/// How many of a runaway chain's last triggers name its cycle.
const CYCLE_WINDOW: u16 = 32;
const MOST_TRIGGERS: u16 = limits::TRIGGERS as u16;

impl<'f, T: Trace> Action<'_, 'f, T> {
    /// An event that nobody listens to costs one test.
    #[inline(always)]
    pub(super) fn signal(&mut self, moment: Moment, event: &Occasion) {
        if self.state.listening.has(moment) {
            std::hint::cold_path();
            // The copy is made here, so that an event without listeners is never written out.
            self.raise(moment, &{ *event });
        }
    }

    #[inline(never)]
    pub(super) fn raise(&mut self, moment: Moment, event: &Occasion) {
        let mut listeners = Listeners::new();
        self.list_in_line(moment, event, &mut listeners);
        self.run_list(&listeners, event);
    }

    #[inline]
    pub(super) fn run_list(&mut self, listeners: &[Listener<'f>], event: &Occasion) {
        listeners.iter().for_each(|listener| self.run_trigger(listener, event));
    }

    #[inline(never)]
    fn run_trigger(&mut self, listener: &Listener<'f>, event: &Occasion) {
        let Some(holder) = listener.relocate(self.state) else { return };
        let listener = &Listener { holder, ..*listener };
        let Listener { trigger: Trigger { provided, effects, .. }, card, holder, stamp } =
            *listener;
        let context = listener.context(self.state, event);
        if !self.state.holds_if_any(provided, &context) {
            return;
        }
        let actor = Actor { card, player: context.controller, place: None, id: None };
        match holder {
            Holder::Minion(slot) => {
                self.fire(effects, &context, |state| EventKind::Triggered(state.actor(slot)))
            }
            Holder::Attachment { .. } | Holder::Weapon(_) => {
                self.fire(effects, &context, |_| EventKind::Triggered(actor))
            }
            Holder::Secret(player) => {
                let older = self.state.seats[player].secrets().take_while(|it| it.1 != stamp);
                self.state.remove_secret(player, older.count());
                self.fire(effects, &context, |_| EventKind::SecretRevealed(actor));
                self.with_room_on_stack(|it| {
                    it.signal(Moment::Secret, &Occasion::new(player, card))
                });
            }
        }
    }

    pub(super) fn note_in_cycle(&mut self, card: CardId) {
        if self.so_far.triggers_run > MOST_TRIGGERS - CYCLE_WINDOW {
            self.cycle.remember(card);
        } else {
            self.cycle = Cycle::EMPTY;
        }
    }

    /// Runs a trigger, deathrattle or secret, within the bound on their number.
    pub(super) fn fire(
        &mut self,
        effects: &[Effect],
        context: &Context,
        event: impl FnOnce(&StateIn<'_>) -> EventKind,
    ) {
        if self.state.outcome.is_some() {
            return;
        }
        self.so_far.triggers_run += 1;
        self.note_in_cycle(context.card);
        if self.so_far.triggers_run > MOST_TRIGGERS {
            return self.state.overflow_with(Overflow::Triggers(self.cycle));
        }
        let told = self.tell(event);
        self.because(told, |it| it.with_room_on_stack(|it| _ = it.run_inner(effects, context)));
    }

    #[inline]
    fn with_room_on_stack(&mut self, run: impl FnOnce(&mut Self)) {
        if self.so_far.triggers_run < LONG_CHAIN {
            run(self);
        } else {
            stacker::maybe_grow(STACK_RESERVE, STACK_GROWTH, || run(self));
        }
    }
}
