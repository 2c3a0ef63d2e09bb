//! What a release wrote still opens, and its seeds give its results where no rule was corrected.
//!
//! Each folder here is named after a release, and holds only what that release's binary printed,
//! with the commands behind its shards. Never write those files again.

mod rulings;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/0.1");

fn stored(name: &str) -> String {
    fs::read_to_string(Path::new(RELEASE).join(name)).unwrap()
}

fn stoker_in(folder: impl AsRef<Path>, words: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stoker"));
    command.args(words.split(' ')).current_dir(folder).env_remove("CLICOLOR_FORCE");
    let output = command.output().unwrap();
    assert!(output.status.success(), "{words}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn stoker(words: &str) -> String {
    stoker_in(RELEASE, words)
}

/// Each run's name and command.
fn runs() -> Vec<(String, String)> {
    let split = |line: &str| line.split_once(": ").map(|(a, b)| (a.into(), b.into())).unwrap();
    stored("shards/commands.txt").lines().map(split).collect()
}

#[test]
fn logs_give_their_answers() {
    let files = fs::read_dir(Path::new(RELEASE).join("logs")).unwrap().map(|it| it.unwrap().path());
    let logs: Vec<PathBuf> = files.filter(|path| path.extension().unwrap() == "in").collect();
    assert_eq!(logs.len(), 6);
    for name in logs.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        for engine in ["fast", "reference"] {
            let answer = stoker(&format!("run logs/{name}.in --engine {engine}"));
            assert_eq!(answer, stored(&format!("logs/{name}.out")), "{name}");
        }
        stoker(&format!("check logs/{name}.in"));
        assert!(stoker(&format!("view logs/{name}.in --out -")).contains("</html>"));
    }
}

#[test]
fn decks_open_in_every_form() {
    for form in ["list", "code", "export"] {
        assert_eq!(stoker(&format!("decks decks/{form}.txt --as code")), stored("decks/code.txt"));
    }
    assert_eq!(stoker("decks decks/export.txt"), stored("decks/list.txt"));
}

#[test]
fn shards_merge_as_they_did() {
    let merged = |name: &str, form: &str| {
        stoker(&format!("merge shards/{name}-2.json shards/{name}-1.json{form}"))
    };
    for (name, _) in runs() {
        assert_eq!(merged(&name, ""), stored(&format!("shards/{name}.txt")));
        assert_eq!(merged(&name, " --json"), stored(&format!("shards/{name}.json")));
    }
    assert_eq!(merged("round-robin", " --csv"), stored("shards/round-robin.csv"));
}

/// The corrected rulings change some `classic` games of every seed.
#[test]
fn seeds_give_the_same_basic_games() {
    for (name, field) in
        [("basic-match", "/actions"), ("basic-match", "/score"), ("fuzz", "/rule_sets/0")]
    {
        let (_, command) = runs().into_iter().find(|(run, _)| run == name).unwrap();
        let reports =
            [stoker(&format!("{command} --json")), stored(&format!("shards/{name}.json"))];
        let [now, then] = reports.map(|text| serde_json::from_str::<Value>(&text).unwrap());
        assert_eq!(now.pointer(field).unwrap(), then.pointer(field).unwrap(), "{command}");
    }
}

#[test]
fn shards_of_two_versions_are_not_mixed() {
    let folder = tempfile::tempdir().unwrap();
    let (_, command) = runs().into_iter().find(|(run, _)| run == "round-robin").unwrap();
    let new = folder.path().join("new.json");
    fs::write(&new, stoker(&format!("{command} --shard 2/2 --json"))).unwrap();
    let mut merge = Command::new(env!("CARGO_BIN_EXE_stoker"));
    let output =
        merge.args(["merge", "shards/round-robin-1.json"]).arg(new).current_dir(RELEASE).output();
    assert!(
        String::from_utf8(output.unwrap().stderr).unwrap().contains("the version is stoker 0.1.0")
    );
}
