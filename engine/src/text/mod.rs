//! Reads text in the forms in which people save it.
//!
//! [`Text`] holds a whole file and gives its lines; [`Decoder`] streams. Both take the
//! encoding from a byte-order mark, or else read UTF-8. They give UTF-8 with LF line ends, in which
//! full-width characters and unusual spaces have become their ASCII counterparts.
//!
//! ```
//! use stoker_engine::text::Text;
//!
//! let text = Text::decode("\u{feff}# a deck\r\n２\u{a0}wisp // cheap\r\n".as_bytes())?;
//! let line = text.lines().find(|line| !line.content().is_empty()).unwrap();
//! assert_eq!((line.number, line.content()), (2, "2 wisp"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decoder;
mod error;
mod fence;
mod notes;
mod suggest;
#[cfg(test)]
mod tests;

pub use decoder::Decoder;
pub use error::{LineError, NotText};
pub(crate) use fence::unfenced;
pub use notes::Noted;
pub(crate) use notes::{Notes, SKIPPED_TITLE, may_be_operation};
pub use suggest::{nearest, similar};

/// Stands for bytes that could not be decoded.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;
pub(crate) const NOT_UTF8: &str = "this line has bytes that are not UTF-8: save the file as UTF-8";

/// A whole file, decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text(String);

impl Text {
    /// Decodes a file's bytes.
    ///
    /// # Errors
    ///
    /// They hold control characters, as binary files do.
    pub fn decode(bytes: &[u8]) -> Result<Text, LineError<NotText>> {
        let mut decoder = Decoder::new(bytes);
        let mut decoded = Vec::new();
        while let Ok(true) = decoder.read_into(&mut decoded) {}
        let text = Text(String::from_utf8_lossy(&decoded).into_owned());
        let binary = text.lines().find(|line| line.text.bytes().any(is_binary));
        match binary.map(|line| line.error(NotText)) {
            Some(error) => Err(error),
            None => Ok(text),
        }
    }

    /// The decoded text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Every line, blank ones too.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        (1..).zip(self.0.lines()).map(|(number, text)| Line { number, text })
    }
}

/// One line of a [`Text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: u64,
    /// All of it but the line end.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// The line without its `#` or `//` comment, and without blanks at either end.
    pub fn content(&self) -> &'a str {
        let end = [self.text.find('#'), self.text.find("//")].into_iter().flatten().min();
        self.text[..end.unwrap_or(self.text.len())].trim()
    }

    /// An error on this line.
    pub fn error<C>(&self, cause: C) -> LineError<C> {
        LineError::new(self.number, self.text, cause)
    }
}

/// Whether a decoded byte is one that no text file holds.
#[inline]
pub(crate) fn is_binary(byte: u8) -> bool {
    // Vertical tab, form feed and DOS's end-of-file mark count as blanks.
    byte.is_ascii_control() && !matches!(byte, b'\t'..=b'\r' | 0x1a)
}
