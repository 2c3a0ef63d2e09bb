//! The cards that a text names ("Cards").

use super::side::{Held, HeldId};
use super::{Action, Context, Flow, Id, Reference};
use crate::Player;
use crate::classic::language::{Filter, Quality, Query, Zone};
use crate::classic::{Card, CardId, Definition};

/// A card that a query gives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub card: CardId,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Hand(Player, Held),
    /// With its index from the top.
    Deck(Player, usize),
    Secrets(Player, Id),
    /// It is a fresh copy.
    Nowhere,
}

/// A filter whose amounts have been read, so that they are not read again for each card.
struct Test<'f> {
    filter: &'f Filter,
    cost: Option<i32>,
    not: Option<Box<Test<'f>>>,
}

impl Found {
    fn fresh(card: CardId) -> Found {
        Found { card, origin: Origin::Nowhere }
    }

    pub fn held(player: Player, held: Held) -> Found {
        Found { card: held.card, origin: Origin::Hand(player, held) }
    }

    /// The hand that it is in, and its id there.
    pub fn in_hand(&self) -> Option<(Player, HeldId)> {
        match self.origin {
            Origin::Hand(player, held) => Some((player, held.id)),
            _ => None,
        }
    }

    pub fn attack_bonus(&self) -> u8 {
        match self.origin {
            Origin::Hand(_, held) => held.attack_bonus,
            _ => 0,
        }
    }
}

impl Reference {
    pub(super) fn fits(&self, card: CardId, filter: &Filter, context: &Context) -> bool {
        self.passes(self.format.card(card), &self.test_of(filter, context), context.acting)
    }

    fn test_of<'f>(&self, filter: &'f Filter, context: &Context) -> Test<'f> {
        Test {
            filter,
            cost: filter.cost.as_ref().map(|cost| self.measure(cost, context)),
            not: filter.not.as_ref().map(|not| Box::new(self.test_of(not, context))),
        }
    }

    fn passes(&self, card: &Definition, test: &Test<'_>, acting: Player) -> bool {
        let Filter { kind, class, tribe, named, is, .. } = test.filter;
        let own = &self.sides[acting];
        let has_quality = |quality: &Quality| match quality {
            Quality::Secret => card.is_secret(),
            Quality::Legendary => card.legendary,
            Quality::Overload => card.overload > 0,
            Quality::Deathrattle => !card.text.deathrattle.is_empty(),
            Quality::Battlecry => card.text.has_battlecry(),
            Quality::Missing => !own.has_minion(card.id) && !own.has_secret(card.id),
        };
        kind.is_none_or(|kind| card.kind == kind)
            && class.is_none_or(|class| card.class == class)
            && tribe.is_none_or(|tribe| card.tribe == Some(tribe))
            && (named.is_empty() || named.iter().any(|name| name.id() == card.id))
            && test.cost.is_none_or(|cost| i32::from(card.cost) == cost)
            && is.iter().all(has_quality)
            && test.not.as_ref().is_none_or(|not| !self.passes(card, not, acting))
    }

    /// A query's cards, as far as that needs no pick. They stay where they are.
    pub(super) fn look_up(
        &self,
        query: &Query,
        context: &Context,
        is_usable: fn(&Card) -> bool,
    ) -> Vec<Found> {
        let mut cards = self.zone(&query.from, context);
        cards.retain(|found| is_usable(self.format.card(found.card)));
        if let Some(filter) = &query.only {
            let test = self.test_of(filter, context);
            cards.retain(|found| self.passes(self.format.card(found.card), &test, context.acting));
        }
        if let Some(top) = query.top {
            cards.truncate(top.into());
        }
        cards
    }

    fn zone(&self, zone: &Zone, context: &Context) -> Vec<Found> {
        let player = match zone {
            Zone::EnemyHand | Zone::EnemyDeck | Zone::EnemySecrets | Zone::EnemyDead => {
                context.acting.opponent()
            }
            _ => context.acting,
        };
        let side = &self.sides[player];
        match zone {
            Zone::OwnHand | Zone::EnemyHand => {
                side.hand.iter().map(|&held| Found::held(player, held)).collect()
            }
            Zone::OwnDeck | Zone::EnemyDeck => {
                let cards = side.deck.iter().enumerate();
                cards
                    .map(|(index, &card)| Found { card, origin: Origin::Deck(player, index) })
                    .collect()
            }
            Zone::OwnSecrets | Zone::EnemySecrets => {
                let secrets = side.secrets.iter();
                secrets
                    .map(|it| Found { card: it.card, origin: Origin::Secrets(player, it.id) })
                    .collect()
            }
            Zone::OwnDead | Zone::EnemyDead => {
                side.dead.iter().copied().map(Found::fresh).collect()
            }
            Zone::OwnPower => vec![Found::fresh(side.power)],
            Zone::Collection => {
                self.format.collection().iter().copied().map(Found::fresh).collect()
            }
            Zone::Event => context.event.card.into_iter().map(Found::fresh).collect(),
            Zone::Drawn => self.drawn(context).into_iter().collect(),
            Zone::List(cards) => cards.iter().map(|card| Found::fresh(card.id())).collect(),
            Zone::Of(selector) => {
                let mut characters: Vec<_> = self.members(selector, context).collect();
                characters.sort_by_key(|character| character.id);
                characters.iter().map(|character| Found::fresh(character.card)).collect()
            }
        }
    }

    fn drawn(&self, context: &Context) -> Option<Found> {
        let drawn = context.event.drawn?;
        let side = &self.sides[drawn.player];
        Some(match drawn.held.and_then(|id| side.slot_of(id)) {
            Some(slot) => Found::held(drawn.player, side.hand[slot]),
            None => Found::fresh(drawn.card),
        })
    }

    /// Removes cards that have just been found from their hand, deck or secrets.
    pub(super) fn take(&mut self, cards: &[Found]) -> Flow {
        let mut from_decks = Vec::new();
        for found in cards {
            match found.origin {
                Origin::Hand(player, held) => self.sides[player].hand.retain(|it| it.id != held.id),
                Origin::Deck(player, index) => from_decks.push((index, player)),
                Origin::Secrets(player, id) => self.sides[player].secrets.retain(|it| it.id != id),
                Origin::Nowhere => {}
            }
        }
        // From the bottom up, so that the other indices stay true.
        from_decks.sort();
        for (index, player) in from_decks.into_iter().rev() {
            self.sides[player].deck.remove(index);
        }
        self.update()
    }
}

impl Action<'_> {
    /// A query's cards after its picks. They stay where they are.
    pub(super) fn find_cards(
        &mut self,
        query: &Query,
        context: &Context,
        is_usable: fn(&Card) -> bool,
    ) -> Vec<Found> {
        let cards = self.game.look_up(query, context, is_usable);
        match query.random {
            Some(picks) => self.pick_several(cards, picks, Reference::name_card),
            None => cards,
        }
    }

    /// The cards that an effect works on: those taken, or else fresh copies.
    pub(super) fn obtain(
        &mut self,
        query: &Query,
        context: &Context,
        is_usable: fn(&Card) -> bool,
    ) -> Flow<Vec<Found>> {
        let mut cards = self.find_cards(query, context, is_usable);
        if !query.take {
            return Ok(cards.iter().map(|found| Found::fresh(found.card)).collect());
        }
        if query.from == Zone::Drawn {
            cards.retain(|found| found.in_hand().is_some());
        }
        self.game.take(&cards)?;
        Ok(cards)
    }
}
