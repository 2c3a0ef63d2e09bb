//! One case: finds the step at which it fails, names the cause, takes that out, and asks again.

use std::collections::BTreeSet;

use super::asker::{Asker, Manner};
use super::group::{Group, breakdown};
use super::knowledge::Knowledge;
use super::known::{self, Entry};
use super::terrain::Terrain;
use crate::simulator::bench::Abort;
use crate::stress::compare::{Facts, HANG, ILLEGAL, Judged, is_about_moves};
use crate::stress::trace::{Tag, Trace};

/// The most causes that are taken out of one case.
const ROUNDS: u32 = 6;
/// A rule's group that has shown this often uses up more of them, to save time.
const FREQUENT: u64 = 500;
/// A crash is avoided once it has shown this often. For a hang, once is enough.
const ENOUGH_CRASHES: u64 = 10;
/// One case in so many still goes near a hang whose condition is not clear.
const NEAR_HANG: u64 = 16;
/// Differences in these change nothing but which moves are legal.
const OF_MANA: [&str; 4] = ["mana", "crystals", "overload", "costs"];

pub struct Examiner<'a, R: Terrain> {
    pub(super) asker: &'a Asker<'a, R>,
    pub(super) rules: &'a R,
    pub(super) knowledge: &'a mut Knowledge,
    /// `None` while it only looks ahead, and gives up at anything new.
    pub(super) shrinker: Option<&'a rayon::ThreadPool>,
    /// The facts that are not compared in this case.
    pub(super) masked: Facts,
    /// Those of them that the known file lists.
    listed: Facts,
    /// The cards that have acted in steps that agreed.
    agreed: BTreeSet<Tag>,
    has_differed: bool,
    pub(super) is_unsupported: bool,
    rounds: u32,
}

impl<'a, R: Terrain> Examiner<'a, R> {
    pub fn new(
        asker: &'a Asker<'a, R>,
        knowledge: &'a mut Knowledge,
        known: &[Entry],
        shrinker: Option<&'a rayon::ThreadPool>,
    ) -> Self {
        Examiner {
            asker,
            rules: asker.rules,
            knowledge,
            shrinker,
            masked: known::masked(known),
            listed: known::masked(known),
            agreed: BTreeSet::new(),
            has_differed: false,
            is_unsupported: false,
            rounds: 0,
        }
    }

    pub fn examine(mut self, case: R::Case) -> Result<(), Abort> {
        self.knowledge.cases += 1;
        let mut next = self.steered(case);
        self.has_differed = next.is_none();
        while let Some((case, trace)) = next.take_if(|_| self.rounds < ROUNDS) {
            self.rounds += 1;
            next = self.round(case, &trace)?.and_then(|case| self.steered(case));
        }
        let Knowledge { cases, passed, unsupported, groups, agreed, .. } = self.knowledge;
        if self.asker.has_leaked() {
            self.has_differed = true;
            groups.iter_mut().filter(|it| it.is_leak()).for_each(|leak| leak.hit(*cases));
        }
        *unsupported += u64::from(self.is_unsupported);
        *passed += u64::from(!self.is_unsupported && !self.has_differed);
        self.agreed.iter().for_each(|&card| *agreed.entry(card.into()).or_default() += 1);
        Ok(())
    }

    pub(super) fn manner(&self, facts: &Facts) -> Manner {
        Manner { is_wary: self.knowledge.is_wary(), is_hasty: facts.contains(HANG) }
    }

    /// The case without what is known to crash or hang.
    fn steered(&mut self, mut case: R::Case) -> Option<(R::Case, Trace)> {
        let number = self.knowledge.cases;
        let is_avoided = |group: &Group| {
            let is_clear = !group.is_of_rule() || group.is_precise();
            match breakdown(&group.facts) {
                Some(HANG) => is_clear || !number.is_multiple_of(NEAR_HANG),
                Some(_) => is_clear && group.count >= ENOUGH_CRASHES,
                None => false,
            }
        };
        for attempt in 0.. {
            let trace = self.rules.trace(&case);
            let avoided = self.knowledge.groups.iter_mut().filter(|group| is_avoided(group));
            let mut reached = avoided.filter_map(|it| Some((it.reach(&trace)?, it)));
            let Some((step, group)) = reached.next() else { return Some((case, trace)) };
            if std::mem::replace(&mut group.learnt.counted, number) != number {
                group.avoided += 1;
            }
            let without = without_card(self.rules, &case, group, number);
            case = match without
                .or_else(|| self.rules.without_step(&case, step).filter(|_| attempt < ROUNDS))
            {
                Some(case) => case,
                None => self.rules.truncated(&case, last_cut(&trace, step)?),
            };
        }
        None
    }

    /// Gives what is left to try of the case.
    fn round(&mut self, case: R::Case, trace: &Trace) -> Result<Option<R::Case>, Abort> {
        let judged = self.asker.ask(&case, self.manner(&Facts::new()))?;
        if let Some(why) = judged.unsupported() {
            return self.without_unsupported(&case, trace, why);
        }
        self.has_differed |= !judged.discrepancies.is_empty();
        let unsettling = self.mask(trace, &judged);
        let facts = judged.facts(&self.masked);
        if facts.is_empty() {
            self.note_agreement(trace, trace.last(), &judged);
            return Ok(None);
        }
        let (manner, masked) = (self.manner(&facts), self.masked.clone());
        let fails = |judged: &Judged| !judged.facts(&masked).is_empty();
        let (step, judged, before) = self.first_step(&case, trace, judged, manner, fails)?;
        let facts = judged.facts(&masked);
        if let Some((step, before)) = before {
            self.note_agreement(trace, step, &before);
            // It may follow from a difference that was masked. From the right state, it would not.
            let mut earlier = before.discrepancies.iter().map(|it| it.fact.as_str());
            let may_follow = |fact| facts.contains(ILLEGAL) || !OF_MANA.contains(&fact);
            if step > 0 && earlier.any(|fact| unsettling.contains(fact) && may_follow(fact)) {
                return Ok(self.rules.resumed_after(&case, step));
            }
        }
        let index = match self.knowledge.explain(trace, step, &facts, R::SECOND_LOOKS) {
            Some(index) => index,
            None if self.shrinker.is_none() => return Ok(None),
            None => match self.investigate(&case, trace, step, &judged)? {
                Some(index) => index,
                None => return Ok(Some(case)),
            },
        };
        let number = self.knowledge.cases;
        let group = &mut self.knowledge.groups[index];
        group.hit(number);
        if group.is_maskable() && !group.facts.is_subset(&self.masked) {
            self.masked.extend(group.facts.iter().cloned());
            return Ok(Some(case));
        }
        self.rounds += if group.is_of_rule() && group.count > FREQUENT { 1 } else { 0 };
        let without = without_card(self.rules, &case, group, number);
        Ok(without.or_else(|| self.rules.resumed_after(&case, step)))
    }

    /// Stops comparing the facts that are bound to differ in this log, and counts those that do.
    /// Gives the ones that leave the simulator in another state.
    fn mask(&mut self, trace: &Trace, judged: &Judged) -> Facts {
        let Knowledge { groups, cases, masked, .. } = &mut *self.knowledge;
        let differing: Facts = judged.discrepancies.iter().map(|it| it.fact.clone()).collect();
        masked.extend(self.listed.intersection(&differing).cloned());
        let mut unsettling = Facts::new();
        let standing = groups.iter_mut().filter(|it| it.is_maskable() && it.is_precise());
        for group in standing.filter(|group| group.reach(trace).is_some()) {
            if !group.facts.is_disjoint(&differing) {
                group.hit(*cases);
            }
            self.masked.extend(group.facts.iter().cloned());
            if !group.learnt.pattern.is_of_set_up() {
                unsettling.extend(group.facts.iter().filter(|it| !is_about_moves(it)).cloned());
            }
        }
        unsettling
    }

    /// All agreed up to `step`, but for masked facts.
    fn note_agreement(&mut self, trace: &Trace, step: usize, judged: &Judged) {
        if judged.unsupported().is_some() {
            return;
        }
        self.agreed.extend(trace.steps[..=step].iter().flat_map(|step| &step.acting));
        for group in &mut self.knowledge.groups {
            let pattern = &group.learnt.pattern;
            // Moves are listed only at the end.
            let is_tested = match group.facts.iter().all(|fact| is_about_moves(fact)) {
                true => pattern.matches(trace, step),
                false => pattern.first_match(trace).is_some_and(|first| first <= step),
            };
            let shows = judged.discrepancies.iter().any(|it| group.facts.contains(&it.fact));
            group.learnt.misses += u64::from(is_tested && !shows);
        }
    }

    /// A step after which the log `fails`, and the one before, after which it does not. Early ones
    /// are tried first, since a wrong state can heal and go wrong again.
    #[expect(clippy::type_complexity, reason = "each step comes with its result")]
    pub(super) fn first_step(
        &self,
        case: &R::Case,
        trace: &Trace,
        whole: Judged,
        manner: Manner,
        fails: impl Fn(&Judged) -> bool,
    ) -> Result<(usize, Judged, Option<(usize, Judged)>), Abort> {
        let cuts: Vec<_> = (0..trace.last()).filter(|&it| !trace.steps[it].is_unfinished).collect();
        let (mut open, mut failing, mut passing) = (0..cuts.len(), (trace.last(), whole), None);
        while !open.is_empty() {
            let index = (2 * open.start).min(open.start.midpoint(open.end - 1));
            let judged = self.asker.ask(&self.rules.truncated(case, cuts[index]), manner)?;
            if fails(&judged) {
                (open.end, failing) = (index, (cuts[index], judged));
            } else {
                (open.start, passing) = (index + 1, Some((cuts[index], judged)));
            }
        }
        Ok((failing.0, failing.1, passing))
    }
}

/// The case without one of a group's cards in its set-up. They take turns, so that each is tested.
fn without_card<R: Terrain>(
    rules: &R,
    case: &R::Case,
    group: &Group,
    number: u64,
) -> Option<R::Case> {
    let cards = group.cards.iter().cycle().skip(number as usize % group.cards.len().max(1));
    let mut cases =
        cards.take(group.cards.len()).filter_map(|card| rules.keeping(case, |it| it != card));
    cases.find(|other| other != case)
}

/// The last step before `step` at which a log may end.
fn last_cut(trace: &Trace, step: usize) -> Option<usize> {
    (0..step).rfind(|&earlier| !trace.steps[earlier].is_unfinished)
}
