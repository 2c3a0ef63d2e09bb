//! All that can be observed of a game, in the form in which the simulators are compared.

use super::{Class, Format, Keywords, Position};
use crate::Outcome;

/// A position, with what follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Snapshot {
    /// The stored facts, [normalized](Position::normalized). Once the game is over it shows the
    /// moment at which the result was read, and no simulator can start from it.
    pub position: Position,
    /// How the game ended.
    pub outcome: Option<Outcome>,
    /// Each player's values with auras and conditional bonuses applied.
    pub current: [Current; 2],
}

impl Snapshot {
    /// For a simulator to fill in.
    pub(super) fn blank(format: &Format) -> Snapshot {
        let position = format.position([Class::Mage; 2]);
        Snapshot { position, outcome: None, current: [Current::blank(), Current::blank()] }
    }
}

impl Current {
    pub(super) fn blank() -> Current {
        Current {
            hero_attack: 0,
            hero_keywords: Keywords::empty(),
            weapon_attack: 0,
            spell_damage: 0,
            costs: Vec::new(),
            board: Vec::new(),
        }
    }
}

/// The items, in the memory of an old list.
#[inline]
pub(super) fn refilled<T>(old: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut list = std::mem::take(old);
    list.clear();
    list.extend(items);
    list
}

/// One player's current values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Current {
    /// The hero's Attack, which includes the weapon's for the mover only.
    pub hero_attack: i32,
    /// The hero's keywords, from any source.
    pub hero_keywords: Keywords,
    /// The weapon's Attack, or 0 without one.
    pub weapon_attack: i32,
    /// Spell Damage in all.
    pub spell_damage: i32,
    /// What each card in the hand costs. The waiting player has played no minion this turn.
    pub costs: Vec<i32>,
    /// One entry for each minion, from left to right.
    pub board: Vec<Stats>,
}

/// A minion's current values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// Attack.
    pub attack: i32,
    /// Health.
    pub health: i32,
    /// Whether it has Charge, from any source.
    pub charge: bool,
    /// Whether it has Windfury, from any source.
    pub windfury: bool,
    /// Its own keywords, and those from auras.
    pub keywords: Keywords,
}
