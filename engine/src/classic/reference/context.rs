//! The circumstances in which a text is read or run.

use super::Id;
use super::side::HeldId;
use crate::Player;
use crate::classic::CardId;
use crate::classic::language::{Moment, Whose};

#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub controller: Player,
    /// The one from whom "own" and "enemy" are seen.
    pub acting: Player,
    /// The card on which the text is written.
    pub card: CardId,
    pub source: Source,
    pub this: Option<Id>,
    pub target: Option<Id>,
    pub it: Option<Id>,
    /// What the nearest enclosing `damage` dealt.
    pub dealt: i32,
    pub event: Event,
}

/// What a text counts as, for Spell Damage and `doubles`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Spell,
    Power,
    Other,
}

/// What has happened, for a trigger, a deathrattle or what follows a draw.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Event {
    /// `None` outside a trigger.
    pub moment: Option<Moment>,
    pub player: Option<Player>,
    pub card: Option<CardId>,
    pub subject: Option<Id>,
    /// The dealer of a hit.
    pub dealer: Option<Id>,
    pub amount: i32,
    pub drawn: Option<Drawn>,
    /// For a minion's death, the index on `player`'s side at which summons appear.
    pub grave: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Drawn {
    pub card: CardId,
    pub player: Player,
    /// `None` if the hand was full.
    pub held: Option<HeldId>,
}

impl Context {
    pub fn new(controller: Player, card: CardId) -> Context {
        Context {
            controller,
            acting: controller,
            card,
            source: Source::Other,
            this: None,
            target: None,
            it: None,
            dealt: 0,
            event: Event::default(),
        }
    }

    pub fn with_it(&self, it: Id) -> Context {
        Context { it: Some(it), ..*self }
    }

    pub fn with_drawn(&self, drawn: Option<Drawn>) -> Context {
        Context { event: Event { drawn, ..self.event }, ..*self }
    }
}

impl Event {
    pub fn of_player(moment: Moment, player: Player) -> Event {
        Event { moment: Some(moment), player: Some(player), ..Event::default() }
    }

    pub fn of_card(moment: Moment, player: Player, card: CardId) -> Event {
        Event { card: Some(card), ..Event::of_player(moment, player) }
    }

    pub fn of_subject(moment: Moment, subject: Id) -> Event {
        Event { moment: Some(moment), subject: Some(subject), ..Event::default() }
    }
}

/// Whether `player` is among those that `speaker` calls `whose`.
pub(super) fn names(whose: Whose, speaker: Player, player: Player) -> bool {
    match whose {
        Whose::Own => player == speaker,
        Whose::Enemy => player != speaker,
        Whose::Both => true,
    }
}
