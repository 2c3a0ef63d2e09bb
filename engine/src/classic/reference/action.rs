//! One action under way, with its random picks (section 10), its result (section 3) and the bounds
//! on its length (section 11).

use super::deaths::Corpse;
use super::{Flow, Id, Picked, Reference};
use crate::classic::{Format, Keywords, Move, limits};
use crate::{Chance, Outcome, Player};

/// The stack that must be left before a text runs, and how much is added when it is not.
const STACK_MARGIN: usize = 128 << 10;
const STACK_GROWTH: usize = 2 << 20;

/// The facts about a game that last only until the present action ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Underway {
    /// The last of the cards that count as played has yet to finish.
    pub is_playing_card: bool,
    /// What the minion being played is by now.
    pub played: Option<Id>,
    /// The play's target or the attack's defender, which a trigger may change.
    pub aim: Option<Id>,
    /// The attacker, and what `while-attacking` gives it.
    pub attacker: Option<(Id, Keywords)>,
    /// What has left play and waits for step 3 of a death check.
    pub corpses: Vec<Corpse>,
}

/// A game, and what is needed to run texts in it.
pub(super) struct Action<'a> {
    pub game: &'a mut Reference,
    /// The game's own, from which a text can be borrowed while the game changes.
    pub format: &'a Format,
    pub chance: &'a mut dyn Chance,
    /// Where to tell what each roll picks, if anyone asks.
    pub picked: Option<&'a mut Vec<Picked>>,
    /// Whether a trigger has cancelled the innermost spell or fatal hit.
    pub cancelled: bool,
    /// How many minions have been summoned at the index of the innermost death.
    pub summoned_at_grave: usize,
    triggers: u32,
    rounds: u32,
    newest_at_start: Id,
}

impl<'a> Action<'a> {
    pub fn new(
        game: &'a mut Reference,
        format: &'a Format,
        chance: &'a mut dyn Chance,
    ) -> Action<'a> {
        Action {
            newest_at_start: game.newest,
            game,
            format,
            chance,
            picked: None,
            cancelled: false,
            summoned_at_grave: 0,
            triggers: 0,
            rounds: 0,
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

    pub fn count_trigger(&mut self) -> Flow {
        self.triggers += 1;
        bound(self.triggers <= limits::TRIGGERS)
    }

    pub fn count_round(&mut self) -> Flow {
        self.rounds += 1;
        bound(self.rounds <= limits::STEPS)
    }

    pub fn bound_arrivals(&self) -> Flow {
        bound(self.game.newest.0 - self.newest_at_start.0 <= limits::ARRIVALS.into())
    }

    /// A random number below `candidates`. With fewer than two there is no request.
    pub fn pick_index(
        &mut self,
        candidates: usize,
        name: impl FnOnce(&Reference, usize) -> Picked,
    ) -> Option<usize> {
        match candidates {
            0 => None,
            1 => Some(0),
            _ => {
                let index = self.chance.pick(candidates as u32) as usize;
                if let Some(picked) = &mut self.picked {
                    picked.push(name(self.game, index));
                }
                Some(index)
            }
        }
    }

    /// A random candidate, if there is any.
    pub fn pick<T: Copy>(
        &mut self,
        candidates: &[T],
        name: impl FnOnce(&Reference, &T) -> Picked,
    ) -> Option<T> {
        self.pick_index(candidates.len(), |game, index| name(game, &candidates[index]))
            .map(|index| candidates[index])
    }

    /// Different candidates, or as many as there are, in the order picked.
    pub fn pick_several<T>(
        &mut self,
        mut left: Vec<T>,
        picks: u8,
        name: fn(&Reference, &T) -> Picked,
    ) -> Vec<T> {
        let pick = |_| {
            let index = self.pick_index(left.len(), |game, index| name(game, &left[index]))?;
            Some(left.remove(index))
        };
        (0..picks).map_while(pick).collect()
    }
}

/// The game overflows unless a bound holds.
pub(super) fn bound(holds: bool) -> Flow {
    if holds { Ok(()) } else { Err(Outcome::Overflow) }
}

/// All the triggers that the bound allows may be nested in one another.
pub(super) fn with_enough_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_MARGIN, STACK_GROWTH, work)
}
