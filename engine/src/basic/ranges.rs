//! The stats from which summons are offered.

use std::ops::RangeInclusive;

use super::MAX_STAT;

/// The attacks and healths that `legal_moves` offers in summons. Neither range is empty.
///
/// A simulator is built with its ranges, which keeps move lists short for perft and lockstep.
/// They restrict nothing else: `check` and `play` accept all that the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ranges {
    attack: (u8, u8),
    health: (u8, u8),
}

/// A range that is empty or reaches outside the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadRange {
    /// The range of attacks.
    #[error("the attack range must lie within 0..100, with its low end first")]
    Attack,
    /// The range of healths.
    #[error("the health range must lie within 1..100, with its low end first")]
    Health,
}

impl Ranges {
    /// All that the rules allow, and the default: attack 0..100, health 1..100.
    pub const FULL: Ranges = Ranges { attack: (0, MAX_STAT), health: (1, MAX_STAT) };
    /// The `basic-rollouts` workload: attack 1..5, health 1..8.
    pub const ROLLOUTS: Ranges = Ranges { attack: (1, 5), health: (1, 8) };

    /// Checks and pairs two ranges.
    ///
    /// # Errors
    ///
    /// One is empty or holds a value that the rules forbid.
    pub fn new(attack: RangeInclusive<u8>, health: RangeInclusive<u8>) -> Result<Self, BadRange> {
        if attack.is_empty() || *attack.end() > MAX_STAT {
            return Err(BadRange::Attack);
        }
        if health.is_empty() || *health.start() == 0 || *health.end() > MAX_STAT {
            return Err(BadRange::Health);
        }
        Ok(Ranges { attack: attack.into_inner(), health: health.into_inner() })
    }

    /// The attacks.
    #[inline]
    pub const fn attack(self) -> RangeInclusive<u8> {
        self.attack.0..=self.attack.1
    }

    /// The healths.
    #[inline]
    pub const fn health(self) -> RangeInclusive<u8> {
        self.health.0..=self.health.1
    }

    /// How many attacks and how many healths there are.
    #[inline]
    pub(crate) const fn spans(self) -> (u32, u32) {
        ((self.attack.1 - self.attack.0) as u32 + 1, (self.health.1 - self.health.0) as u32 + 1)
    }
}

impl Default for Ranges {
    fn default() -> Ranges {
        Ranges::FULL
    }
}
