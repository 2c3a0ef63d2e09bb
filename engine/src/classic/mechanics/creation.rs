//! Which cards a text brings into the game.

use crate::classic::language::{Amount, Effect, Filter, Part, Passive, Quality, Query, Text, Zone};
use crate::classic::{CardId, Definition, Format, Kind};

/// Where an effect puts the cards of its query, which decides what cards it can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Destination {
    Board,
    Weapon,
    Secrets,
    HandOrDeck,
}

impl Destination {
    /// The cards that an effect brings in, and where to.
    pub fn of(effect: &Effect) -> Option<(&Query, Destination)> {
        Some(match effect {
            Effect::Summon { card, .. } | Effect::Transform { into: card, .. } => {
                (card, Destination::Board)
            }
            Effect::Equip(card) => (card, Destination::Weapon),
            Effect::SetSecret(card) => (card, Destination::Secrets),
            Effect::AddToHand { card, .. } | Effect::ShuffleIn(card) => {
                (card, Destination::HandOrDeck)
            }
            _ => return None,
        })
    }

    pub fn takes(self, card: &Definition) -> bool {
        match self {
            Destination::Board => card.kind == Kind::Minion,
            Destination::Weapon => card.kind == Kind::Weapon,
            Destination::Secrets => card.is_secret(),
            Destination::HandOrDeck => card.kind.is_playable(),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Creations {
    /// In order.
    named: Vec<CardId>,
    /// Its queries of the collection, whose answers differ between formats.
    searches: Vec<(Filter, Destination)>,
}

impl Creations {
    pub fn of(text: &Text) -> Creations {
        let mut found = Creations::default();
        for part in text.parts() {
            match part {
                Part::Effect(
                    Effect::BecomeHero(card)
                    | Effect::SetPower(card)
                    | Effect::Replace { with: Some(card), .. }
                    | Effect::ChangeCards { into: Some(card), .. },
                )
                | Part::Passive(Passive::PowerAs { acts_as: card, .. }) => {
                    found.named.push(card.id());
                }
                Part::Effect(effect) => found.add_query_of(effect),
                _ => {}
            }
        }
        found.named.sort();
        found.named.dedup();
        found
    }

    fn add_query_of(&mut self, effect: &Effect) {
        let Some((query, destination)) = Destination::of(effect) else { return };
        match &query.from {
            Zone::List(cards) => self.named.extend(cards.iter().map(|card| card.id())),
            Zone::Collection => {
                let filter = query.only.as_deref().cloned().unwrap_or_default();
                self.searches.push((filter, destination));
            }
            _ => {}
        }
    }

    /// In order.
    pub fn cards(&self, format: &Format) -> Vec<CardId> {
        let mut cards = self.named.clone();
        if !self.searches.is_empty() {
            cards.extend(format.collection().iter().filter(|&&id| self.may_find(format.card(id))));
            cards.sort();
            cards.dedup();
        }
        cards
    }

    fn may_find(&self, card: &Definition) -> bool {
        self.searches.iter().any(|(filter, destination)| {
            destination.takes(card) && passes(card, filter) != Some(false)
        })
    }
}

/// `None` if that depends on the game.
pub(super) fn passes(card: &Definition, filter: &Filter) -> Option<bool> {
    let Filter { kind, class, tribe, named, cost, is, not } = filter;
    let fields = [
        Some(kind.is_none_or(|kind| kind == card.kind)),
        Some(class.is_none_or(|class| class == card.class)),
        Some(tribe.is_none() || *tribe == card.tribe),
        Some(named.is_empty() || named.iter().any(|name| name.id() == card.id)),
        match cost {
            None => Some(true),
            Some(Amount::Number(cost)) => Some(*cost == i16::from(card.cost)),
            Some(_) => None,
        },
        not.as_ref().map_or(Some(true), |not| passes(card, not).map(|passes| !passes)),
    ];
    let mut verdict = Some(true);
    for fits in fields.into_iter().chain(is.iter().map(|&quality| has(card, quality))) {
        match fits {
            Some(false) => return Some(false),
            Some(true) => {}
            None => verdict = None,
        }
    }
    verdict
}

fn has(card: &Definition, quality: Quality) -> Option<bool> {
    Some(match quality {
        Quality::Secret => card.is_secret(),
        Quality::Legendary => card.legendary,
        Quality::Overload => card.overload > 0,
        Quality::Deathrattle => !card.text.deathrattle.is_empty(),
        Quality::Battlecry => card.text.has_battlecry(),
        Quality::Missing => return None,
    })
}
