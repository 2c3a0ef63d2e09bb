//! Numbers the parts of each card's text, so that a fuzzer can count which it has seen at work.

use super::language::{Effect, Part, Passive, Text};
use super::{CardId, Definition, Format};

/// One clause of a card's text, or one of its passives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ability {
    card: CardId,
    index: u8,
}

impl Ability {
    /// All of a card's abilities in the first built-in format that has it.
    pub fn all_of(card: CardId) -> impl Iterator<Item = Ability> {
        Format::home_of(card).card(card).abilities()
    }

    /// The card that it belongs to.
    pub fn card(self) -> CardId {
        self.card
    }

    /// Its number within the card, counted from 0.
    pub fn index(self) -> usize {
        self.index.into()
    }
}

impl Definition {
    /// All of its abilities. Keywords and Spell Damage are not among them.
    pub fn abilities(&self) -> impl Iterator<Item = Ability> + use<> {
        let card = self.id;
        (0..self.text.abilities().len() as u8).map(move |index| Ability { card, index })
    }

    pub(crate) fn ability_of_clause(&self, effect: &Effect) -> Option<Ability> {
        self.ability_of(Part::Effect(effect))
    }

    pub(crate) fn ability_of_passive(&self, passive: &Passive) -> Option<Ability> {
        self.ability_of(Part::Passive(passive))
    }

    fn ability_of(&self, part: Part<'_>) -> Option<Ability> {
        let index = self.text.abilities().iter().position(|&ability| ability == part)?;
        Some(Ability { card: self.id, index: index as u8 })
    }
}

impl Text {
    /// Its different clauses and passives, indexed as [`Ability`] is.
    pub fn abilities(&self) -> Vec<Part<'_>> {
        let mut found = Vec::new();
        for part in self.parts() {
            let counts = match part {
                Part::Effect(effect) => !effect.only_steers(),
                _ => matches!(part, Part::Passive(_)),
            };
            if counts && !found.contains(&part) {
                found.push(part);
            }
        }
        found
    }
}
