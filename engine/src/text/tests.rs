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
    ]
}

fn decode_in_two(bytes: &[u8], cut: usize) -> String {
    let mut decoder = Decoder::new(bytes[..cut].chain(&bytes[cut..]));
    let mut out = Vec::new();
    while decoder.read_into(&mut out).unwrap() {}
    String::from_utf8(out).unwrap()
}

#[test]
fn every_encoding_gives_the_same_text_wherever_the_stream_is_cut() {
    for bytes in encodings() {
        for cut in 0..bytes.len() {
            assert_eq!(decode_in_two(&bytes, cut), PLAIN, "{bytes:?} cut at {cut}");
        }
    }
}

#[test]
fn long_runs_of_wide_characters_survive() {
    let typed = "炉石传说".repeat(30_000);
    assert_eq!(Text::decode(typed.as_bytes()).unwrap().as_str(), typed);
}

#[test]
fn undecodable_bytes_are_marked_and_do_not_swallow_their_neighbours() {
    let bytes = b"\xa0\xa0sen\x92jin\xe9\n1\xe4\xb8";
    for cut in 0..bytes.len() {
        let decoded = decode_in_two(bytes, cut);
        assert_eq!(decoded, "\u{fffd}sen\u{fffd}jin\u{fffd}\n1\u{fffd}", "cut at {cut}");
    }
}

#[test]
fn utf_16_without_a_mark_is_refused_with_the_remedy() {
    let bytes: Vec<u8> = "2 wisp".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Text::decode(&bytes).unwrap_err().to_string().contains("in UTF-8"));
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

#[test]
fn only_a_close_name_is_similar() {
    let names = ["hex", "leeroy-jenkins", "arcane-shot", "arcane-golem"];
    for (typed, meant) in [
        ("Hax", Some("hex")),
        ("Leroy Jenkin's", Some("leeroy-jenkins")),
        ("Leeroy", Some("leeroy-jenkins")),
        ("arcane", None),
        ("Dr. Boom", None),
        ("", None),
    ] {
        assert_eq!(similar(typed, names), meant, "{typed}");
    }
}
