//! Carries out one move, with all that it sets off. The files follow the sections of the rules.

mod combat;
mod damage;
mod death;
mod effects;
mod enchant;
mod minions;
mod oddities;
mod play;
mod player;
mod trace;
mod triggers;
mod turn;

use trace::{Narrator, Silent, Trace};

use super::State;
use super::parts::{Mark, Set, Slot};
use super::state::{Handle, Stamp};
use crate::classic::{Choice, Cycle, HandSlot, Move, Place, Story};
use crate::{Chance, Outcome, Player};

/// A move under way.
struct Action<'a, T> {
    state: &'a mut State,
    /// Requests are rare, so dynamic dispatch costs nothing and the rules are compiled only once.
    chance: &'a mut dyn Chance,
    trace: T,
    triggers_run: u32,
    /// The latest triggers, kept only once the bound on them is near.
    cycle: Cycle,
    /// The minion being played, followed through its transformations.
    played: Handle,
    /// The target of the spell, or the defender of the attack. Secrets may change it.
    aimed_at: Handle,
    countered: bool,
    /// A weapon may have run out of durability since the latest death check.
    weapon_worn: bool,
}

/// Inlined, so that a caller that has just chosen a kind of move does not branch on it again.
#[inline(always)]
pub(super) fn perform(state: &mut State, mv: Move, chance: &mut dyn Chance) {
    match mv {
        Move::End => end_turn(state, chance),
        Move::Play { slot, choice, at: Some(place), target } => {
            play_minion(state, chance, slot, choice, place, target.map(Slot::of))
        }
        Move::Play { slot, choice, at: None, target } => {
            play_other(state, chance, slot, choice, target.map(Slot::of))
        }
        Move::Power { target } => use_power(state, chance, target.map(Slot::of)),
        Move::Attack { attacker, defender } => attack(state, chance, attacker, defender),
        Move::Pick(_) | Move::Mulligan(_) => answer(state, chance, mv),
    }
}

/// Defines, for each method named, a function that runs it as a whole action, without a trace.
/// These are not generic, so the rules are compiled once, in this crate.
macro_rules! entry_points {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[inline(never)]
        fn $name(state: &mut State, chance: &mut dyn Chance, $($argument: $type),*) {
            let mut action = Action::new(state, chance, Silent);
            action.$name($($argument),*);
            action.read_result();
        }
    )*};
}

entry_points! {
    end_turn();
    play_minion(slot: HandSlot, choice: Option<Choice>, place: Place, target: Option<Slot>);
    play_other(slot: HandSlot, choice: Option<Choice>, target: Option<Slot>);
    use_power(target: Option<Slot>);
    attack(attacker: Place, defender: Place);
    answer(mv: Move);
}

pub(super) fn perform_traced(state: &mut State, mv: Move, chance: &mut dyn Chance) -> Story {
    let mut action = Action::new(state, chance, Narrator::default());
    match mv {
        Move::End => action.end_turn(),
        Move::Play { slot, choice, at: Some(place), target } => {
            action.play_minion(slot, choice, place, target.map(Slot::of))
        }
        Move::Play { slot, choice, at: None, target } => {
            action.play_other(slot, choice, target.map(Slot::of))
        }
        Move::Power { target } => action.use_power(target.map(Slot::of)),
        Move::Attack { attacker, defender } => action.attack(attacker, defender),
        Move::Pick(_) | Move::Mulligan(_) => action.answer(mv),
    }
    action.read_result();
    action.trace.finish(action.state)
}

impl<'a, T: Trace> Action<'a, T> {
    #[inline]
    fn new(state: &'a mut State, chance: &'a mut dyn Chance, trace: T) -> Self {
        if state.clock > Stamp::RENUMBER {
            state.renumber();
        }
        Action {
            state,
            chance,
            trace,
            triggers_run: 0,
            cycle: Cycle::default(),
            played: Handle::NOBODY,
            aimed_at: Handle::NOBODY,
            countered: false,
            weapon_worn: false,
        }
    }

    fn answer(&mut self, mv: Move) {
        match mv {
            Move::Mulligan(slots) => self.mulligan(slots),
            Move::Pick(number) => self.finish_tracking(number),
            _ => {}
        }
    }

    #[inline]
    fn aim_at(&mut self, target: Option<Slot>) {
        if let Some(slot) = target {
            self.aimed_at = self.state.handle(slot);
        }
    }

    /// Tells whether the game is over. A death check must have marked the heroes that lost.
    #[inline]
    fn read_result(&mut self) -> bool {
        let lost = self.state.marks[Mark::Destroyed] & Set::HEROES;
        if let (Some(hero), None) = (lost.first(), self.state.outcome) {
            let winner: Player = self.state.owner(hero).opponent();
            self.state.outcome =
                Some(if lost == Set::HEROES { Outcome::Draw } else { Outcome::Win(winner) });
        }
        self.state.outcome.is_some()
    }

    /// A random number below `candidates`, or `None` if there are none.
    #[inline]
    fn roll(&mut self, candidates: usize) -> Option<usize> {
        match candidates {
            0 => None,
            1 => Some(0),
            _ => Some(self.chance.pick(candidates as u32) as usize),
        }
    }

    fn pick_from<C: Copy>(&mut self, candidates: &[C]) -> Option<C> {
        self.roll(candidates.len()).map(|index| candidates[index])
    }

    /// A random one of these characters alone, or the empty set.
    fn pick_character(&mut self, characters: Set) -> Set {
        let picked = self.roll(characters.len() as usize);
        picked.map(|n| self.state.nth_candidate(characters, n as u32)).map_or(Set::EMPTY, Slot::set)
    }
}
