//! Turns a stream in any common encoding into plain UTF-8.

use std::io::{self, Read};

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK: usize = 64 * 1024;
/// How many non-ASCII bytes in a row are kept waiting for the rest of their run.
const LONGEST_HELD_RUN: usize = 4096;

/// Decodes a stream a piece at a time, in constant memory.
pub struct Decoder<R> {
    source: R,
    chunk: Vec<u8>,
    pending: Vec<u8>,
    encoding: Encoding,
    after_return: bool,
    finished: bool,
}

enum Encoding {
    Unknown,
    /// ASCII stands for itself, and each run of other bytes is judged alone: files that were
    /// pasted together mix encodings.
    Bytes,
    Utf16(encoding_rs::Decoder),
}

impl<R: Read> Decoder<R> {
    /// Decodes `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Decoder {
            source,
            chunk: vec![0; 1024],
            pending: Vec::new(),
            encoding: Encoding::Unknown,
            after_return: false,
            finished: false,
        }
    }

    /// Appends the next piece, which may be empty, to `out`. False means that none was left.
    ///
    /// # Errors
    ///
    /// The source fails.
    pub fn read_into(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        if self.finished {
            return Ok(false);
        }
        match self.source.read(&mut self.chunk) {
            Ok(length) => {
                self.finished = length == 0;
                self.pending.extend_from_slice(&self.chunk[..length]);
                // Most inputs are short, and should not pay for a large buffer.
                if length == self.chunk.len() {
                    self.chunk.resize(CHUNK.min(length * 4), 0);
                }
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        if matches!(self.encoding, Encoding::Unknown) && (self.pending.len() >= 4 || self.finished)
        {
            self.encoding = sniff(&self.pending);
        }

        let start = out.len();
        match &mut self.encoding {
            Encoding::Unknown => {}
            Encoding::Bytes => {
                let ready =
                    if self.finished { self.pending.len() } else { whole_runs(&self.pending) };
                decode_bytes(&self.pending[..ready], out);
                self.pending.drain(..ready);
            }
            Encoding::Utf16(decoder) => {
                // A pair of bytes gives at most three, and a few may be left from the last piece.
                let mut text = String::with_capacity(2 * self.pending.len() + 16);
                let _ = decoder.decode_to_string(&self.pending, &mut text, self.finished);
                push_plain(&text, out);
                self.pending.clear();
            }
        }
        self.unify_line_ends(out, start);
        Ok(true)
    }

    fn unify_line_ends(&mut self, out: &mut Vec<u8>, start: usize) {
        if !self.after_return && memchr::memchr(b'\r', &out[start..]).is_none() {
            return;
        }
        let mut kept = start;
        for index in start..out.len() {
            let byte = out[index];
            out[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        out.truncate(kept);
    }
}

/// A UTF-8 mark needs no case here: it decodes to a character that is dropped.
fn sniff(start: &[u8]) -> Encoding {
    match start {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Encoding::Utf16(UTF_16LE.new_decoder()),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Encoding::Utf16(UTF_16BE.new_decoder()),
        _ => Encoding::Bytes,
    }
}

/// How much of `bytes` can be decoded without cutting a character in two.
fn whole_runs(bytes: &[u8]) -> usize {
    let run = bytes.iter().rposition(u8::is_ascii).map_or(0, |last| last + 1);
    if bytes.len() - run <= LONGEST_HELD_RUN {
        return run;
    }
    match str::from_utf8(&bytes[run..]) {
        Err(error) if error.error_len().is_none() => run + error.valid_up_to(),
        Err(_) => bytes.len() - (bytes.len() - run) % 2,
        Ok(_) => bytes.len(),
    }
}

fn decode_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    if bytes.is_ascii() {
        return out.extend_from_slice(bytes);
    }
    for run in bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        if let Ok(text) = str::from_utf8(run) {
            push_plain(text, out);
        } else {
            let run = run.strip_prefix("\u{feff}".as_bytes()).unwrap_or(run);
            let western = run.len() == 1 || run.iter().all(|&byte| byte == 0xa0);
            let encoding = if western { WINDOWS_1252 } else { GBK };
            push_plain(&encoding.decode_without_bom_handling(run).0, out);
        }
    }
}

fn push_plain(text: &str, out: &mut Vec<u8>) {
    for character in text.chars() {
        if character.is_ascii() {
            out.push(character as u8);
        } else if let Some(plain) = plain(character) {
            out.extend_from_slice(plain.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}

/// What a character was meant as, or `None` if it is invisible.
fn plain(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => {
            None
        }
        '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_OFFSET),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
        '、' => Some(','),
        _ if character.is_whitespace() => Some(' '),
        _ if character.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(character),
    }
}
