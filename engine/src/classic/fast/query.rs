//! Finds the cards that a query names, before any is picked or taken.

use super::StateIn;
use super::context::{Context, Origin};
use super::parts::Set;
use crate::Player;
use crate::classic::language::{Amount, Filter, Part, Quality, Query, Zone};
use crate::classic::{CardId, Definition};

impl StateIn<'_> {
    /// Calls `visit` with each candidate and its index in its zone.
    pub(super) fn each_card(
        &self,
        query: &Query,
        usable: fn(&Definition) -> bool,
        context: &Context,
        visit: &mut dyn FnMut(usize, CardId),
    ) {
        let filter = query.only.as_deref();
        if matches!(query.from, Zone::Collection)
            && let Some(pool) = filter.and_then(|it| self.pool(it))
        {
            let usable = pool.iter().copied().filter(|&card| usable(self.card(card)));
            return usable.enumerate().for_each(|(index, card)| visit(index, card));
        }
        let cost = filter.and_then(|filter| Some(self.measure(filter.cost.as_ref()?, context)));
        let (mut index, mut left) = (0, query.top.map_or(usize::MAX, usize::from));
        let mut offer = |card: CardId| {
            let fits = |filter| self.passes_at(self.card(card), filter, cost, context);
            if left > 0 && usable(self.card(card)) && filter.is_none_or(fits) {
                left -= 1;
                visit(index, card);
            }
            index += 1;
        };
        let player = zone_owner(&query.from, context);
        let seat = &self.seats[player];
        match &query.from {
            Zone::OwnHand | Zone::EnemyHand => seat.hand.cards().for_each(offer),
            Zone::OwnDeck | Zone::EnemyDeck => seat.deck.cards().into_iter().for_each(offer),
            Zone::OwnSecrets | Zone::EnemySecrets => {
                seat.secrets().for_each(|(card, _)| offer(card))
            }
            Zone::OwnDead | Zone::EnemyDead => {
                self.dead[player].into_iter().flatten().for_each(offer)
            }
            Zone::OwnPower => offer(seat.power),
            Zone::Collection => self.format.collection().iter().copied().for_each(offer),
            Zone::Event => offer(context.event.card),
            Zone::Drawn => context.event.drawn.into_iter().for_each(|drawn| offer(drawn.card)),
            Zone::List(cards) => cards.iter().for_each(|card| offer(card.id())),
            Zone::Of(selector) => {
                self.by_age(self.members(selector, context))
                    .for_each(|it| offer(self.units[it].card));
            }
        }
    }

    /// The cards of the collection that pass a filter of this format, if no game can change that.
    fn pool(&self, filter: &Filter) -> Option<&[CardId]> {
        let pools = self.format.tables().pools.get_or_init(|| {
            let parts = self.format.cards().iter().flat_map(|&card| self.card(card).text.parts());
            let filters = parts.filter_map(|part| match part {
                Part::Query(Query { from: Zone::Collection, only, .. }) => only.as_deref(),
                _ => None,
            });
            let reads_game = |part| match part {
                Part::Amount(amount) => !matches!(amount, Amount::Number(_)),
                _ => part == Part::Quality(Quality::Missing),
            };
            let context = Context::new(Player::First, CardId::Wisp, Origin::Other);
            let pool = |filter| {
                let mut cards = self.format.collection().to_vec();
                cards.retain(|&card| self.passes(card, filter, &context));
                (std::ptr::from_ref(filter).addr(), cards)
            };
            filters
                .filter(|filter| !Part::Filter(filter).walk().any(reads_game))
                .map(pool)
                .collect()
        });
        pools.get(&std::ptr::from_ref(filter).addr()).map(Vec::as_slice)
    }

    /// The sum of a value over the candidates.
    pub(super) fn sum_cards(
        &self,
        query: &Query,
        context: &Context,
        value: fn(&Definition) -> i32,
    ) -> i32 {
        let mut sum = 0;
        self.each_card(query, |_| true, context, &mut |_, card| sum += value(self.card(card)));
        sum
    }

    #[inline]
    pub(super) fn count_cards(&self, query: &Query, context: &Context) -> i32 {
        match query {
            Query { from: from @ (Zone::OwnHand | Zone::EnemyHand), only: None, .. } => {
                self.seats[zone_owner(from, context)].hand.len() as i32
            }
            _ => self.sum_cards(query, context, |_| 1),
        }
    }

    #[inline]
    pub(super) fn passes(&self, card: CardId, filter: &Filter, context: &Context) -> bool {
        let card = self.card(card);
        if filter.kind.is_some_and(|kind| kind != card.kind)
            || (filter.tribe.is_some() && filter.tribe != card.tribe)
        {
            return false;
        }
        let cost = filter.cost.as_ref().map(|cost| self.measure(cost, context));
        self.passes_at(card, filter, cost, context)
    }

    /// `cost` is the value of the filter's own.
    fn passes_at(
        &self,
        card: &Definition,
        filter: &Filter,
        cost: Option<i32>,
        context: &Context,
    ) -> bool {
        let Filter { kind, class, tribe, named, is, not, cost: _ } = filter;
        kind.is_none_or(|kind| kind == card.kind)
            && cost.is_none_or(|cost| cost == i32::from(card.cost))
            && (tribe.is_none() || *tribe == card.tribe)
            && class.is_none_or(|class| class == card.class)
            && (named.is_empty() || named.iter().any(|named| named.id() == card.id))
            && is.iter().all(|&quality| self.has_quality(card, quality, context.player))
            && not.as_ref().is_none_or(|filter| !self.passes(card.id, filter, context))
    }

    fn has_quality(&self, card: &Definition, quality: Quality, player: Player) -> bool {
        match quality {
            Quality::Secret => card.is_secret(),
            Quality::Legendary => card.legendary,
            Quality::Overload => card.overload > 0,
            Quality::Deathrattle => !card.text.deathrattle.is_empty(),
            Quality::Battlecry => card.text.has_battlecry(),
            Quality::Missing => {
                let mut minions = (self.side(player) & Set::MINIONS).into_iter();
                !self.seats[player].has_secret(card.id)
                    && minions.all(|it| self.units[it].card != card.id)
            }
        }
    }
}

#[inline]
pub(super) fn zone_owner(zone: &Zone, context: &Context) -> Player {
    match zone {
        Zone::EnemyHand | Zone::EnemyDeck | Zone::EnemySecrets | Zone::EnemyDead => {
            context.player.opponent()
        }
        _ => context.player,
    }
}
