//! What a selector comes to before any game is seen.

use super::parts::Set;
use crate::classic::language::Sieve;

/// Most steps of most selectors keep the same slots on every board. They are joined once, when the
/// selector is read, and only the other steps are interpreted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mask {
    /// For a text of the mover's, and for one of the other player's.
    slots: [Set; 2],
    pub(super) rest: Rest,
    /// No step before this one depends on the board.
    pub(super) first: u8,
    pub(super) picks: bool,
}

/// The steps that depend on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rest {
    None,
    /// The selector has this step and no other.
    Target,
    /// Likewise.
    This,
    Living,
    /// Any other single step.
    One,
    Several,
}

impl Mask {
    pub fn new(steps: &[Sieve]) -> Mask {
        let slots = steps.iter().filter_map(fixed_slots).fold(Set::ALL, |all, some| all & some);
        let varies = |step: &Sieve| fixed_slots(step).is_none() && !step.is_pick();
        let first = u8::try_from(steps.iter().position(varies).unwrap_or(0));
        let varying: Vec<_> = steps.iter().filter(|step| varies(step)).collect();
        let rest = match (steps, &varying[..]) {
            ([Sieve::Target], _) => Rest::Target,
            ([Sieve::This], _) => Rest::This,
            (_, []) => Rest::None,
            (_, [Sieve::Living]) => Rest::Living,
            (_, [_]) if first.is_ok() => Rest::One,
            _ => Rest::Several,
        };
        let picks = steps.last().is_some_and(Sieve::is_pick);
        Mask { slots: [slots, slots.swap_sides()], rest, first: first.unwrap_or(0), picks }
    }

    /// `is_enemy` tells whether the text is that of the mover's opponent.
    #[inline(always)]
    pub(super) fn slots(&self, is_enemy: bool) -> Set {
        self.slots[usize::from(is_enemy)]
    }

    /// The slots for a text of the mover's, if no step depends on the board.
    pub(super) fn fixed(&self) -> Option<Set> {
        (self.rest == Rest::None).then_some(self.slots(false))
    }
}

fn fixed_slots(step: &Sieve) -> Option<Set> {
    Some(match step {
        Sieve::Characters => Set::ALL,
        Sieve::Minions => Set::MINIONS,
        Sieve::Heroes => Set::HEROES,
        Sieve::Friendly => Set::FRIENDLY,
        Sieve::Enemy => Set::ENEMY,
        Sieve::OwnHero => Set::FRIENDLY & Set::HEROES,
        Sieve::EnemyHero => Set::ENEMY & Set::HEROES,
        _ => return None,
    })
}
