//! Notes how a stream starts and ends, which decides what can be appended to it.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};

pub struct Edges<R> {
    source: R,
    /// Enough for a byte-order mark.
    start: Vec<u8>,
    last: Option<u8>,
}

impl<R> Edges<R> {
    pub fn new(source: R) -> Edges<R> {
        Edges { source, start: Vec::new(), last: None }
    }

    pub fn is_utf16(&self) -> bool {
        Encoding::for_bom(&self.start).is_some_and(|(encoding, _)| encoding != UTF_8)
    }

    pub fn ends_a_line(&self) -> bool {
        matches!(self.last, None | Some(b'\n' | b'\r'))
    }
}

impl<R: Read> Read for Edges<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        let bytes = &buffer[..length];
        self.start.extend(bytes.iter().take(3 - self.start.len()));
        self.last = bytes.last().copied().or(self.last);
        Ok(length)
    }
}
