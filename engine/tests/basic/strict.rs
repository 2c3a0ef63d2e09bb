use stoker_engine::basic::log::validate;
use stoker_engine::basic::{Log, Op, Subtask};

use crate::SAMPLE;

fn judge(text: &str, subtask: Subtask) -> Result<u64, String> {
    validate(text.as_bytes(), subtask, 1000).map_err(|error| error.to_string())
}

#[test]
fn only_the_strict_form_is_valid() {
    assert_eq!(judge(SAMPLE, Subtask::Unrestricted), Ok(8));
    assert_eq!(judge("0\n", Subtask::AppendOnly), Ok(0));
    for (text, line, cause) in [
        ("", 1, "neither"),
        ("\u{feff}0\n", 1, "byte-order mark"),
        ("1\r\nend\r\n", 1, "carriage return"),
        ("0", 1, "no final newline"),
        ("0\x0c\n", 1, "control character"),
        ("0 \x0c\n", 1, "control character"),
        ("1\nend\x0b\n", 2, "control character"),
        ("1\nend\x1a\n", 2, "control character"),
        ("01\nend\n", 1, "leading zero"),
        ("end\n", 1, "the count alone"),
        ("1001\n", 1, "at most 1000"),
        ("2\nend\n", 1, "the count is 2, but the number of operations is 1"),
        ("1\nend", 2, "no final newline"),
        ("1\nend\n\n", 3, "blank line"),
        ("1\nEnd\n", 2, "capital"),
        ("1\nend \n", 2, "end of the line"),
        ("2\nend end\n", 2, "one operation alone"),
        ("1\nsummon 1  1 1\n", 2, "single spaces"),
        ("1\nsummon 1 01 1\n", 2, "leading zero"),
        ("1\nsummon 1 +1 1\n", 2, "sign"),
        ("1\nsummon 1 1 257\n", 2, "out of range"),
        ("1\nsummon 1 1 1000\n", 2, "out of range"),
        ("1\nsum 1 1 1\n", 2, "did you mean `summon`"),
        ("1\nsummon 10 1 1\n", 2, "position 10 is out of range"),
        ("1\nattack 1 0\n", 2, "does not exist"),
    ] {
        let error = judge(text, Subtask::Unrestricted).unwrap_err();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn each_subtask_keeps_its_promise() {
    for (log, first_that_allows_it) in [
        ("summon 1 1 1; summon 2 1 1; end; summon 1 1 1", 1),
        ("summon 1 1 1; summon 1 1 1", 2),
        ("summon 1 1 2; end; summon 1 1 2; attack 1 1", 3),
        ("summon 1 30 1; attack 1 0", 3),
        ("summon 1 1 1; end; summon 1 1 2; attack 1 1", 4),
        ("summon 1 1 2; end; summon 1 1 1; attack 1 1", 4),
    ] {
        let text = Log::parse(log.as_bytes()).unwrap().to_string();
        for subtask in Subtask::ALL {
            assert_eq!(
                judge(&text, subtask).is_ok(),
                subtask.number() >= first_that_allows_it,
                "{log}"
            );
        }
    }
}

#[test]
fn every_number_survives_printing_and_reading() {
    let log: Log =
        (0..=255).flat_map(|n| [Op::summon(n, 255 - n, n), Op::attack(n, n / 2)]).collect();
    assert_eq!(Log::parse(&log.to_bytes()).unwrap(), log);
}
