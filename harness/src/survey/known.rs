//! The file of known differences.

use std::collections::BTreeSet;
use std::fmt;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};
use stoker_engine::classic::{CardId, Format};
use stoker_engine::text::{LineError, Text, nearest};

use super::group::{CAUSAL, Group, has_answer};
use crate::Error;
use crate::files::shown;
use crate::stress::compare::{Facts, is_about_moves};
use crate::stress::{basic, classic};

/// The first line of a file that Stoker writes, without the version.
const HEADER: &str = "known differences";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 1 << 20;
/// Those about lists of moves are told by their start.
const FACTS: &str = "result health armor mana hand board weapon secrets form crystals overload \
    fatigue attack spell-damage deck costs keywords hero-keywords illegal crash hang garbage memory \
    leak printed-cost printed-attack printed-health";

/// One line of a file of known differences. It prints as that line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its number in the file.
    pub line: u64,
    /// The cards that must all matter.
    pub cards: BTreeSet<String>,
    /// The words that must all apply.
    pub words: BTreeSet<String>,
    /// The facts that may differ. If there are none, all may.
    pub facts: BTreeSet<String>,
    /// What the survey made of it.
    pub standing: Standing,
}

/// Whether a known difference is still there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// It showed.
    Differs,
    /// It did not show, though its cards were tested.
    NoLongerDiffers,
    /// The run ended early, or one of its cards never acted.
    Untested,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tags: Vec<_> = self.cards.iter().chain(&self.words).map(String::as_str).collect();
        write!(f, "{}", if tags.is_empty() { "*".into() } else { tags.join(" + ") })?;
        (0..)
            .zip(&self.facts)
            .try_for_each(|(index, fact)| write!(f, "{} {fact}", if index == 0 { ":" } else { "" }))
    }
}

impl Entry {
    /// The one that passes over a group, also where another seed shows it in a like fact.
    pub(super) fn of(group: &Group) -> Entry {
        let is_causal = |fact: &String| CAUSAL.contains(&fact.as_str());
        let is_narrow_rule = group.is_of_rule() && !group.learnt.pattern.distinctive().is_empty();
        // A wrong draw from an empty deck is a wrong hit.
        let has_fight = group.facts.iter().any(|fact| is_causal(fact) || fact == "hand");
        let is_like = |fact: &&String| {
            is_narrow_rule && !is_about_moves(fact) || is_causal(fact) && has_fight
        };
        let like =
            group.learnt.symptoms.iter().filter(is_like).filter(|_| has_answer(&group.facts));
        Entry {
            line: 0,
            cards: group.cards.iter().cloned().collect(),
            words: group.words.iter().cloned().collect(),
            facts: group.facts.iter().chain(like).cloned().collect(),
            standing: Standing::Differs,
        }
    }

    /// Whether it is about the group's cause, and about some fact of it.
    pub(super) fn touches(&self, group: &Group) -> bool {
        // Words alone stand for a fault in a rule, and must not cover up one in a card.
        let is_of_rule = self.cards.is_empty() && !self.words.is_empty();
        self.cards.iter().all(|card| group.cards.contains(card))
            && self.words.is_subset(&group.learnt.words)
            && (!is_of_rule || group.is_of_rule())
            && (self.facts.is_empty() || !self.facts.is_disjoint(&group.facts))
    }

    pub(super) fn is_everywhere(&self) -> bool {
        self.cards.is_empty() && self.words.is_empty()
    }
}

pub fn covers(entries: &[Entry], group: &Group) -> bool {
    let touching = || entries.iter().filter(|entry| entry.touches(group));
    group
        .facts
        .iter()
        .all(|fact| touching().any(|it| it.facts.is_empty() || it.facts.contains(fact)))
}

/// Whether an entry for a rule has all its words in the group's smallest log.
pub fn may_cover(entries: &[Entry], group: &Group) -> bool {
    let mut rules = entries.iter().filter(|it| it.cards.is_empty() && !it.words.is_empty());
    rules.any(|entry| entry.words.is_subset(&group.learnt.words))
}

/// The facts that are never compared.
pub fn masked(entries: &[Entry]) -> Facts {
    let facts = entries.iter().filter(|entry| entry.is_everywhere()).flat_map(|it| &it.facts);
    facts.filter(|&fact| has_answer(&[fact.clone()].into())).cloned().collect()
}

/// A file with these entries, each with a comment if it has one.
pub fn write(entries: impl Iterator<Item = (String, String)>) -> String {
    let lines = entries.map(|(entry, comment)| match &comment[..] {
        "" => format!("{entry}\n"),
        _ => format!("{entry:48}  # {comment}\n"),
    });
    format!("{HEADER} {VERSION}\n# For `stoker stress --known`. A line is CARDS: FACTS.\n")
        + &lines.collect::<String>()
}

/// A file, not yet parsed, since the format says what its cards are.
#[derive(Clone, Debug)]
pub struct KnownFile {
    name: String,
    bytes: Vec<u8>,
}

impl KnownFile {
    pub fn read(name: &Path, source: impl Read) -> Result<KnownFile, Error> {
        let mut bytes = Vec::new();
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::reading(name))?;
        if bytes.len() > MAX_BYTES {
            let cause = format!("a file of known differences may take {} MiB", MAX_BYTES >> 20);
            return Err(Error::BadKnown {
                name: shown(name),
                source: LineError::new(1, "", cause),
            });
        }
        Ok(KnownFile { name: shown(name), bytes })
    }

    pub fn entries(&self, format: &Format) -> Result<Vec<Entry>, Error> {
        let bad = |source| Error::BadKnown { name: self.name.clone(), source };
        let text =
            Text::decode(&self.bytes).map_err(|it| bad(it.map(|cause| cause.to_string())))?;
        let entries = text.lines().filter_map(|line| {
            let entry = parse(line.number, &line.content().to_lowercase(), format);
            entry.map_err(|cause| bad(line.error(cause))).transpose()
        });
        entries.collect()
    }
}

fn parse(line: u64, text: &str, format: &Format) -> Result<Option<Entry>, String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.trim_start_matches("- ").trim_end_matches([':', ';', ',']);
    if let Some(version) = text.strip_prefix(HEADER).map(str::trim) {
        return match version.is_empty() || version.parse() == Ok(VERSION) {
            true => Ok(None),
            false => Err(format!("this release reads version {VERSION} of the file")),
        };
    }
    if text.is_empty() || text.starts_with("```") {
        return Ok(None);
    }
    // A name may hold a colon, as Shadow Word: Pain does.
    let (subjects, facts) = match (subjects(text, format), text.rsplit_once(':')) {
        (Ok(subjects), _) => (subjects, Facts::new()),
        (Err(_), Some((left, right))) => (subjects(left, format)?, facts(right)?),
        (Err(cause), None) => (BTreeSet::new(), facts(text).map_err(|_| cause)?),
    };
    let (words, cards) = subjects.into_iter().partition(|tag| tag.starts_with('@'));
    let entry = Entry { line, cards, words, facts, standing: Standing::Untested };
    match entry.is_everywhere() && entry.facts.is_empty() {
        true => Err("`*` needs the facts to pass over, as in `*: mana`".into()),
        false => Ok(Some(entry)),
    }
}

fn subjects(text: &str, format: &Format) -> Result<BTreeSet<String>, String> {
    let words = || classic::trace::words().chain(basic::trace::WORDS);
    let subject = |typed: &str| match typed.starts_with('@') {
        true => {
            (words().find(|word| *word == typed)).ok_or_else(|| unknown("word", typed, words()))
        }
        // A card of another built-in format is no mistake: one file may serve both.
        false => (format.find(typed).or_else(|error| typed.parse().map_err(|_| error)))
            .map(CardId::slug)
            .map_err(|error| error.to_string()),
    };
    let mut found = BTreeSet::new();
    for typed in text.split('+').map(str::trim).filter(|&typed| typed != "*") {
        if typed.contains(',') && subject(typed).is_err() {
            return Err(
                "give each entry a line, and join the cards of a combination with `+`".into()
            );
        }
        found.insert(subject(typed)?.into());
    }
    Ok(found)
}

fn facts(text: &str) -> Result<Facts, String> {
    let fact = |typed: &str| match FACTS.split(' ').any(|it| it == typed) || is_about_moves(typed) {
        true => Ok(shown(typed)),
        false => Err(unknown("fact", typed, FACTS.split(' '))),
    };
    text.split([' ', ',', '+']).filter(|typed| !typed.is_empty()).map(fact).collect()
}

fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let typed = shown(format!("{typed:.60}"));
    let advice = nearest(&typed, known).map(|it| format!(": did you mean `{it}`?"));
    format!("unknown {what} `{typed}`{}", advice.unwrap_or_default())
}
