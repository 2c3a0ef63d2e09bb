//! Reads the games of an HSReplay file, one at a time.

use std::io::{self, BufReader, Read, Take};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use quick_xml::events::{BytesStart, Event};
use stoker_engine::classic::Format;

use super::Recording;
use super::element::{Draft, Element};
use crate::import::fault::{BadReplay, MAX_BYTES, MAX_DEPTH};

/// Each game, or why it cannot be used.
pub struct Games<R> {
    reader: quick_xml::Reader<BufReader<DecodeReaderBytes<Limited<R>, Vec<u8>>>>,
    buffer: Vec<u8>,
    depth: usize,
    format: Format,
}

/// A game that is being read.
struct Open {
    depth: usize,
    draft: Result<Draft, BadReplay>,
}

impl<R: Read> Games<R> {
    pub fn new(source: R, format: &Format) -> Games<R> {
        let source = Limited(source.take(MAX_BYTES + 1));
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source);
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(text));
        let config = reader.config_mut();
        // A browser's note above the root is no XML.
        config.allow_dangling_amp = true;
        config.trim_text_start = true;
        Games { reader, buffer: Vec::new(), depth: 0, format: format.clone() }
    }

    /// The outer fault ends the file, and the inner one only its game.
    pub fn next(&mut self) -> Result<Option<Result<Recording, BadReplay>>, BadReplay> {
        let mut game = None::<Open>;
        loop {
            self.buffer.clear();
            let at = self.reader.buffer_position();
            let event = self.reader.read_event_into(&mut self.buffer);
            let (opens, closes) = match &event {
                Ok(Event::Start(start)) => (Some(start), false),
                Ok(Event::Empty(start)) => (Some(start), true),
                Ok(Event::End(_)) => (None, true),
                Ok(Event::Eof) if self.depth == 0 => return Ok(None),
                Ok(Event::Eof) => return Err(BadReplay::CutOff),
                Ok(_) => continue,
                Err(error) => return Err(fault(error, at)),
            };
            if let Some(start) = opens {
                self.depth += 1;
                if self.depth > MAX_DEPTH {
                    return Err(BadReplay::TooDeep);
                }
                enter(&mut game, start, self.depth, at, &self.format);
            }
            if closes {
                self.depth -= 1;
                if let Some(game) = game.take_if(|game| game.depth > self.depth) {
                    return Ok(Some(game.draft.and_then(Draft::finish)));
                }
                if let Some(Open { draft: Ok(draft), .. }) = &mut game {
                    draft.close();
                }
            }
        }
    }
}

fn enter(game: &mut Option<Open>, start: &BytesStart<'_>, depth: usize, at: u64, format: &Format) {
    let element = Element { start, at };
    match game {
        None if start.name().0 == "Game" => {
            *game = Some(Open { depth, draft: Draft::new(&element, format) })
        }
        Some(Open { draft, .. }) => {
            if let Ok(Err(fault)) = draft.as_mut().map(|draft| draft.open(&element)) {
                *draft = Err(fault);
            }
        }
        None => {}
    }
}

fn fault(error: &quick_xml::Error, at: u64) -> BadReplay {
    use quick_xml::errors::SyntaxError::InvalidBangMarkup;
    match error {
        quick_xml::Error::Io(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            BadReplay::TooLarge
        }
        quick_xml::Error::Io(error) => BadReplay::Read(io::Error::other(error.clone())),
        // All other errors of syntax are markup that the end of the file leaves open.
        quick_xml::Error::Syntax(syntax) if *syntax != InvalidBangMarkup => BadReplay::CutOff,
        _ => BadReplay::Malformed { at, cause: error.to_string() },
    }
}

/// Fails once more than `MAX_BYTES` have come, so that an endless stream ends too.
struct Limited<R>(Take<R>);

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if self.0.limit() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(count) }
    }
}
