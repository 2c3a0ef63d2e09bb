//! Minions that transform, change sides or leave play alive (section 8 of the rules).

use arrayvec::ArrayVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::context::Context;
use crate::classic::fast::parts::{Mark, MarkList, Set, Slot};
use crate::classic::fast::query::Usable;
use crate::classic::fast::state::{Arrival, Extras, Handle, Unit};
use crate::classic::language::{Filter, Query};
use crate::classic::{CardId, EventKind, HandCard, HiddenZone, Kind, limits};

impl<T: Trace> Action<'_, '_, T> {
    pub(super) fn transform_into(&mut self, slot: Slot, into: &Query, context: &Context) {
        if let Some(form) = into.as_slug() {
            return self.transform(slot, self.state.fresh(form.id()));
        }
        let forms = context.with_it(self.state.handle(slot), |context| {
            self.cards(into, Usable::Kind(Kind::Minion), context)
        });
        if let Some(form) = forms.first() {
            self.transform(slot, self.state.fresh(form.card));
        }
    }

    pub(super) fn transform(&mut self, slot: Slot, form: &Arrival) {
        self.tell_each(slot.set(), |target| EventKind::Transformed {
            target,
            into: form.unit.card,
        });
        let being_played = self.is_being_played(slot);
        self.state.vacate(slot);
        self.state.put_in_play(slot, form);
        self.count_arrival();
        self.update_auras();
        if being_played {
            self.so_far.played = self.state.handle(slot);
        }
    }

    fn is_being_played(&self, slot: Slot) -> bool {
        self.state.units[slot].stamp == self.so_far.played.stamp()
    }

    #[inline(never)]
    pub(super) fn become_hero(&mut self, minion: Slot, into: CardId, player: Player) {
        let hero = self.state.hero_slot(player);
        self.tell_each(hero.set(), |target| EventKind::Transformed { target, into });
        if self.is_being_played(minion) {
            self.so_far.played = self.state.handle(hero);
        }
        let state = &mut *self.state;
        state.vacate(minion);
        state.units[hero] = Unit::fresh(state.card(into), state.units[hero].stamp);
        *state.units.extra_mut(hero) = Extras::NONE;
        let wounds = MarkList::SILENCEABLE.with(Mark::Damaged, true).with(Mark::OutOfHealth, true);
        state.marks.remove(hero.set(), wounds);
        state.seats[player].armor = 0;
        state.put_weapon(player, state.seats[player].weapon);
        self.update_auras();
    }

    #[inline(never)]
    pub(super) fn swap_with_hand(&mut self, slot: Slot, filter: &Filter, context: &Context) {
        let (state, player) = (&*self.state, self.state.owner(slot));
        let hand = state.seats[player].hand;
        let fits =
            |card| state.card(card).kind == Kind::Minion && state.passes(card, filter, context);
        let fitting: ArrayVec<_, { limits::HAND }> =
            hand.all().filter(|&it| fits(hand.card(it))).collect();
        let Some(field) = self.pick_from(&fitting) else { return };
        let HandCard { card, attack_bonus, .. } = hand.get(field);
        self.tell_each(slot.set(), EventKind::ReturnedToHand);
        self.tell(|_| EventKind::Taken { player, card, from: HiddenZone::Hand });
        self.take_from_hand(player, field);
        self.state.hold(player, HandCard::new(self.state.units[slot].card));
        self.state.vacate(slot);
        let slot = self.bring_in(player, slot.place(), self.state.fresh(card), attack_bonus);
        self.announce(slot);
    }

    pub(super) fn return_to_hand(&mut self, slot: Slot, cost_change: i8) {
        let (player, card) = (self.state.owner(slot), self.state.units[slot].card);
        if self.state.seats[player].hand.is_full() {
            self.remove_at_once(slot);
        } else {
            self.tell_each(slot.set(), EventKind::ReturnedToHand);
            self.state.vacate(slot);
            self.state.hold(player, HandCard { cost_change, ..HandCard::new(card) });
        }
        self.update_auras();
    }

    pub(super) fn remove_unharmed(&mut self, slot: Slot) {
        self.tell_each(slot.set(), EventKind::Removed);
        self.state.vacate(slot);
        self.update_auras();
    }

    pub(super) fn steal(&mut self, minions: Set, thief: Player, for_this_turn: bool) {
        for minion in self.state.in_order_of_play(minions - self.state.side(thief)) {
            if let (Some(slot), true) = (self.change_sides(minion), for_this_turn) {
                self.state.marks[Mark::Borrowed] |= slot.set();
                self.state.marks[Mark::NewArrival] -= slot.set();
            }
        }
        self.update_auras();
    }

    /// Gives the minion's new slot, if there was room. Auras are not updated.
    pub(super) fn change_sides(&mut self, minion: Handle) -> Option<Slot> {
        let slot = self.state.find(minion)?;
        let receiver = self.state.owner(slot).opponent();
        if !self.state.has_room(receiver) {
            self.remove_at_once(slot);
            return None;
        }
        self.tell_each(slot.set(), EventKind::ChangedSides);
        let state = &mut *self.state;
        state.marks[Mark::Borrowed] -= slot.set();
        let (arrival, new_slot) =
            (state.as_newcomer(slot), state.slot(receiver, state.right_end(receiver)));
        state.vacate(slot);
        state.insert(new_slot, &arrival);
        Some(new_slot)
    }
}
