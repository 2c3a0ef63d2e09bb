//! The failures that have one cause.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
use crate::stress::compare::{BREAKDOWNS, Facts, Judged, LEAK, is_about_moves};
use crate::stress::report::excerpt;
use crate::stress::rule_set::RuleSet;
use crate::stress::trace::Trace;
use crate::stress::{Discrepancy, Ruling, RunVerdict};

/// A difference in one of these may lead to any other, within one step.
pub const CAUSAL: [&str; 4] = ["board", "health", "armor", "result"];

/// The failures that have one cause, and the smallest of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// The cards and hero powers that matter: no other card fails in their place.
    pub cards: Vec<String>,
    /// If no card matters, the words for what happens, such as `@fatigue`.
    pub words: Vec<String>,
    /// The names of narrower groups that were taken to be cases of this one.
    pub includes: Vec<String>,
    /// The facts that differ in its smallest logs.
    pub facts: BTreeSet<String>,
    /// The cases in which it showed.
    pub count: u64,
    /// The cases that were steered round it before they were sent, as it costs a restart.
    pub avoided: u64,
    /// The verdict on `log`.
    pub verdict: RunVerdict,
    /// The smallest log found.
    pub log: String,
    /// Its number of operations.
    pub ops: usize,
    /// What differs in it.
    pub differences: Vec<Discrepancy>,
    /// The open points of the rules that it touches.
    pub rests_on: Vec<Ruling>,
    /// For the fact `leak`: the logs after which a new process fails on `log`, if any were found.
    pub earlier: Vec<String>,
    /// The right answer to it.
    pub expected: String,
    /// The start of the simulator's answer, with all that a terminal would obey escaped.
    pub actual: String,
    /// The end of its standard error, escaped likewise.
    pub stderr: String,
    /// How the exchange ended, in words.
    pub exit: String,
    /// The log from which `log` was shrunk.
    pub original: String,
    /// The name of its folder among the survey's files. A known group has none.
    pub folder: Option<String>,
    pub(super) learnt: Learnt,
}

/// What tells a group's further failures from others.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Learnt {
    pub pattern: Pattern,
    /// All the words of the smallest log.
    pub words: BTreeSet<String>,
    /// The facts that have differed in failures which shrank to this group.
    pub symptoms: Facts,
    /// Variants of the smallest log that failed too.
    pub echoes: u64,
    /// Logs that match the pattern and pass.
    pub misses: u64,
    /// Failures that were shrunk only to end up here.
    pub repeats: u32,
    /// Cards whose other facts were found to follow from this cause.
    pub cleared: BTreeSet<String>,
    /// The number of the case that was counted last, from 1.
    pub counted: u64,
}

impl Group {
    /// One whose cause is yet to be filled in.
    pub(super) fn new<R: RuleSet>(
        rules: &R,
        case: &R::Case,
        judged: &Judged,
        masked: &Facts,
    ) -> Group {
        let words = rules.trace(case).words().into_iter().map(String::from).collect();
        Group {
            cards: Vec::new(),
            words: Vec::new(),
            includes: Vec::new(),
            facts: judged.facts(masked),
            count: 0,
            avoided: 0,
            verdict: judged.verdict(),
            log: rules.text(case),
            ops: rules.ops(case),
            differences: judged.first(masked).cloned().collect(),
            rests_on: Vec::new(),
            earlier: Vec::new(),
            expected: rules.expected(case),
            actual: excerpt(judged.actual().as_bytes()),
            stderr: excerpt(judged.heard.stderr.as_bytes()),
            exit: judged.exit(),
            original: rules.text(case),
            folder: None,
            learnt: Learnt { words, symptoms: judged.facts(masked), ..Learnt::default() },
        }
    }

    /// Its cards or words, as in `fireball + sorcerers-apprentice`.
    pub fn cause(&self) -> String {
        let tags = [&self.cards[..], &self.words].concat();
        if tags.is_empty() { "*".into() } else { tags.join(" + ") }
    }

    /// Its cause and facts, as in `fireball: health`.
    pub fn name(&self) -> String {
        format!("{}: {}", self.cause(), Vec::from_iter(self.facts.clone()).join(" "))
    }

    pub(super) fn set_cause(&mut self, cards: Vec<String>, pattern: Pattern) {
        self.words = if cards.is_empty() { pattern.name() } else { Vec::new() };
        (self.cards, self.learnt.pattern) = (cards, pattern);
    }

    /// Counts case `number`, once.
    pub(super) fn hit(&mut self, number: u64) {
        self.count += u64::from(std::mem::replace(&mut self.learnt.counted, number) != number);
    }

    pub(super) fn is_leak(&self) -> bool {
        self.facts.contains(LEAK)
    }

    pub(super) fn is_misprint(&self) -> bool {
        self.facts.iter().any(|fact| fact.starts_with("printed-"))
    }

    /// Whether its cause is in a rule, and not in particular cards.
    pub(super) fn is_of_rule(&self) -> bool {
        !self.words.is_empty()
    }

    /// Whether logs that match it mostly fail. Otherwise the pattern lacks some condition.
    pub(super) fn is_precise(&self) -> bool {
        self.learnt.misses <= self.count + self.learnt.echoes + 1
    }

    /// Whether it shows in most logs.
    pub(super) fn is_broad(&self) -> bool {
        self.is_of_rule() && self.is_precise() && self.learnt.pattern.distinctive().is_empty()
    }

    /// Whether no other fact goes wrong with its own, within one step.
    pub(super) fn is_inert(&self) -> bool {
        !self.facts.iter().any(|fact| CAUSAL.contains(&fact.as_str()))
    }

    /// Whether the way round it is to stop comparing its facts.
    pub(super) fn is_maskable(&self) -> bool {
        self.is_of_rule()
            && has_answer(&self.facts)
            && (self.learnt.pattern.is_of_set_up()
                || self.facts.iter().all(|fact| is_about_moves(fact))
                || self.is_broad() && self.is_inert())
    }

    /// The first step from which a log may show it.
    pub(super) fn reach(&self, trace: &Trace) -> Option<usize> {
        match &self.cards[..] {
            [] => self.learnt.pattern.first_match(trace).filter(|_| !self.is_leak()),
            cards => cards.iter().try_fold(0, |step, card| Some(trace.first_seen(card)?.max(step))),
        }
    }
}

/// The way in which a simulator gave no reply, if it gave none.
pub(super) fn breakdown(facts: &Facts) -> Option<&'static str> {
    BREAKDOWNS.into_iter().find(|&fact| facts.contains(fact))
}

/// Whether there was a state to compare.
pub(super) fn has_answer(facts: &Facts) -> bool {
    breakdown(facts).is_none()
        && !facts.contains(crate::stress::compare::ILLEGAL)
        && !facts.contains(LEAK)
}
