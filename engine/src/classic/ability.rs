//! Numbers the parts of each card's text, so that a fuzzer can count which it has seen at work.

use super::language::Effect;
use super::{CardId, Grant};

/// One clause of a card's text, or its continuous effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ability {
    card: CardId,
    /// Indexes the card's clauses. One past them is the continuous effect.
    index: u8,
}

impl Ability {
    /// All of a card's abilities. Keywords and Spell Damage are not among them.
    pub fn all_of(card: CardId) -> impl Iterator<Item = Ability> {
        let count = clauses(card).len() + usize::from(card.card().passive.is_some());
        (0..count as u8).map(move |index| Ability { card, index })
    }

    /// The card that it belongs to.
    pub fn card(self) -> CardId {
        self.card
    }

    /// Its number within the card, counted from 0.
    pub fn index(self) -> usize {
        self.index.into()
    }

    pub(crate) fn clause(card: CardId, effect: &Effect) -> Option<Ability> {
        let index = clauses(card).iter().position(|clause| *clause == effect)?;
        Some(Ability { card, index: index as u8 })
    }

    pub(crate) fn passive(card: CardId) -> Ability {
        Ability { card, index: clauses(card).len() as u8 }
    }
}

/// The different clauses of a card, with both branches of each `If` and the text that it grants.
pub(crate) fn clauses(id: CardId) -> Vec<&'static Effect> {
    let card = id.card();
    let granted = Grant::ALL.iter().find(|grant| grant.card() == id);
    let lists = [
        Some(card.play.effects),
        card.alternative.map(|play| play.effects),
        card.trigger.map(|trigger| trigger.effects),
        Some(card.deathrattle),
        granted.map(|grant| grant.effects()),
    ];
    let mut found = Vec::new();
    for list in lists.into_iter().flatten() {
        collect(list, &mut found);
    }
    found
}

fn collect(effects: &'static [Effect], found: &mut Vec<&'static Effect>) {
    for effect in effects {
        match effect {
            Effect::If(_, then, otherwise) => {
                collect(then, found);
                collect(otherwise, found);
            }
            _ if found.contains(&effect) => {}
            _ => found.push(effect),
        }
    }
}
