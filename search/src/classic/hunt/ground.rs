//! The cards among which a hunt searches.

use std::hash::{Hash, Hasher};

use stoker_engine::Rng;
use stoker_engine::classic::{CardId, Class, Definition, Format, Kind, State};

#[derive(Debug)]
pub(super) struct Ground {
    pub format: &'static Format,
    /// What the decks hold: the cheapest minion without text that is not in the pool. It is never
    /// played.
    pub filler: CardId,
    /// By class, the cards that its decks may hold.
    pools: [Vec<CardId>; 9],
    /// Those of them that are amended, or name a card that is.
    favoured: [Vec<CardId>; 9],
    /// The classes with an amended card, hero or power of their own.
    classes: Vec<Class>,
}

/// All the scenes of a hunt share one.
impl Hash for Ground {
    fn hash<H: Hasher>(&self, _hasher: &mut H) {}
}

impl Ground {
    pub fn new(format: &Format) -> Ground {
        let empty = State::new(&format.position([Class::Mage; 2]));
        let format = empty.expect("a set-up without cards is valid").format();
        let (cards, amended) = (|| format.cards().iter().copied(), format.amended());
        let pools = Class::PLAYABLE.map(|class| -> Vec<CardId> {
            cards().filter(|&card| format.allows(class, card)).collect()
        });
        let is_favoured = |card: &CardId| {
            amended.contains(card) || format.creates(*card).iter().any(|it| amended.contains(it))
        };
        let all_favoured: Vec<_> =
            cards().filter(|it| !amended.is_empty() && is_favoured(it)).collect();
        let favoured = Class::PLAYABLE.map(|class| {
            all_favoured.iter().copied().filter(|&card| format.allows(class, card)).collect()
        });
        let is_own = |&class: &Class| all_favoured.iter().any(|&it| format.card(it).class == class);
        let classes = Class::PLAYABLE.into_iter().filter(is_own).collect();

        let minions = cards().map(|card| format.card(card)).filter(|it| it.kind == Kind::Minion);
        let filler = minions.min_by_key(|it| (!is_blank(it), amended.contains(&it.id), it.cost));
        let filler = filler.expect("a format has minions").id;
        Ground { format, filler, pools, favoured, classes }
    }

    /// The cards that a deck of this class may hold.
    pub fn pool(&self, class: Class) -> &[CardId] {
        &self.pools[class as usize]
    }

    /// Any class, but mostly one that has an amended card.
    pub fn class(&self, rng: &mut Rng) -> Class {
        let is_any = self.classes.is_empty() || rng.one_in(4);
        let classes = if is_any { &Class::PLAYABLE[..] } else { &self.classes };
        classes[rng.below(classes.len() as u32) as usize]
    }

    /// Now and then an amended card. Without one, no random number is drawn.
    pub fn favourite(&self, class: Class, rng: &mut Rng) -> Option<CardId> {
        let favoured = &self.favoured[class as usize];
        (!favoured.is_empty() && rng.one_in(4)).then(|| rng.choose(favoured).copied())?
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
