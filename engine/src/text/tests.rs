use std::io::Read;

use super::*;

const TYPED: &str = "样例\r\n１２\u{3000}a\rb\r\n";
const PLAIN: &str = "样例\n12 a\nb\n";

fn encodings() -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{TYPED}");
    vec![
        TYPED.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        encoding_rs::GBK.encode(TYPED).0.into(),
    ]
}

#[test]
fn every_encoding_gives_the_same_text_wherever_the_stream_is_cut() {
    for bytes in encodings() {
        for cut in 0..bytes.len() {
            let mut decoder = Decoder::new(bytes[..cut].chain(&bytes[cut..]));
            let mut out = Vec::new();
            while decoder.read_into(&mut out).unwrap() {}
            assert_eq!(String::from_utf8(out).unwrap(), PLAIN, "{bytes:?} cut at {cut}");
        }
    }
}

#[test]
fn long_runs_of_wide_characters_survive() {
    let typed = "炉石传说".repeat(30_000);
    assert_eq!(Text::decode(typed.as_bytes()).unwrap().as_str(), typed);
    assert_eq!(Text::decode(&encoding_rs::GBK.encode(&typed).0).unwrap().as_str(), typed);
}

#[test]
fn western_bytes_do_not_swallow_their_neighbours() {
    assert_eq!(Text::decode(b"\xa0\xa0sen\x92jin\xa01").unwrap().as_str(), "  sen'jin 1");
}

#[test]
fn binary_data_is_refused_without_reaching_the_terminal() {
    let error = Text::decode(b"fine\n\x1b[2J\0").unwrap_err();
    assert_eq!((error.line, error.text.as_str()), (2, "\u{fffd}[2J\u{fffd}"));
}

#[test]
fn suggestions_follow_edits_and_beginnings() {
    for (word, meant) in
        [("sum", "summon"), ("SUMMER", "summon"), ("atk", "attack"), ("edn", "end")]
    {
        assert_eq!(nearest(word, ["summon", "attack", "end"]), Some(meant));
    }
}
