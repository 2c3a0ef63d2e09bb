//! `--serve` and surveys from the command line, on the example simulator with faults written into it.

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::desk::{Desk, json, refusal, text};
use crate::{CLAMPS, RIGHT};

const EXAMPLE: &str = include_str!("../../../examples/simulator.py");
/// The first line of `play`, before which faults go.
const PLAY: &str = "    card, _, copy = held.partition(\":\")\n";
const WEAK_FIREBALL: (&str, &str) = ("\"fireball\": 6", "\"fireball\": 5");

/// A desk with the example in it, edited. `cargo test` needs nothing but Rust, so without Python
/// there is none. CI has it, and so skips nothing.
fn example(edits: &[(&str, &str)]) -> Option<Desk> {
    let has_python = Command::new("python3").arg("-V").output().is_ok();
    (has_python || std::env::var_os("CI").is_some()).then(|| {
        let desk = Desk::new();
        let edited = edits.iter().fold(EXAMPLE.to_owned(), |source, (right, wrong)| {
            assert!(source.contains(right), "{right}");
            source.replacen(right, wrong, 1)
        });
        desk.write("simulator.py", edited);
        desk
    })
}

fn serve(desk: &Desk, flags: &str) -> Output {
    let words =
        format!("stress --rules classic --serve --threads 2 {flags} -- python3 -S simulator.py");
    desk.stoker(&words).output().unwrap()
}

fn names(report: &Value) -> Vec<String> {
    let groups = report["groups"].as_array().unwrap().iter();
    let mut names: Vec<_> =
        groups.map(|it| format!("{} {}", it["cards"], it["facts"]).replace('"', "")).collect();
    names.sort();
    names
}

#[test]
fn the_example_is_right_and_starts_once_for_each_thread() {
    let count = "def main() -> None:\n    open('starts', 'a').write('x')\n";
    let Some(desk) = example(&[("def main() -> None:\n", count)]) else { return };
    let output = serve(&desk, "--cases 300 --json");
    assert_eq!((output.status.code(), &json(&output)["passed"]), (Some(0), &json!(300)));
    assert!(desk.read("starts").len() <= 2);
}

#[test]
fn a_server_is_shrunk_like_any_program() {
    let Some(desk) = example(&[WEAK_FIREBALL]) else { return };
    let report = json(&serve(&desk, "--json --out bug"));
    assert_eq!((&report["verdict"], &report["ops"]), (&json!("WA"), &json!(1)));
    assert_eq!(report["differences"][0]["theirs"], "2 health 25");
    assert!(desk.read("bug/min.in").ends_with("play fireball on e0\n"));
}

#[test]
fn a_survey_outlives_a_crash_a_hang_and_garbage_and_writes_its_files() {
    let faults = format!(
        "{PLAY}    assert card != 'flamestrike', '<script>'
    if card == 'holy-light': __import__('time').sleep(60)
    if card == 'shield-block': print('debug')\n"
    );
    let Some(desk) = example(&[WEAK_FIREBALL, (PLAY, &faults)]) else { return };
    desk.write("cards", "wisp fireball flamestrike holy-light shield-block mage");
    let output =
        serve(&desk, "--keep-going --cards cards --cases 10 --time-limit 0.3 --json --out survey");
    let report = json(&output);
    let expected = [
        "[fireball] [health]",
        "[flamestrike] [crash]",
        "[holy-light] [hang]",
        "[shield-block] [garbage]",
    ];
    assert_eq!(
        (output.status.code(), names(&report)),
        (Some(1), expected.map(String::from).into())
    );
    for group in report["groups"].as_array().unwrap() {
        let folder = format!("survey/{}", group["folder"].as_str().unwrap());
        let files =
            ["min.actual", "min.in", "min.out", "min.verdict", "original.in", "replay.html"];
        assert_eq!(desk.list(&folder), files);
        assert_eq!(desk.read(&format!("{folder}/min.in")), group["log"]);
    }
    let page = desk.read("survey/index.html");
    assert!(page.contains("AssertionError: &lt;script&gt;") && !page.contains("<script>"));
    assert!(desk.read("survey/known.txt").contains("\nholy-light: hang "));
    assert!(text(&serve(&desk, "--keep-going --out survey").stderr).contains("--force"));
}

#[test]
fn state_that_leaks_between_logs_is_one_group_and_blames_no_card() {
    let leak = format!("{PLAY}    if card == 'pyroblast': DAMAGE['moonfire'] = 2\n");
    let Some(desk) = example(&[WEAK_FIREBALL, (PLAY, &leak)]) else { return };
    desk.write("cards", "wisp pyroblast moonfire fireball mage");
    let report = json(&serve(&desk, "--keep-going --cards cards --cases 16 --json"));
    assert_eq!(names(&report), ["[] [leak]", "[fireball] [health]"]);
    let groups = report["groups"].as_array().unwrap();
    let leak = groups.iter().find(|group| group["facts"][0] == "leak").unwrap();
    assert!(leak["earlier"][0].as_str().unwrap().contains("play pyroblast"), "{leak}");
}

#[test]
fn a_program_that_does_not_greet_or_supports_nothing_is_an_error() {
    let desk = Desk::new();
    let message = refusal(&mut desk.stress_command("--serve", "echo oops >&2; echo hello"));
    assert!(
        ["\"hello\"", "{\"protocol\": 1}", "oops"].iter().all(|it| message.contains(it)),
        "{message}"
    );
    let script =
        r#"echo '{"protocol": 1}'; while read -r _; do echo '{"unsupported": "no"}'; done"#;
    for flags in ["--serve", "--serve --keep-going"] {
        let output =
            desk.stress_command(&format!("{flags} --cases 5 --json"), script).output().unwrap();
        assert_eq!((output.status.code(), &json(&output)["unsupported"]), (Some(2), &json!(5)));
    }
}

#[test]
fn a_program_that_starts_for_each_log_can_be_surveyed_in_shards() {
    let desk = Desk::new();
    desk.write("tests/1.in", "2\nsummon 1 31 1\nattack 1 0\n");
    desk.write("tests/2.in", "1\nend\n");
    for shard in [1, 2] {
        let report = desk.stress(&format!("--keep-going --input tests --shard {shard}/2"), CLAMPS);
        desk.write(&format!("{shard}.json"), report.to_string());
    }
    let merged = desk.stoker("merge 1.json 2.json --out all").output().unwrap();
    assert_eq!(merged.status.code(), Some(1));
    assert!(text(&merged.stdout).contains("@lethal + @overkill  health"), "{merged:?}");
    assert_eq!(desk.stress("--input tests --known all/known.txt", CLAMPS)["verdict"], "AC");
}

#[test]
fn inputs_say_what_is_dropped_skipped_or_refused() {
    let desk = Desk::new();
    let log =
        "rules classic\nformat gvg\nplayer 1 mage\nplayer 2 mage\nbegin\nend\nexpect turn 2\n";
    desk.write("tests/a.log", log);
    let stderr = |flags| text(&desk.stress_command(flags, RIGHT).output().unwrap().stderr);
    for flags in ["--input tests", "--input tests/a.log"] {
        assert!(stderr(flags).contains("a.log: expectations are dropped (1 in all)"));
    }
    let message = refusal(&mut desk.stress_command("--input tests --format classic", RIGHT));
    assert!(message.contains("a.log: the log is of the gvg format"), "{message}");
    desk.write("cards", "Wisp\nLoatheb\nReno Jackson\nFirebal\n");
    let notes = stderr("--cards cards --cases 1");
    assert!(notes.contains("lacks them: 3 (Firebal, Loatheb, Reno Jackson)"), "{notes}");
    assert!(notes.contains("did you mean `fireball`?"), "{notes}");
}
