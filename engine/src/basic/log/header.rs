//! Tells apart what can precede the first operation: a title, the count, a misspelt operation.

use std::io::Read;

use super::reader::{is_numeric, keyword, not_an_operation};
use super::scanner::Scanner;
use super::{Fault, ReadError};
use crate::basic::MAX_STAT;
use crate::text::{LineError, Notes, SKIPPED_TITLE, UNDECODED, may_be_operation, unfenced};

const MAX_TITLE_WORDS: usize = 200;
/// Words after which numbers are no sign of an operation, as in `Sample Input 1 8 summon …`.
const LABELS: [&str; 9] =
    ["sample", "input", "example", "test", "case", "log", "样例", "输入", "示例"];

pub(super) struct Header {
    pub count: Option<Count>,
    /// The scanner stopped at an operation's word.
    pub at_first_word: bool,
    pub notes: Notes,
}

pub(super) struct Count(LineError<u64>);

impl Count {
    pub fn check(self, found: u64) -> Result<(), ReadError> {
        if self.0.cause == found {
            return Ok(());
        }
        Err(self.0.map(|count| Fault::WrongCount { count, found }).into())
    }
}

struct Token {
    text: String,
    place: LineError<()>,
}

impl Token {
    fn line(&self) -> u64 {
        self.place.line
    }

    fn is_number(&self) -> bool {
        is_numeric(&self.text)
    }

    fn is_label(&self) -> bool {
        LABELS.iter().any(|label| self.text.to_lowercase().contains(label))
    }

    fn announces_count(&self) -> bool {
        let names = ["n", "count", "ops", "operations"];
        self.text.ends_with(':') || names.iter().any(|name| self.text.eq_ignore_ascii_case(name))
    }

    fn resembles_operation(&self) -> bool {
        let word = self.text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        let within = |edits, keyword| strsim::osa_distance(&word, keyword) <= edits;
        // A space in another encoding joins an operation to its neighbours.
        self.text.split(UNDECODED).any(|piece| keyword(piece.as_bytes()).is_some())
            || within(2, "summon")
            || within(2, "attack")
            || within(1, "end")
            || ["sum", "summ", "att", "atk", "endturn", "ends", "ended", "结束", "召唤", "攻击"]
                .contains(&&*word)
    }

    fn unexpected(&self) -> ReadError {
        self.place.clone().map(|()| not_an_operation(self.text.clone())).into()
    }

    fn count(&self) -> Result<Count, ReadError> {
        let place = self.place.clone();
        let Ok(count) = self.text.parse() else {
            let (field, found, range) = ("the count", self.text.clone(), "0..18446744073709551615");
            return Err(place.map(|()| Fault::BadNumber { field, found, range }).into());
        };
        Ok(Count(place.map(|()| count)))
    }
}

pub(super) fn read(scanner: &mut Scanner<impl Read>) -> Result<Header, ReadError> {
    let mut tokens = Vec::new();
    let mut first_op_line = None;
    while scanner.advance()? {
        let token = Token { text: scanner.token_text(), place: scanner.token_place() };
        if keyword(scanner.token()).is_some() {
            first_op_line = Some(token.line());
            break;
        }
        if tokens.len() == MAX_TITLE_WORDS {
            find_count(&tokens, None)?;
            return Err(scanner.token_error(Fault::LongTitle(MAX_TITLE_WORDS)));
        }
        tokens.push(token);
    }

    let count = find_count(&tokens, first_op_line)?;
    if count.is_none() && first_op_line.is_none() {
        if let Some(token) = tokens.iter().find(|token| token.text.contains(UNDECODED)) {
            return Err(token.unexpected());
        }
        let place = tokens.pop().map_or(LineError::new(1, "", ()), |token| token.place);
        return Err(place.map(|()| Fault::Empty).into());
    }
    Ok(Header {
        notes: doubtful_titles(&tokens, count),
        count: count.map(Token::count).transpose()?,
        at_first_word: first_op_line.is_some(),
    })
}

fn doubtful_titles(tokens: &[Token], count: Option<&Token>) -> Notes {
    let mut notes = Notes::default();
    for line in tokens.chunk_by(|a, b| a.line() == b.line()) {
        let first = &line[0];
        let names_count = count.is_some_and(|count| count.line() == first.line())
            && (first.announces_count() || first.is_label());
        let names_language = unfenced(&first.place.text).text.is_empty();
        if !names_count
            && !names_language
            && may_be_operation(line.iter().map(|token| &*token.text))
        {
            notes.push(|| first.place.clone().map(|()| SKIPPED_TITLE.into()));
        }
    }
    notes
}

fn find_count(tokens: &[Token], first_op_line: Option<u64>) -> Result<Option<&Token>, ReadError> {
    let mut before = 0;
    for line in tokens.chunk_by(|a, b| a.line() == b.line()) {
        if line.iter().all(Token::is_number) {
            // A line of numbers starts with the count, which only operations may follow.
            let stray = misspelt_line(&tokens[..before]).or(tokens.get(before + 1));
            return stray.map_or(Ok(Some(&line[0])), |token| Err(token.unexpected()));
        }
        before += line.len();
    }
    if let Some(index) = (0..tokens.len()).find(|&index| is_misspelt(tokens, index, first_op_line))
    {
        return Err(tokens[index].unexpected());
    }

    // A number that ends a title's line numbers the title, as in `Sample Input 1`.
    let [.., previous, last] = tokens else { return Ok(None) };
    let is_count = first_op_line.is_none_or(|line| line == last.line())
        || previous.is_number()
        || previous.announces_count();
    Ok((is_count && last.is_number()).then_some(last))
}

/// Above a count on a line of its own, only a line shaped like an operation is no title.
fn misspelt_line(title: &[Token]) -> Option<&Token> {
    let is_argument = |token: &Token| token.text.parse().is_ok_and(|n: u8| n <= MAX_STAT);
    let mut lines = title.chunk_by(|a, b| a.line() == b.line());
    lines.find(|line| line[0].resembles_operation() && line[1..].iter().all(is_argument))?.first()
}

/// Without such a count, a word is suspect by its spelling or by the numbers around it.
fn is_misspelt(tokens: &[Token], index: usize, first_op_line: Option<u64>) -> bool {
    let (word, after) = (&tokens[index], &tokens[index + 1..]);
    if word.is_number() || word.is_label() {
        return false;
    }
    let in_sentence = after.first().is_some_and(|next| {
        next.line() == word.line() && !next.is_number() && !next.resembles_operation()
    });
    let arguments = after.iter().take_while(|token| token.is_number()).count();
    let between_count_and_op = first_op_line == Some(word.line())
        && tokens[..index].iter().any(Token::is_number)
        && !after.iter().any(Token::is_number);
    (word.resembles_operation() && !in_sentence) || arguments >= 2 || between_count_and_op
}
