//! Notes how a stream starts and ends, which decides what can be appended to it.

use std::io::{self, Read};

pub struct Edges<R> {
    source: R,
    /// The first two bytes.
    start: Vec<u8>,
    last: Option<u8>,
}

impl<R> Edges<R> {
    pub fn new(source: R) -> Edges<R> {
        Edges { source, start: Vec::new(), last: None }
    }

    pub fn is_utf16(&self) -> bool {
        matches!(self.start[..], [0xff, 0xfe] | [0xfe, 0xff] | [0, _] | [_, 0])
    }

    pub fn ends_a_line(&self) -> bool {
        matches!(self.last, None | Some(b'\n' | b'\r'))
    }
}

impl<R: Read> Read for Edges<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        let bytes = &buffer[..length];
        self.start.extend(bytes.iter().take(2 - self.start.len()));
        self.last = bytes.last().copied().or(self.last);
        Ok(length)
    }
}
