//! The cards that a generated log may name.

use std::sync::LazyLock;

use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{CardId, Class, Kind};

/// The cards, classes and hero powers that logs may name or use.
///
/// What those cards create still comes into the game, but is never put in a set-up or played from
/// a hand unless it is in the pool too.
#[derive(Clone, Debug)]
pub struct Pool {
    /// Indexed by card.
    members: Vec<bool>,
    playable: Vec<CardId>,
    minions: Vec<CardId>,
    /// The playable cards of each mechanic that has any.
    families: Vec<(Mechanics, Vec<CardId>)>,
    classes: Vec<Class>,
    chance: bool,
}

/// A pool would hold no minion, spell or weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum EmptyPool {
    #[error("the list has no minion, spell or weapon")]
    NoCards,
    #[error("every minion, spell and weapon in the list can involve chance")]
    OnlyChance,
}

impl Pool {
    /// Every card.
    pub fn all() -> &'static Pool {
        static ALL: LazyLock<Pool> =
            LazyLock::new(|| Pool::build(CardId::ALL.to_vec(), Class::PLAYABLE.to_vec(), true));
        &ALL
    }

    /// These cards. The classes are those whose hero or hero power is listed, or failing that
    /// those that have a card in the list, or failing that all nine.
    ///
    /// # Errors
    ///
    /// Nothing in the list can be played.
    pub fn new(cards: &[CardId]) -> Result<Pool, EmptyPool> {
        let classes_of = |playable: bool| {
            let cards = || cards.iter().map(|card| card.card());
            let listed = |&class: &Class| {
                cards().any(|card| {
                    card.class == class && card.kind.is_playable() == playable && {
                        playable || is_starting_card(card.id)
                    }
                })
            };
            Some(Class::PLAYABLE.into_iter().filter(listed).collect::<Vec<_>>())
                .filter(|classes| !classes.is_empty())
        };
        let classes = classes_of(false).or_else(|| classes_of(true));
        let classes = classes.unwrap_or_else(|| Class::PLAYABLE.to_vec());
        let powers = classes.iter().filter_map(|class| Some(class.hero_and_power()?.1));
        let pool = Pool::build(cards.iter().copied().chain(powers).collect(), classes, true);
        if pool.playable.is_empty() { Err(EmptyPool::NoCards) } else { Ok(pool) }
    }

    /// The same without mulligans, and without the cards and powers that can involve chance.
    ///
    /// # Errors
    ///
    /// No card is left.
    pub fn without_chance(&self) -> Result<Pool, EmptyPool> {
        let certain = self.members().filter(|card| !card.card().involves_chance());
        let pool = Pool::build(certain.collect(), self.classes.clone(), false);
        if pool.playable.is_empty() { Err(EmptyPool::OnlyChance) } else { Ok(pool) }
    }

    fn build(cards: Vec<CardId>, classes: Vec<Class>, chance: bool) -> Pool {
        let mut members = vec![false; CardId::ALL.len()];
        cards.iter().for_each(|&card| members[card as usize] = true);
        let select = |wanted: &dyn Fn(CardId) -> bool| -> Vec<CardId> {
            let usable = |card: CardId| members[card as usize] && card.card().kind.is_playable();
            CardId::ALL.iter().copied().filter(|&card| usable(card) && wanted(card)).collect()
        };
        let family =
            |mechanic| (mechanic, select(&|card| card.card().mechanics().contains(mechanic)));
        let families = Mechanics::all().iter().map(family).filter(|(_, cards)| !cards.is_empty());
        Pool {
            playable: select(&|_| true),
            minions: select(&|card| card.card().kind == Kind::Minion),
            families: families.collect(),
            members,
            classes,
            chance,
        }
    }

    /// Its minions, spells and weapons, in order.
    pub fn cards(&self) -> &[CardId] {
        &self.playable
    }

    /// The classes that a player may be.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub(crate) fn contains(&self, card: CardId) -> bool {
        self.members[card as usize]
    }

    /// A power that no class starts with comes from a card, which was in the pool.
    pub(crate) fn allows_power(&self, power: CardId) -> bool {
        self.contains(power) || !is_starting_card(power)
    }

    /// Whether logs may have random outcomes.
    pub fn allows_chance(&self) -> bool {
        self.chance
    }

    pub(crate) fn minions(&self) -> &[CardId] {
        &self.minions
    }

    pub(super) fn families(&self) -> &[(Mechanics, Vec<CardId>)] {
        &self.families
    }

    /// The same with more cards and classes, and perhaps with chance.
    pub(crate) fn widened(&self, cards: Vec<CardId>, classes: [Class; 2], chance: bool) -> Pool {
        let classes = self.classes.iter().copied().chain(classes).collect();
        Pool::build(self.members().chain(cards).collect(), classes, self.chance || chance)
    }

    fn members(&self) -> impl Iterator<Item = CardId> {
        CardId::ALL.iter().copied().filter(|&card| self.contains(card))
    }
}

fn is_starting_card(card: CardId) -> bool {
    card.card().class.hero_and_power().is_some_and(|(hero, power)| card == hero || card == power)
}
