//! Decides which groups are one, so that one fault makes about one group.

use super::group::{CAUSAL, Group, breakdown};
use crate::stress::compare::{ILLEGAL, is_about_moves};
use crate::stress::trace::SET_UP;

/// A rule accounts for what cards do if it shows in at least one of so many logs that match it.
const PLAUSIBLE: u64 = 8;

/// Adds a group to those that have other causes, or to its own. Gives its index.
pub fn file(groups: &mut Vec<Group>, mut group: Group) -> usize {
    if let Some(index) = groups.iter().position(|it| it.has_cause_of(&group) || it.subsumes(&group))
    {
        groups[index].absorb(group);
        return index;
    }
    let narrower: Vec<_> = groups.extract_if(.., |other| group.subsumes(other)).collect();
    narrower.into_iter().for_each(|other| group.absorb(other));
    groups.push(group);
    groups.len() - 1
}

/// Folds into a group those that look like cases of it. That waits for the survey's end, when
/// it is known how often a rule fails.
pub fn consolidate(groups: &mut Vec<Group>) {
    // The widest come first, but one that is wide only for want of words comes after the rules.
    groups.sort_by_cached_key(|it| {
        let words = it.learnt.pattern.distinctive().len();
        (!it.is_of_rule(), it.cards.len(), words == 0 && !it.is_broad(), words, it.ops, it.name())
    });
    let mut kept: Vec<Group> = Vec::new();
    for group in groups.drain(..) {
        match kept.iter_mut().find(|wide| wide.accounts_for(&group)) {
            Some(wide) => {
                wide.includes.extend([group.name()].into_iter().chain(group.includes));
                wide.learnt.symptoms.extend(group.facts);
                wide.count = wide.count.saturating_add(group.count);
                wide.avoided = wide.avoided.saturating_add(group.avoided);
            }
            None => kept.push(group),
        }
    }
    *groups = kept;
}

impl Group {
    /// Groups of different sorts are never one. A wrong list of moves is no wrong state.
    fn sort(&self) -> (Option<&str>, [bool; 3]) {
        let is_of_moves = self.facts.iter().all(|fact| is_about_moves(fact));
        (
            breakdown(&self.facts),
            [self.is_leak(), self.is_misprint(), is_of_moves && self.is_of_rule()],
        )
    }

    /// Whether two groups that were found apart are one.
    pub(super) fn has_cause_of(&self, other: &Group) -> bool {
        if self.sort() != other.sort() || self.cards != other.cards {
            return false;
        }
        let [ours, theirs] = [self, other].map(|it| &it.learnt.pattern);
        let mut shared = self.facts.intersection(&other.facts);
        match shared.clone().next() {
            _ if !self.is_of_rule() => true,
            // Such a fact names the broken rule.
            _ if shared.any(|fact| fact.starts_with("allowed-")) => true,
            _ if ours.distinctive() != theirs.distinctive() => false,
            Some(_) if ours.distinctive().is_empty() => ours.is_like_in_kind(theirs),
            Some(_) => true,
            None => !ours.distinctive().is_empty() && self.may_show_as(other),
        }
    }

    /// Whether `other` is this group's card doing the same wrong beside another.
    fn subsumes(&self, other: &Group) -> bool {
        (1..other.cards.len()).contains(&self.cards.len())
            && self.learnt.pattern.covers(&other.learnt.pattern)
            && !self.facts.is_disjoint(&other.facts)
    }

    fn accounts_for(&self, other: &Group) -> bool {
        let (learnt, distinctive) = (&self.learnt, self.learnt.pattern.distinctive());
        let is_in_other = |word: &str| other.learnt.words.contains(word);
        let is_wider = if self.is_of_rule() {
            let hits = self.count.saturating_add(learnt.echoes);
            learnt.misses <= hits.saturating_mul(PLAUSIBLE)
                // Common words are in the logs of most cards' faults too.
                && (!distinctive.is_empty() || self.is_broad() && other.is_of_rule())
                && self.words.iter().all(|word| is_in_other(word) && word != SET_UP)
        } else {
            (1..other.cards.len()).contains(&self.cards.len())
                && self.cards.iter().all(|card| other.cards.contains(card))
                && !distinctive.is_empty()
                && distinctive.into_iter().all(is_in_other)
        };
        // A cause that needs a move to prepare it is not at work in a log of one. But fatigue stays in
        // a smallest log only where it is needed.
        let fewest_ops = self.ops.min(if self.words == ["@fatigue"] { 1 } else { 2 });
        is_wider
            && breakdown(&self.facts) == breakdown(&other.facts)
            && fewest_ops <= other.ops
            && self.may_show_as(other)
    }

    /// A wrong hit or summon shows in whichever fact it happens to reach.
    fn may_show_as(&self, other: &Group) -> bool {
        let is_of_fight = |fact: &String| CAUSAL.contains(&fact.as_str()) || fact == ILLEGAL;
        let has_fight = self.facts.iter().any(is_of_fight);
        other.facts.iter().all(|fact| self.facts.contains(fact) || has_fight && is_of_fight(fact))
    }

    /// Takes in a group of the same cause, or one that it subsumes.
    fn absorb(&mut self, mut other: Group) {
        if self.cards == other.cards {
            if (other.ops, other.log.len()) < (self.ops, self.log.len()) {
                std::mem::swap(self, &mut other);
            }
            self.facts.extend(other.facts);
            self.learnt.pattern.widen(&other.learnt.pattern);
            if self.is_of_rule() {
                self.words = self.learnt.pattern.name();
            }
        }
        let (own, theirs) = (&mut self.learnt, other.learnt);
        self.count = self.count.saturating_add(other.count);
        self.avoided = self.avoided.saturating_add(other.avoided);
        self.includes.extend(other.includes);
        own.symptoms.extend(theirs.symptoms);
        own.cleared.extend(theirs.cleared);
        own.echoes = own.echoes.saturating_add(theirs.echoes);
        own.misses = own.misses.saturating_add(theirs.misses);
        own.repeats = own.repeats.saturating_add(theirs.repeats).saturating_add(1);
        own.counted = own.counted.max(theirs.counted);
    }
}
