//! The cards that a generated log may name.

use std::sync::LazyLock;

use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{CardId, Class, Definition, Format, Kind};

use super::Playthrough;

/// The cards, classes and hero powers that logs may name or use.
///
/// What those cards create still comes into the game, but is never put in a set-up or played from
/// a hand unless it is in the pool too.
#[derive(Clone, Debug)]
pub struct Pool {
    format: Format,
    /// Indexed by card.
    members: Vec<bool>,
    /// The playable cards that the format adds or changes.
    amended: Vec<CardId>,
    /// The playable cards that its built-in format has and `classic` lacks.
    later: Vec<CardId>,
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
    /// Every card of the `classic` format.
    pub fn all() -> &'static Pool {
        static ALL: LazyLock<Pool> = LazyLock::new(|| Pool::of(Format::classic()));
        &ALL
    }

    /// Every card of a format. Generators favour those that are [amended](Format::amended).
    pub fn of(format: &Format) -> Pool {
        Pool::build(format, format.cards().to_vec(), Class::PLAYABLE.to_vec(), true)
    }

    /// These cards of the `classic` format. The classes are those whose hero or hero power is
    /// listed, or failing that those that have a card in the list, or failing that all nine.
    ///
    /// # Errors
    ///
    /// Nothing in the list can be played.
    pub fn new(cards: &[CardId]) -> Result<Pool, EmptyPool> {
        Pool::new_in(Format::classic(), cards)
    }

    /// As [`new`](Pool::new), in any format. Cards that it lacks are left out.
    ///
    /// # Errors
    ///
    /// Nothing in the list can be played.
    pub fn new_in(format: &Format, cards: &[CardId]) -> Result<Pool, EmptyPool> {
        let cards = || cards.iter().copied().filter(|&card| format.contains(card));
        let classes_of = |playable: bool| {
            let listed = |&class: &Class| {
                cards().map(|card| format.card(card)).any(|card| {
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
        let pool = Pool::build(format, cards().chain(powers).collect(), classes, true);
        if pool.playable.is_empty() { Err(EmptyPool::NoCards) } else { Ok(pool) }
    }

    /// The same without mulligans, and without the cards and powers that can involve chance.
    ///
    /// # Errors
    ///
    /// No card is left.
    pub fn without_chance(&self) -> Result<Pool, EmptyPool> {
        let certain = self.members().filter(|&card| !self.format.involves_chance(card));
        let pool = Pool::build(&self.format, certain.collect(), self.classes.clone(), false);
        if pool.playable.is_empty() { Err(EmptyPool::OnlyChance) } else { Ok(pool) }
    }

    /// The same without the cards and hero powers that `keep` refuses. A class goes with its hero.
    ///
    /// # Errors
    ///
    /// No card or no class is left.
    pub fn keeping(&self, keep: impl Fn(CardId) -> bool) -> Result<Pool, EmptyPool> {
        let mut classes = self.classes.clone();
        classes.retain(|class| class.hero_and_power().is_some_and(|(hero, _)| keep(hero)));
        let cards = self.members().filter(|&card| keep(card)).collect();
        let pool = Pool::build(&self.format, cards, classes, self.chance);
        let is_empty = pool.playable.is_empty() || pool.classes.is_empty();
        if is_empty { Err(EmptyPool::NoCards) } else { Ok(pool) }
    }

    fn build(format: &Format, cards: Vec<CardId>, classes: Vec<Class>, chance: bool) -> Pool {
        let mut members = vec![false; CardId::COUNT];
        cards.iter().for_each(|&card| members[card as usize] = true);
        let usable =
            |&card: &CardId| members[card as usize] && format.card(card).kind.is_playable();
        let playable: Vec<CardId> = format.cards().iter().copied().filter(usable).collect();
        let select = |wanted: &dyn Fn(&Definition) -> bool| -> Vec<CardId> {
            playable.iter().copied().filter(|&card| wanted(format.card(card))).collect()
        };
        let family = |mechanic| (mechanic, select(&|card| card.mechanics().contains(mechanic)));
        let families = Mechanics::all().iter().map(family).filter(|(_, cards)| !cards.is_empty());
        Pool {
            format: format.clone(),
            amended: format.amended().iter().copied().filter(usable).collect(),
            later: super::later::cards(format).filter(usable).collect(),
            minions: select(&|card| card.kind == Kind::Minion),
            families: families.collect(),
            playable,
            members,
            classes,
            chance,
        }
    }

    /// The format that defines its cards.
    pub fn format(&self) -> &Format {
        &self.format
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

    /// Those of its [cards](Pool::cards) that the format adds or changes.
    pub(crate) fn amended(&self) -> &[CardId] {
        &self.amended
    }

    /// Those of its [cards](Pool::cards) that came with a later built-in format than `classic`.
    pub(super) fn later(&self) -> &[CardId] {
        &self.later
    }

    pub(super) fn families(&self) -> &[(Mechanics, Vec<CardId>)] {
        &self.families
    }

    /// The same with all that `game` asks of a program: its format, cards, classes and chance.
    pub(crate) fn widened_for(&self, game: &Playthrough) -> Pool {
        let (start, chance) = (game.start(), game.involves_chance());
        let cards = game.named_cards();
        let classes = self.classes.iter().copied().chain(start.sides.iter().map(|side| side.class));
        let cards = self.members().chain(cards).collect();
        Pool::build(&start.format, cards, classes.collect(), self.chance || chance)
    }

    fn members(&self) -> impl Iterator<Item = CardId> {
        self.format.cards().iter().copied().filter(|&card| self.contains(card))
    }
}

pub(super) fn is_starting_card(card: CardId) -> bool {
    let mut starting = Class::PLAYABLE.into_iter().filter_map(Class::hero_and_power);
    starting.any(|(hero, power)| card == hero || card == power)
}
