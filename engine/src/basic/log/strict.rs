//! The strict form: ASCII, LF, single spaces, no leading zeros or signs, no blank lines.

use std::io::{BufRead, BufReader, Read};

use super::{Fault, Log, MAX_TOKEN_BYTES, ReadError};
use crate::Game;
use crate::basic::{Op, State, Subtask};
use crate::chance::NoChance;
use crate::text::{LineError, NotText, is_binary};

/// Holds the longest legal line, `summon 7 100 100\n`.
const WINDOW: usize = 17;

/// Reads a strict line from the start of `text`. Returns its operation and its length.
///
/// It takes every legal line, but leaves some illegal ones, such as `attack 10 0`, to slower code.
#[inline(always)]
pub(super) fn parse_line(text: &[u8; WINDOW]) -> Option<(Op, usize)> {
    let digit = |at: usize| text[at].is_ascii_digit().then_some(text[at] & 0xf);
    if text.starts_with(b"summon ") && text[8] == b' ' {
        let rest = u64::from_le_bytes(*text.last_chunk()?);
        let (attack, attack_bytes) = number(rest as u32, b' ')?;
        let (health, health_bytes) = number((rest >> (8 * attack_bytes)) as u32, b'\n')?;
        Some((Op::summon(digit(7)?, attack, health), (9 + attack_bytes + health_bytes) as usize))
    } else if text.starts_with(b"attack ") && text[8] == b' ' && text[10] == b'\n' {
        Some((Op::attack(digit(7)?, digit(9)?), 11))
    } else {
        text.starts_with(b"end\n").then_some((Op::End, 4))
    }
}

/// Reads one to three digits and `end` from the bytes of `word`, and says how many bytes that was.
/// The number of digits is unpredictable, so nothing branches on it.
#[inline(always)]
fn number(word: u32, end: u8) -> Option<(u8, u32)> {
    const LEAST: [u32; 4] = [u32::MAX, 0, 10, 100];
    let digits = word ^ 0x3030_3030;
    let not_digits = (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080;
    let length = (not_digits | 1 << 31).trailing_zeros() / 8;
    let [hundreds, tens, ones, _] = (digits << (8 * (3 - length))).to_le_bytes().map(u32::from);
    let value = 100 * hundreds + 10 * tens + ones;
    let valid = value >= LEAST[length as usize] && (word >> (8 * length)) as u8 == end;
    Some((u8::try_from(value).ok().filter(|_| valid)?, length + 1))
}

/// Validates a test as a judge would, and returns its number of operations.
///
/// # Errors
///
/// The source fails, or the log breaks the strict form, the rules, the subtask's promise or the
/// limit of `max_ops`.
pub fn validate(source: impl Read, subtask: Subtask, max_ops: u64) -> Result<u64, ReadError> {
    let mut source = BufReader::new(source);
    let mut line = Vec::new();
    let mut read_line = |line: &mut Vec<u8>| {
        line.clear();
        source.by_ref().take(MAX_TOKEN_BYTES as u64).read_until(b'\n', line).map(|read| read > 0)
    };
    let error =
        |number, line: &[u8], fault| LineError::new(number, &String::from_utf8_lossy(line), fault);

    read_line(&mut line)?;
    let count = parse_count(&line, max_ops).map_err(|fault| error(1, &line, fault))?;
    let mut state = State::default();
    let mut found = 0;
    while read_line(&mut line)? {
        found += 1;
        play_line(&line, &mut state, subtask).map_err(|fault| error(found + 1, &line, fault))?;
    }
    if found != count {
        return Err(
            LineError::new(1, &count.to_string(), Fault::WrongCount { count, found }).into()
        );
    }
    Ok(count)
}

fn parse_count(line: &[u8], limit: u64) -> Result<u64, Fault> {
    if line.is_empty() {
        return Err(Fault::Empty);
    }
    check_form(line)?;
    let digits = line.trim_ascii_end();
    if !digits.iter().all(u8::is_ascii_digit) {
        return Err(Fault::NotStrict("the first line must be the count alone"));
    }
    let found = String::from_utf8_lossy(digits).into_owned();
    match found.parse() {
        Ok(count) if count <= limit => Ok(count),
        Ok(count) => Err(Fault::TooManyOps { count, limit }),
        Err(_) => {
            Err(Fault::BadNumber { field: "the count", found, range: "0..18446744073709551615" })
        }
    }
}

fn play_line(line: &[u8], state: &mut State, subtask: Subtask) -> Result<(), Fault> {
    let mut window = [0; WINDOW];
    window.iter_mut().zip(line).for_each(|(slot, &byte)| *slot = byte);
    let op = parse_line(&window).map_or_else(|| parse_unusual(line), |(op, _)| Ok(op))?;
    state.check(op)?;
    state.check_promise(op, subtask)?;
    state.play_unchecked(op, &mut NoChance);
    Ok(())
}

/// Reads a line that [`parse_line`] left, or says why it is not an operation in the strict form.
fn parse_unusual(line: &[u8]) -> Result<Op, Fault> {
    check_form(line)?;
    // After an operation, nothing can pass for a title.
    match Log::parse(&[b"end\n", line].concat()) {
        Ok(Log { ops }) if ops.len() == 2 && format!("{}\n", ops[1]).as_bytes() == line => {
            Ok(ops[1])
        }
        Err(ReadError::Line(error)) => Err(error.cause),
        _ => Err(Fault::NotStrict("a line must be one operation alone")),
    }
}

fn check_form(line: &[u8]) -> Result<(), Fault> {
    let has = |test: fn(&u8) -> bool| line.iter().any(test);
    let text = line.strip_suffix(b"\n").unwrap_or(line);
    let items = || text.split(|&byte| byte == b' ');
    Err(Fault::NotStrict(match line {
        [0xef, 0xbb, 0xbf, ..] => "a byte-order mark; save the file as plain ASCII",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16; save the file as plain ASCII",
        _ if has(|&byte| is_binary(byte)) => return Err(NotText.into()),
        _ if !line.is_ascii() => "a character outside ASCII",
        _ if has(|&byte| byte == b'\r') => {
            "a carriage return; lines must end in LF, not CRLF or CR"
        }
        _ if text.trim_ascii().is_empty() => "a blank line",
        _ if has(|&byte| byte == b'\t') => "a tab; items must be parted by single spaces",
        _ if text.iter().any(u8::is_ascii_control) => "a control character, such as a form feed",
        [b' ', ..] => "a space at the start of the line",
        [.., b' ', b'\n'] => "a space at the end of the line",
        _ if items().any(<[u8]>::is_empty) => "items must be parted by single spaces",
        _ if has(|byte| b"#/".contains(byte)) => "a comment",
        _ if has(|byte| b",;".contains(byte)) => {
            "`,` or `;`; items must be parted by single spaces"
        }
        _ if has(u8::is_ascii_uppercase) => "a capital letter",
        _ if items().any(|item| matches!(item, [b'+' | b'-', ..])) => "a number with a sign",
        _ if items().any(|item| matches!(item, [b'0', b'0'..=b'9', ..])) => "a leading zero",
        [.., b'\n'] => return Ok(()),
        _ if line.len() == MAX_TOKEN_BYTES => "the line is too long",
        _ => "no final newline",
    }))
}
