use std::fs;

use crate::{json, stoker, stoker_in};

const REPLAY: &str = include_str!("../../../harness/tests/import/fireball.xml");

#[test]
fn logs_are_strict_and_pass_on_both_engines() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stoker_in(folder.path(), arguments);
    fs::write(folder.path().join("won.xml"), REPLAY).unwrap();
    fs::write(folder.path().join("cut.xml"), &REPLAY[..1000]).unwrap();

    let ran = run("import . --out logs");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert!(ran.stdout.starts_with("skipped ./cut.xml: it is cut off\n"), "{}", ran.stdout);
    assert_eq!(run("check logs/won.log").status, 0);
    for engine in ["fast", "reference"] {
        let ran = run(&format!("run logs/won.log --engine {engine}"));
        assert_eq!((ran.status, ran.stdout.lines().next()), (0, Some("result 1")));
    }
    assert_eq!(run("import won.xml --out logs").status, 2);
    assert_eq!(run("import won.xml --out logs --force").status, 0);
}

#[test]
fn json_has_the_counts() {
    let report = json("import -", REPLAY);
    let names = ["games", "whole_games", "actions", "checked", "agreed", "known", "unexplained"];
    assert_eq!(names.map(|name| report[name].as_u64().unwrap()), [1, 0, 1, 1, 1, 0, 0]);
}

#[test]
fn an_unexplained_difference_is_status_1() {
    let ran = stoker("import", &REPLAY.replace(r#"tag="44" value="30""#, r#"tag="44" value="31""#));
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.contains("  2 health: real `-1`, ours `0`\n"), "{}", ran.stdout);
}

#[test]
fn nothing_to_check_is_status_2() {
    for (arguments, input, cause) in [
        ("import", "rules classic", "holds no `Game`"),
        ("import missing.xml", "", "cannot read missing.xml"),
        ("import src", "", "holds no replay"),
    ] {
        let ran = stoker(arguments, input);
        assert_eq!(ran.status, 2, "{arguments}");
        assert!(ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}
