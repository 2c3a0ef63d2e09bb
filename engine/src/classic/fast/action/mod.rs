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
mod rollout;
mod trace;
mod triggers;
mod turn;

use death::Corpses;
pub use rollout::Rollout;
pub(super) use rollout::roll_out;
use trace::{Narrator, Silent, Trace};

use super::State;
use super::parts::{Mark, Set, Slot};
use super::state::{Handle, Stamp};
use super::step::Step;
use crate::classic::{Cycle, Move, Story};
use crate::{Chance, Outcome, Player};

/// A move under way.
struct Action<'a, T> {
    state: &'a mut State,
    /// Requests are rare, so dynamic dispatch costs nothing and the rules are compiled only once.
    chance: &'a mut dyn Chance,
    trace: T,
    so_far: Progress,
    /// The minions that a full zone has removed since the latest death check.
    removed: Corpses,
}

/// What an action must remember until it ends.
#[derive(Clone, Copy)]
struct Progress {
    triggers_run: u32,
    /// The latest triggers, kept only once the bound on them is near.
    cycle: Cycle,
    /// The minion being played, followed through its transformations.
    played: Handle,
    /// The target of the spell, or the defender of the attack. Secrets may change it.
    aimed_at: Handle,
    countered: bool,
    /// Since the latest death check, a weapon may have worn out or a full zone removed a minion.
    check_due: bool,
}

impl Progress {
    const NONE: Progress = Progress {
        triggers_run: 0,
        cycle: Cycle::EMPTY,
        played: Handle::NOBODY,
        aimed_at: Handle::NOBODY,
        countered: false,
        check_due: false,
    };
}

pub(super) fn perform(state: &mut State, mv: Move, chance: &mut dyn Chance) {
    let step = Step::of(mv, state);
    Action::new(state, chance, Silent).perform(step);
}

pub(super) fn perform_traced(state: &mut State, mv: Move, chance: &mut dyn Chance) -> Story {
    let step = Step::of(mv, state);
    let mut action = Action::new(state, chance, Narrator::default());
    action.perform(step);
    action.trace.finish(action.state)
}

impl<'a, T: Trace> Action<'a, T> {
    #[inline]
    fn new(state: &'a mut State, chance: &'a mut dyn Chance, trace: T) -> Self {
        Action { state, chance, trace, so_far: Progress::NONE, removed: Corpses::new() }
    }

    /// Runs one whole action, and is then ready for the next. The match comes first, so that it
    /// merges with the branches of a caller that has just chosen the step.
    #[inline(always)]
    fn perform(&mut self, step: Step) {
        match step {
            Step::End => self.end_turn(),
            Step::Minion(play, place) => self.play_minion(play, place),
            Step::SpellOrWeapon(play) => self.play_other(play),
            Step::Power(target) => self.use_power(target),
            Step::Attack(attacker, defender) => self.attack(attacker, defender),
            Step::Pick(number) => self.finish_tracking(number),
            Step::Mulligan(slots) => self.mulligan(slots),
        }
        self.read_result();
        self.so_far = Progress::NONE;
        if self.state.clock > Stamp::RENUMBER {
            self.state.renumber();
        }
    }

    #[inline]
    fn aim_at(&mut self, target: Option<Slot>) {
        if let Some(slot) = target {
            self.so_far.aimed_at = self.state.handle(slot);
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
