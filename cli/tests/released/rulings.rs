//! Logs that rest on a ruling of 0.1. They are model-written, and the release answered them.

use std::process::Command;

use serde_json::Value;

use super::{RELEASE, stored};

/// The logs that today's rules refuse, and what each needs.
const REFUSED: [(&str, &str); 12] = [
    ("enrage", "ruling on Enrage"),
    ("shadow-madness", "ruling on Shadow Madness"),
    ("shadow-madness-deathrattle", "ruling on Shadow Madness"),
    ("summoning-portal", "ruling on Summoning Portal"),
    ("aura", "ruling on dead minions' auras"),
    ("full-zone", "ruling on full zones"),
    ("warsong-commander", "ruling on Warsong Commander"),
    ("wrath", "ruling on Wrath"),
    ("keeper-of-the-grove", "ruling on Keeper of the Grove"),
    ("redemption", "ruling on Redemption"),
    ("later-deathrattle", "ruling on later deathrattles"),
    ("two-rulings", "rulings on Summoning Portal, Keeper of the Grove"),
];
/// These corrections only allow more, so it takes an `expect` line to notice them.
const FAILED: [(&str, &str); 2] =
    [("cancelled-attack", "ruling on cancelled attacks"), ("nourish", "ruling on Nourish")];

/// The exit status, standard output and standard error.
fn stoker(words: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stoker"));
    command.args(words.split(' ')).current_dir(RELEASE).env_remove("CLICOLOR_FORCE");
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn assert_hint(words: &str, status: i32, needed: &str) {
    let (actual, _, err) = stoker(words);
    assert_eq!(actual, status, "{words}: {err}");
    assert!(err.contains(&format!("their {needed};")), "{words}: {err}");
    assert!(err.contains("--rulings 0.1"), "{words}: {err}");
}

/// Whether the page for a log says that it goes by the old rules, and its standard error.
fn view(name: &str, options: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let (status, out, err) =
        stoker(&format!("view rulings/{name}.in --json --out {}{options}", page.display()));
    assert_eq!(status, 0, "{name}: {err}");
    let report: Value = serde_json::from_str(&out).unwrap();
    let is_old = report["rulings"] == "0.1";
    assert_eq!(std::fs::read_to_string(page).unwrap().contains("by the rules of 0.1"), is_old);
    assert_eq!(report["parts_at"].is_null(), is_old, "{name}");
    (is_old, err)
}

#[test]
fn the_option_gives_the_releases_answers() {
    for (name, _) in REFUSED.into_iter().chain(FAILED) {
        let answer = stored(&format!("rulings/{name}.out"));
        assert_eq!(stoker(&format!("run rulings/{name}.in --rulings 0.1")), (0, answer, "".into()));
        assert_eq!(stoker(&format!("check rulings/{name}.in --rulings 0.1")).0, 0, "{name}");
        assert_eq!(view(name, " --rulings 0.1"), (true, "".into()));
    }
    assert_eq!(stoker("run logs/basic.in --rulings 0.1"), stoker("run logs/basic.in"));
}

#[test]
fn a_refused_log_opens_by_the_old_rules_with_a_note() {
    for (name, needed) in REFUSED {
        let note = format!("replayed by the rules of 0.1: it needs their {needed};");
        for engine in ["fast", "reference"] {
            let (status, out, err) = stoker(&format!("run rulings/{name}.in --engine {engine}"));
            assert_eq!((status, out), (0, stored(&format!("rulings/{name}.out"))), "{name}");
            assert!(err.contains(&note), "{err}");
        }
        let (is_old, err) = view(name, "");
        assert!(is_old && err.contains(&note), "{name}: {err}");
    }
}

#[test]
fn where_todays_rules_stay_a_note_names_the_option() {
    for (name, needed) in FAILED {
        assert_hint(&format!("run rulings/{name}.in"), 1, needed);
        let (is_old, err) = view(name, "");
        assert!(!is_old && err.contains("--rulings 0.1"), "{name}: {err}");
    }
    for (name, needed) in REFUSED.into_iter().chain(FAILED) {
        assert_hint(&format!("check rulings/{name}.in"), 1, needed);
    }
    let (name, needed) = REFUSED[0];
    assert_hint(&format!("run rulings/{name}.in --rulings current"), 2, needed);
    assert_hint(&format!("best rulings/{name}.in"), 2, needed);
    assert_hint(&format!("stress --input rulings/{name}.in -- cat"), 2, needed);
}

#[test]
fn the_trace_and_the_report_tell_which_rules_were_used() {
    for (log, rulings) in [("rulings/wrath.in", "0.1"), ("logs/hunted.in", "current")] {
        let (_, out, trace) = stoker(&format!("run {log} --trace --json"));
        assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["rulings"], rulings);
        assert_eq!(trace.matches("The set-up").count(), 1);
        assert_eq!(trace.contains("Replayed by the rules of 0.1"), rulings == "0.1");
    }
}
