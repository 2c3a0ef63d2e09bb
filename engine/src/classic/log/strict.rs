//! The strict form, which spares other programs all forgiveness.

use super::statement::{Parsed, each_statement};
use super::{Entry, Log};
use crate::classic::deck::names;
use crate::text::{Line, LineError};

impl Log {
    /// Reads a log in the strict form, which every printed log has: ASCII with LF line ends, and
    /// one statement a line, in lower case, with single spaces, cards by slug, plain numbers and
    /// clauses in their usual order. Blank lines, `#` comments and default values are allowed.
    ///
    /// # Errors
    ///
    /// As for [`Log::parse`], or a line is not in that form.
    pub fn parse_strict(bytes: &[u8]) -> Result<Log, LineError> {
        let log = Log::parse(bytes)?;
        let mut entries =
            (0..).map_while(|index| Some((log.line(index)?, &log.entries[index]))).peekable();
        let mut first = true;
        for (number, raw) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            let line = Line { number, text: &String::from_utf8_lossy(raw) };
            let entry = entries.next_if(|&(at, _)| at == number).map(|(_, entry)| entry);
            check_line(line, entry, first)
                .map_err(|rule| line.error(format!("the strict form {rule}")))?;
            first &= line.content().is_empty();
        }
        drop(entries);
        Ok(log)
    }
}

fn check_line(line: Line<'_>, entry: Option<&Entry>, first: bool) -> Parsed<()> {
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
    require(!code.contains("//"), "starts comments with `#`")?;
    require(!code.bytes().any(|byte| byte.is_ascii_uppercase()), "is in lower case")?;
    require(!first || code == "rules classic", "starts with `rules classic`")?;

    let mut statements = Vec::new();
    each_statement(line, |words| {
        statements.push(words.join(" "));
        check_words(words)
    })?;
    require(statements.len() == 1, "has one statement a line")?;
    require(statements[0] == code, "has single spaces between words, and nothing else")?;
    match entry.map(Entry::to_string) {
        Some(canonical) if canonical != code => Err(format!("of this line is `{canonical}`")),
        _ => Ok(()),
    }
}

fn check_words(words: &[&str]) -> Parsed<()> {
    for (index, word) in words.iter().enumerate() {
        if let Some(mention) = names::mention(&words[index..])
            && word.split(':').next() != Some(mention.card.slug()).filter(|_| mention.words == 1)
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
