//! The cards among which a hunt searches.

use std::hash::{Hash, Hasher};

use stoker_engine::Rng;
use stoker_engine::classic::{CardId, Class, Definition, Format, Kind, State};

use crate::classic::generate::later;

#[derive(Debug)]
pub(super) struct Ground {
    pub format: &'static Format,
    /// What the decks hold: the cheapest minion without text that is not in the pool. It is never
    /// played.
    pub filler: CardId,
    /// By class, the cards that its decks may hold.
    pools: [Vec<CardId>; 9],
    /// Those of them that are new, or can create a card that is. The new cards are the amended ones
    /// or, without any, those that `classic` lacks.
    favoured: [Vec<CardId>; 9],
    /// The classes with a new card, hero or power of their own.
    classes: Vec<Class>,
    has_new_cards: bool,
}

/// All the scenes of a hunt share one.
impl Hash for Ground {
    fn hash<H: Hasher>(&self, _hasher: &mut H) {}
}

impl Ground {
    pub fn new(format: &Format) -> Ground {
        let empty = State::new(&format.position([Class::Mage; 2]));
        let format = empty.expect("a set-up without cards is valid").format();
        let cards = || format.cards().iter().copied();
        let new: Vec<CardId> = match format.amended() {
            [] => later::cards(format).collect(),
            amended => amended.to_vec(),
        };
        let pools = Class::PLAYABLE.map(|class| -> Vec<CardId> {
            cards().filter(|&card| format.allows(class, card)).collect()
        });
        let is_favoured = |card: &CardId| {
            new.contains(card) || format.creates(*card).iter().any(|it| new.contains(it))
        };
        let all_favoured: Vec<_> =
            cards().filter(|it| !new.is_empty() && is_favoured(it)).collect();
        let favoured = Class::PLAYABLE.map(|class| {
            all_favoured.iter().copied().filter(|&card| format.allows(class, card)).collect()
        });
        let is_own = |&class: &Class| all_favoured.iter().any(|&it| format.card(it).class == class);
        let classes = Class::PLAYABLE.into_iter().filter(is_own).collect();

        let minions = cards().map(|card| format.card(card)).filter(|it| it.kind == Kind::Minion);
        let filler = minions.min_by_key(|it| (!is_blank(it), new.contains(&it.id), it.cost));
        let filler = filler.expect("a format has minions").id;
        Ground { format, filler, pools, favoured, classes, has_new_cards: !new.is_empty() }
    }

    /// The cards that a deck of this class may hold.
    pub fn pool(&self, class: Class) -> &[CardId] {
        &self.pools[class as usize]
    }

    /// Any class, but mostly one that has a new card.
    pub fn class(&self, rng: &mut Rng) -> Class {
        let is_any = self.classes.is_empty() || rng.one_in(4);
        let classes = if is_any { &Class::PLAYABLE[..] } else { &self.classes };
        classes[rng.below(classes.len() as u32) as usize]
    }

    /// Now and then a new card. Without one, no random number is drawn.
    pub fn favourite(&self, class: Class, rng: &mut Rng) -> Option<CardId> {
        let favoured = &self.favoured[class as usize];
        (!favoured.is_empty() && rng.one_in(4)).then(|| rng.choose(favoured).copied())?
    }

    pub fn has_new_cards(&self) -> bool {
        self.has_new_cards
    }

    pub fn is_favoured(&self, card: CardId) -> bool {
        self.favoured.iter().any(|cards| cards.contains(&card))
    }
}

fn is_blank(card: &Definition) -> bool {
    card.tribe.is_none()
        && card.keywords.is_empty()
        && !card.is_collectible()
        && card.abilities().next().is_none()
}
