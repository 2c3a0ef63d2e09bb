//! Compares what a simulator replied with what the rules say, fact by fact.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::rule_set::RuleSet;
use crate::judge::{RunVerdict, same_tokens};
use crate::simulator::bench::{Bench, Heard};

pub const FORM: &str = "form";
pub const ILLEGAL: &str = "illegal";
pub const HANG: &str = "hang";
pub const LEAK: &str = "leak";
/// The facts that stand for no reply at all. Each costs a new process.
pub const BREAKDOWNS: [&str; 4] = ["crash", HANG, "garbage", "memory"];
/// How many characters of a simulator's line are kept.
const QUOTED: usize = 400;
/// A simulator that lists the wrong moves may list hundreds.
const MOVES_SHOWN: usize = 3;

pub type Facts = BTreeSet<String>;

/// One fact on which a simulator and the rules differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Discrepancy {
    /// Its name, such as `health`, `keywords` or `crash`.
    pub fact: String,
    /// After how many operations it shows.
    pub after: usize,
    /// What the rules say.
    pub ours: String,
    /// What the simulator says, with all that a terminal would obey escaped.
    pub theirs: String,
}

impl Discrepancy {
    pub(crate) fn new(fact: &str, after: usize, ours: &str, theirs: &str) -> Discrepancy {
        let theirs = crate::files::shown(format!("{:.QUOTED$}", theirs.trim()));
        Discrepancy { fact: fact.into(), after, ours: ours.into(), theirs }
    }
}

/// What a simulator did with a log.
#[derive(Clone, Debug)]
pub struct Judged {
    pub heard: Heard,
    /// The earliest come first.
    pub discrepancies: Vec<Discrepancy>,
}

impl Judged {
    pub fn new<R: RuleSet>(rules: &R, case: &R::Case, heard: Heard, bench: &Bench) -> Judged {
        let ops = rules.ops(case);
        let one = |fact, ours, theirs: &str| vec![Discrepancy::new(fact, ops, ours, theirs)];
        let mut discrepancies = match &heard.reply {
            Err(breakdown) => {
                let fact = match breakdown.verdict {
                    RunVerdict::RuntimeError => "crash",
                    RunVerdict::TimeLimit => HANG,
                    RunVerdict::MemoryLimit => "memory",
                    _ => "garbage",
                };
                one(fact, "an answer", &breakdown.what)
            }
            Ok(reply) if reply.unsupported.is_some() => Vec::new(),
            Ok(reply) => match (&reply.illegal, reply.answer.as_deref().unwrap_or_default()) {
                (Some(why), _) => one(ILLEGAL, "every move is legal", &format!("illegal: {why}")),
                (None, answer) => {
                    let mut found = of_answer(rules, case, answer, bench.exact);
                    let extras = &bench.extras;
                    found.extend(match (extras.states, &reply.states) {
                        (false, _) => Vec::new(),
                        (true, Some(states)) if states.len() == ops => {
                            rules.compare_states(case, states, extras)
                        }
                        (true, states) => {
                            let count = states.as_ref().map_or(0, Vec::len);
                            one(
                                FORM,
                                "one of `states` for each operation",
                                &format!("{count} states"),
                            )
                        }
                    });
                    found.extend(match (extras.moves, &reply.moves) {
                        (false, _) => Vec::new(),
                        (true, Some(moves)) => rules.compare_moves(case, moves),
                        (true, None) => one(FORM, "`moves`, as the greeting says", "no moves"),
                    });
                    found
                }
            },
        };
        discrepancies.sort_by(|a, b| (a.after, &a.ours).cmp(&(b.after, &b.ours)));
        discrepancies.dedup();
        Judged { heard, discrepancies }
    }

    /// The simulator's reason, if it does not support the log.
    pub fn unsupported(&self) -> Option<&str> {
        self.heard.reply.as_ref().ok()?.unsupported.as_deref()
    }

    /// The earliest discrepancies that are not about `masked` facts.
    pub fn first<'a>(&'a self, masked: &'a Facts) -> impl Iterator<Item = &'a Discrepancy> {
        let heeded = self.discrepancies.iter().filter(|it| !masked.contains(&it.fact));
        let earliest = heeded.clone().next().map(|it| it.after);
        heeded.take_while(move |it| Some(it.after) == earliest)
    }

    /// The facts of the [`first`](Judged::first) discrepancies. A wrong result mostly follows from
    /// another fact, so it counts only by itself.
    pub fn facts(&self, masked: &Facts) -> Facts {
        let mut facts: Facts = self.first(masked).map(|it| it.fact.clone()).collect();
        if facts.len() > 1 {
            facts.remove("result");
        }
        facts
    }

    pub fn verdict(&self) -> RunVerdict {
        match &self.heard.reply {
            Err(breakdown) => breakdown.verdict,
            Ok(_) if self.discrepancies.is_empty() => RunVerdict::Accepted,
            Ok(_) => RunVerdict::WrongAnswer,
        }
    }

    /// What stands for the program's output.
    pub fn actual(&self) -> String {
        let Ok(reply) = &self.heard.reply else { return String::new() };
        let refusal = reply.illegal.as_ref().map(|why| format!("illegal: {why}\n"));
        refusal.or(reply.answer.clone()).unwrap_or_default()
    }

    /// How the exchange ended. It reads on from "it ended with".
    pub fn exit(&self) -> String {
        match &self.heard.reply {
            Ok(_) => "a reply".into(),
            Err(breakdown) => match breakdown.what.strip_prefix("ended with ") {
                Some(status) => status.into(),
                None => format!("no reply: it {}", crate::files::shown(&breakdown.what)),
            },
        }
    }
}

fn of_answer<R: RuleSet>(rules: &R, case: &R::Case, answer: &str, exact: bool) -> Vec<Discrepancy> {
    let (expected, ops) = (rules.expected(case), rules.ops(case));
    let is_like = same_tokens(expected.as_bytes(), answer.as_bytes());
    if is_like && (!exact || expected == answer) {
        return Vec::new();
    }
    let mut found = if is_like { Vec::new() } else { rules.compare(&expected, answer, ops) };
    if found.is_empty() {
        let ours = format!("the {} lines, in their order and form", expected.lines().count());
        found.push(Discrepancy::new(FORM, ops, &ours, &format!("{answer:?}")));
    }
    found
}

/// The moves that only one side lists. `broken_rule` names the rule that one of theirs breaks.
pub fn of_moves(
    [ours, theirs]: [&BTreeSet<String>; 2],
    after: usize,
    broken_rule: impl Fn(&str) -> Option<Box<dyn std::error::Error>>,
) -> Vec<Discrepancy> {
    let missing = ours.difference(theirs).map(|mv| {
        let fact = format!("missing-{}", mv.split(' ').next().unwrap_or_default());
        Discrepancy::new(&fact, after, &format!("`{mv}` is legal"), "not listed")
    });
    let surplus = theirs.difference(ours).map(|mv| {
        let rule = broken_rule(mv);
        let name = rule.as_ref().map_or("no-move".into(), |rule| kebab(&format!("{rule:?}")));
        let why = rule.map_or("there is no such move".into(), |rule| rule.to_string());
        Discrepancy::new(&format!("allowed-{name}"), after, &why, &format!("`{mv}` is listed"))
    });
    let mut found: Vec<Discrepancy> = Vec::new();
    for discrepancy in missing.chain(surplus) {
        if found.iter().filter(|it| it.fact == discrepancy.fact).count() < MOVES_SHOWN {
            found.push(discrepancy);
        }
    }
    found
}

/// Whether a fact is about the list of moves, on which the game's course does not depend.
pub fn is_about_moves(fact: &str) -> bool {
    fact.starts_with("missing-") || fact.starts_with("allowed-")
}

/// The name that starts an enum's debug form, as in `not-enough-mana`.
fn kebab(debug: &str) -> String {
    let letters = debug.chars().take_while(char::is_ascii_alphabetic).enumerate();
    let marked = letters.flat_map(|(index, letter)| {
        (index > 0 && letter.is_uppercase()).then_some('-').into_iter().chain(letter.to_lowercase())
    });
    marked.collect()
}
