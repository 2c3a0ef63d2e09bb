//! What `stress` tells a student besides the verdict.

use serde_json::json;

use crate::desk::text;
use crate::{CLAMPS, Desk, RIGHT};

#[test]
fn right_numbers_on_wrong_lines_pass_with_a_warning() {
    let desk = Desk::new();
    let one_line = format!(r"{RIGHT} | tr '\n' ' '");
    let output = desk.stress_command("--cases 7", &one_line).output().unwrap();
    assert!(output.status.success());
    assert!(text(&output.stderr).contains("the lines are not, in 7 of"), "{output:?}");
    assert_eq!(desk.stress("--cases 7", &one_line)["wrong_lines"]["first"], "0 30 0 30 0 ");

    let padded = format!(r"{RIGHT} | sed 's/$/ /'; echo");
    assert_eq!(desk.stress("--cases 7", &padded)["wrong_lines"], json!(null));
}

#[test]
fn every_step_of_a_short_log_is_drawn() {
    let desk = Desk::new();
    let shown = text(&desk.stress_command("", CLAMPS).output().unwrap().stdout);
    let titles: Vec<_> =
        shown.lines().filter(|it| it.starts_with("Before") || it.starts_with("After")).collect();
    assert_eq!(titles, ["Before the first step", "After `summon 1 31 1`", "After `attack 1 0`"]);

    desk.write("long", "end\n".repeat(14));
    let report = desk.stress(
        "--input long",
        r#"read n; [ "$n" -ge 13 ] || { echo "$n"; cat; } | "$STOKER" run"#,
    );
    assert_eq!((&report["ops"], &report["steps"]), (&json!(13), &json!([])));
    assert!(report["last_step"].is_object());
}

#[test]
fn hints_name_unread_input_and_crashes() {
    for (script, hints) in [
        ("echo 7", json!(["unread-input"])),
        ("read n; echo 7", json!([])),
        ("cat /dev/stdin", json!([])),
        ("read n; kill -SEGV $$", json!(["sanitizers"])),
        ("read n; exit 134", json!(["sanitizers"])),
        ("read n; echo 'ERROR: AddressSanitizer' >&2; kill -ABRT $$", json!([])),
        ("read n; exit 1", json!([])),
    ] {
        assert_eq!(Desk::new().stress("", script)["hints"], hints, "{script}");
    }
    let shown = text(&Desk::new().stress_command("", "kill -SEGV $$").output().unwrap().stdout);
    assert!(shown.contains("freopen") && shown.contains("-fsanitize"), "{shown}");
}

#[test]
fn a_finding_is_reported_even_if_it_cannot_be_saved() {
    let desk = Desk::new();
    let output = desk.stress_command("--json --out bug", "touch bug").output().unwrap();
    assert_eq!((output.status.code(), &crate::json(&output)["out"]), (Some(1), &json!(null)));
    assert!(text(&output.stderr).contains("cannot write bug/original.in"), "{output:?}");
}
