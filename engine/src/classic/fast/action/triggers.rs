//! Lists and runs the triggers that an event matches (sections 3 and 9 of the rules).

use arrayvec::ArrayVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::State;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::select::{Context, Occasion, Origin, includes, is_among};
use crate::classic::fast::signals::{Signal, needs_own_turn};
use crate::classic::fast::state::{Handle, Stamp};
use crate::classic::fast::tables::{fresh, slots_of};
use crate::classic::language::{Effect, On, Trigger};
use crate::classic::{Actor, CardId, EventKind, Grants, Overflow, limits};

/// Chains longer than this check the stack before they go deeper.
const LONG_CHAIN: u32 = 16;
const STACK_RESERVE: usize = 256 << 10;
const STACK_GROWTH: usize = 4 << 20;
/// How many of a runaway chain's last triggers name its cycle.
const CYCLE_WINDOW: u32 = 32;

#[derive(Clone, Copy)]
enum Holder {
    Minion(Slot),
    Weapon(Player),
    Secret(Player),
}

/// A card on an event's list.
#[derive(Clone, Copy)]
pub(super) struct Listener {
    stamp: Stamp,
    card: CardId,
    holder: Holder,
    /// Whether its printed trigger matched. A minion may be listed for granted ones alone.
    printed: bool,
    granted: bool,
}

pub(super) type Listeners = ArrayVec<Listener, { 2 * (limits::BOARD + 1) + limits::SECRETS }>;

impl<T: Trace> Action<'_, T> {
    /// An event that nobody listens to costs one test.
    #[inline(always)]
    pub(super) fn signal(&mut self, signal: Signal, event: &Occasion) {
        if self.state.listening.has(signal) {
            std::hint::cold_path();
            // The copy is made here, so that an event without listeners is never written out.
            self.raise(signal, &{ *event });
        }
    }

    #[inline(never)]
    pub(super) fn raise(&mut self, signal: Signal, event: &Occasion) {
        let mut listeners = Listeners::new();
        self.list(signal, event, &mut listeners);
        if !listeners.is_empty() {
            self.run_list(&listeners, signal, event);
        }
    }

    #[inline]
    pub(super) fn list(&mut self, signal: Signal, event: &Occasion, listeners: &mut Listeners) {
        let state = &*self.state;
        let hears = |card: CardId| fresh(card).listens.has(signal);
        let mut heard = false;
        let mut consider = |card: CardId, stamp, holder, hears: bool, has_grants: bool| {
            let trigger = card
                .card()
                .trigger
                .as_ref()
                .filter(|trigger| hears && self.is_awake(holder, &trigger.on));
            heard |= trigger.is_some() || has_grants;
            let printed = trigger.is_some_and(|trigger| {
                self.matches(&trigger.on, &self.context(card, holder, event))
            });
            if printed || has_grants {
                listeners.push(Listener { stamp, card, holder, printed, granted: has_grants });
            }
        };
        for slot in state.marks[Mark::Reacts] {
            let unit = &state.units[slot];
            let hears = hears(unit.card) && !state.marks[Mark::Silenced].has(slot);
            let has_grants = state.grants(slot) != Grants::NONE;
            if hears || has_grants {
                consider(unit.card, unit.stamp, Holder::Minion(slot), hears, has_grants);
            }
        }
        for player in Player::BOTH {
            if let Some(weapon) = state.seats[player].weapon.filter(|weapon| hears(weapon.card)) {
                consider(weapon.card, weapon.stamp, Holder::Weapon(player), true, false);
            }
        }
        // Secrets sleep on their owner's turn.
        let waiter = state.mover.opponent();
        for (card, stamp) in state.seats[waiter].secrets().filter(|&(card, _)| hears(card)) {
            consider(card, stamp, Holder::Secret(waiter), true, false);
        }
        if !heard {
            self.state.listening.remove(signal);
        }
        if listeners.len() > 1 {
            listeners.sort_unstable_by_key(|listener| listener.stamp);
        }
    }

    #[inline]
    fn context<'e>(&self, card: CardId, holder: Holder, event: &'e Occasion) -> Context<'e> {
        let context = match holder {
            Holder::Minion(slot) => Context::of_minion(self.state, slot),
            Holder::Weapon(player) => Context::new(player, card, Origin::Other),
            Holder::Secret(player) => Context::new(player, card, Origin::Spell),
        };
        Context { event, ..context }
    }

    /// Whether a trigger can run at all on this player's turn.
    #[inline]
    fn is_awake(&self, holder: Holder, on: &On) -> bool {
        match holder {
            Holder::Minion(slot) => !slot.is_enemy() || !needs_own_turn(on),
            Holder::Weapon(player) => player == self.state.mover || !needs_own_turn(on),
            Holder::Secret(_) => true,
        }
    }

    /// The event is known to be of the kind that `on` hears.
    fn matches(&self, on: &On, context: &Context) -> bool {
        let (state, event) = (&*self.state, context.event);
        let is_this = |character: Handle| {
            character.stamp() == context.this.stamp() && character.stamp() != Stamp::VACANT
        };
        let is_own_hero =
            |character| state.find(character) == Some(state.hero_slot(context.controller));
        let is_in =
            |character, group| state.members_among(state.present(character), group, context).any();
        let by = |whose| includes(whose, context.controller, event.player);
        let is_own = event.player == context.controller;
        match on {
            On::TurnStart(whose) | On::TurnEnd(whose) => by(*whose),
            On::CardPlayed(whose, cards) => {
                by(*whose) && is_among(*cards, event.card.card()) && !is_this(event.subject)
            }
            On::EnemySpell | On::EnemyPlayedMinion => !is_own,
            On::EnemySpellOnMinion => {
                !is_own && state.present(self.so_far.aimed_at).meets(Set::MINIONS)
            }
            On::AfterOwnSpell | On::AfterOwnDeath | On::FatalHit => is_own,
            On::EarlySummon(group) | On::LateSummon(group) => {
                !is_this(event.subject) && is_in(event.subject, group)
            }
            On::Hit(group) | On::Healed(group) => is_in(event.subject, group),
            On::HitOnThis | On::ThisAttacks => is_this(event.subject),
            On::HitByThis => is_this(event.other),
            On::Death(whose, tribe) => {
                by(*whose) && (tribe.is_none() || *tribe == event.card.card().tribe)
            }
            On::SecretRevealed => true,
            On::AttackDeclared(kinds, group) => {
                slots_of(*kinds).has(event.subject.hint()) && is_in(event.other, group)
            }
            On::OwnHeroAttacks => is_own_hero(event.subject),
            On::OwnHeroAttacked => is_own_hero(event.other),
        }
    }

    pub(super) fn run_list(&mut self, listeners: &[Listener], signal: Signal, event: &Occasion) {
        for listener in listeners {
            if let (true, Some(trigger)) = (listener.printed, &listener.card.card().trigger) {
                self.run_printed(listener, trigger, signal, event);
            }
            if let (true, Holder::Minion(hint)) = (listener.granted, listener.holder) {
                self.run_granted(Handle::new(hint, listener.stamp), signal, event);
            }
        }
    }

    /// Where a listed card is now, unless it has left play or been silenced.
    fn relocate(&self, &Listener { stamp, holder, .. }: &Listener) -> Option<Holder> {
        let state = &*self.state;
        match holder {
            Holder::Minion(hint) => {
                let slot = state.find(Handle::new(hint, stamp))?;
                (!state.marks[Mark::Silenced].has(slot)).then_some(Holder::Minion(slot))
            }
            Holder::Weapon(player) => {
                (state.seats[player].weapon?.stamp == stamp).then_some(holder)
            }
            Holder::Secret(player) => {
                state.seats[player].secrets().any(|secret| secret.1 == stamp).then_some(holder)
            }
        }
    }

    fn run_printed(
        &mut self,
        listener: &Listener,
        trigger: &Trigger,
        signal: Signal,
        event: &Occasion,
    ) {
        let Listener { card, stamp, .. } = *listener;
        let Some(holder) = self.relocate(listener) else { return };
        // An earlier secret may have changed the defender.
        let other =
            if signal == Signal::AttackDeclared { self.so_far.aimed_at } else { event.other };
        let event = Occasion { other, ..*event };
        let context = self.context(card, holder, &event);
        if !self.state.holds(&trigger.provided, &context) {
            return;
        }
        let actor = Actor { card, player: context.controller, place: None, id: None };
        match holder {
            Holder::Minion(slot) => self
                .fire(trigger.effects, &context, |state| EventKind::Triggered(state.actor(slot))),
            Holder::Weapon(_) => {
                self.fire(trigger.effects, &context, |_| EventKind::Triggered(actor))
            }
            Holder::Secret(player) => {
                let secrets = &mut self.state.seats[player].secrets;
                let index =
                    secrets.iter().take_while(|secret| **secret != Some((card, stamp))).count();
                secrets[index] = None;
                secrets[index..].rotate_left(1);
                self.fire(trigger.effects, &context, |_| EventKind::SecretRevealed(actor));
                self.signal(Signal::SecretRevealed, &Occasion::new(player, card));
            }
        }
    }

    fn run_granted(&mut self, minion: Handle, signal: Signal, event: &Occasion) {
        let grants = self.state.find(minion).map_or(Grants::NONE, |slot| self.state.grants(slot));
        if grants == Grants::NONE {
            return;
        }
        for (grant, caster) in grants.iter() {
            let Some(on) = grant.on().filter(|&on| Signal::heard_by(on) == signal) else {
                continue;
            };
            let card = grant.card();
            let context =
                Context { this: minion, event, ..Context::new(caster, card, Origin::Other) };
            if self.state.present(minion).any() && self.matches(&on, &context) {
                let actor = Actor { card, player: caster, place: None, id: None };
                self.fire(grant.effects(), &context, |_| EventKind::Triggered(actor));
            }
        }
    }

    pub(super) fn note_in_cycle(&mut self, card: CardId) {
        if self.so_far.triggers_run > limits::TRIGGERS - CYCLE_WINDOW {
            self.so_far.cycle.remember(card);
        }
    }

    /// Runs a trigger, deathrattle or secret, within the bound on their number.
    pub(super) fn fire(
        &mut self,
        effects: &[Effect],
        context: &Context,
        event: impl FnOnce(&State) -> EventKind,
    ) {
        self.so_far.triggers_run += 1;
        self.note_in_cycle(context.card);
        if self.so_far.triggers_run > limits::TRIGGERS {
            return self.state.overflow_with(Overflow::Triggers(self.so_far.cycle));
        }
        let told = self.tell(event);
        self.because(told, |action| {
            if action.so_far.triggers_run < LONG_CHAIN {
                action.run(effects, context);
            } else {
                stacker::maybe_grow(STACK_RESERVE, STACK_GROWTH, || action.run(effects, context));
            }
        });
    }
}
