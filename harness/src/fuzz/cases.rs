//! Runs one rule set's cases in batches, up to the first that diverges.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use stoker_engine::Rng;
use stoker_engine::classic::Format;
use stoker_engine::classic::grammar::Word;
use stoker_search::classic::oracle::{Coverage, Fuzzer, MadeUp, Mishap, Notes};
use stoker_search::fuzz::Trial;

use super::counts::Counts;
use super::{MadeUpCards, Part};
use crate::run::{Ending, Ledger, Length, Workers};
use crate::{Error, Pace, Rules};

/// Some milliseconds' worth.
const BATCH: u64 = 32;

/// What a checkpoint keeps of one rule set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    pub part: Part,
    spent: Duration,
}

impl Progress {
    /// `covered` is the format whose effects are counted, if any are.
    pub fn new(rules: Rules, covered: Option<&Format>) -> Progress {
        let mut counts = Counts::default();
        counts.coverage = covered.filter(|_| rules == Rules::Classic).map(Coverage::new);
        Progress { part: counts.part(rules), spent: Duration::ZERO }
    }

    /// For the `classic` rules with made-up cards.
    pub fn with_made_up_cards(counts_words: bool) -> Progress {
        let words = Word::all().filter(|_| counts_words).map(|word| (word.to_string(), 0));
        let mut progress = Progress::new(Rules::Classic, None);
        progress.part.made_up = Some(MadeUpCards { cards: 0, words: words.collect() });
        progress
    }
}

/// What is left to run of the rule set at `index`.
pub struct Cases<'a> {
    pub workers: &'a Workers<'a>,
    pub progress: &'a mut [Progress],
    pub index: usize,
    pub length: Length,
    pub seed: u64,
}

struct Book<'a, F> {
    cases: &'a Cases<'a>,
    /// Since `begun`.
    counts: Counts,
    begun: Instant,
    shrink: &'a (dyn Fn(F) -> String + Sync),
}

impl<F> Book<'_, F> {
    fn now(&self) -> Vec<Progress> {
        let mut all = self.cases.progress.to_vec();
        let (Progress { part, spent }, time) = (&mut all[self.cases.index], self.begun.elapsed());
        part.add(self.counts.part(part.rules));
        part.pace = Pace { time, games: self.counts.work.cases, actions: self.counts.work.ops };
        *spent = spent.saturating_add(time);
        all
    }
}

impl<F: Send> Ledger for Book<'_, F> {
    type Batch = (Counts, Option<F>);

    /// A finding is shrunk here, so that no checkpoint counts its case and lacks its log.
    fn count(&mut self, (batch, found): Self::Batch) -> Result<ControlFlow<()>, Error> {
        self.counts.add(batch);
        let (Some(found), shrink) = (found, self.shrink) else {
            return Ok(ControlFlow::Continue(()));
        };
        self.counts.divergence = Some(self.cases.workers.pool.install(|| shrink(found)));
        Ok(ControlFlow::Break(()))
    }

    fn done(&self) -> u64 {
        self.cases.progress[self.cases.index].part.work.cases + self.counts.work.cases
    }

    fn progress(&self) -> impl Serialize {
        self.now()
    }
}

impl Cases<'_> {
    pub fn run<F: Send>(
        self,
        case: impl Fn(Rng) -> (Trial<F>, Option<Notes>) + Sync,
        shrink: impl Fn(F) -> String + Sync,
    ) -> Result<Ending, Error> {
        let seed = self.seed;
        let play =
            |counts: &mut Counts, numbers| counts.play(numbers, |it| case(Rng::new(seed, it)));
        self.run_batches(BATCH, play, shrink)
    }

    /// A batch is as long as a pack lasts, so that few packs are made up twice.
    pub fn run_made_up(
        self,
        base: &Format,
        fuzzer: Fuzzer,
        shrink: impl Fn(Mishap) -> String + Sync,
    ) -> Result<Ending, Error> {
        let seed = self.seed;
        let play_pack = |counts: &mut Counts, numbers: Range<u64>| {
            let cards = match MadeUp::for_case(base, seed, numbers.start) {
                Ok(cards) => cards,
                Err(found) => return counts.play(numbers, |_| (found.clone().into_trial(), None)),
            };
            // Only a pack's first case counts its cards, wherever shards and restarts cut it.
            if numbers.start.is_multiple_of(MadeUp::CASES) {
                counts.made_up_cards += cards.count() as u64;
            }
            counts.play(numbers, |number| cards.case(fuzzer, Rng::new(seed, number)))
        };
        let play = |counts: &mut Counts, Range { start, end }: Range<u64>| {
            let next_pack = start.saturating_add(MadeUp::CASES - start % MadeUp::CASES).min(end);
            let mut parts =
                [start..next_pack, next_pack..end].into_iter().filter(|it| !it.is_empty());
            parts.find_map(|numbers| play_pack(counts, numbers))
        };
        self.run_batches(MadeUp::CASES, play, shrink)
    }

    fn run_batches<F: Send>(
        self,
        size: u64,
        play: impl Fn(&mut Counts, Range<u64>) -> Option<F> + Sync,
        shrink: impl Fn(F) -> String + Sync,
    ) -> Result<Ending, Error> {
        let Progress { part, spent } = &self.progress[self.index];
        if part.divergence.is_some() {
            return Ok(Ending::Finished);
        }
        let numbers = self.length.numbers(self.workers.runner);
        let stage = self.length.stage("games", &numbers, (part.work.cases, *spent), size);
        let first = numbers.start + part.work.cases;
        let (counts, begun) = (Counts::default(), Instant::now());
        let mut book = Book { cases: &self, counts, begun, shrink: &shrink };
        let ending = self.workers.run(stage, &mut book, |batch, _| {
            let (mut counts, start) = (Counts::default(), first + batch * size);
            let found = play(&mut counts, start..start.saturating_add(size).min(numbers.end));
            Ok(Some((counts, found)))
        });
        let now = book.now();
        self.progress.clone_from_slice(&now);
        ending
    }
}
