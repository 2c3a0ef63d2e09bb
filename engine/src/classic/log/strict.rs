//! The strict form, which spares other programs all forgiveness.

use std::collections::HashMap;

use super::amendments::split_card;
use super::statement::{Parsed, each_statement, mention};
use super::{Entry, Log};
use crate::classic::Format;
use crate::text::{Line, LineError};

/// The set-up lines whose words are all cards.
const CARD_LINES: [&str; 9] =
    ["hero", "power", "hand", "board", "weapon", "secrets", "deck", "dead", "died"];

impl Log {
    /// Reads a log in the strict form, which every printed log has: ASCII with LF line ends, and
    /// one statement a line, in lower case, with single spaces, cards by slug, plain numbers and
    /// clauses in their usual order. Blank lines, `#` comments and default values are allowed.
    /// `change` and `card` lines are exactly as they print.
    ///
    /// # Errors
    ///
    /// As for [`Log::parse`], or a line is not in that form.
    pub fn parse_strict(bytes: &[u8]) -> Result<Log, LineError> {
        let log = Log::parse(bytes)?;
        let mut entries =
            (0..).map_while(|index| Some((log.line(index)?, &log.entries[index]))).peekable();
        let format = &log.start.format;
        let amendments = format.amendments();
        let printed = amendments.iter().map(|line| (subject(line), &**line)).collect();
        let mut first = true;
        for (number, raw) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            let line = Line { number, text: &String::from_utf8_lossy(raw) };
            let entry = entries.next_if(|&(at, _)| at == number).map(|(_, entry)| entry);
            check_line(format, &printed, line, entry, first)
                .map_err(|rule| line.error(format!("the strict form {rule}")))?;
            first &= line.content().is_empty();
        }
        drop(entries);
        Ok(log)
    }
}

fn check_line(
    format: &Format,
    printed: &HashMap<&str, &str>,
    line: Line<'_>,
    entry: Option<&Entry>,
    first: bool,
) -> Parsed<()> {
    require(
        line.text.is_ascii() && !line.text.contains('\0'),
        "is ASCII, with no byte-order mark",
    )?;
    require(!line.text.contains('\r'), "ends lines with LF alone")?;
    let text = line.text.strip_suffix('\n').ok_or("has a final newline")?;
    let code = text.split_once('#').map_or(text, |(code, _)| code.trim_end_matches(' '));
    if code.is_empty() {
        return Ok(());
    }
    if !first && (split_card(line).1.is_some() || code.starts_with("change ")) {
        return check_amendment(printed, text);
    }
    require(!code.contains("//"), "starts comments with `#`")?;
    require(!code.bytes().any(|byte| byte.is_ascii_uppercase()), "is in lower case")?;
    require(!first || code == "rules classic", "starts with `rules classic`")?;

    let mut statements = Vec::new();
    each_statement(format.names(), line, |words| {
        statements.push(words.join(" "));
        check_words(format, words, entry.is_none() && CARD_LINES.contains(&words[0]))
    })?;
    require(statements.len() == 1, "has one statement a line")?;
    require(statements[0] == code, "has single spaces between words, and nothing else")?;
    match entry.map(Entry::to_string) {
        Some(canonical) if canonical != code => Err(format!("of this line is `{canonical}`")),
        _ => Ok(()),
    }
}

/// The keyword and the slug of a `change` or `card` line.
fn subject(line: &str) -> &str {
    line.split([':', '=']).next().unwrap_or(line).trim_end()
}

fn check_amendment(printed: &HashMap<&str, &str>, text: &str) -> Parsed<()> {
    let canonical = printed.get(subject(text)).ok_or(
        "has `change` and `card` lines only as they print: one for each card that differs, by slug",
    )?;
    let rest = text.strip_prefix(canonical);
    match rest.is_some_and(|rest| rest.is_empty() || rest.trim_start_matches(' ').starts_with('#'))
    {
        true => Ok(()),
        false => Err(format!("of this line is `{canonical}`")),
    }
}

fn check_words(format: &Format, words: &[&str], lists_cards: bool) -> Parsed<()> {
    for (index, word) in words.iter().enumerate() {
        if let Some(mention) = mention(format.names(), &words[index..])
            && word.split(':').next() != Some(mention.card.slug()).filter(|_| mention.words == 1)
            // A pack may call a card "Divine Shield", which is no card where an attribute is due.
            && ((lists_cards && index > 0) || mention.card.is_built_in())
        {
            return Err(format!("names cards by slug: write `{}`", mention.card));
        }
        for part in word.split([':', '=', '/']) {
            let plain = part.parse::<i128>().ok().is_none_or(|number| number.to_string() == part);
            require(plain, "has no leading zeros or plus signs")?;
            require(!part.is_empty(), "has no stray colons")?;
        }
    }
    Ok(())
}

fn require(holds: bool, rule: &str) -> Parsed<()> {
    if holds { Ok(()) } else { Err(rule.into()) }
}
