//! Lists and runs the triggers that an event matches (sections 3 and 9 of the rules).

use smallvec::SmallVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion, Origin};
use crate::classic::fast::mask::Rest;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::signals::Concern;
use crate::classic::fast::state::{Handle, Stamp, Unit};
use crate::classic::fast::watch::{Sighting, Watch};
use crate::classic::language::{Effect, Moment, Selector, Trigger};
use crate::classic::{Actor, CardId, Cycle, EventKind, Overflow, limits};

/// Chains longer than this check the stack before they go deeper.
const LONG_CHAIN: u16 = 8;
const STACK_RESERVE: usize = 512 << 10;
const STACK_GROWTH: usize = 8 << 20;
/// How many of a runaway chain's last triggers name its cycle.
const CYCLE_WINDOW: u16 = 32;
const MOST_TRIGGERS: u16 = limits::TRIGGERS as u16;

#[derive(Clone, Copy)]
enum Holder {
    Minion(Slot),
    /// The minion's `nth` attachment of one card and caster, counted from 1.
    Attachment {
        minion: Slot,
        caster: Player,
        nth: u8,
    },
    Weapon(Player),
    Secret(Player),
}

/// A trigger on an event's list.
#[derive(Clone, Copy)]
pub(super) struct Listener<'f> {
    trigger: &'f Trigger,
    /// The card on which it is printed.
    card: CardId,
    holder: Holder,
    pub stamp: Stamp,
}

pub(super) type Listeners<'f> = SmallVec<[Listener<'f>; 24]>;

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

    #[inline(never)]
    pub(super) fn list(&mut self, moment: Moment, event: &Occasion, listeners: &mut Listeners<'f>) {
        self.list_in_line(moment, event, listeners);
    }

    #[inline(always)]
    fn list_in_line(&mut self, moment: Moment, event: &Occasion, listeners: &mut Listeners<'f>) {
        let state = &*self.state;
        let minions = state.marks[Mark::Reacts] - state.marks[Mark::Silenced];
        let mut heard = event.is_for_secrets;
        for minion in minions.when(!event.is_for_secrets) {
            let Unit { card, stamp, .. } = state.units[minion];
            if state.hears(card, minion.is_enemy(), moment) {
                heard = true;
                let held = (card, Holder::Minion(minion), stamp);
                state.consider_printed(held, moment, event, listeners);
            }
        }
        if state.listening.minds(Concern::OtherHolders) {
            heard |= state.list_other_holders(moment, event, listeners);
        }
        if !heard {
            self.state.listening.remove(moment);
        }
        if listeners.len() > 1 {
            sort_by_age(listeners);
        }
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

impl<'f> StateIn<'f> {
    /// Whether a card on one side has a trigger for this moment on this turn.
    #[inline(always)]
    fn hears(&self, card: CardId, is_enemy: bool, moment: Moment) -> bool {
        self.fresh(card).listens.turned(is_enemy).has(moment)
    }

    /// Lists those of a card's triggers that match the event.
    #[inline(always)]
    fn consider_printed(
        &self,
        (card, holder, stamp): (CardId, Holder, Stamp),
        moment: Moment,
        event: &Occasion,
        listeners: &mut Listeners<'f>,
    ) {
        let definition = self.card(card);
        for (watch, trigger) in definition.derived.watches.iter().zip(&definition.text.triggers) {
            self.consider(
                watch,
                Listener { trigger, card, holder, stamp },
                moment,
                event,
                listeners,
            );
        }
    }

    #[inline(always)]
    fn consider(
        &self,
        watch: &Watch,
        listener: Listener<'f>,
        moment: Moment,
        event: &Occasion,
        listeners: &mut Listeners<'f>,
    ) {
        let is_enemys = event.player != self.mover;
        let sighting = Sighting { moment, is_enemys, subject: self.present(event.subject) };
        let is_enemy = listener.holder.controller(self) != self.mover;
        if watch.passes(is_enemy, sighting, listener.stamp == event.subject.stamp())
            && watch.kind.is_none_or(|kind| kind == self.card(event.card).kind)
            && (watch.is_all || listener.matches(self, event))
        {
            listeners.push(listener);
        }
    }

    /// Lists the triggers of attachments, weapons and secrets, and tells whether any of them may
    /// match such an event.
    #[inline(never)]
    fn list_other_holders(
        &self,
        moment: Moment,
        event: &Occasion,
        listeners: &mut Listeners<'f>,
    ) -> bool {
        let mut heard = false;
        if !event.is_for_secrets {
            let attached =
                self.marks[Mark::Reacts].keep(|it| self.units.extra(it).has_attachments());
            if attached.any() {
                heard = self.list_attachments(attached, moment, event, listeners);
            }
        }
        let mut consider = |card, holder: Holder, stamp| {
            if self.hears(card, holder.controller(self) != self.mover, moment) {
                heard = true;
                self.consider_other((card, holder, stamp), moment, event, listeners);
            }
        };
        for player in Player::BOTH {
            if let Some(weapon) = self.seats[player].weapon.filter(|_| !event.is_for_secrets) {
                consider(weapon.card, Holder::Weapon(player), weapon.stamp);
            }
        }
        let waiter = self.mover.opponent();
        for (card, stamp) in self.seats[waiter].secrets() {
            consider(card, Holder::Secret(waiter), stamp);
        }
        heard
    }

    #[inline(never)]
    fn consider_other(
        &self,
        held: (CardId, Holder, Stamp),
        moment: Moment,
        event: &Occasion,
        listeners: &mut Listeners<'f>,
    ) {
        self.consider_printed(held, moment, event, listeners);
    }

    #[inline(never)]
    fn list_attachments(
        &self,
        minions: Set,
        moment: Moment,
        event: &Occasion,
        listeners: &mut Listeners<'f>,
    ) -> bool {
        let mut heard = false;
        for minion in minions {
            let (grants, stamp) = (self.grants(minion), self.units[minion].stamp);
            for card in grants.cards() {
                let trigger = self.attachment(card).and_then(|it| it.trigger.as_ref());
                let Some(trigger) = trigger.filter(|it| it.on == moment) else { continue };
                heard = true;
                for caster in Player::BOTH {
                    for nth in 1..=grants.count_attached(card, caster) {
                        let holder = Holder::Attachment { minion, caster, nth };
                        let listener = Listener { trigger, card, holder, stamp };
                        self.consider(&Watch::new(trigger), listener, moment, event, listeners);
                    }
                }
            }
        }
        heard
    }
}

#[inline(never)]
fn sort_by_age(listeners: &mut [Listener<'_>]) {
    listeners.sort_by_key(|listener| listener.stamp);
}

impl Holder {
    #[inline(always)]
    fn controller(self, state: &StateIn<'_>) -> Player {
        match self {
            Holder::Minion(slot) => state.owner(slot),
            Holder::Attachment { caster: player, .. }
            | Holder::Weapon(player)
            | Holder::Secret(player) => player,
        }
    }
}

impl Listener<'_> {
    #[inline]
    fn context<'e>(&self, state: &StateIn<'_>, event: &'e Occasion) -> Context<'e> {
        let (this, origin) = match self.holder {
            Holder::Minion(minion) | Holder::Attachment { minion, .. } => {
                (Handle::new(minion, self.stamp), Origin::Other)
            }
            Holder::Weapon(_) => (Handle::NOBODY, Origin::Other),
            Holder::Secret(_) => (Handle::NOBODY, Origin::Spell),
        };
        Context { this, event, ..Context::new(self.holder.controller(state), self.card, origin) }
    }

    /// Tests the filters on characters and on the card.
    #[inline(never)]
    fn matches(self, state: &StateIn<'_>, event: &Occasion) -> bool {
        let Trigger { subject, other, card, .. } = self.trigger;
        let context = &self.context(state, event);
        let gives = |selector: &Selector, character: Handle| match selector.mask().rest {
            Rest::This => character.stamp() == self.stamp,
            _ => state.members_among(state.present(character), selector, context).any(),
        };
        subject.as_ref().is_none_or(|selector| gives(selector, event.subject))
            && other.as_ref().is_none_or(|it| gives(it, event.other.unwrap_or(state.aimed_at)))
            && card.as_ref().is_none_or(|it| state.passes(event.card, it, context))
    }

    /// Where its holder is now, unless the trigger is gone.
    #[inline(always)]
    fn relocate(&self, state: &StateIn<'_>) -> Option<Holder> {
        let Listener { card, holder, stamp, .. } = *self;
        match holder {
            Holder::Minion(hint) => {
                let slot = state.find(Handle::new(hint, stamp))?;
                (!state.marks[Mark::Silenced].has(slot)).then_some(Holder::Minion(slot))
            }
            Holder::Attachment { minion, caster, nth } => {
                let minion = state.find(Handle::new(minion, stamp))?;
                let is_held = state.grants(minion).count_attached(card, caster) >= nth;
                is_held.then_some(Holder::Attachment { minion, caster, nth })
            }
            Holder::Weapon(player) => {
                (state.seats[player].weapon?.stamp == stamp).then_some(holder)
            }
            Holder::Secret(player) => {
                state.seats[player].secrets().any(|secret| secret.1 == stamp).then_some(holder)
            }
        }
    }
}
