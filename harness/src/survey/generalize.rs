//! Tells which cards of a smallest failing log matter, by putting others in their place.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::group::{Group, breakdown};
use super::investigate::Likeness;
use super::pattern::Pattern;
use super::terrain::Terrain;
use crate::simulator::bench::Abort;
use crate::stress::trace::{Tag, Trace};

/// The substitutes that are tried for being the likest.
const LIKEST: usize = 6;
/// Those that are tried for each word that the log has, and that are otherwise the least alike.
const FOR_EACH_WORD: usize = 2;
const MOST_TRIED: usize = 16;
/// With so many failing substitutes, a card does not matter whatever the others do.
const PLENTY: usize = 4;
/// A log with more cards was hardly shrunk, and all of them are taken to matter.
const MOST_CARDS: usize = 12;

/// How the logs fared that have other cards in the place of one.
#[derive(Default)]
struct Substitution {
    failing: Vec<Trace>,
    passing: Vec<Trace>,
}

impl Substitution {
    /// Whether the failures are too many to be other cards' own faults. Those would stand among
    /// substitutes that do the same and pass.
    fn is_convincing(&self, words: &BTreeSet<Tag>) -> bool {
        let (mut always, mut ever) = (words.clone(), words.clone());
        for other in self.failing.iter().map(Trace::words) {
            always.retain(|word| other.contains(word));
            ever.extend(other);
        }
        let is_alike = |words: &BTreeSet<Tag>| always.is_subset(words) && words.is_subset(&ever);
        let counter_examples = self.passing.iter().map(Trace::words).filter(is_alike).count();
        self.failing.len() >= (2 + 2 * counter_examples).min(PLENTY)
    }
}

impl<R: Terrain> Likeness<'_, R> {
    /// Fills in the group's cause. The `filler` is known not to matter.
    pub fn generalize(
        &self,
        smallest: &R::Case,
        filler: Option<Tag>,
        group: &mut Group,
    ) -> Result<(), Abort> {
        let rules = self.asker.rules;
        let (trace, named) = (rules.trace(smallest), rules.named(smallest));
        let words = trace.words();
        let mut tried = Vec::new();
        for &card in named.iter().filter(|&&card| Some(card) != filler) {
            let all = if named.len() > MOST_CARDS {
                Vec::new()
            } else {
                rules.substitutes(smallest, card)
            };
            tried.push((card, self.try_all(self.choose(all, &words))?));
        }
        // Beside a card that nothing can replace, any that two others can is only a helper.
        let is_unique = |it: &Substitution| it.failing.len() < 2;
        let has_unique = tried.iter().any(|(_, it)| is_unique(it));
        let matters =
            |it: &Substitution| if has_unique { is_unique(it) } else { !it.is_convincing(&words) };
        let (mattering, helpers): (Vec<_>, Vec<_>) =
            tried.into_iter().partition(|it| matters(&it.1));
        let cards: Vec<String> = mattering.into_iter().map(|(card, _)| card.into()).collect();

        let variations = rules.variations(smallest).into_iter().map(|it| (rules.trace(&it), it));
        let variations =
            self.try_all(variations.filter(|(trace, _)| self.admits(trace)).collect())?;
        let others: Vec<_> = helpers.into_iter().map(|it| it.1).chain([variations]).collect();
        let mut pattern = Pattern::of(&trace, &cards);
        for failing in others.iter().flat_map(|it| &it.failing) {
            pattern.widen(&Pattern::of(failing, &cards));
            group.learnt.echoes += 1;
        }
        let passing = others.iter().flat_map(|it| &it.passing);
        group.learnt.misses = passing.filter(|it| pattern.matches(it, it.last())).count() as u64;
        group.set_cause(cards, pattern);
        Ok(())
    }

    fn choose(&self, all: Vec<R::Case>, words: &BTreeSet<Tag>) -> Vec<(Trace, R::Case)> {
        let traced = all.into_iter().map(|case| (self.asker.rules.trace(&case), case));
        let mut left: Vec<_> = traced.filter(|(trace, _)| self.admits(trace)).collect();
        left.sort_by_cached_key(|(trace, _)| {
            let own = trace.words();
            (Reverse(own.intersection(words).count()), own.len())
        });
        let mut chosen: Vec<_> = left.drain(..LIKEST.min(left.len())).collect();
        for word in (0..FOR_EACH_WORD).flat_map(|_| words) {
            let has_word = |(trace, _): &(Trace, _)| trace.first_seen(word).is_some();
            // A word that all have tells nothing.
            if !left.iter().all(has_word) || chosen.len() < LIKEST + FOR_EACH_WORD {
                chosen.extend(left.iter().rposition(has_word).map(|index| left.remove(index)));
            }
        }
        chosen.truncate(MOST_TRIED);
        chosen
    }

    fn try_all(&self, cases: Vec<(Trace, R::Case)>) -> Result<Substitution, Abort> {
        let mut tried = Substitution::default();
        // Each crash or hang is costly, so a few must do: the likest and the least alike in turn.
        let most = if breakdown(&self.facts).is_some() { PLENTY + 1 } else { usize::MAX };
        let mut cases = std::collections::VecDeque::from(cases);
        while let Some((trace, case)) = cases.pop_front().filter(|_| tried.failing.len() < most) {
            match self.test(&case)? {
                Some(true) => tried.failing.push(trace),
                Some(false) => tried.passing.push(trace),
                None => {}
            }
            cases.make_contiguous().reverse();
        }
        Ok(tried)
    }
}
