//! The `format`, `change` and `card` lines, which say what a log's cards are.

use std::collections::HashSet;

use super::statement::{Parsed, Words, describes_block, each_statement};
use crate::classic::Format;
use crate::classic::deck::names::Names;
use crate::text::{Line, LineError, NOT_UTF8, Text, UNDECODED, unfenced};

/// What a log says of its format.
pub(super) struct Amendments<'a> {
    /// The reader's own, which has the last word.
    given: &'a Format,
    base: &'a Format,
    /// The `card` lines, and then the `change` lines.
    lines: Vec<(Line<'a>, String)>,
    /// The slugs of the `change` lines.
    changed: HashSet<&'static str>,
    /// The slugs of the `card` lines.
    defined: HashSet<&'a str>,
    /// The format without the log's `change` lines. It knows every name.
    unchanged: Format,
}

/// A log's `format` and `card` lines.
pub(super) struct Survey<'a> {
    pub(super) base: Option<&'static Format>,
    lines: Vec<(Line<'a>, String)>,
    defined: HashSet<&'a str>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(text: &'a Text, names: Names<'_>) -> Result<Survey<'a>, LineError> {
        let (mut base, mut lines, mut defined) = (None, Vec::new(), HashSet::new());
        let (mut has_rules, mut titles) = (false, 0);
        for line in text.lines().filter(|&line| !describes_block(line)) {
            let had_rules = has_rules;
            let (before, card) = split_set_up_card(names, line, had_rules);
            let content = unfenced(before.content()).text.to_ascii_lowercase();
            if !has_rules || content.contains("format") {
                let mut has_words = false;
                // Mistakes are left to the reading proper.
                let _ = each_statement(names, before, |words| {
                    has_words = true;
                    match words {
                        ["rules", "classic"] => has_rules = true,
                        ["format", name] if has_rules => base = base.or(built_in(name)),
                        _ => {}
                    }
                    Ok(())
                });
                titles += usize::from(has_words && !has_rules);
            }
            let begins = |part: &str| part.split_whitespace().next() == Some("begin");
            if titles > 1 || (had_rules && content.split(';').any(begins)) {
                break;
            }
            if let Some(card) = card {
                if card[..card.rfind('}').unwrap_or(card.len())].contains(UNDECODED) {
                    return Err(line.error(NOT_UTF8.into()));
                }
                defined.extend(
                    card.split('=').next().map(|slug| slug.trim_matches([' ', '\t', '"', '\''])),
                );
                lines.push((line, format!("card {card}")));
            }
        }
        Ok(Survey { base, lines, defined })
    }
}

impl<'a> Amendments<'a> {
    /// Reads the `format` and `card` lines ahead of the rest. Statements cannot be told apart until
    /// the cards' names are known.
    pub(super) fn survey(text: &'a Text, given: &'a Format) -> Result<Amendments<'a>, LineError> {
        let Survey { base, lines, defined } = Survey::of(text, given.names())?;
        let base = base.unwrap_or(given.base());
        let mut amendments = Amendments {
            given,
            base,
            lines,
            defined,
            changed: HashSet::new(),
            unchanged: given.clone(),
        };
        if !amendments.lines.is_empty() || base != given.base() {
            amendments.unchanged = amendments.apply()?;
        }
        Ok(amendments)
    }

    /// A format with all the cards, though not yet with the log's changes.
    pub(super) fn unchanged(&self) -> &Format {
        &self.unchanged
    }

    /// Takes note of what follows `change`.
    pub(super) fn add_change(&mut self, line: Line<'a>, words: &mut Words<'_>) -> Parsed<()> {
        let (card, suffix) = words.card_with_suffix()?;
        if !self.base.contains(card) && !self.defined.contains(card.slug()) {
            return Err(format!(
                "{card} needs a `card` line, as packs apply after a log's changes"
            ));
        }
        // As in `change wisp: cost=1 attack=2`, too.
        let numbers: Vec<&str> = [suffix].into_iter().chain(words.rest()).collect();
        self.lines.push((line, format!("change {card}:{}", numbers.join(":"))));
        self.changed.insert(card.slug());
        Ok(())
    }

    /// The log's format.
    pub(super) fn finish(&self) -> Result<Format, LineError> {
        if self.changed.is_empty() { Ok(self.unchanged.clone()) } else { self.apply() }
    }

    fn apply(&self) -> Result<Format, LineError> {
        let is_amended = |slug: &str| self.defined.contains(slug) || self.changed.contains(slug);
        let given = [self.given.amendments(), self.given.restatements(is_amended)].concat();
        let all = self.lines.iter().map(|(_, text)| text).chain(&given);
        self.base.with_amendments(all.map(String::as_str)).map_err(|error| {
            match self.lines.get((error.line as usize).saturating_sub(1)) {
                Some((line, _)) => line.error(error.cause),
                None => {
                    let last = self.lines.last().map_or(Line { number: 1, text: "" }, |it| it.0);
                    last.error(format!(
                        "the packs and changes do not fit this log: {}",
                        error.cause
                    ))
                }
            }
        })
    }
}

pub(super) fn built_in(name: &str) -> Option<&'static Format> {
    Format::built_in(name)
}

/// Cuts a line before `card SLUG = {`, and gives what follows that keyword as it was typed.
pub(super) fn split_card(line: Line<'_>) -> (Line<'_>, Option<&str>) {
    let is_gap = |c: char| c.is_whitespace() || c == ':';
    let content = line.content();
    let indent = line.text.len() - line.text.trim_start().len();
    let mut start = 0;
    // Each stretch is searched from its end, so that a long line is read once.
    for (equals, _) in content.match_indices('=') {
        let stretch = content[start..equals].trim_end();
        let before_slug = stretch.trim_end_matches(|c| !is_gap(c));
        let with_keyword = before_slug.trim_end_matches(is_gap);
        if let Some(at) = with_keyword.len().checked_sub("card".len())
            && let Some((before, keyword)) = with_keyword.split_at_checked(at)
            && keyword.eq_ignore_ascii_case("card")
            && content[equals + 1..].trim_start().starts_with('{')
            && before.chars().next_back().map_or(start == 0, |c| " \t;,`~".contains(c))
        {
            let rest = &line.text[indent + start + before_slug.len()..];
            let before = Line { text: &line.text[..indent + start + at], ..line };
            return (before, Some(unfenced(rest).text));
        }
        start = equals + 1;
    }
    (line, None)
}

/// As [`split_card`], but a title is read whole, whatever it holds.
pub(super) fn split_set_up_card<'a>(
    names: Names<'_>,
    line: Line<'a>,
    mut has_rules: bool,
) -> (Line<'a>, Option<&'a str>) {
    let (before, card) = split_card(line);
    if !has_rules && card.is_some() {
        let _ = each_statement(names, before, |words| {
            has_rules |= words == ["rules", "classic"];
            Ok(())
        });
    }
    if has_rules { (before, card) } else { (line, None) }
}

/// Whether words have the form of a `format` or `change` statement.
pub(super) fn is_amendment(names: Names<'_>, words: &[&str]) -> bool {
    match words {
        ["format", name, ..] => built_in(name).is_some(),
        ["change", rest @ ..] => {
            let name = names.mention(rest).map_or(1, |mention| mention.words);
            rest.iter().skip(name - 1).take(2).any(|word| word.contains('='))
        }
        _ => false,
    }
}
