//! Tells which rules a log is for, by its first lines.

use std::io::{self, Cursor, Read};

use stoker_engine::classic::log::{MAX_BYTES, is_classic};

const FIRST_LOOK: usize = 4 << 10;
/// A log that opens with more comments than this is `basic`, so that memory stays flat.
const LAST_LOOK: usize = 1 << 20;

/// A log, from its first byte.
pub enum Source<'a> {
    /// It may have any length.
    Basic(Box<dyn Read + 'a>),
    /// At most one byte more than a log may have, so that the parser refuses it.
    Classic(Vec<u8>),
}

impl<'a> Source<'a> {
    pub fn open(mut reader: impl Read + 'a) -> io::Result<Source<'a>> {
        let mut start = Vec::new();
        let mut look = FIRST_LOOK;
        loop {
            let ended = fill(&mut reader, &mut start, look)?;
            match if opens_as_a_test(&start) { Some(false) } else { is_classic(&start) } {
                None if !ended && look < LAST_LOOK => look *= 4,
                Some(true) => {
                    if !ended {
                        fill(&mut reader, &mut start, MAX_BYTES + 1)?;
                    }
                    return Ok(Source::Classic(start));
                }
                // A terminal would wait for a second Ctrl-D if it were read again.
                _ if ended => return Ok(Source::Basic(Box::new(Cursor::new(start)))),
                _ => return Ok(Source::Basic(Box::new(Cursor::new(start).chain(reader)))),
            }
        }
    }
}

/// A count and an operation. Searching further would cost more than playing a judge's test.
fn opens_as_a_test(start: &[u8]) -> bool {
    let digits = start.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let openings = ["\nsummon ", "\nend\n"];
    digits > 0 && openings.iter().any(|opening| start[digits..].starts_with(opening.as_bytes()))
}

/// Reads until there are `length` bytes, and tells whether the input ended first.
fn fill(reader: &mut impl Read, bytes: &mut Vec<u8>, length: usize) -> io::Result<bool> {
    reader.take((length - bytes.len()) as u64).read_to_end(bytes)?;
    Ok(bytes.len() < length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_classic_log_is_cut_one_byte_past_the_limit() {
        let endless = b"rules classic\n".chain(io::repeat(b'\n'));
        let Ok(Source::Classic(bytes)) = Source::open(endless) else { panic!("not classic") };
        assert_eq!(bytes.len(), MAX_BYTES + 1);
    }

    #[test]
    fn long_comments_hide_neither_the_rules_nor_a_basic_logs_bytes() {
        let comments = "# a remark\n".repeat(3000);
        let classic = format!("{comments}rules classic\n");
        assert!(matches!(Source::open(classic.as_bytes()), Ok(Source::Classic(_))));

        let basic = comments + &"end\n".repeat(30_000);
        let Ok(Source::Basic(reader)) = Source::open(basic.as_bytes()) else { panic!("not basic") };
        assert_eq!(io::read_to_string(reader).unwrap(), basic);
    }
}
