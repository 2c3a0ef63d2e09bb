//! Where random outcomes come from: a seeded generator, or a record of an earlier game.

use std::convert::Infallible;

use rand_core::{Rng as _, SeedableRng, TryRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Answers a game's requests for random outcomes.
pub trait Chance {
    /// Picks one of `candidates` options, counted from 0. A game never asks with fewer than two.
    fn pick(&mut self, candidates: u32) -> u32;
}

impl<C: Chance + ?Sized> Chance for &mut C {
    #[inline]
    fn pick(&mut self, candidates: u32) -> u32 {
        (**self).pick(candidates)
    }
}

/// Always picks the first option. It suits the `basic` rules, which never ask.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoChance;

impl Chance for NoChance {
    #[inline]
    fn pick(&mut self, _candidates: u32) -> u32 {
        0
    }
}

/// One request and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    /// The option picked, counted from 0.
    pub picked: u32,
    /// How many options there were.
    pub candidates: u32,
}

/// Passes requests on to another source, and keeps them with their answers.
#[derive(Clone, Debug)]
pub struct Recorder<C> {
    source: C,
    rolls: Vec<Roll>,
}

impl<C: Chance> Recorder<C> {
    /// Records what `source` answers.
    pub fn new(source: C) -> Self {
        Recorder { source, rolls: Vec::new() }
    }

    /// The requests, oldest first.
    pub fn into_rolls(self) -> Vec<Roll> {
        self.rolls
    }
}

impl<C: Chance> Chance for Recorder<C> {
    fn pick(&mut self, candidates: u32) -> u32 {
        let picked = self.source.pick(candidates);
        self.rolls.push(Roll { picked, candidates });
        picked
    }
}

/// Gives recorded answers again. Where the requests differ, an answer that is missing or out of
/// range is 0.
#[derive(Clone, Debug)]
pub struct Replayed<'a>(std::slice::Iter<'a, Roll>);

impl Replayed<'_> {
    /// Starts at the first of these.
    pub fn new(rolls: &[Roll]) -> Replayed<'_> {
        Replayed(rolls.iter())
    }
}

impl Chance for Replayed<'_> {
    fn pick(&mut self, candidates: u32) -> u32 {
        self.0.next().map(|roll| roll.picked).filter(|&picked| picked < candidates).unwrap_or(0)
    }
}

/// The xoshiro256++ generator.
///
/// Ranges and shuffling are defined here and not taken from `rand`, whose algorithms change
/// between releases: a seed must give the same games for ever. It also works with
/// the traits of `rand` 0.10, where only its raw bits have that promise.
///
/// ```
/// use rand::RngExt;
/// use rand::seq::IndexedRandom;
/// use stoker_engine::Rng;
/// use stoker_engine::classic::Class;
///
/// let mut rng = Rng::new(1, 0);
/// let health = rng.random_range(1..=30);
/// let class = Class::PLAYABLE.choose(&mut rng);
/// assert!((1..=30).contains(&health) && class.is_some());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator of game number `index` in the run with this `seed`.
    ///
    /// One stream per game makes results independent of how games are spread over threads.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Rng {
        let mut bytes = [0; 32];
        for (chunk, word) in bytes.chunks_exact_mut(8).zip(initial_state(seed, index)) {
            chunk.copy_from_slice(&word.to_le_bytes());
        }
        Rng(Xoshiro256PlusPlus::from_seed(bytes))
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, or 0 if `bound` is 0. The bias is under 2⁻³².
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A number from `low` to `high`, both included. It is `low` if `high` is smaller.
    #[inline]
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(high.saturating_sub(low).saturating_add(1))
    }

    /// True once in `times`, on average.
    #[inline]
    pub fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    /// One of `items`, or `None` if there are none.
    #[inline]
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a uniformly random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

impl Chance for Rng {
    #[inline]
    fn pick(&mut self, candidates: u32) -> u32 {
        self.below(candidates)
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// SplitMix64's step, and the shifts and multipliers of its mixer, for the vector lanes to repeat.
pub(crate) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
pub(crate) const MIX_ROUNDS: [(u32, u64); 3] =
    [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];

/// Four steps of SplitMix64. Each index has its own four, so no two games of a run share a word.
#[inline]
fn initial_state(seed: u64, index: u64) -> [u64; 4] {
    let start = mix(seed).wrapping_add(index.wrapping_mul(GOLDEN_GAMMA.wrapping_mul(4)));
    [1, 2, 3, 4].map(|step| mix(start.wrapping_add(GOLDEN_GAMMA.wrapping_mul(step))))
}

#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    MIX_ROUNDS
        .iter()
        .fold(word, |word, &(shift, factor)| (word ^ (word >> shift)).wrapping_mul(factor))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Changing any of these values changes every game that a seed has ever named.
    #[test]
    fn seeds_keep_their_meaning() {
        let mut rng = Rng::new(1, 2);
        assert_eq!([(); 2].map(|()| rng.next_u64()), [0x6ed40dc7682b8879, 0x6a920295b99aa17]);
        let mut rng = Rng::new(1, 2);
        assert_eq!([(); 6].map(|()| rng.below(100)), [43, 2, 79, 11, 42, 33]);
        assert_eq!([(); 6].map(|()| rng.between(5, 7)), [6, 6, 7, 7, 5, 7]);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        Rng::new(1, 2).shuffle(&mut items);
        assert_eq!(items, [2, 7, 5, 1, 6, 4, 0, 3]);
    }

    #[test]
    fn rand_draws_from_the_same_stream() {
        let (mut rng, mut bytes) = (Rng::new(1, 2), [0; 8]);
        assert_eq!(rand::RngExt::random::<u64>(&mut rng), 0x6ed40dc7682b8879);
        rand::Rng::fill_bytes(&mut rng, &mut bytes);
        assert_eq!(u64::from_le_bytes(bytes), 0x6a920295b99aa17);
        assert_eq!(rand::Rng::next_u32(&mut Rng::new(1, 2)), 0x6ed40dc7);
    }

    #[test]
    fn empty_ranges_give_their_low_end() {
        let mut rng = Rng::new(0, 0);
        assert_eq!((rng.below(0), rng.between(9, 3), rng.choose::<u8>(&[])), (0, 9, None));
    }
}
