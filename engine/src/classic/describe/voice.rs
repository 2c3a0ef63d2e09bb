//! Where in a text the words are, which decides who "you" and "it" are.

use crate::classic::language::{Moment, Text, Whose};
use crate::classic::{Definition, Format};

#[derive(Clone, Copy)]
pub(super) struct Voice<'a> {
    /// Gives the stats of the cards that the text names.
    pub format: &'a Format,
    pub text: &'a Text,
    pub actor: Actor,
    pub occasion: Occasion,
    /// What the selector `it` is called.
    pub it: &'a str,
    /// An attachment may attach itself again, and is not spelt out a second time.
    pub in_attachment: bool,
}

/// The acting player. Descriptions address the controller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Actor {
    You,
    Opponent,
    /// A player whom the sentence has just named.
    They,
}

/// What makes the words run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Always,
    Play,
    Deathrattle,
    Drawn,
    Event(Moment),
}

impl<'a> Voice<'a> {
    pub fn new(format: &'a Format, card: &'a Definition) -> Voice<'a> {
        Voice {
            format,
            text: &card.text,
            actor: Actor::You,
            occasion: Occasion::Always,
            it: "it",
            in_attachment: false,
        }
    }

    pub fn on(self, occasion: Occasion) -> Voice<'a> {
        Voice { occasion, ..self }
    }

    /// Players as the controller sees them, unless that depends on the game.
    pub fn seen_by_you(self, whose: Whose) -> Option<Whose> {
        match (self.actor, whose) {
            (Actor::You, _) | (_, Whose::Both) => Some(whose),
            (Actor::Opponent, Whose::Own) => Some(Whose::Enemy),
            (Actor::Opponent, Whose::Enemy) => Some(Whose::Own),
            (Actor::They, _) => None,
        }
    }

    /// As the object of a verb.
    pub fn player(self, whose: Whose) -> &'static str {
        match (self.seen_by_you(whose), whose) {
            (Some(Whose::Own), _) => "you",
            (Some(Whose::Enemy), _) => "the opponent",
            (Some(Whose::Both), _) => "each player",
            (None, Whose::Own) => "them",
            (None, _) => "their opponent",
        }
    }

    /// With a verb, which is given in the forms for "you" and for "the opponent".
    pub fn player_does(self, whose: Whose, plain: &str, third_person: &str) -> String {
        match (self.seen_by_you(whose), whose) {
            (Some(Whose::Own), _) => format!("you {plain}"),
            (Some(Whose::Both), _) => format!("either player {third_person}"),
            (None, Whose::Own) => format!("they {plain}"),
            _ => format!("{} {third_person}", self.player(whose)),
        }
    }

    pub fn possessive(self, whose: Whose) -> &'static str {
        match (self.seen_by_you(whose), whose) {
            (Some(Whose::Own), _) => "your",
            (Some(Whose::Enemy), _) => "the opponent's",
            (Some(Whose::Both), _) => "each player's",
            (None, Whose::Own) => "their",
            (None, _) => "their opponent's",
        }
    }

    /// The acting player's.
    pub fn your(self) -> &'static str {
        self.possessive(Whose::Own)
    }

    /// Names the acting player where nothing else would.
    pub fn on_behalf(self) -> &'static str {
        if self.actor == Actor::Opponent { " for the opponent" } else { "" }
    }
}
