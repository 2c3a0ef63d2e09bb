use std::io::{self, Read};

use stoker_engine::basic::log::{ReadError, Reader};
use stoker_engine::basic::{Log, State};

use crate::SAMPLE;

/// Gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn read(source: impl Read) -> Result<String, ReadError> {
    let (mut reader, mut state, mut log) = (Reader::new(source)?, State::default(), Log::default());
    while let Some(op) = reader.play_next(&mut state)? {
        log.ops.push(op);
    }
    Ok(log.to_string())
}

fn error(source: impl Read) -> String {
    let played = Reader::new(source).and_then(|reader| reader.play_all(&mut State::default()));
    played.unwrap_err().to_string()
}

fn typed_forms() -> Vec<String> {
    let (uncounted, one_line) = (&SAMPLE[2..], SAMPLE.replace('\n', " "));
    let wide = |c: char| char::from_u32(c as u32 + 0xfee0).filter(|_| c.is_ascii_graphic());
    let mut forms = vec![
        SAMPLE.trim_end().into(),
        SAMPLE.to_uppercase(),
        SAMPLE.chars().map(|c| wide(c).unwrap_or(c)).collect(),
        uncounted.into(),
        format!("sample input {one_line}//sample output 0 30 1 2 30 1 2"),
        format!("Sample Input 1 {one_line}"),
        format!("n = {SAMPLE}"),
        format!("```text\n{SAMPLE}```\n"),
        format!("Summer 2016 contest\n{SAMPLE}\x1a"),
        format!("# {}\n{SAMPLE}", "long ".repeat(300)),
    ];
    let line_ends =
        ["\r\n", "\r", "\n\n \n", " \t\n  ", " ", ";", "; ", ",\n", "# end\n", " // 1 2\n"];
    forms.extend(line_ends.map(|end| SAMPLE.replace('\n', end)));
    forms.extend(
        ["\t", "  ", "\u{a0}", "\u{3000}", ",", "，", "\n"].map(|gap| SAMPLE.replace(' ', gap)),
    );
    for title in [
        "Sample Input 1",
        "Sample Input #2:",
        "样例输入",
        "输入样例 1",
        "CSP 201609-3 炉石传说",
        "Input and output",
    ] {
        forms.extend([format!("{title}\n{SAMPLE}"), format!("{title}\n{uncounted}")]);
    }
    forms
}

#[test]
fn every_form_in_every_encoding_is_the_clean_log() {
    for form in typed_forms() {
        let marked = format!("\u{feff}{form}");
        for bytes in [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
            form.clone().into_bytes(),
        ] {
            for log in [read(&bytes[..]), read(Trickle(&bytes))] {
                assert_eq!(log.map_err(|error| error.to_string()).as_deref(), Ok(SAMPLE), "{form}");
            }
        }
    }
}

#[test]
fn other_encodings_are_harmless_in_titles_and_comments() {
    let long = "炉石传说".repeat(20);
    for title in ["样例输入", "输入样例 1", "CSP 201609-3 炉石传说", "# 注释", &long]
    {
        for log in [SAMPLE, &SAMPLE[2..]] {
            let text = format!("{title}\n{}", log.replace('\n', " # 注释\n"));
            assert_eq!(read(&*encoding_rs::GBK.encode(&text).0).unwrap(), SAMPLE, "{title}");
        }
    }
}

#[test]
fn other_encodings_in_operations_ask_for_utf_8() {
    for bytes in [
        &b"1\nsummon\xa01 3 6"[..],
        b"summon\xa01\xa03\xa06\nend",
        b"summon 1\xa3\xac3\xa3\xac6",
        b"end\n\xbd\xe1\xca\xf8",
        &encoding_rs::GBK.encode("１\nｅｎｄ").0,
        b"1\0\n\0e\0n\0d\0",
    ] {
        assert!(error(bytes).contains("UTF-8"), "{bytes:?}: {}", error(bytes));
    }
}

#[test]
fn a_title_that_may_be_an_operation_is_noted() {
    for (above, lines) in [
        ("pass\n", &[1][..]),
        ("# mine\nInput:\n1\n", &[2]),
        ("My first log\npass\nskip turn\n", &[2, 3]),
        ("pass; ", &[1]),
        ("```pass```\n", &[1]),
        ("```text\n", &[]),
        ("Sample Input 1\n", &[]),
        ("n = 1\n", &[]),
        ("1\n", &[]),
        ("```", &[]),
    ] {
        let text = format!("{above}summon 1 3 6```");
        let reader = Reader::new(text.as_bytes()).unwrap();
        assert_eq!(reader.notes().iter().map(|it| it.line).collect::<Vec<_>>(), lines, "{text}");
        assert_eq!(read(text.as_bytes()).unwrap(), "1\nsummon 1 3 6\n");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, message) in [
        ("", "line 1: the input has neither a count nor an operation"),
        ("Sample Input\n# 3", "line 1: the input has neither"),
        ("\n3\nend\nend\n", "line 2: the count is 3, but the number of operations is 2\n  2 | 3"),
        ("1\nend\nend\n", "line 1: the count is 1, but the number of operations is 2"),
        ("sample input 2 end", "the count is 2, but the number of operations is 1"),
        ("n = 2\nend", "the count is 2, but the number of operations is 1"),
        ("4000000000000\nend", "the count is 4000000000000, but"),
        ("99999999999999999999999\nend", "line 1: the count `99999999999999999999999` is out of"),
        ("-1\nend", "line 1: the count `-1`"),
        ("2\r\nend\r\nattack 1 0\r\n", "line 3: the attacker does not exist"),
        ("2\nsummon 1 3\n\nend", "line 2: a number is missing"),
        ("1\nsummon 1 3 6 7", "line 2: surplus number 7"),
        ("1 3 6\nend", "line 1: surplus number 3"),
        ("1\nsummon 1 3 257", "line 2: health `257` is out of range"),
        ("1\nsummon 1 -3 6", "line 2: attack `-3`"),
        ("1\nsummon 1 3.5 6", "line 2: attack `3.5`"),
        ("1\nsummer 1 3 6", "line 2: unknown operation `summer`: did you mean `summon`?"),
        ("end\n# \0", "line 2: this is binary data"),
    ] {
        assert!(error(text.as_bytes()).contains(message), "{text:?}: {}", error(text.as_bytes()));
    }
}

#[test]
fn a_label_never_swallows_a_misspelt_operation() {
    let misspelt =
        ["sum 1 3 6", "summer 1 3 1", "summon1 3 6", "play 1 3 1", "atack 1 0", "edn", "End."];
    for before in ["", "2\n", "2 ", "Sample Input\n", "Sample Input 1\n", "sample input 2 "] {
        for (op, gap) in misspelt.iter().flat_map(|op| [(op, "\n"), (op, " ")]) {
            let text = format!("{before}{op}{gap}end");
            assert!(
                read(text.as_bytes()).is_err_and(|e| e.to_string().contains("did you mean")),
                "{text:?}"
            );
        }
    }
}

#[test]
fn errors_keep_their_place_in_long_input() {
    let lines = format!("{}attack 1 0\n{}", "end\n".repeat(50_000), "end\n".repeat(9));
    assert!(error(lines.as_bytes()).ends_with("\n  50001 | attack 1 0"));
    let message = error(lines.replace('\n', " ").as_bytes());
    assert!(message.starts_with("line 1:") && message.contains("end attack 1 0 end"), "{message}");
    assert!(message.len() < 300);
    let spread = format!("attack 1 # here\n{}0", " ".repeat(200_000));
    assert!(error(spread.as_bytes()).ends_with("\n  1 | attack 1 # here"));
}

#[test]
fn endless_junk_is_refused_at_once() {
    assert!(error(io::repeat(b'7')).contains("the limit is 256 bytes"));
    assert!(error(io::repeat(0)).contains("binary data"));
    assert!(error("word ".repeat(1000).as_bytes()).contains("among the first 200 words"));
}
