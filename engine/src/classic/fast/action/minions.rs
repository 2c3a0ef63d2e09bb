//! Minions that arrive, transform, change sides or go back to the hand (sections 4 and 8).

use arrayvec::ArrayVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::select::{Context, Occasion, RIGHTMOST};
use crate::classic::fast::signals::Signal;
use crate::classic::fast::state::{Figure, Handle};
use crate::classic::fast::tables::fresh;
use crate::classic::{CardId, EventKind, HandCard, Place, limits};

impl<T: Trace> Action<'_, T> {
    /// Summons a fresh minion where the rules put it, if there is room.
    pub(super) fn summon(
        &mut self,
        player: Player,
        card: CardId,
        context: &Context,
    ) -> Option<Handle> {
        let place = match self.summoner_place(context) {
            _ if player != context.controller => RIGHTMOST,
            Some(summoner) => Place(summoner.0 + 1),
            None => context.event.grave,
        };
        self.summon_at(player, place, fresh(card))
    }

    fn summoner_place(&self, context: &Context) -> Option<Place> {
        let summoner = self.state.present(context.this) & self.state.side(context.controller);
        summoner.first().map(Slot::place)
    }

    /// Summons a minion at `place`, or else at the right end, if there is room.
    pub(super) fn summon_at(
        &mut self,
        player: Player,
        place: Place,
        figure: &Figure,
    ) -> Option<Handle> {
        let slot = self.bring_in(player, place, figure)?;
        Some(self.announce(slot))
    }

    /// The part of a summon that comes before its triggers.
    pub(super) fn bring_in(
        &mut self,
        player: Player,
        place: Place,
        figure: &Figure,
    ) -> Option<Slot> {
        let state = &mut *self.state;
        state.has_room(player).then(|| {
            let slot = state.slot(player, place.min(state.right_end(player)));
            state.put_in_play(slot, figure);
            state.update_auras();
            slot
        })
    }

    pub(super) fn announce(&mut self, slot: Slot) -> Handle {
        let arrival = Occasion::about(self.state, slot);
        let told = self.tell(|state| EventKind::Summoned(state.actor(slot)));
        self.because(told, |action| {
            action.signal(Signal::EarlySummon, &arrival);
            action.signal(Signal::LateSummon, &arrival);
        });
        arrival.subject
    }

    pub(super) fn summon_one_of(&mut self, cards: &[CardId], context: &Context) -> Option<()> {
        if self.state.has_room(context.controller) {
            let card = self.pick_from(cards)?;
            self.summon(context.controller, card, context);
        }
        Some(())
    }

    pub(super) fn summon_missing(&mut self, cards: &[CardId], context: &Context) -> Option<()> {
        let missing = cards
            .iter()
            .copied()
            .filter(|&card| !self.state.has_on_board(context.controller, card));
        self.summon_one_of(&missing.collect::<ArrayVec<_, { limits::BOARD }>>(), context)
    }

    pub(super) fn summon_around(&mut self, card: CardId, copies: u8, context: &Context) {
        let player = context.controller;
        for copy in 0..copies {
            let beside = |summoner: Place| Place(summoner.0 + u8::from(copy % 2 == 0));
            let place = self.summoner_place(context).map_or(RIGHTMOST, beside);
            self.summon_at(player, place, fresh(card));
        }
    }

    pub(super) fn transform(&mut self, slot: Slot, figure: &Figure) {
        self.tell_each(slot.set(), |target| EventKind::Transformed {
            target,
            into: figure.unit.card,
        });
        let being_played = self.state.units[slot].stamp == self.so_far.played.stamp();
        self.state.vacate(slot);
        self.state.put_in_play(slot, figure);
        self.state.update_auras();
        if being_played {
            self.so_far.played = self.state.handle(slot);
        }
    }

    pub(super) fn return_to_hand(&mut self, minions: Set, cost_change: i8) {
        for minion in self.state.in_order_of_play(minions) {
            let Some(slot) = self.state.find(minion) else { continue };
            let (player, card) = (self.state.owner(slot), self.state.units[slot].card);
            if self.state.seats[player].hand.is_full() {
                self.remove_at_once(slot);
            } else {
                self.tell_each(slot.set(), EventKind::ReturnedToHand);
                self.state.vacate(slot);
                self.state.seats[player].hand.push(HandCard { card, cost_change });
            }
            self.state.update_auras();
        }
    }

    pub(super) fn steal(&mut self, minions: Set, thief: Player, for_this_turn: bool) {
        for minion in self.state.in_order_of_play(minions - self.state.side(thief)) {
            if let (Some(slot), true) = (self.change_sides(minion), for_this_turn) {
                self.state.marks[Mark::Borrowed] |= slot.set();
                self.state.marks[Mark::NewArrival] -= slot.set();
            }
        }
        self.state.update_auras();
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
        let (figure, new_slot) =
            (state.as_newcomer(slot), state.slot(receiver, state.right_end(receiver)));
        state.vacate(slot);
        state.insert(new_slot, &figure);
        Some(new_slot)
    }
}
