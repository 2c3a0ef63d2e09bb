//! Picks and takes the cards that a query gives to an effect.

use smallvec::SmallVec;

use super::{Action, Flow, Trace};
use crate::Player;
use crate::classic::fast::context::Context;
use crate::classic::fast::filter::SHORT_LIST;
use crate::classic::fast::parts::Field;
use crate::classic::fast::query::{Candidates, Usable, zone_owner};
use crate::classic::fast::state::Stamp;
use crate::classic::language::{Query, Zone};
use crate::classic::{CardId, HandSlot, Kind, limits};

/// A card that a query gives to an effect.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub card: CardId,
    /// In its zone.
    index: u16,
    /// What it had in the hand, or in play, from which it was taken.
    pub attack_bonus: u8,
    pub stamp: Option<Stamp>,
}

impl Found {
    fn new(index: usize, card: CardId) -> Found {
        Found { card, index: index as u16, attack_bonus: 0, stamp: None }
    }

    pub fn field(self) -> Field {
        HandSlot(self.index as u8).into()
    }
}

pub(super) type Finds = SmallVec<[Found; limits::HAND]>;

impl<T: Trace> Action<'_, '_, T> {
    /// Calls `act` with each card that a query gives to an effect, picked and taken as it says.
    #[inline(always)]
    pub(super) fn with_cards(
        &mut self,
        query: &Query,
        usable: Usable,
        context: &Context,
        mut act: impl FnMut(&mut Self, Found) -> Flow,
    ) -> Flow {
        match self.only_card(query, usable, context) {
            Some(card) => act(self, Found::new(0, card)),
            None => self.with_each_card(query, usable, context, &mut act),
        }
    }

    #[inline(never)]
    fn with_each_card(
        &mut self,
        query: &Query,
        usable: Usable,
        context: &Context,
        act: &mut dyn FnMut(&mut Self, Found) -> Flow,
    ) -> Flow {
        self.cards(query, usable, context).iter().try_for_each(|&found| act(self, found))
    }

    /// The card of a query that is a slug, or one pick from a pool or short list. It makes no roll
    /// unless it gives a card.
    #[inline(always)]
    fn only_card(&mut self, query: &Query, usable: Usable, context: &Context) -> Option<CardId> {
        if let Some(card) = query.as_slug().map(|card| card.id()) {
            return usable.takes(self.state.card(card)).then_some(card);
        }
        if query.random == Some(1) { self.pick_without_list(query, usable, context) } else { None }
    }

    /// `None` if the query is of another sort, or gives nothing.
    #[inline(never)]
    fn pick_without_list(
        &mut self,
        query: &Query,
        usable: Usable,
        context: &Context,
    ) -> Option<CardId> {
        let state = &*self.state;
        if let Query { from: Zone::List(cards), only, top: None, take: false, .. } = query
            && cards.len() <= SHORT_LIST
            && cards.iter().all(|card| usable.takes(state.card(card.id())))
        {
            let Some(filter) = only else { return self.roll(cards.len()).map(|it| cards[it].id()) };
            let mut passing = state.listed_that_pass(cards, filter, context);
            (0..self.roll(passing.count_ones() as usize)?).for_each(|_| passing &= passing - 1);
            return Some(cards[passing.trailing_zeros() as usize].id());
        }
        let pool = state.pool(query)?;
        match usable {
            Usable::Any | Usable::Playable => self.pick_from(&pool.cards),
            Usable::Kind(Kind::Minion) => self.pick_from(&pool.minions),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn cards(&mut self, query: &Query, usable: Usable, context: &Context) -> Finds {
        let (player, mut finds) = self.locate(query, query.take, usable, context);
        if query.take {
            self.take(player, &query.from, &mut finds);
            self.tell_taken(player, &query.from, &finds);
        }
        finds
    }

    /// `give` takes each card that may be in a hand or deck.
    #[inline(never)]
    pub(super) fn hand_out(
        &mut self,
        query: &Query,
        context: &Context,
        give: impl Fn(&mut Self, CardId),
    ) -> Flow {
        self.with_cards(query, Usable::Playable, context, |action, found| {
            give(action, found.card);
            Ok(())
        })
    }

    /// The picked cards, and whose they are. `in_place` leaves out a drawn card that has gone.
    #[inline(never)]
    pub(super) fn locate(
        &mut self,
        query: &Query,
        in_place: bool,
        usable: Usable,
        context: &Context,
    ) -> (Player, Finds) {
        let mut candidates = Candidates::new();
        self.state.candidates(query, usable, context, &mut candidates);
        let mut player = zone_owner(&query.from, context);
        if let (Zone::Drawn, Some(drawn), true) = (&query.from, context.event.drawn, in_place) {
            let slot;
            (player, slot) = self.followed[usize::from(drawn.followed)];
            let held = candidates.pop().zip(slot);
            candidates.extend(held.map(|((_, card), slot)| (slot.0.into(), card)));
        }
        let mut finds = Finds::new();
        let mut add = |(index, card): (u16, CardId)| finds.push(Found::new(index.into(), card));
        match query.random {
            Some(picks) => {
                for _ in 0..picks {
                    let Some(index) = self.roll(candidates.len()) else { break };
                    add(candidates.remove(index));
                }
            }
            None => candidates.iter().copied().for_each(add),
        }
        (player, finds)
    }

    pub(super) fn take(&mut self, player: Player, zone: &Zone, finds: &mut [Found]) {
        // From the far end, so that the other indexes stay right.
        let mut past = u16::MAX;
        while let Some(found) =
            finds.iter_mut().filter(|it| it.index < past).max_by_key(|it| it.index)
        {
            past = found.index;
            let (seat, index) = (&mut self.state.seats[player], usize::from(found.index));
            match zone {
                Zone::OwnDeck | Zone::EnemyDeck => seat.deck.remove(index),
                Zone::OwnSecrets | Zone::EnemySecrets => {
                    found.stamp = seat.secrets[index].map(|(_, stamp)| stamp);
                    self.state.remove_secret(player, index);
                }
                _ => {
                    found.attack_bonus = seat.hand.attack_bonus(found.field());
                    self.take_from_hand(player, found.field());
                }
            }
        }
        self.update_auras_for_hands();
    }
}
