//! Sorts cards by what they do, for generators, solvers and measures of coverage.
//!
//! All of it is read from the cards' texts, so a new card needs no entry here.

mod creation;
mod flags;
mod forecast;
pub(crate) mod potential;
#[cfg(test)]
mod tests;
mod traits;
mod usage;

use std::sync::LazyLock;

use creation::Creations;
pub use flags::Mechanics;
pub use forecast::{Forecast, Gains};
use potential::Potential;
pub use traits::Traits;
use usage::Usage;

use super::{Ability, Card, CardId, Definition, Format, Tribe};

/// What is learnt from one card's text. Formats share definitions, so none of it may depend on
/// what other cards are.
#[derive(Debug)]
pub(crate) struct Reading {
    traits: Traits,
    usage: Usage,
    creations: Creations,
    potential: Potential,
}

impl Definition {
    /// The mechanics that its own text and keywords use or refer to.
    pub fn mechanics(&self) -> Mechanics {
        self.read().usage.mechanics
    }

    /// The mechanics at work when one of its abilities fires: what that does, and what sets it off.
    /// They are empty for an ability that it does not have.
    pub fn mechanics_of(&self, ability: Ability) -> Mechanics {
        let found = self.read().usage.abilities.get(ability.index());
        found.filter(|_| ability.card() == self.id).copied().unwrap_or_default()
    }

    /// The tribe that its text singles out, or the first of several.
    pub fn named_tribe(&self) -> Option<Tribe> {
        self.read().usage.tribe
    }

    /// What a search must know of it before taking a short cut.
    #[inline]
    pub fn traits(&self) -> Traits {
        self.read().traits
    }

    #[inline]
    pub(crate) fn potential(&self) -> &Potential {
        &self.read().potential
    }

    #[inline]
    fn read(&self) -> &Reading {
        self.reading.get_or_init(|| Reading {
            traits: Traits::of(&self.text),
            usage: Usage::of(&self.text),
            creations: Creations::of(&self.text),
            potential: Potential::of(&self.text),
        })
    }
}

impl Format {
    /// The cards that a card's text can bring into the game, in order: those that it names, and
    /// those that it may pick from the collection.
    pub fn creates(&self, card: CardId) -> Vec<CardId> {
        self.card(card).read().creations.cards(self)
    }

    /// Whether a card can lead to a random pick, by itself or through what it creates.
    pub fn involves_chance(&self, card: CardId) -> bool {
        let mut seen = [false; CardId::COUNT];
        let mut pending = Vec::new();
        let mut next = Some(card);
        while let Some(card) = next {
            if self.card(card).mechanics().contains(Mechanics::CHANCE) {
                return true;
            }
            let created = self.creates(card).into_iter();
            pending.extend(created.filter(|&id| !std::mem::replace(&mut seen[id as usize], true)));
            next = pending.pop();
        }
        false
    }
}

impl Card {
    /// [`Definition::mechanics`] in the `classic` format, as it is built in.
    pub fn mechanics(&self) -> Mechanics {
        Format::home_of(self.id).card(self.id).mechanics()
    }

    /// [`Format::creates`] in the `classic` format, as it is built in.
    pub fn creates(&self) -> &'static [CardId] {
        static CREATED: LazyLock<Vec<Vec<CardId>>> = LazyLock::new(|| {
            super::card_id::BUILT_IN.iter().map(|&id| Format::home_of(id).creates(id)).collect()
        });
        CREATED.get(self.id as usize).map_or(&[], Vec::as_slice)
    }

    /// [`Definition::named_tribe`] in the `classic` format, as it is built in.
    pub fn named_tribe(&self) -> Option<Tribe> {
        Format::home_of(self.id).card(self.id).named_tribe()
    }

    /// [`Format::involves_chance`] in the `classic` format, as it is built in.
    pub fn involves_chance(&self) -> bool {
        Format::home_of(self.id).involves_chance(self.id)
    }
}

impl Ability {
    /// [`Definition::mechanics_of`] in the `classic` format, as it is built in.
    pub fn mechanics(self) -> Mechanics {
        Format::home_of(self.card()).card(self.card()).mechanics_of(self)
    }
}
