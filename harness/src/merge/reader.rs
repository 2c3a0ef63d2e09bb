//! Reads the reports in a stream, one at a time.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::Deserialize;
use serde_json::Value;
use serde_json::error::Category;

use super::MergeFault;
use crate::files::shown;

/// Several times the report of the largest round robin.
pub const MAX_BYTES: u64 = 64 << 20;
const SHOWN_BYTES: usize = 80;

pub struct Reports<'a, R> {
    file: &'a str,
    text: io::Take<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    read: u64,
}

impl<'a, R: Read> Reports<'a, R> {
    pub fn new(file: &'a str, source: R) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source);
        Reports { file, text: BufReader::new(text).take(MAX_BYTES), read: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Value>, MergeFault> {
        let file = match self.read {
            0 => self.file.to_owned(),
            read => format!("report {} in {}", read + 1, self.file),
        };
        self.text.set_limit(MAX_BYTES);
        let start = match self.skip_gap() {
            Err(source) => return Err(MergeFault::Read { file, source }),
            Ok(None) if self.text.limit() == 0 => return Err(MergeFault::TooLarge { file }),
            Ok(None) if self.read == 0 => return Err(MergeFault::Empty { file }),
            Ok(None) => return Ok(None),
            Ok(Some(start)) => start,
        };
        self.read += 1;
        let report = Value::deserialize(&mut serde_json::Deserializer::from_reader(&mut self.text));
        report.map(Some).map_err(|error| match error.classify() {
            Category::Io => MergeFault::Read { file, source: error.into() },
            Category::Eof if self.text.limit() == 0 => MergeFault::TooLarge { file },
            Category::Eof => MergeFault::CutShort { file },
            _ => MergeFault::NotJson { file, cause: error.to_string(), start },
        })
    }

    /// Passes white space, and the byte-order marks that joined files have between their reports.
    /// It gives the start of the line that follows.
    fn skip_gap(&mut self) -> io::Result<Option<String>> {
        let is_gap =
            |byte: &&u8| byte.is_ascii_whitespace() || "\u{feff}".as_bytes().contains(byte);
        loop {
            let ahead = self.text.fill_buf()?;
            let gap = ahead.iter().take_while(is_gap).count();
            if gap == 0 {
                let start = String::from_utf8_lossy(&ahead[..ahead.len().min(SHOWN_BYTES)]);
                return Ok(start.lines().next().map(shown));
            }
            self.text.consume(gap);
        }
    }
}
