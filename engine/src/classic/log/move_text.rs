//! Single moves as text, outside any log.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::operation::{Clauses, KEYWORDS, clause};
use super::statement::{Parsed, Words, each_statement};
use super::{Operation, spaced};
use crate::classic::{BadMove, Choice, Format, HandSlot, Move, Place};
use crate::text::Line;

impl Operation {
    /// Reads one operation, in any form that a log may have it.
    ///
    /// # Errors
    ///
    /// The text is not exactly one operation, or has `rolls`.
    pub fn parse_in(format: &Format, text: &str) -> Result<Operation, BadMove> {
        read_one(format, text, |words| match Operation::read(words)? {
            (operation, rolls) if rolls.is_empty() => Ok(operation),
            _ => Err("a move cannot choose its `rolls`".into()),
        })
    }
}

impl Serialize for Operation {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::End => f.write_str("end"),
            Move::Play { slot: HandSlot(slot), choice, at, target } => {
                let choose = clause("choose", choice.map(|choice| choice as u8 + 1));
                write!(f, "play slot {slot}{}{}{choose}", clause("at", at), clause("on", target))
            }
            Move::Power { target } => write!(f, "power{}", clause("on", target)),
            Move::Attack { attacker, defender } => write!(f, "attack {attacker} {defender}"),
            Move::Pick(number) => write!(f, "pick {number}"),
            Move::Mulligan(0) => f.write_str("keep"),
            Move::Mulligan(mask) => {
                let slots = (0..u8::BITS).filter(|slot| mask >> slot & 1 == 1);
                write!(f, "mulligan slots {}", spaced(slots))
            }
        }
    }
}

impl FromStr for Move {
    type Err = BadMove;

    fn from_str(text: &str) -> Result<Move, BadMove> {
        read_one(Format::classic(), text, read_move)
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Move, D::Error> {
        String::deserialize(source)?.parse().map_err(de::Error::custom)
    }
}

fn read_move(words: &mut Words<'_>) -> Parsed<Move> {
    const ANY: std::ops::RangeInclusive<u8> = 0..=u8::MAX;
    Ok(match words.one_of("operation", &KEYWORDS)? {
        "play" if words.take("slot") => {
            let slot = HandSlot(words.number("the slot", ANY)?);
            let Clauses { at, target, choose, .. } = Clauses::read(words, &["at", "on", "choose"])?;
            let choice = match choose {
                None => None,
                Some(1) => Some(Choice::First),
                Some(2) => Some(Choice::Second),
                Some(_) => return Err("`choose` takes 1 or 2".into()),
            };
            Move::Play { slot, choice, at, target }
        }
        "mulligan" if words.take("slots") => {
            let slots = words.list(|words| words.number("a slot", 0..=u8::BITS - 1))?;
            Move::Mulligan(slots.into_iter().fold(0, |mask, slot| mask | 1 << slot))
        }
        "power" => Move::Power { target: Clauses::read(words, &["on"])?.target },
        "attack" => Move::Attack {
            attacker: Place(words.number("the attacker", ANY)?),
            defender: Place(words.number("the defender", ANY)?),
        },
        "pick" => Move::Pick(words.number("the pick", ANY)?),
        "end" => Move::End,
        "keep" => Move::Mulligan(0),
        _ => return Err("without a hand, write `play slot N` or `mulligan slots N…`".into()),
    })
}

fn read_one<T>(
    format: &Format,
    text: &str,
    read: impl Fn(&mut Words<'_>) -> Parsed<T>,
) -> Result<T, BadMove> {
    let mut found = None;
    let outcome = each_statement(format.names(), Line { number: 1, text }, |unread| {
        let words = &mut Words { format, unread };
        match found.replace(read(words)?) {
            Some(_) => Err("there is more than one move".into()),
            None => words.finish(),
        }
    });
    outcome.and(found.ok_or_else(|| "there is no move".into())).map_err(BadMove::Unreadable)
}
