//! Finds the cards that a query names, before any is picked or taken.

use smallvec::SmallVec;

use super::StateIn;
use super::context::{Context, Origin};
use super::filter::SHORT_LIST;
use crate::Player;
use crate::classic::language::{Amount, Filter, Named, Part, Quality, Query, Zone};
use crate::classic::{CardId, Definition, Kind};

/// Cards, each with its index in its zone.
pub(super) type Candidates = SmallVec<[(u16, CardId); 128]>;

/// The cards that an effect can do something with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usable {
    Any,
    Playable,
    Kind(Kind),
    Secret,
}

impl Usable {
    #[inline(always)]
    pub fn takes(self, card: &Definition) -> bool {
        match self {
            Usable::Any => true,
            Usable::Playable => card.kind.is_playable(),
            Usable::Kind(kind) => card.kind == kind,
            Usable::Secret => card.is_secret(),
        }
    }
}

/// The cards of the collection that pass a filter, where no game can change that.
pub(super) struct Pool {
    pub cards: Vec<CardId>,
    pub minions: Vec<CardId>,
}

impl<'f> StateIn<'f> {
    /// Adds the cards of a query's zone that pass its filter, as many as it looks at.
    #[inline(never)]
    pub(super) fn candidates(
        &self,
        query: &Query,
        usable: Usable,
        context: &Context,
        found: &mut Candidates,
    ) {
        let pool = self.pool(query);
        let filter = query.only.as_deref().filter(|_| pool.is_none());
        let top = query.top.map_or(usize::MAX, usize::from);
        let takes_all = filter.is_none() && usable == Usable::Any;
        let player = zone_owner(&query.from, context);
        let seat = &self.seats[player];
        match &query.from {
            Zone::OwnHand | Zone::EnemyHand => number(seat.hand.cards(), found),
            Zone::OwnDeck | Zone::EnemyDeck => {
                number(seat.deck.iter().take(if takes_all { top } else { usize::MAX }), found)
            }
            Zone::OwnSecrets | Zone::EnemySecrets => number(seat.secrets().map(|it| it.0), found),
            Zone::OwnDead | Zone::EnemyDead => {
                number(self.dead[player].into_iter().flatten(), found)
            }
            Zone::OwnPower => found.push((0, seat.power)),
            Zone::Collection => {
                let cards = pool.map_or(self.format.collection(), |pool| &pool.cards);
                number(cards.iter().copied(), found)
            }
            Zone::Event => found.push((0, context.event.card)),
            Zone::Drawn => found.extend(context.event.drawn.map(|drawn| (0, drawn.card))),
            Zone::List(cards) => number(cards.iter().map(Named::id), found),
            Zone::Of(selector) => {
                let characters = self.by_age(self.members(selector, context));
                number(characters.map(|it| self.units[it].card), found)
            }
        }
        if !takes_all {
            self.keep_passing(found, filter, usable, context);
        }
        found.truncate(top);
    }

    #[inline(never)]
    fn keep_passing(
        &self,
        found: &mut Candidates,
        filter: Option<&Filter>,
        usable: Usable,
        context: &Context,
    ) {
        // The cost may take long to measure, and is the same for every card.
        let cost = filter.and_then(|it| Some(self.measure(it.cost.as_ref()?, context)));
        let (cards, mut kept) = (&mut found[..], 0);
        for index in 0..cards.len() {
            let card = self.card(cards[index].1);
            let fits = |filter| self.passes_at(card.id, filter, cost, context);
            cards[kept] = cards[index];
            kept += usize::from(usable.takes(card) && filter.is_none_or(fits));
        }
        found.truncate(kept);
    }

    /// The query must be of this format.
    #[inline]
    pub(super) fn pool(&self, query: &Query) -> Option<&'f Pool> {
        let Query { from: Zone::Collection, only: Some(filter), .. } = query else { return None };
        self.pool_of(filter)
    }

    #[inline(never)]
    fn pool_of(&self, filter: &Filter) -> Option<&'f Pool> {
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
                let mut minions = cards.clone();
                minions.retain(|&card| self.card(card).kind == Kind::Minion);
                (std::ptr::from_ref(filter).addr(), Pool { cards, minions })
            };
            filters
                .filter(|filter| !Part::Filter(filter).walk().any(reads_game))
                .map(pool)
                .collect()
        });
        pools.get(&std::ptr::from_ref(filter).addr())
    }

    /// The sum of a value over the candidates.
    #[inline(never)]
    pub(super) fn sum_cards(
        &self,
        query: &Query,
        context: &Context,
        value: fn(&Definition) -> i32,
    ) -> i32 {
        let mut found = Candidates::new();
        self.candidates(query, Usable::Any, context, &mut found);
        found.iter().map(|&(_, card)| value(self.card(card))).sum()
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

    #[inline(never)]
    pub(super) fn has_card(&self, query: &Query, context: &Context) -> bool {
        match query {
            Query { from: Zone::List(cards), only: Some(filter), top: None, .. }
                if cards.len() <= SHORT_LIST =>
            {
                self.listed_that_pass(cards, filter, context) != 0
            }
            _ => self.count_cards(query, context) > 0,
        }
    }
}

#[inline(always)]
fn number(cards: impl Iterator<Item = CardId>, found: &mut Candidates) {
    found.extend(cards.enumerate().map(|(index, card)| (index as u16, card)));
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
