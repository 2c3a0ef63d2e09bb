//! What a card is in one format.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::classic::fast::Derived;
use crate::classic::language::{Condition, Part, Play, Query, Text, Zone};
use crate::classic::mechanics::Reading;
use crate::classic::{Card, CardId, Keywords, Kind};

/// A card's printed facts, to which it dereferences, and its text.
#[derive(Debug)]
// Most plays read only the first cache line.
#[repr(C, align(64))]
pub struct Definition {
    card: Card,
    pub(crate) derived: Derived,
    pub(crate) text: Text,
    pub(crate) reading: OnceLock<Reading>,
    /// The cards of which it asks whether they have died.
    pub(super) watches: Vec<CardId>,
    /// Whether it asks who has died this turn.
    pub(super) reads_dead: bool,
    /// Keeps the id of a card that a pack has added.
    pub(super) lease: Option<Arc<CardId>>,
}

impl Definition {
    /// The text must be valid and linked.
    pub(super) fn new(id: CardId, text: Text, lease: Option<Arc<CardId>>) -> Definition {
        let card = Card {
            id,
            class: text.class,
            kind: text.kind,
            cost: text.cost,
            attack: text.attack,
            health: text.health,
            tribe: text.tribe,
            keywords: text.keywords,
            spell_damage: text.spell_damage,
            overload: text.overload,
            legendary: text.legendary,
            collectible: !text.token && text.kind.is_playable(),
            secret: text.kind == Kind::Spell && !text.triggers.is_empty(),
            choose_one: !text.choose.is_empty(),
        };
        let (mut watches, mut reads_dead) = (Vec::new(), false);
        for part in text.parts() {
            match part {
                Part::Condition(Condition::Died(card)) => watches.push(card.id()),
                Part::Query(Query { from: Zone::OwnDead | Zone::EnemyDead, .. }) => {
                    reads_dead = true
                }
                _ => {}
            }
        }
        let (derived, reading) = (Derived::new(&card, &text), OnceLock::new());
        Definition { card, text, derived, reading, watches, reads_dead, lease }
    }

    pub(super) fn blank() -> Definition {
        let Card { id, kind, class, .. } = Card::BLANK;
        let text = Text {
            name: String::new(),
            kind,
            class,
            cost: 0,
            attack: 0,
            health: 0,
            tribe: None,
            keywords: Keywords::empty(),
            spell_damage: 0,
            overload: 0,
            legendary: false,
            token: true,
            lent_to: None,
            deck_codes: Vec::new(),
            play: Play::default(),
            choose: Vec::new(),
            deathrattle: Vec::new(),
            when_drawn: Vec::new(),
            triggers: Vec::new(),
            passives: Vec::new(),
            attachment: None,
            boon: None,
        };
        Definition::new(id, text, None)
    }

    /// Whether a legal deck may hold it.
    pub fn is_collectible(&self) -> bool {
        self.card.collectible
    }

    /// Whether it can give a minion an attachment.
    pub fn has_attachment(&self) -> bool {
        self.text.attachment.is_some()
    }

    /// Whether it can give a player a boon.
    pub fn has_boon(&self) -> bool {
        self.text.boon.is_some()
    }
}

impl Deref for Definition {
    type Target = Card;

    #[inline]
    fn deref(&self) -> &Card {
        &self.card
    }
}
