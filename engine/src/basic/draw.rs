//! The random agent's use of its generator.

use super::{Attack, Health, Ranges};
use crate::Rng;

/// The random bits behind one move of the random agent.
///
/// The agent's choices are, in this order: each summon position from the left, each legal attack
/// by attacker and then defender, and `end`. A simulator's [`MoveSet::random`] makes exactly one
/// `Draw` (none once the game is over), takes [`choice`](Draw::choice) among those, and gives a
/// summon its [`stats`](Draw::stats). So every simulator plays the same game from the same seed.
///
/// [`MoveSet::random`]: crate::MoveSet::random
#[derive(Clone, Copy, Debug)]
pub struct Draw(u64);

impl Draw {
    /// Takes one word from the generator.
    #[inline]
    pub fn new(rng: &mut Rng) -> Draw {
        Draw(rng.next_u64())
    }

    /// Which of `choices` to take, counted from 0.
    #[inline]
    pub fn choice(self, choices: usize) -> usize {
        ((u64::from(self.0 as u32) * u64::from(choices as u32)) >> 32) as usize
    }

    /// Uniform stats, independent of the choice.
    #[inline]
    pub fn stats(self, ranges: Ranges) -> (Attack, Health) {
        let (attacks, healths) = ranges.spans();
        // The fraction left over from scaling to one range is uniform, and serves for the next.
        let attack = (self.0 >> 32) * u64::from(attacks);
        let health = u64::from(attack as u32) * u64::from(healths);
        (
            Attack(ranges.attack().start() + (attack >> 32) as u8),
            Health(ranges.health().start() + (health >> 32) as u8),
        )
    }
}
