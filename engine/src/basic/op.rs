//! Operations and the numbers in them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A place in a row, from 1 at the left. As a defender, 0 is the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub u8);

impl Position {
    /// The enemy hero, as a defender.
    pub const HERO: Position = Position(0);
}

/// The damage that a minion deals. The rules allow 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attack(pub u8);

/// The damage that kills a minion. The rules allow 1 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Health(pub u8);

/// One operation of the player to move. Any numbers fit in it: the simulators judge them.
///
/// Legal moves are listed in the order of this type: summons by position, attack and health, then
/// attacks by attacker and defender, then `End`. It prints, parses and serializes as a line of a
/// log.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    /// A new minion takes a position, and those from there on move right.
    Summon {
        /// Where it goes.
        position: Position,
        /// Its attack.
        attack: Attack,
        /// Its health.
        health: Health,
    },
    /// Each of the two loses health equal to the other's attack.
    Attack {
        /// A minion of the mover.
        attacker: Position,
        /// An enemy minion, or [`Position::HERO`].
        defender: Position,
    },
    /// The other player moves.
    End,
}

impl Op {
    /// `summon POSITION ATTACK HEALTH`.
    #[inline]
    pub const fn summon(position: u8, attack: u8, health: u8) -> Op {
        Op::Summon { position: Position(position), attack: Attack(attack), health: Health(health) }
    }

    /// `attack ATTACKER DEFENDER`.
    #[inline]
    pub const fn attack(attacker: u8, defender: u8) -> Op {
        Op::Attack { attacker: Position(attacker), defender: Position(defender) }
    }

    /// Appends the operation's line in the strict form, with its newline.
    #[inline]
    pub fn write_line(self, out: &mut Vec<u8>) {
        match self {
            Op::Summon { position, attack, health } => {
                out.extend_from_slice(b"summon");
                for number in [position.0, attack.0, health.0] {
                    push_item(out, number);
                }
            }
            Op::Attack { attacker, defender } => {
                out.extend_from_slice(b"attack");
                push_item(out, attacker.0);
                push_item(out, defender.0);
            }
            Op::End => out.extend_from_slice(b"end"),
        }
        out.push(b'\n');
    }
}

#[inline]
fn push_item(out: &mut Vec<u8>, number: u8) {
    let [hundreds, tens, ones] = [number / 100, number / 10 % 10, number % 10].map(|d| b'0' + d);
    match number {
        0..10 => out.extend_from_slice(&[b' ', ones]),
        10..100 => out.extend_from_slice(&[b' ', tens, ones]),
        _ => out.extend_from_slice(&[b' ', hundreds, tens, ones]),
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        f.pad(String::from_utf8_lossy(&line).trim_end())
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

/// A text that is not one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the operations are `summon POSITION ATTACK HEALTH`, `attack ATTACKER DEFENDER` and `end`")]
#[non_exhaustive]
pub struct BadOp;

impl FromStr for Op {
    type Err = BadOp;

    fn from_str(text: &str) -> Result<Op, BadOp> {
        let mut words = text.split_whitespace();
        let keyword = words.next().ok_or(BadOp)?.to_ascii_lowercase();
        let numbers: Result<Vec<u8>, _> = words.map(str::parse).collect();
        match (keyword.as_str(), numbers.as_deref()) {
            ("summon", Ok(&[position, attack, health])) => Ok(Op::summon(position, attack, health)),
            ("attack", Ok(&[attacker, defender])) => Ok(Op::attack(attacker, defender)),
            ("end", Ok([])) => Ok(Op::End),
            _ => Err(BadOp),
        }
    }
}

impl Serialize for Op {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Op {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Op, D::Error> {
        String::deserialize(source)?.parse().map_err(de::Error::custom)
    }
}
