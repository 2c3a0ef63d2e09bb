//! Takes the cases in order, each with all that the earlier ones have taught.
//!
//! So the result is that of one thread. The workers only look ahead: they put a case's questions
//! with what is known by then, and the ledger mostly finds its answers waiting.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, PoisonError, RwLock};

use serde::Serialize;

use super::asker::{Asker, Notes};
use super::examine::Examiner;
use super::knowledge::Knowledge;
use super::known::{self, Entry};
use super::terrain::Terrain;
use crate::Error;
use crate::run::{Ending, Ledger, Stage, Workers};
use crate::simulator::bench::{Abort, Bench};

pub struct Course<'a, R: Terrain> {
    pub rules: &'a R,
    pub bench: &'a Bench,
    pub known: &'a [Entry],
    /// The cases, if they are not generated.
    pub given: Option<Vec<R::Case>>,
    pub seed: u64,
    pub stops_at_new: bool,
}

/// What was known after some case.
struct Moment<R> {
    knowledge: Knowledge,
    /// Without the cards that were excluded by then.
    rules: Arc<R>,
}

/// A case, made with the rules of some moment, and the answers that it led to.
struct Preview<R: Terrain> {
    rules: Arc<R>,
    case: R::Case,
    notes: Notes<R::Case>,
}

struct Book<'a, R: Terrain> {
    course: &'a Course<'a, R>,
    workers: &'a Workers<'a>,
    now: &'a RwLock<Arc<Moment<R>>>,
    /// Shrinks on one thread, so that the questions that it takes can be counted.
    shrinker: rayon::ThreadPool,
    first: u64,
    is_interrupted: bool,
}

fn read<R>(now: &RwLock<Arc<Moment<R>>>) -> Arc<Moment<R>> {
    now.read().unwrap_or_else(PoisonError::into_inner).clone()
}

impl<R: Terrain> Course<'_, R> {
    pub fn run(
        &self,
        workers: &Workers<'_>,
        numbers: Range<u64>,
        knowledge: &mut Knowledge,
    ) -> Result<Ending, Error> {
        let (total, next) = (numbers.end - numbers.start, numbers.start + knowledge.cases);
        let batches = if self.is_over(knowledge) { 0 } else { numbers.end - next };
        let rules = self.narrowed(knowledge);
        let now = &RwLock::new(Arc::new(Moment { knowledge: knowledge.clone(), rules }));
        let shrinker = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let shrinker = shrinker
            .map_err(|error| Error::Threads { threads: 1, source: std::io::Error::other(error) })?;
        let first = numbers.start;
        let mut book = Book { course: self, workers, now, shrinker, first, is_interrupted: false };

        let stage = Stage { unit: "cases", total: Some(total), batches, time: None };
        let ending = workers.run(stage, &mut book, |batch, halt| {
            let Moment { knowledge, rules } = &*read(now);
            let (case, cancelled) = (self.case(rules, next + batch), || halt.is_due());
            let asker = Asker::new(&**rules, self.bench, &cancelled, Notes::default());
            let mut guess = Knowledge { cases: next + batch - first, ..knowledge.clone() };
            let looked = Examiner::new(&asker, &mut guess, self.known, None).examine(case.clone());
            let preview = Preview { rules: rules.clone(), case, notes: asker.into_notes() };
            Abort::settle(looked.map(|()| preview))
        })?;
        *knowledge = read(now).knowledge.clone();
        Ok(if book.is_interrupted { Ending::Interrupted } else { ending })
    }

    fn case(&self, rules: &R, number: u64) -> R::Case {
        match &self.given {
            Some(given) => given[number as usize].clone(),
            None => rules.case(self.seed, number),
        }
    }

    fn narrowed(&self, knowledge: &Knowledge) -> Arc<R> {
        let excluded = knowledge.excluded();
        Arc::new(self.rules.excluding(|card| excluded.contains(card)))
    }

    fn is_over(&self, knowledge: &Knowledge) -> bool {
        // What may yet turn out to be a case of a known rule is judged at the end.
        let is_new =
            |group: &_| !known::covers(self.known, group) && !known::may_cover(self.known, group);
        self.stops_at_new && knowledge.groups.iter().any(is_new)
    }
}

impl<R: Terrain> Ledger for Book<'_, R> {
    type Batch = Preview<R>;

    fn count(&mut self, preview: Preview<R>) -> Result<ControlFlow<()>, Error> {
        let (course, stop) = (self.course, &self.workers.runner.stop);
        let before = read(self.now);
        let case = match Arc::ptr_eq(&preview.rules, &before.rules) {
            true => preview.case,
            false => course.case(&before.rules, self.first + before.knowledge.cases),
        };
        let cancelled = || stop.is_requested();
        let asker = Asker::new(&*before.rules, course.bench, &cancelled, preview.notes);
        // A case that is cut short leaves no trace, and a checkpoint takes it up again.
        let mut knowledge = before.knowledge.clone();
        let examiner = Examiner::new(&asker, &mut knowledge, course.known, Some(&self.shrinker));
        if Abort::settle(examiner.examine(case))?.is_none() {
            self.is_interrupted = true;
            return Ok(ControlFlow::Break(()));
        }
        let is_narrower = knowledge.excluded().len() > before.knowledge.excluded().len();
        let rules = if is_narrower { course.narrowed(&knowledge) } else { before.rules.clone() };
        let is_over = course.is_over(&knowledge);
        *self.now.write().unwrap_or_else(PoisonError::into_inner) =
            Arc::new(Moment { knowledge, rules });
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn done(&self) -> u64 {
        read(self.now).knowledge.cases
    }

    fn progress(&self) -> impl Serialize {
        read(self.now).knowledge.clone()
    }
}
