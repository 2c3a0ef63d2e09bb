//! A failure that no group accounts for: shrinks it, confirms it, and files it by its cause.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use stoker_search::shrink::Oracle;

use super::asker::{Asker, Manner};
use super::examine::Examiner;
use super::filing;
use super::group::{Group, breakdown, has_answer};
use super::terrain::Terrain;
use crate::simulator::bench::{Abort, Process};
use crate::stress::compare::{Facts, HANG, Judged};
use crate::stress::trace::Trace;

/// The most logs that are tried in shrinking one failure.
const SHRINK_STEPS: u32 = 2500;

/// Decides whether a log fails as some failure does.
pub struct Likeness<'a, R: Terrain> {
    pub asker: &'a Asker<'a, R>,
    manner: Manner,
    masked: &'a Facts,
    pub facts: Facts,
    /// The causes that the failure is free of, and must not turn into.
    others: Vec<&'a Group>,
}

impl<R: Terrain> Likeness<'_, R> {
    pub fn admits(&self, trace: &Trace) -> bool {
        self.others.iter().all(|group| group.reach(trace).is_none())
    }

    /// `None` if the log tells nothing, as it is unsupported or fails in another way.
    pub fn test(&self, case: &R::Case) -> Result<Option<bool>, Abort> {
        let judged = self.asker.ask(case, self.manner)?;
        let passes = judged.facts(self.masked).is_empty();
        let tells = judged.unsupported().is_none() && (passes || self.is_shown_by(&judged));
        Ok(tells.then_some(!passes))
    }

    fn is_shown_by(&self, judged: &Judged) -> bool {
        let facts = judged.facts(self.masked);
        let is_of_moves =
            |facts: &Facts| facts.iter().all(|it| crate::stress::compare::is_about_moves(it));
        !facts.is_empty()
            && breakdown(&facts) == breakdown(&self.facts)
            // One wrong list of moves says nothing about another, nor about a wrong state.
            && (!facts.is_disjoint(&self.facts) || !is_of_moves(&facts) && !is_of_moves(&self.facts))
    }
}

/// The shrinker's oracle. It stops after a number of questions, and not after a time.
pub struct Budgeted<F> {
    fails: F,
    left: AtomicU32,
    abort: OnceLock<Abort>,
}

impl<C, F: Fn(&C) -> Result<bool, Abort> + Sync> Oracle<C> for Budgeted<F> {
    fn fails(&self, case: &C) -> bool {
        self.left.store(self.left.load(Relaxed).saturating_sub(1), Relaxed);
        (self.fails)(case).map_err(|abort| self.abort.set(abort)).unwrap_or(false)
    }

    fn stopped(&self) -> bool {
        self.left.load(Relaxed) == 0 || self.abort.get().is_some()
    }
}

impl<R: Terrain> Examiner<'_, R> {
    pub(super) fn shrink(
        &self,
        case: R::Case,
        steps: u32,
        fails: impl Fn(&R::Case) -> Result<bool, Abort> + Sync + Send,
    ) -> Result<R::Case, Abort> {
        let (rules, pool) = (self.rules, self.shrinker.expect("only the ledger investigates"));
        let oracle = Budgeted { fails, left: steps.into(), abort: OnceLock::new() };
        let smallest = pool.install(|| rules.shrink(case, &oracle));
        oracle.abort.into_inner().map_or(Ok(smallest), Err)
    }

    /// The index of the failure's group, or `None` if a new process does not fail.
    pub(super) fn investigate(
        &mut self,
        whole: &R::Case,
        trace: &Trace,
        step: usize,
        judged: &Judged,
    ) -> Result<Option<usize>, Abort> {
        let facts = judged.facts(&self.masked);
        // A rule's cause at this very step would take the blame for all. So other facts are looked at
        // without it, if they cannot follow from it, or if it leaves no step free to show them.
        let is_here = |it: &Group| {
            it.is_of_rule()
                && it.is_precise()
                && it.learnt.pattern.matches(trace, step)
                && has_answer(&facts)
                && !it.facts.is_disjoint(&facts)
        };
        let (groups, mut masked) = (&self.knowledge.groups, self.masked.clone());
        for (index, inert) in
            groups.iter().enumerate().filter(|(_, it)| is_here(it) && it.is_inert())
        {
            masked.extend(inert.facts.iter().cloned());
            if judged.facts(&masked).is_empty() {
                return Ok(Some(index));
            }
        }
        let broad = groups.iter().position(|it| is_here(it) && it.is_broad() && !it.is_inert());
        let played = trace.steps[step].played;
        if let Some(index) = broad {
            let Group { facts: own, learnt, .. } = &mut self.knowledge.groups[index];
            masked.extend(own.iter().cloned());
            let is_open = played.is_some_and(|card| learnt.cleared.insert(card.into()));
            if !is_open || judged.facts(&masked).is_empty() {
                return Ok(broad);
            }
        }
        let mut group = match self.diagnose(whole, step, judged, &masked)? {
            Diagnosis::New(group) => *group,
            Diagnosis::Unconfirmed(case, judged) => {
                return self.note_leak(&case, &judged).map(|()| None);
            }
            Diagnosis::Old(index) if broad == Some(index) => return Ok(broad),
            Diagnosis::Old(index) => {
                let learnt = &mut self.knowledge.groups[index].learnt;
                learnt.repeats += 1;
                learnt.symptoms.extend(facts);
                return Ok(Some(index));
            }
        };
        if broad.is_some() && group.cards != played.as_slice() {
            return Ok(broad);
        }
        group.learnt.symptoms.extend(facts);
        Ok(Some(filing::file(&mut self.knowledge.groups, group)))
    }

    fn diagnose(
        &self,
        whole: &R::Case,
        step: usize,
        judged: &Judged,
        masked: &Facts,
    ) -> Result<Diagnosis<R::Case>, Abort> {
        let (rules, groups, facts) = (self.rules, &self.knowledge.groups, judged.facts(masked));
        let original = rules.truncated(whole, step);
        let trace = rules.trace(&original);
        let is_other = |it: &&Group| {
            (!it.is_of_rule() || it.is_precise()) && !it.is_maskable() && it.reach(&trace).is_none()
        };
        let (manner, others) = (self.manner(&facts), groups.iter().filter(is_other).collect());
        let likeness = Likeness { asker: self.asker, manner, masked, facts, others };
        let mut smallest = self.shrink(original.clone(), SHRINK_STEPS, |case| {
            Ok(likeness.admits(&rules.trace(case)) && likeness.test(case)? == Some(true))
        })?;

        let is_harmless =
            |card: &str| !groups.iter().any(|it| it.cards.iter().any(|it| it == card));
        let mut filler = None;
        if let Some((case, card)) = rules.without_fatigue(&smallest, is_harmless)
            && likeness.admits(&rules.trace(&case))
            && likeness.test(&case)? == Some(true)
        {
            (smallest, filler) = (case, Some(card));
        }

        let (trace, warm) = (rules.trace(&smallest), self.asker.ask(&smallest, manner)?);
        let facts = warm.facts(masked);
        let is_it = |it: &Group| {
            (!it.is_of_rule() || it.is_precise())
                && it.reach(&trace).is_some()
                && it.learnt.pattern.matches(&trace, trace.last())
                && (it.is_misprint() || !it.facts.is_disjoint(&facts))
        };
        if let Some(index) = groups.iter().position(is_it) {
            return Ok(Diagnosis::Old(index));
        }

        let mut fresh = self.asker.ask_anew(&smallest, Process::FRESH)?;
        if facts.contains(HANG) && !likeness.is_shown_by(&fresh) && smallest != *whole {
            // Haste took a slow log for one that hangs.
            (fresh, smallest) = (self.asker.ask_anew(whole, Process::FRESH)?, whole.clone());
        }
        if !likeness.is_shown_by(&fresh) {
            return Ok(Diagnosis::Unconfirmed(smallest, warm.into()));
        }
        let mut group = Group::new(rules, &smallest, &fresh, masked);
        group.original = rules.text(&original);
        Likeness { facts: group.facts.clone(), ..likeness }
            .generalize(&smallest, filler, &mut group)?;
        if breakdown(&group.facts).is_none() {
            let matters = |card: &str| group.cards.iter().any(|it| it == card);
            group.rests_on = rules.rulings(&rules.trace(&smallest), matters);
        }
        Ok(Diagnosis::New(group.into()))
    }
}

enum Diagnosis<C> {
    /// It shrinks to the group of this index.
    Old(usize),
    New(Box<Group>),
    /// This log failed, and does not in a new process.
    Unconfirmed(C, Box<Judged>),
}
