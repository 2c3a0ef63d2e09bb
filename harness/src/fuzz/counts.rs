//! Cases, added up in a form that is quick to add to.

use std::collections::BTreeMap;
use std::ops::Range;

use stoker_engine::classic::grammar::Word;
use stoker_search::classic::oracle::{Coverage, Notes, Strategy};
use stoker_search::fuzz::{Trial, Verdict};

use super::{MadeUpCards, Part, Reach, Work};
use crate::{Pace, Rules};

#[derive(Default)]
pub struct Counts {
    pub work: Work,
    strategies: BTreeMap<Strategy, Work>,
    pub coverage: Option<Coverage>,
    pub made_up_cards: u64,
    words: BTreeMap<Word, u64>,
    pub divergence: Option<String>,
}

impl Counts {
    /// Adds up these cases, as far as the first that diverges.
    pub fn play<F>(
        &mut self,
        numbers: Range<u64>,
        case: impl Fn(u64) -> (Trial<F>, Option<Notes>),
    ) -> Option<F> {
        numbers.map(case).find_map(|(Trial { ops, refused, verdict }, notes)| {
            let discarded = matches!(verdict, Verdict::Discarded).into();
            let work = Work { cases: 1, ops, refused, discarded };
            let mut one = Counts { work, ..Counts::default() };
            if let Some(Notes { strategy, coverage, words, .. }) = notes {
                one.strategies.insert(strategy, work);
                one.coverage = coverage;
                one.words.extend(words.into_iter().map(|word| (word, 1)));
            }
            self.add(one);
            if let Verdict::Diverged(found) = verdict { Some(found) } else { None }
        })
    }

    pub fn add(&mut self, more: Counts) {
        self.work.add(more.work);
        for (strategy, work) in more.strategies {
            self.strategies.entry(strategy).or_default().add(work);
        }
        match (&mut self.coverage, more.coverage) {
            (Some(coverage), Some(seen)) => *coverage |= &seen,
            (coverage @ None, seen) => *coverage = seen,
            (Some(_), None) => {}
        }
        self.made_up_cards += more.made_up_cards;
        for (word, games) in more.words {
            *self.words.entry(word).or_default() += games;
        }
    }

    pub fn part(&self, rules: Rules) -> Part {
        let coverage = self.coverage.as_ref();
        let effects = coverage.map(|coverage| {
            let named = coverage.effects();
            Reach::new(
                named.map(|(it, fired)| (format!("{}#{}", it.card(), it.index() + 1), fired)),
            )
        });
        let pairs =
            coverage.map(|it| Reach::new(it.pairs().map(|(it, met)| (it.to_string(), met))));
        let words = self.words.iter().map(|(word, &games)| (word.to_string(), games)).collect();
        let made_up = MadeUpCards { cards: self.made_up_cards, words };
        Part {
            rules,
            work: self.work,
            divergence: self.divergence.clone(),
            strategies: self.strategies.iter().map(|(it, &work)| (it.to_string(), work)).collect(),
            effects,
            mechanic_pairs: pairs,
            made_up: Some(made_up).filter(|it| it.cards > 0 || !it.words.is_empty()),
            pace: Pace::default(),
        }
    }
}
