//! Carries out one move, with all that it sets off. The files follow the sections of the rules.

mod cards;
mod combat;
mod damage;
mod death;
mod effects;
mod enchant;
mod finds;
mod healing;
mod listeners;
mod minions;
mod play;
mod player;
mod rollout;
mod summon;
mod trace;
mod triggers;
mod turn;

use cards::Followed;
use death::Corpses;
use fearless_simd::{Level, dispatch};
pub use rollout::Rollout;
pub(super) use rollout::roll_out;
use trace::{Narrator, Silent, Trace};

use super::StateIn;
use super::auras::Passing;
use super::main_move::MainMove;
use super::parts::{Mark, Set, Slot};
use super::signals::Concern;
use super::state::{Handle, Stamp};
use crate::classic::{Cycle, Move, Overflow, Story, limits};
use crate::{Chance, Outcome, Player};

/// A move under way.
struct Action<'a, 'f, T> {
    state: &'a mut StateIn<'f>,
    /// Requests are rare, so dynamic dispatch costs nothing and the rules are compiled only once.
    chance: &'a mut dyn Chance,
    trace: T,
    so_far: Progress,
    /// What has left play since the latest death check, and takes its turn in the next.
    removed: Corpses,
    /// The latest triggers, kept only once the bound on them is near.
    cycle: Cycle,
    passing: Passing,
    followed: Followed,
}

/// The text that is running ends here: it says `stop`, or the game has overflowed.
struct Stop;

type Flow = Result<(), Stop>;

/// What an action must remember until it ends. One store resets it.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Progress {
    /// The minion being played, followed through its transformations.
    played: Handle,
    triggers_run: u16,
    rounds: u16,
    /// The cards that have entered play, but for a played minion.
    arrivals: u16,
    /// A trigger has countered the spell, or cancelled the fatal hit.
    cancelled: bool,
    /// Since the latest death check, a weapon may have worn out, or something has been removed.
    check_due: bool,
    /// The minions that the running deathrattle has summoned at its grave.
    grave_summons: u8,
}

impl Progress {
    const NONE: Progress = Progress {
        played: Handle::NOBODY,
        triggers_run: 0,
        rounds: 0,
        arrivals: 0,
        cancelled: false,
        check_due: false,
        grave_summons: 0,
    };
}

pub(super) fn perform(state: &mut StateIn<'_>, mv: Move, chance: &mut dyn Chance) {
    dispatch!(Level::new(), _simd => Action::new(state, chance, Silent).make(mv));
}

pub(super) fn perform_traced(state: &mut StateIn<'_>, mv: Move, chance: &mut dyn Chance) -> Story {
    let narrator = Narrator::start(state, mv);
    let mut action = Action::new(state, chance, narrator);
    action.make(mv);
    action.trace.finish(action.state)
}

impl<'a, 'f, T: Trace> Action<'a, 'f, T> {
    #[inline(always)]
    fn new(state: &'a mut StateIn<'f>, chance: &'a mut dyn Chance, trace: T) -> Self {
        Action {
            state,
            chance,
            trace,
            so_far: Progress::NONE,
            removed: Corpses::new(),
            cycle: Cycle::EMPTY,
            passing: Passing::none(),
            followed: Followed::new(),
        }
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        match (MainMove::of(mv, self.state), mv) {
            (Some(mv), _) => return self.perform(mv),
            (None, Move::Mulligan(slots)) => self.mulligan(slots),
            (None, Move::Pick(number)) => self.finish_tracking(number),
            (None, _) => {}
        }
        self.conclude();
    }

    /// Runs one whole action, and is then ready for the next. The match comes first, so that it
    /// merges with the branches of a caller that has just chosen the move.
    #[inline(always)]
    fn perform(&mut self, mv: MainMove) {
        match mv {
            MainMove::End => self.end_turn(),
            MainMove::Minion(play, place) => self.play_minion(play, place),
            MainMove::SpellOrWeapon(play) => self.play_other(play),
            MainMove::Power(target) => self.use_power(target),
            MainMove::Attack(attacker, defender) => self.attack(attacker, defender),
        }
        self.conclude();
    }

    #[inline(always)]
    fn conclude(&mut self) {
        if self.state.marks[Mark::Destroyed].any() | (self.state.clock > Stamp::RENUMBER) {
            self.conclude_rarely();
        }
        self.so_far = Progress::NONE;
    }

    #[cold]
    fn conclude_rarely(&mut self) {
        self.read_result();
        if self.state.clock > Stamp::RENUMBER {
            self.state.renumber();
        }
    }

    #[inline]
    fn aim_at(&mut self, target: Option<Slot>) {
        self.state.aimed_at = target.map_or(Handle::NOBODY, |slot| self.state.handle(slot));
    }

    #[inline]
    fn update_auras(&mut self) {
        self.state.update_auras(&self.passing);
    }

    /// Follows a change to nothing but these characters' health.
    #[inline]
    fn update_auras_for_health(&mut self, changed: Set) {
        if self.state.marks[Mark::ShapesByHealth].meets(changed) {
            self.state.recompute_auras(&self.passing);
        }
    }

    /// Follows a change to nothing but a hand.
    #[inline]
    fn update_auras_for_hands(&mut self) {
        if self.state.listening.minds(Concern::Hands) {
            std::hint::cold_path();
            self.update_auras();
        }
    }

    /// Counts one round of an effect that repeats.
    #[inline]
    fn round(&mut self) -> Flow {
        self.so_far.rounds = self.so_far.rounds.saturating_add(1);
        self.go_on_unless(u32::from(self.so_far.rounds) > limits::STEPS)
    }

    #[inline]
    fn count_arrival(&mut self) {
        self.so_far.arrivals = self.so_far.arrivals.saturating_add(1);
    }

    /// Follows each clause.
    #[inline]
    fn check_arrivals(&mut self) -> Flow {
        let arrivals = u32::from(self.so_far.arrivals);
        let played = || u32::from(self.so_far.played != Handle::NOBODY);
        self.go_on_unless(arrivals >= limits::ARRIVALS && arrivals + played() > limits::ARRIVALS)
    }

    #[inline]
    fn go_on_unless(&mut self, has_run_away: bool) -> Flow {
        if has_run_away {
            self.state.overflow_with(Overflow::Steps);
        }
        if self.state.outcome.is_some() { Err(Stop) } else { Ok(()) }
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
        self.pick_slot(characters).map_or(Set::EMPTY, Slot::set)
    }

    #[inline(always)]
    fn pick_slot(&mut self, characters: Set) -> Option<Slot> {
        let picked = self.roll((characters.len_on(false) + characters.len_on(true)) as usize);
        picked.map(|n| self.state.nth_candidate(characters, n as u32))
    }
}
