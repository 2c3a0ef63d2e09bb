//! Turns a stream of bytes into plain UTF-8.

use std::io::{self, Read};

use super::UNDECODED;

const CHUNK: usize = 64 * 1024;

/// Decodes a stream a piece at a time, in constant memory.
///
/// A byte-order mark gives the encoding, which is otherwise UTF-8. Each run of bytes that cannot
/// be decoded becomes one U+FFFD.
pub struct Decoder<R> {
    source: R,
    chunk: Vec<u8>,
    decoder: encoding_rs::Decoder,
    decoded: String,
    after_undecoded: bool,
    after_return: bool,
    finished: bool,
}

impl<R: Read> Decoder<R> {
    /// Decodes `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Decoder {
            source,
            chunk: vec![0; 1024],
            decoder: encoding_rs::UTF_8.new_decoder(),
            decoded: String::new(),
            after_undecoded: false,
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
        let length = match self.source.read(&mut self.chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            read => read?,
        };
        self.finished = length == 0;
        self.decoded.clear();
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(length).expect("a small chunk"));
        // With that much room, it takes the whole chunk.
        let _ =
            self.decoder.decode_to_string(&self.chunk[..length], &mut self.decoded, self.finished);
        // Most inputs are short, and should not pay for a large buffer.
        if length == self.chunk.len() {
            self.chunk.resize(CHUNK.min(length * 4), 0);
        }

        let start = out.len();
        self.push_plain(out);
        self.unify_line_ends(out, start);
        Ok(true)
    }

    fn push_plain(&mut self, out: &mut Vec<u8>) {
        if self.decoded.is_ascii() {
            self.after_undecoded &= self.decoded.is_empty();
            return out.extend_from_slice(self.decoded.as_bytes());
        }
        for character in self.decoded.chars().filter_map(plain) {
            // At three bytes each, a title in another encoding would soon be too long a word.
            let repeated = self.after_undecoded && character == UNDECODED;
            self.after_undecoded = character == UNDECODED;
            if character.is_ascii() {
                out.push(character as u8);
            } else if !repeated {
                out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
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

/// What a character was meant as, or `None` if it is invisible.
fn plain(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\0'..='\x7f' => Some(character),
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
        _ if character.is_control() => Some(UNDECODED),
        _ => Some(character),
    }
}
