//! Named cards, filters and queries, as nouns.

use super::characters::is_only_names;
use super::english::{Number, all_of, any_of, spaced, spelt, with_article};
use super::voice::{Occasion, Voice};
use crate::classic::Kind;
use crate::classic::language::{Filter, Named, Quality, Query, Whose, Zone};

pub(super) fn name(card: &Named) -> String {
    card.id().name().into()
}

impl Voice<'_> {
    /// A card's name, with its stats if it has any: `Hyena (2/2)`.
    pub fn card(self, named: &Named) -> String {
        let (name, card) = (name(named), self.format.card(named.id()));
        let keywords =
            if card.keywords.is_empty() { String::new() } else { format!(", {}", card.keywords) };
        match card.kind {
            Kind::Minion | Kind::Weapon => {
                format!("{name} ({}/{}{keywords})", card.attack, card.health)
            }
            Kind::Hero => format!("{name} ({} health)", card.health),
            Kind::Spell | Kind::HeroPower => name,
        }
    }

    /// Any card that passes: `a card with Overload`, `Ysera`.
    pub fn a_card(self, filter: &Filter) -> String {
        if is_only_names(filter) {
            return any_of(filter.named.iter().map(name));
        }
        with_article(&self.such(filter, "card", Number::One))
    }

    /// Without an article: `legendary Beast that costs 3`. `usual` is the noun if the filter has none.
    pub fn such(self, filter: &Filter, usual: &str, number: Number) -> String {
        let Filter { kind, class, tribe, named, cost, is, not } = filter;
        let secret = is.contains(&Quality::Secret);
        let kind = match kind {
            None | Some(Kind::Spell) if secret => "secret".into(),
            None | Some(Kind::Minion) if tribe.is_some() => String::new(),
            None => usual.into(),
            Some(kind) if secret => format!("secret {kind}"),
            Some(kind) => kind.to_string().replace('-', " "),
        };
        let head = [
            is.contains(&Quality::Legendary).then(|| "legendary".into()),
            class.map(|class| class.to_string()),
            tribe.map(|tribe| format!("{tribe:?}")),
            Some(kind),
        ];

        let mut limits = Vec::new();
        if !named.is_empty() {
            limits.push(format!("named {}", any_of(named.iter().map(name))));
        }
        limits.extend(is.iter().filter_map(|&quality| self.quality(quality)));
        if let Some(cost) = cost {
            limits.push(format!("that {} {}", number.pick("costs", "cost"), self.amount(cost)));
        }
        limits.extend(not.as_ref().map(|not| format!("other than {}", self.a_card(not))));
        let limits = (!limits.is_empty()).then(|| all_of(limits));
        spaced([number.noun(&spaced(head.into_iter().flatten()))].into_iter().chain(limits))
    }

    fn quality(self, quality: Quality) -> Option<String> {
        Some(match quality {
            Quality::Secret | Quality::Legendary => return None,
            Quality::Overload => "with Overload".into(),
            Quality::Deathrattle => "with a deathrattle".into(),
            Quality::Battlecry => "with a battlecry".into(),
            Quality::Missing => format!("that {}", self.player_does(Whose::Own, "lack", "lacks")),
        })
    }

    /// All that a query gives: `a random Pirate of your deck`. `usual` is what its effect can use.
    pub fn cards(self, query: &Query, usual: &str) -> String {
        if let Some(only) = self.lone_card(query) {
            return only;
        }
        let found = |number| self.placed(query, usual, number, "of");
        match (&query.from, query.random, query.top) {
            (Zone::List(cards), None, _) if query.only.is_none() => {
                all_of(cards.iter().map(|card| self.card(card)))
            }
            (Zone::List(cards), Some(1), _) if query.only.is_none() => {
                format!("a random one of {}", all_of(cards.iter().map(name)))
            }
            (_, Some(1), _) => format!("a random {}", found(Number::One)),
            (_, Some(count), _) => format!("{} random {}", spelt(count), found(Number::Many)),
            (_, None, Some(1)) => format!("the top {}", found(Number::One)),
            (_, None, Some(count)) => format!("the top {} {}", spelt(count), found(Number::Many)),
            (_, None, None) => format!("each {}", found(Number::One)),
        }
    }

    /// As `cards`, for an effect that brings them in, and so copies those that stay where they are.
    pub fn brought(self, query: &Query, usual: &str) -> String {
        let cards = self.cards(query, usual);
        match query.from {
            Zone::List(_) | Zone::Collection => cards,
            _ if query.take => format!("{cards} (taken from there)"),
            _ if query.random.or(query.top).is_some_and(|count| count > 1) => {
                format!("copies of {cards}")
            }
            Zone::Event | Zone::Of(_) | Zone::OwnDead | Zone::EnemyDead => {
                format!("a fresh copy of {cards}")
            }
            _ => format!("a copy of {cards}"),
        }
    }

    /// Words for a query that gives one card at most.
    pub fn lone_card(self, query: &Query) -> Option<String> {
        let name = self.lone_name(&query.from)?;
        let proviso = query.only.as_ref().map(|only| format!("(if it is {})", self.a_card(only)));
        Some(spaced([name].into_iter().chain(proviso)))
    }

    fn lone_name(self, zone: &Zone) -> Option<String> {
        Some(match zone {
            Zone::OwnPower => format!("{} hero power", self.your()),
            Zone::Event if self.occasion == Occasion::Deathrattle => match self.text.kind {
                Kind::Weapon if !self.in_attachment => "this weapon".into(),
                _ => "this minion".into(),
            },
            Zone::Event => "that card".into(),
            Zone::Drawn => "the drawn card".into(),
            Zone::Of(selector) if self.name_alone(selector).is_some() => {
                self.total("card", selector)
            }
            _ => return None,
        })
    }

    /// That a query gives a card.
    pub fn card_exists(self, query: &Query) -> String {
        let filter = query.only.as_deref().cloned().unwrap_or_default();
        match (self.lone_name(&query.from), &query.from) {
            (Some(name), _) => format!("{name} is {}", self.a_card(&filter)),
            (None, Zone::OwnSecrets) => {
                let secret = with_article(&self.such(&filter, "secret", Number::One));
                format!("{} {secret} in play", self.player_does(Whose::Own, "have", "has"))
            }
            _ => format!("there is {}", with_article(&self.found(query, "card", Number::One))),
        }
    }

    /// A query's filter and zone, without an article: `Demon in your deck`.
    pub fn found(self, query: &Query, usual: &str, number: Number) -> String {
        self.placed(query, usual, number, "in")
    }

    /// `at` is the preposition for a hand or deck.
    fn placed(self, query: &Query, usual: &str, number: Number, at: &str) -> String {
        let (own, enemy) = (self.your(), self.possessive(Whose::Enemy));
        let (usual, place) = match &query.from {
            Zone::OwnHand => (usual, format!("{at} {own} hand")),
            Zone::EnemyHand => (usual, format!("{at} {enemy} hand")),
            Zone::OwnDeck => (usual, format!("{at} {own} deck")),
            Zone::EnemyDeck => (usual, format!("{at} {enemy} deck")),
            Zone::OwnSecrets => ("secret", format!("in play on {own} side")),
            Zone::EnemySecrets => ("secret", format!("in play on {enemy} side")),
            Zone::OwnDead => ("minion", format!("among {own} dead of this turn")),
            Zone::EnemyDead => ("minion", format!("among {enemy} dead of this turn")),
            Zone::Collection => (usual, "from the collection".into()),
            Zone::List(cards) => (usual, format!("among {}", all_of(cards.iter().map(name)))),
            Zone::Of(selector) => (usual, format!("among the cards of {}", self.who(selector))),
            lone @ (Zone::OwnPower | Zone::Event | Zone::Drawn) => {
                let is = number.pick("that is", "that are");
                (usual, format!("{is} {}", self.lone_name(lone).unwrap_or_default()))
            }
        };
        let filter = query.only.as_deref().cloned().unwrap_or_default();
        format!("{} {place}", self.such(&filter, usual, number))
    }
}
