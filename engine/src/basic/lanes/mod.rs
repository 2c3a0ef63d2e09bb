//! Random rollouts, many games at once in vector lanes.
//!
//! Game number `i` is exactly the one that [`State`](super::State) plays when its moves are drawn
//! with [`MoveSet::random`](crate::MoveSet::random) from `Rng::new(seed, i)`.
//!
//! ```
//! use stoker_engine::basic::Ranges;
//! use stoker_engine::basic::lanes::{Lanes, Rollouts};
//!
//! let job = Rollouts { ranges: Ranges::ROLLOUTS, seed: 0, first: 0, games: 1000, max_ops: 10_000 };
//! if let Some(lanes) = Lanes::best() {
//!     assert!((30_000..38_000).contains(&lanes.play(&job).ops));
//! }
//! ```

mod batch;
mod games;
mod wide;

use fearless_simd::{Level, dispatch};

use super::{Ranges, Snapshot};

/// Games with consecutive numbers, each played by the random agent in both seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rollouts {
    /// The stats of summons.
    pub ranges: Ranges,
    /// The run's seed.
    pub seed: u64,
    /// The number of the first game.
    pub first: u64,
    /// How many games to play.
    pub games: u32,
    /// A game is cut off after this many operations: minions without attack can fill both boards.
    pub max_ops: u32,
}

/// Sums over games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Wins by player: in the games with even numbers, then in those with odd ones.
    pub wins: [[u64; 2]; 2],
    /// Operations made.
    pub ops: u64,
    /// Turns begun.
    pub turns: u64,
    /// The number of legal moves, summed over every step.
    pub legal_moves: u64,
}

/// A vector instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Lanes {
    name: &'static str,
    level: Level,
}

impl Lanes {
    /// Those of AVX-512, AVX2 and NEON that this processor has, widest first.
    pub fn available() -> Vec<Lanes> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", Level::new().as_avx512().map(Level::Avx512)),
            ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        ];
        #[cfg(target_arch = "aarch64")]
        let levels = [("neon", Level::new().as_neon().map(Level::Neon))];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let levels: [(&str, Option<Level>); 0] = [];
        levels.into_iter().filter_map(|(name, level)| Some(Lanes { name, level: level? })).collect()
    }

    /// The widest, or `None` where only the scalar engine will do.
    pub fn best() -> Option<Lanes> {
        Lanes::available().into_iter().next()
    }

    /// `avx512`, `avx2` or `neon`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Plays the games.
    pub fn play(self, job: &Rollouts) -> Totals {
        self.run(job, None)
    }

    /// Plays the games, and also returns the last state of each, in order.
    pub fn play_and_keep(self, job: &Rollouts) -> (Totals, Vec<Snapshot>) {
        let mut ends = Vec::new();
        let totals = self.run(job, Some(&mut |number, snapshot| ends.push((number, snapshot))));
        ends.sort_unstable_by_key(|&(number, _)| number);
        (totals, ends.into_iter().map(|(_, snapshot)| snapshot).collect())
    }

    /// Not generic, so that the code that is checked is the code that is timed.
    fn run(self, job: &Rollouts, on_end: Option<&mut dyn FnMut(u64, Snapshot)>) -> Totals {
        dispatch!(self.level, simd => batch::play(simd, job, on_end))
    }
}
