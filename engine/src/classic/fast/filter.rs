//! Tests cards against filters.

use super::StateIn;
use super::context::Context;
use super::parts::{Set, Slot};
use crate::Player;
use crate::classic::language::{Filter, Named, Quality};
use crate::classic::{CardId, Definition, Kind, Tribe};

/// So many cards have a bit each.
pub(super) const SHORT_LIST: usize = u32::BITS as usize;

/// The part of a filter that is tested without a branch. Most filters have no other.
#[derive(Clone, Copy)]
pub(super) struct QuickFilter {
    kind: Option<Kind>,
    tribe: Option<Tribe>,
    pub is_all: bool,
}

impl QuickFilter {
    #[inline(always)]
    pub fn new(filter: &Filter) -> QuickFilter {
        let Filter { kind, tribe, class, named, cost, is, not } = filter;
        let is_all =
            class.is_none() & named.is_empty() & cost.is_none() & is.is_empty() & not.is_none();
        QuickFilter { kind: *kind, tribe: *tribe, is_all }
    }

    #[inline(always)]
    pub fn passes(self, card: &Definition) -> bool {
        (self.kind.is_none() | (self.kind == Some(card.kind)))
            & (self.tribe.is_none() | (self.tribe == card.tribe))
    }
}

impl StateIn<'_> {
    /// A bit for each card of a short list that passes a filter.
    #[inline(always)]
    pub(super) fn listed_that_pass(
        &self,
        cards: &[Named],
        filter: &Filter,
        context: &Context,
    ) -> u32 {
        let Filter { kind: None, class: None, tribe: None, cost: None, not: None, named, is } =
            filter
        else {
            return self.each_listed_that_passes(cards, filter, context);
        };
        if !named.is_empty()
            || is[..] != [Quality::Missing]
            || self.seats[context.player].secrets[0].is_some()
        {
            return self.each_listed_that_passes(cards, filter, context);
        }
        // As Totemic Call asks, at every move.
        let mut present = [None; Slot::PER_SIDE];
        for minion in self.side(context.player) & Set::MINIONS {
            present[usize::from(minion.place().0)] = Some(self.units[minion].card);
        }
        let is_missing = |card: &Named| {
            let card = Some(card.id());
            present.iter().fold(true, |missing, &other| missing & (other != card))
        };
        cards.iter().rev().fold(0, |bits, card| bits << 1 | u32::from(is_missing(card)))
    }

    #[inline(never)]
    fn each_listed_that_passes(&self, cards: &[Named], filter: &Filter, context: &Context) -> u32 {
        let passes = |card: &Named| u32::from(self.passes(card.id(), filter, context));
        cards.iter().rev().fold(0, |bits, card| bits << 1 | passes(card))
    }

    #[inline(always)]
    pub(super) fn passes(&self, card: CardId, filter: &Filter, context: &Context) -> bool {
        self.passes_at(card, filter, None, context)
    }

    /// `cost` is the value of the filter's own, if that is known.
    #[inline(always)]
    pub(super) fn passes_at(
        &self,
        card: CardId,
        filter: &Filter,
        cost: Option<i32>,
        context: &Context,
    ) -> bool {
        let quick = QuickFilter::new(filter);
        quick.passes(self.card(card))
            && (quick.is_all || self.passes_the_rest(card, filter, cost, context))
    }

    /// Tests what a [`QuickFilter`] does not.
    #[inline(never)]
    fn passes_the_rest(
        &self,
        id: CardId,
        filter: &Filter,
        known: Option<i32>,
        context: &Context,
    ) -> bool {
        let (card, Filter { class, named, is, not, cost, .. }) = (self.card(id), filter);
        class.is_none_or(|class| class == card.class)
            && cost.as_ref().is_none_or(|cost| {
                known.unwrap_or_else(|| self.measure(cost, context)) == i32::from(card.cost)
            })
            && (named.is_empty() || named.iter().any(|named| named.id() == id))
            && is.iter().all(|&quality| self.has_quality(card, quality, context.player))
            && not.as_ref().is_none_or(|filter| !self.passes(id, filter, context))
    }

    #[inline(always)]
    fn has_quality(&self, card: &Definition, quality: Quality, player: Player) -> bool {
        match quality {
            Quality::Secret => card.is_secret(),
            Quality::Legendary => card.legendary,
            Quality::Overload => card.overload > 0,
            Quality::Deathrattle => !card.text.deathrattle.is_empty(),
            Quality::Battlecry => card.text.has_battlecry(),
            Quality::Missing => self.is_missing(card, player),
        }
    }

    #[inline(never)]
    fn is_missing(&self, card: &Definition, player: Player) -> bool {
        let minions = self.side(player) & Set::MINIONS;
        minions.keep(|it| self.units[it].card == card.id).is_empty()
            && !(card.is_secret() && self.seats[player].has_secret(card.id))
    }
}
