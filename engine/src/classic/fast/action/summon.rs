//! Minions that an effect brings into play (section 4 of the rules).

use arrayvec::ArrayVec;

use super::{Action, Flow, Trace};
use crate::Player;
use crate::classic::fast::context::{Context, Occasion, RIGHTMOST};
use crate::classic::fast::parts::{Set, Slot};
use crate::classic::fast::state::{Arrival, Handle};
use crate::classic::language::{Effect, Moment, Selector};
use crate::classic::{CardId, EventKind, Kind, Place};

impl<T: Trace> Action<'_, '_, T> {
    #[inline(never)]
    pub(super) fn summon(&mut self, clause: &Effect, context: &Context) -> Flow {
        let Effect::Summon { card, times, around, rightmost, health, then } = clause else {
            return Ok(());
        };
        let player = context.player;
        for round in 0..self.amount(times, context) {
            if !self.state.has_room(player) {
                break;
            }
            self.round()?;
            for found in self.cards(card, |card| card.kind == Kind::Minion, context) {
                if !self.state.has_room(player) {
                    continue;
                }
                let leftwards = *around && round % 2 == 1;
                let place =
                    if *rightmost { RIGHTMOST } else { self.take_place(context, leftwards) };
                let slot =
                    self.bring_in(player, place, self.state.fresh(found.card), found.attack_bonus);
                if let &Some(health) = health {
                    self.state.set_health(
                        slot,
                        i32::from(self.state.units[slot].health).min(health.into()),
                    );
                    self.update_auras_for_health(slot.set());
                }
                let minion = self.announce(slot);
                if !then.is_empty() {
                    context.with_it(minion, |context| self.run_inner(then, context))?;
                }
            }
        }
        Ok(())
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

    pub(super) fn announce(&mut self, slot: Slot) -> Handle {
        let arrival = Occasion::about(self.state, slot);
        let told = self.tell(|state| EventKind::Summoned(state.actor(slot)));
        self.because(told, |action| {
            action.signal(Moment::Summon, &arrival);
            if action.state.find(arrival.subject).is_some() {
                action.signal(Moment::AfterSummon, &arrival);
            }
        });
        arrival.subject
    }
}
