//! One action under way, with its random picks (section 10) and its result (section 3).

use super::{Flow, Id, Reference};
use crate::classic::Move;
use crate::{Chance, Outcome, Player};

/// A game, and the facts that last only until the present action ends.
pub(super) struct Action<'a> {
    pub game: &'a mut Reference,
    pub chance: &'a mut dyn Chance,
    pub triggers_run: u32,
    /// The spell's target or the attack's defender, which a secret may change.
    pub aim: Option<Id>,
    /// Counterspell has stopped the spell.
    pub countered: bool,
    /// The hero that Gladiator's Longbow protects.
    pub immune_attacker: Option<Id>,
    /// How many minions the present death's deathrattles have summoned for its own side.
    pub summoned_at_grave: usize,
}

impl<'a> Action<'a> {
    pub fn new(game: &'a mut Reference, chance: &'a mut dyn Chance) -> Action<'a> {
        Action {
            game,
            chance,
            triggers_run: 0,
            aim: None,
            countered: false,
            immune_attacker: None,
            summoned_at_grave: 0,
        }
    }

    /// Makes a legal move.
    pub fn perform(mut self, mv: Move) -> Flow {
        match mv {
            Move::End => self.end_turn()?,
            Move::Play { slot, choice, at, target } => self.play_card(slot, choice, at, target)?,
            Move::Power { target } => self.use_power(target)?,
            Move::Attack { attacker, defender } => self.attack(attacker, defender)?,
            Move::Pick(number) => self.finish_tracking(number)?,
            Move::Mulligan(slots) => self.mulligan(slots)?,
        }
        self.read_result()
    }

    pub fn read_result(&self) -> Flow {
        match Player::BOTH.map(|player| self.game.sides[player].lost) {
            [false, false] => Ok(()),
            [false, true] => Err(Outcome::Win(Player::First)),
            [true, false] => Err(Outcome::Win(Player::Second)),
            [true, true] => Err(Outcome::Draw),
        }
    }

    /// A random candidate, if there is any.
    pub fn pick<T: Copy>(&mut self, candidates: &[T]) -> Option<T> {
        pick_index(self.chance, candidates.len()).map(|index| candidates[index])
    }
}

/// A random number below `candidates`. With fewer than two there is no request.
pub(super) fn pick_index(chance: &mut dyn Chance, candidates: usize) -> Option<usize> {
    match candidates {
        0 => None,
        1 => Some(0),
        _ => Some(chance.pick(candidates as u32) as usize),
    }
}

/// The index of a random one of the items that fit.
pub(super) fn pick_where<T>(
    chance: &mut dyn Chance,
    items: &[T],
    fits: impl Fn(&T) -> bool,
) -> Option<usize> {
    let candidates: Vec<usize> = (0..items.len()).filter(|&index| fits(&items[index])).collect();
    pick_index(chance, candidates.len()).map(|picked| candidates[picked])
}
