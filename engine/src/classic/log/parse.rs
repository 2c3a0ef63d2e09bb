//! Reads a whole log: the `rules` line, the set-up, and then the entries.

use super::amendments::{Amendments, Survey, is_amendment, split_card, split_set_up_card};
use super::set_up::{self, SetUp};
use super::statement::{Parsed, Words, describes_block, each_statement, is_keyword};
use super::{Entry, Expectation, Log, Operation, Source, operation};
use crate::classic::deck::names::{self, Names};
use crate::classic::{Format, Position};
use crate::text::{
    Line, LineError, NOT_UTF8, Notes, SKIPPED_TITLE, Text, UNDECODED, may_be_operation, unfenced,
};

/// The size of the largest log that is read: 64 MiB.
pub const MAX_BYTES: usize = 64 << 20;

/// How much text, comments aside, may come before the `rules` line as a title.
const LONGEST_TITLE: usize = 1024;
const RULES_FIRST: &str = "a classic log starts with `rules classic`";
const SKIPPED_FENCE: &str = "the words after this fence are skipped, as they start no statement";

/// Whether a file that starts with these bytes is meant as a `classic` log. A misspelt or
/// forgotten `rules` line counts, so that [`Log::parse`] can name the mistake.
///
/// `None` asks for more bytes; at the end of the file it means no.
pub fn is_classic(start: &[u8]) -> Option<bool> {
    let Ok(text) = Text::decode(start) else { return Some(false) };
    let mut seen = 0;
    for line in text.lines() {
        let mut found = false;
        let content = line.content();
        let text = &content[..content.floor_char_boundary(LONGEST_TITLE)].replace(UNDECODED, " ");
        let (before, card) = split_card(Line { text, ..line });
        found |= before.text.is_empty() && card.is_some();
        for line in [Line { text, ..line }].into_iter().chain(card.map(|_| before)) {
            let _ = each_statement(Names::BUILT_IN, line, |words| {
                found |= match words {
                    ["rules", name] => strsim::osa_distance(name, "classic") <= 2,
                    ["player", "1" | "2", class] => names::class(class).is_ok(),
                    _ => false,
                };
                Ok(())
            });
        }
        seen += content.len();
        if found || seen > LONGEST_TITLE {
            return Some(found);
        }
    }
    None
}

impl Log {
    /// The built-in format that a log's `format` line names, without reading the rest.
    pub fn stated_format(bytes: &[u8]) -> Option<&'static Format> {
        let text = Text::decode(bytes).ok()?;
        Survey::of(&text, Format::classic().names()).ok()?.base
    }

    /// Reads a log, forgiving its form. Whether it obeys the rules shows when it is replayed.
    ///
    /// # Errors
    ///
    /// A line cannot be understood, the set-up is impossible, or there are over [`MAX_BYTES`].
    pub fn parse(bytes: &[u8]) -> Result<Log, LineError> {
        Log::parse_in(Format::classic(), bytes)
    }

    /// As [`parse`](Log::parse), with a format whose packs and changes apply after the log's own.
    /// A log without a `format` line is of the built-in format that this one amends.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Log::parse).
    pub fn parse_in(format: &Format, bytes: &[u8]) -> Result<Log, LineError> {
        Log::parse_at_most_in(format, bytes, usize::MAX)
    }

    /// As [`parse_in`](Log::parse_in), for a reader that takes only so many operations.
    ///
    /// # Errors
    ///
    /// Also at the first operation too many, without parsing the rest.
    pub fn parse_at_most_in(
        format: &Format,
        bytes: &[u8],
        operations: usize,
    ) -> Result<Log, LineError> {
        if bytes.len() > MAX_BYTES {
            let cause = format!("a classic log can have at most {} MiB", MAX_BYTES >> 20);
            return Err(LineError::new(1, "", cause));
        }
        let text = Text::decode(bytes).map_err(|error| error.map(|cause| cause.to_string()))?;
        let mut amendments = Amendments::survey(&text, format)?;
        let named = amendments.unchanged().clone();
        let mut parser = Parser { most_operations: operations, ..Parser::default() };
        for line in text.lines() {
            if describes_block(line) {
                parser.notes.push(|| line.error(SKIPPED_FENCE.into()));
                continue;
            }
            let read = parser.read_line(line, &named, &mut amendments);
            // A mistake in the set-up comes before any on a later line, so it is named first.
            if let (Some(begin), None) = (parser.begin, &parser.start) {
                parser.start = Some(parser.set_up.build(&amendments.finish()?, begin)?);
            }
            read.map_err(|cause| match line.content().contains(UNDECODED) {
                true => line.error(NOT_UTF8.into()),
                false => line.error(cause),
            })?;
        }

        let Some((seed, start)) = parser.start else {
            let mut filled = text.lines().filter(|line| !line.content().is_empty());
            let (line, cause) = if parser.has_rules {
                (filled.last(), "the log ends without `begin`")
            } else {
                (filled.next(), RULES_FIRST)
            };
            return Err(line.unwrap_or(Line { number: 1, text: "" }).error(cause.into()));
        };
        let board_lines = parser.set_up.board_lines();
        let Parser { entries, entry_lines, notes, .. } = parser;
        let source = Some(Source { text, board_lines, entry_lines, notes });
        Ok(Log { seed, start, entries, source })
    }
}

#[derive(Default)]
struct Parser<'a> {
    has_rules: bool,
    /// The line of the title, once there is one.
    title: Option<u64>,
    set_up: SetUp<'a>,
    begin: Option<Line<'a>>,
    start: Option<(u64, Position)>,
    entries: Vec<Entry>,
    entry_lines: Vec<u64>,
    operations: usize,
    most_operations: usize,
    notes: Notes,
}

impl<'a> Parser<'a> {
    /// `format` knows the cards' names, but lacks the log's changes.
    fn read_line(
        &mut self,
        line: Line<'a>,
        format: &Format,
        amendments: &mut Amendments<'a>,
    ) -> Parsed<()> {
        let names = format.names();
        let (before, card) = match self.begin {
            None => split_set_up_card(names, line, self.has_rules),
            Some(_) => (line, None),
        };
        if !self.has_rules && card.is_none() && split_card(line).1.is_some() {
            self.note_title(line);
        }
        each_statement(names, before, |unread| {
            self.read(line, &mut Words { format, unread }, amendments)
        })?;
        if card.is_some() && self.begin.is_some() { Err(belongs_to_set_up("card")) } else { Ok(()) }
    }

    fn read(
        &mut self,
        line: Line<'a>,
        words: &mut Words<'_>,
        amendments: &mut Amendments<'a>,
    ) -> Parsed<()> {
        if !self.has_rules {
            self.read_header(line, words)
        } else if words.take("rules") {
            Err("`rules` is given twice: a file holds one log".into())
        } else if self.begin.is_some() {
            let entry = read_entry(words)?;
            self.operations += usize::from(matches!(entry, Entry::Act { .. }));
            if self.operations > self.most_operations {
                return Err(format!(
                    "a log may have at most {} operations here",
                    self.most_operations
                ));
            }
            self.entries.push(entry);
            self.entry_lines.push(line.number);
            Ok(())
        } else if words.take("begin") {
            self.begin = Some(line);
            words.finish()
        } else if words.take("change") {
            amendments.add_change(line, words)
        } else {
            self.set_up.add(line, words)
        }
    }

    /// One line may stand above `rules` as a title, unless it starts like a line of the log.
    fn read_header(&mut self, line: Line<'_>, words: &mut Words<'_>) -> Parsed<()> {
        let on_title = self.title == Some(line.number);
        if is_amendment(words.format.names(), words.unread) {
            self.note_title(line);
        }
        match words.unread {
            ["rules", "classic"] => self.has_rules = true,
            // As in `My log; seed 7`.
            ["deal"] | ["seed" | "turn" | "player", _, ..] if on_title => self.note_title(line),
            _ if on_title => {}
            ["rules", ..] => {
                words.take("rules");
                words.one_of("rule set", &["classic"])?;
                words.finish()?;
            }
            // A space in another encoding joins a keyword to its neighbours.
            [first, ..] if self.title.is_none() && !first.split(UNDECODED).any(is_keyword) => {
                self.title = Some(line.number);
                let title = unfenced(line.content()).text.split([' ', '\t', ',', ';']);
                if may_be_operation(title.take_while(|word| !word.eq_ignore_ascii_case("rules"))) {
                    self.note_title(line);
                }
            }
            _ => return Err(RULES_FIRST.into()),
        }
        Ok(())
    }

    fn note_title(&mut self, line: Line<'_>) {
        if self.notes.as_slice().last().is_none_or(|note| note.line != line.number) {
            self.notes.push(|| line.error(SKIPPED_TITLE.into()));
        }
    }
}

fn belongs_to_set_up(keyword: &str) -> String {
    format!("`{keyword}` belongs to the set-up, before `begin`")
}

fn read_entry(words: &mut Words<'_>) -> Parsed<Entry> {
    match words.peek().unwrap_or_default() {
        "expect" => {
            words.take("expect");
            Expectation::read(words).map(Entry::Expect)
        }
        word if operation::KEYWORDS.contains(&word) => {
            Operation::read(words).map(|(operation, rolls)| Entry::Act { operation, rolls })
        }
        "begin" => Err("`begin` is given twice".into()),
        word if set_up::keywords().chain(["player"]).any(|keyword| keyword == word) => {
            Err(belongs_to_set_up(word))
        }
        "result" | "1" | "2" => Err("a line of the answer needs `expect` before it".into()),
        word => Err(names::unknown(
            "operation",
            word,
            operation::KEYWORDS.into_iter().chain(["expect"]),
        )),
    }
}
