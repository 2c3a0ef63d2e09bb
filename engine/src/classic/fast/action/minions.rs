//! Minions that arrive, transform, change sides or go back to the hand (sections 4 and 8).

use arrayvec::ArrayVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::State;
use crate::classic::fast::parts::{Mark, MarkList, Set, Slot};
use crate::classic::fast::select::{Context, Occasion};
use crate::classic::fast::state::Handle;
use crate::classic::fast::tables::Signal;
use crate::classic::{CardId, EventKind, HandCard, Place, limits};

impl<T: Trace> Action<'_, T> {
    /// Summons a fresh minion where the rules put it, if there is room.
    pub(super) fn summon(
        &mut self,
        player: Player,
        card: CardId,
        context: &Context,
    ) -> Option<Handle> {
        let place = match (self.summoner_place(player, context), context.grave) {
            (Some(summoner), _) => Place(summoner.0 + 1),
            (None, Some(grave)) if player == context.controller => grave,
            _ => RIGHTMOST,
        };
        self.summon_at(player, place, |state, slot| state.fill(slot, player, card))
    }

    fn summoner_place(&self, player: Player, context: &Context) -> Option<Place> {
        let summoner = self.state.present(context.this) & self.state.side(player);
        summoner.when(player == context.controller).first().map(|slot| self.state.place_of(slot))
    }

    /// Summons what `fill` puts in the slot, at `place` or else at the right end.
    pub(super) fn summon_at(
        &mut self,
        player: Player,
        place: Place,
        fill: impl FnOnce(&mut State, Slot),
    ) -> Option<Handle> {
        let seat = &self.state.seats[player];
        if !seat.has_room() {
            return None;
        }
        let slot = self.state.make_room(player, place.min(Place(seat.row.len() + 1)));
        fill(self.state, slot);
        Some(self.announce(slot))
    }

    fn announce(&mut self, slot: Slot) -> Handle {
        self.state.update_auras();
        let arrival = Occasion::about(self.state, self.state.handle(slot));
        let told = self.tell(|state| EventKind::Summoned(state.actor(slot)));
        self.because(told, |action| {
            action.signal(Signal::EarlySummon, &arrival);
            action.signal(Signal::LateSummon, &arrival);
        });
        arrival.subject
    }

    pub(super) fn summon_one_of(&mut self, cards: &[CardId], context: &Context) -> Option<()> {
        if self.state.seats[context.controller].has_room() {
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
            let place = self.summoner_place(player, context).map_or(RIGHTMOST, beside);
            self.summon_at(player, place, |state, slot| state.fill(slot, player, card));
        }
    }

    /// Replaces a minion by what `fill` puts in its slot, for the same player.
    pub(super) fn transform(
        &mut self,
        slot: Slot,
        into: CardId,
        fill: impl FnOnce(&mut State, Player),
    ) {
        self.tell_each(slot.set(), |target| EventKind::Transformed { target, into });
        let (player, being_played) =
            (self.state.owner(slot), self.state.handle(slot) == self.played);
        self.state.marks.remove(slot.set(), MarkList::ALL);
        fill(self.state, player);
        self.state.update_auras();
        if being_played {
            self.played = self.state.handle(slot);
        }
    }

    pub(super) fn return_to_hand(&mut self, minions: Set, cost_change: i8) {
        for Handle { slot, .. } in self.state.in_order_of_play(minions) {
            let (player, card) = (self.state.owner(slot), self.state.units[slot].card);
            if self.state.seats[player].hand.is_full() {
                self.mark_destroyed(slot.set());
            } else {
                self.tell_each(slot.set(), EventKind::ReturnedToHand);
                self.state.vacate(slot);
                self.state.seats[player].hand.push(HandCard { card, cost_change });
                self.state.update_auras();
            }
        }
    }

    pub(super) fn steal(&mut self, minions: Set, thief: Player, for_this_turn: bool) {
        for Handle { slot, .. } in self.state.in_order_of_play(minions - self.state.side(thief)) {
            if self.change_sides(slot) && for_this_turn {
                self.state.marks[Mark::Borrowed] |= slot.set();
                self.state.marks[Mark::NewArrival] -= slot.set();
            }
        }
        self.state.update_auras();
    }

    /// Tells whether there was room. Auras are not updated.
    pub(super) fn change_sides(&mut self, slot: Slot) -> bool {
        let (from, minion) = (self.state.owner(slot), slot.set());
        let to = from.opponent();
        self.state.marks[Mark::Borrowed] -= minion;
        if !self.state.seats[to].has_room() {
            self.mark_destroyed(minion);
            return false;
        }
        self.tell_each(minion, EventKind::ChangedSides);
        let state = &mut *self.state;
        let (place, end) = (state.place_of(slot), Place(state.seats[to].row.len() + 1));
        state.seats[from].row.remove(place);
        state.seats[to].row.insert(end, slot);
        state.marks.remove(
            minion,
            MarkList::from_marks(&[Mark::side(from), Mark::Attacked, Mark::AttackedTwice]),
        );
        state.marks.add(minion, MarkList::from_marks(&[Mark::side(to), Mark::NewArrival]));
        true
    }
}

/// Past every place, so that a summon goes to the right end.
pub(super) const RIGHTMOST: Place = Place(u8::MAX);
