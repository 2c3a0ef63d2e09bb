//! Lists and runs the triggers that an event matches (sections 3 and 9 of the rules).

use smallvec::SmallVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion, Origin, includes};
use crate::classic::fast::parts::{Mark, Slot};
use crate::classic::fast::state::{Handle, Stamp};
use crate::classic::language::{Effect, Moment, Selector, Sieve, Trigger, Whose};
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
        self.list(moment, event, &mut listeners);
        self.run_list(&listeners, event);
    }

    pub(super) fn list(&mut self, moment: Moment, event: &Occasion, listeners: &mut Listeners<'f>) {
        let state = &*self.state;
        let mut heard = event.is_for_secrets;
        let mut consider = |triggers: &'f [Trigger], card, holder: Holder, stamp| {
            let controller = holder.controller(state);
            for trigger in triggers {
                if trigger.on == moment && (controller == state.mover || !needs_own_turn(trigger)) {
                    heard = true;
                    let listener = Listener { trigger, card, holder, stamp };
                    if includes(trigger.whose, controller, event.player)
                        && listener.matches(state, event)
                    {
                        listeners.push(listener);
                    }
                }
            }
        };
        let triggers = |card| {
            let card = state.card(card);
            card.derived.arrival.listens.has(moment).then_some(&card.text.triggers[..])
        };
        for minion in state.marks[Mark::Reacts].when(!event.is_for_secrets) {
            let (card, stamp) = (state.units[minion].card, state.units[minion].stamp);
            if let Some(triggers) =
                triggers(card).filter(|_| !state.marks[Mark::Silenced].has(minion))
            {
                consider(triggers, card, Holder::Minion(minion), stamp);
            }
            if state.units.extra(minion).has_attachments() {
                let grants = state.grants(minion);
                for (card, caster) in grants.cards().flat_map(|it| Player::BOTH.map(|by| (it, by)))
                {
                    let trigger =
                        state.attachment(card).map_or(&[][..], |it| it.trigger.as_slice());
                    for nth in 1..=grants.count_attached(card, caster) {
                        consider(trigger, card, Holder::Attachment { minion, caster, nth }, stamp);
                    }
                }
            }
        }
        for player in Player::BOTH {
            if let Some(weapon) = state.seats[player].weapon.filter(|_| !event.is_for_secrets)
                && let Some(triggers) = triggers(weapon.card)
            {
                consider(triggers, weapon.card, Holder::Weapon(player), weapon.stamp);
            }
        }
        // Secrets sleep on their owner's turn.
        let waiter = state.mover.opponent();
        for (card, stamp) in state.seats[waiter].secrets() {
            if let Some(triggers) = triggers(card) {
                consider(triggers, card, Holder::Secret(waiter), stamp);
            }
        }
        if !heard {
            self.state.listening.remove(moment);
        }
        if listeners.len() > 1 {
            listeners.sort_by_key(|listener| listener.stamp);
        }
    }

    #[inline]
    pub(super) fn run_list(&mut self, listeners: &[Listener<'f>], event: &Occasion) {
        for listener in listeners {
            if let Some(holder) = listener.relocate(self.state) {
                self.run_trigger(&Listener { holder, ..*listener }, event);
            }
        }
    }

    fn run_trigger(&mut self, listener: &Listener<'f>, event: &Occasion) {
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
                let seat = &mut self.state.seats[player];
                seat.remove_secret(seat.secrets().take_while(|secret| secret.1 != stamp).count());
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
    #[inline(always)]
    fn matches(&self, state: &StateIn<'_>, event: &Occasion) -> bool {
        use Moment::{AfterMinion, AfterSummon, Play, Summon};
        let Trigger { on, subject, other, card, .. } = self.trigger;
        if self.stamp == event.subject.stamp()
            && matches!(on, Play | Summon | AfterMinion | AfterSummon)
        {
            return false;
        }
        let gives = |selector: &Selector, character: Handle| match selector.0[..] {
            [Sieve::This] => character.stamp() == self.stamp,
            _ => state
                .members_among(state.present(character), selector, &self.context(state, event))
                .any(),
        };
        subject.as_ref().is_none_or(|selector| gives(selector, event.subject))
            && other.as_ref().is_none_or(|it| gives(it, event.other.unwrap_or(state.aimed_at)))
            && card
                .as_ref()
                .is_none_or(|it| state.passes(event.card, it, &self.context(state, event)))
    }

    /// Where its holder is now, unless the trigger is gone.
    #[inline]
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

/// Whether a trigger can match only on its controller's turn.
#[inline]
fn needs_own_turn(trigger: &Trigger) -> bool {
    use Moment::*;
    match trigger.on {
        TurnStart | TurnEnd | Play | Cast | Aim | AfterSpell | AfterMinion => {
            trigger.whose == Whose::Own
        }
        Attack => trigger.subject.as_ref().is_some_and(|it| matches!(it.0[..], [Sieve::OwnHero])),
        _ => false,
    }
}
