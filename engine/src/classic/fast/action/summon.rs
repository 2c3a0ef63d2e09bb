//! Minions that an effect brings into play (section 4 of the rules).

use arrayvec::ArrayVec;

use super::finds::Found;
use super::{Action, Flow, Trace};
use crate::Player;
use crate::classic::fast::context::{Context, Occasion, RIGHTMOST};
use crate::classic::fast::parts::{Set, Slot};
use crate::classic::fast::query::Usable;
use crate::classic::fast::state::{Arrival, Handle};
use crate::classic::language::{Effect, Moment, Query, Selector};
use crate::classic::{CardId, EventKind, Kind, Place};

impl<T: Trace> Action<'_, '_, T> {
    #[inline(always)]
    pub(super) fn summon(&mut self, clause: &Effect, context: &Context) -> Flow {
        let Effect::Summon { card, times, .. } = clause else { return Ok(()) };
        for round in 0..self.amount(times, context) {
            if !self.state.has_room(context.player) {
                break;
            }
            self.round()?;
            self.summon_round(clause, card, round, context)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn summon_round(
        &mut self,
        clause: &Effect,
        cards: &Query,
        round: i32,
        context: &Context,
    ) -> Flow {
        let minions = Usable::Kind(Kind::Minion);
        self.with_cards(
            cards,
            minions,
            context,
            #[inline(always)]
            |it, found| it.summon_one(clause, found, round, context),
        )
    }

    #[inline(always)]
    fn summon_one(&mut self, clause: &Effect, found: Found, round: i32, context: &Context) -> Flow {
        let Effect::Summon { around, rightmost, health, then, .. } = clause else { return Ok(()) };
        if !self.state.has_room(context.player) {
            return Ok(());
        }
        let leftwards = *around && round % 2 == 1;
        let place = if *rightmost { RIGHTMOST } else { self.take_place(context, leftwards) };
        let minion = self.state.fresh(found.card);
        let slot = self.bring_in(context.player, place, minion, found.attack_bonus);
        if let &Some(health) = health {
            self.state.set_health(slot, self.state.units[slot].health.min(health.into()).into());
            self.update_auras_for_health(slot.set());
        }
        let minion = self.announce(slot);
        if then.is_empty() {
            return Ok(());
        }
        context.with_it(minion, |context| self.run_inner(then, context))
    }

    #[inline(never)]
    pub(super) fn summon_copy(&mut self, of: &Selector, context: &Context) {
        if self.state.has_room(context.player)
            && let Some(original) = self.select_one(of, Set::MINIONS, context)
        {
            let place = self.take_place(context, false);
            let slot = self.bring_in(context.player, place, &self.state.copy_of(original), 0);
            self.announce(slot);
        }
    }

    #[inline(never)]
    pub(super) fn replace(&mut self, minions: Set, with: Option<CardId>) {
        let state = &*self.state;
        let successor = |slot| (state.owner(slot), with.unwrap_or(state.units[slot].card));
        let successors: ArrayVec<_, { Slot::COUNT }> =
            state.as_candidates(minions).map(successor).collect();
        self.mark_destroyed(minions);
        self.force_death_check();
        for (player, card) in successors {
            if self.state.has_room(player) {
                let slot = self.bring_in(player, RIGHTMOST, self.state.fresh(card), 0);
                self.announce(slot);
            }
        }
    }

    /// Where a text's next minion goes. One at a deathrattle's grave is counted.
    fn take_place(&mut self, context: &Context, leftwards: bool) -> Place {
        let (event, side) = (context.event, self.state.side(context.player));
        match (self.state.present(context.this) & side & Set::MINIONS).first() {
            Some(summoner) => Place(summoner.place().0 + u8::from(!leftwards)),
            None if event.player == context.player => {
                let summons = &mut self.so_far.grave_summons;
                *summons = summons.saturating_add(event.is_deathrattle.into());
                event.grave
            }
            None => RIGHTMOST,
        }
    }

    /// The part of a summon that comes before its triggers. The side must have room.
    pub(super) fn bring_in(
        &mut self,
        player: Player,
        place: Place,
        minion: &Arrival,
        attack: u8,
    ) -> Slot {
        let slot = self.state.slot(player, place.min(self.state.right_end(player)));
        self.state.put_in_play(slot, minion);
        self.count_arrival();
        if attack > 0 {
            self.state.enchant_attack(slot, |printed| printed + i32::from(attack));
        }
        self.update_auras();
        slot
    }

    #[inline]
    pub(super) fn announce(&mut self, slot: Slot) -> Handle {
        let minion = self.state.handle(slot);
        let told = self.tell(|state| EventKind::Summoned(state.actor(slot)));
        if self.state.listening.has_either(Moment::Summon, Moment::AfterSummon) {
            self.because(told, |action| action.answer_summon(slot));
        }
        minion
    }

    #[inline(never)]
    fn answer_summon(&mut self, slot: Slot) {
        let arrival = Occasion::about(self.state, slot);
        self.signal(Moment::Summon, &arrival);
        if self.state.find(arrival.subject).is_some() {
            self.signal(Moment::AfterSummon, &arrival);
        }
    }
}
