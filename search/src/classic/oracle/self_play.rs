//! One case of `stoker fuzz`.

use std::collections::BTreeSet;

use stoker_engine::Rng;
use stoker_engine::classic::grammar::Word;
use stoker_engine::classic::log::Simulator;
use stoker_engine::classic::{InvalidPosition, Move, Position};

use super::audit::{Depth, audit};
use super::referee::Referee;
use super::strategy::Plan;
use super::{Counterexample, Coverage, Strategy};
use crate::classic::generate::Pool;
use crate::classic::generate::style::near_miss;
use crate::fuzz::{Trial, Verdict};

/// One game in this many is played again with tracing, and one in the next with every audit.
const TRACED: u32 = 4;
const THOROUGH: u32 = 16;
/// Moves that are offered after each legal one, and are mostly illegal.
const PROBES: usize = 2;

/// What to play and what to check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fuzzer {
    /// The only strategy, or `None` for the default mix.
    pub strategy: Option<Strategy>,
    /// Leaves out the audits of the fast engine's other methods, and with them the coverage. The
    /// games stay the same.
    pub lockstep_only: bool,
}

/// What a case tells besides its [`Trial`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The strategy that made it.
    pub strategy: Strategy,
    /// What it exercised, if it was among those that are traced.
    pub coverage: Option<Coverage>,
    /// The words that were at work on [made-up](super::MadeUp) cards, if it was traced.
    pub words: BTreeSet<Word>,
}

impl Fuzzer {
    /// Plays the `classic` game that `rng` leads to on the simulator that `fast` starts and on the
    /// reference, with illegal moves offered along the way.
    pub fn case<G: Simulator>(
        &self,
        fast: impl Fn(&Position) -> Result<G, InvalidPosition>,
        rng: Rng,
    ) -> (Trial<Counterexample>, Notes) {
        self.case_in(Pool::all(), fast, rng)
    }

    /// As [`case`](Fuzzer::case), in the pool's format and mostly with its cards. Nothing of the
    /// format is kept, if `fast` only [borrows](stoker_engine::classic::State::within) it.
    ///
    /// ```
    /// use stoker_engine::Rng;
    /// use stoker_engine::classic::{Format, State};
    /// use stoker_search::classic::{generate::Pool, oracle::Fuzzer};
    /// use stoker_search::fuzz::Verdict;
    ///
    /// let format = Format::classic().with_change("leeroy-jenkins:cost=5")?;
    /// let fast = |start: &_| State::within(&format, start);
    /// let (trial, _) = Fuzzer::default().case_in(&Pool::of(&format), fast, Rng::new(7, 0));
    /// if let Verdict::Diverged(found) = trial.verdict {
    ///     panic!("{}", found.shrink(fast));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn case_in<G: Simulator>(
        &self,
        pool: &Pool,
        fast: impl Fn(&Position) -> Result<G, InvalidPosition>,
        mut rng: Rng,
    ) -> (Trial<Counterexample>, Notes) {
        let rng = &mut rng;
        let strategy = self.strategy.unwrap_or_else(|| Strategy::any(rng));
        let sample = rng.below(THOROUGH);
        let Plan { start, style, most_moves } = strategy.plan(pool, rng);

        let mut referee = Referee::new(fast, start);
        let (mut moves, mut last) = (Vec::new(), Move::End);
        for _ in 0..most_moves {
            referee.list_moves(&mut moves);
            // What was legal a moment ago is the likeliest to be wrongly allowed.
            referee.probe(last);
            for _ in 0..PROBES {
                let legal = rng.choose(&moves).copied().unwrap_or(last);
                referee.probe(near_miss(legal, rng));
            }
            let Some(mv) = style.choose(&moves, rng) else { break };
            referee.offer(mv, &mut *rng);
            last = mv;
        }

        let traced = !self.lockstep_only && sample.is_multiple_of(TRACED) && referee.agrees();
        let depth = if sample == 0 { Depth::Everything } else { Depth::Tracing };
        let audited = traced.then(|| audit(&referee.record, depth)).transpose();
        let mut trial = referee.into_trial();
        let coverage = audited.unwrap_or_else(|found| {
            trial.verdict = Verdict::Diverged(*found);
            None
        });
        (trial, Notes { strategy, coverage, words: BTreeSet::new() })
    }
}
