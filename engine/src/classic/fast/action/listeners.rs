//! Lists the triggers that an event matches (sections 3 and 9 of the rules).

use smallvec::SmallVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::CardId;
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion, Origin};
use crate::classic::fast::mask::Rest;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::signals::Concern;
use crate::classic::fast::state::{Handle, Stamp, Unit};
use crate::classic::fast::watch::{Sighting, Watch};
use crate::classic::language::{Moment, Selector, Trigger};

#[derive(Clone, Copy)]
pub(super) enum Holder {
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
    pub trigger: &'f Trigger,
    /// The card on which it is printed.
    pub card: CardId,
    pub holder: Holder,
    pub stamp: Stamp,
}

pub(super) type Listeners<'f> = SmallVec<[Listener<'f>; 24]>;

impl<'f, T: Trace> Action<'_, 'f, T> {
    #[inline(never)]
    pub(super) fn list(&mut self, moment: Moment, event: &Occasion, listeners: &mut Listeners<'f>) {
        self.list_in_line(moment, event, listeners);
    }

    #[inline(always)]
    pub(super) fn list_in_line(
        &mut self,
        moment: Moment,
        event: &Occasion,
        listeners: &mut Listeners<'f>,
    ) {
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
        if !event.is_for_secrets && self.listening.minds(Concern::Attachments) {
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
    pub fn context<'e>(&self, state: &StateIn<'_>, event: &'e Occasion) -> Context<'e> {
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
    pub fn relocate(&self, state: &StateIn<'_>) -> Option<Holder> {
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
