//! `stress --input DIR`.

use serde_json::json;

use crate::desk::text;
use crate::{CLAMPS, Desk, RIGHT, refusal};

const OVERKILL: &str = "3\nend\nsummon 1 40 1\nattack 1 0\n";

fn with_tests() -> Desk {
    let desk = Desk::new();
    desk.write("tests/10.in", OVERKILL);
    desk.write("tests/2.in", "\u{feff}1\r\nend\r\n");
    desk.write("tests/2.out", "\u{feff}0\r\n30\r\n0\r\n30\r\n0\r\n");
    desk.write("tests/more/1.IN", "0\n");
    desk.write("tests/._2.in", [0, 5, 22, 7]);
    desk.write("tests/notes.txt", "no test");
    desk
}

#[test]
fn each_test_gets_a_verdict() {
    let desk = with_tests();
    let report = desk.stress("--input tests", CLAMPS);
    let rows: Vec<_> = report["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["file"], it["verdict"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([["tests/2.in", "AC"], ["tests/10.in", "WA"], ["tests/more/1.IN", "AC"]])
    );
    assert_eq!(json!([report["verdict"], report["passed"], report["cases"]]), json!(["WA", 2, 3]));
    assert_eq!(desk.list("."), ["tests"]);

    let output = desk.stress_command("--input tests", RIGHT).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert!(text(&output.stdout).contains("Passed 3 of 3 tests."));
}

#[test]
fn with_out_the_first_failure_is_shrunk() {
    let desk = with_tests();
    assert_eq!(desk.stress("--input tests --out bug", CLAMPS)["original_ops"], 3);
    assert_eq!(desk.read("bug/original.in"), OVERKILL);
    let again = refusal(&mut desk.stress_command("--input bug --out bug --force", CLAMPS));
    assert!(again.contains("is an input"), "{again}");
}

#[test]
fn faults_of_the_folder_are_named() {
    let desk = with_tests();
    desk.write("tests/10.ans", "0\n30\n0\n30\n0\n");
    let output = desk.stress_command("--input tests", RIGHT).output().unwrap();
    assert!(output.status.success());
    assert!(text(&output.stderr).contains("tests/10.ans is not the right answer"));

    desk.write("tests/3.in", "1\nattack 1 0\n");
    assert!(
        refusal(&mut desk.stress_command("--input tests", "touch ran"))
            .contains("tests/3.in: line 2")
    );
    assert!(!desk.path("ran").exists());
    desk.write("empty/readme", "");
    assert!(refusal(&mut desk.stress_command("--input empty", RIGHT)).contains("holds no test"));
}

#[test]
fn a_line_that_is_skipped_is_named_once() {
    let desk = Desk::new();
    desk.write("tests/1.in", "pass\nsummon 1 3 6\n");
    for input in ["tests", "tests/1.in"] {
        let output = desk.stress_command(&format!("--input {input}"), RIGHT).output().unwrap();
        assert_eq!(text(&output.stderr).matches("tests/1.in: line 1").count(), 1, "{output:?}");
    }
}

#[test]
fn played_classic_games_are_tests_too() {
    let desk = Desk::new();
    desk.run("play --decks handlock --games 2 --logs games");
    let report = desk.stress("--input games --time-limit 60", RIGHT);
    assert_eq!(json!([report["rules"], report["passed"]]), json!(["classic", 2]));
}

#[test]
fn a_log_past_the_stated_limit_is_refused_at_the_limit() {
    let desk = Desk::new();
    assert!(desk.run("stress --help").split_whitespace().any(|word| word == "10,000"));
    // Reading on would reach the last line, and refuse the log for that.
    let ends = "end\n".repeat(10_001);
    desk.write(
        "long",
        format!("rules classic\nplayer 1 mage\nplayer 2 mage\nbegin\n{ends}nonsense\n"),
    );
    let message = refusal(&mut desk.stress_command("--input long", RIGHT));
    assert!(message.contains("at most 10000 operations"), "{message}");
}
