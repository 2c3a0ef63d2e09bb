//! `fuzz`, `gen` and `stress` under the classic rules, and their shards.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::{json, stoker, stoker_in};

fn report(folder: &Path, arguments: &str) -> Value {
    let ran = stoker_in(folder, &format!("{arguments} --json"));
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{arguments}: {}", ran.stderr))
}

/// Runs three shards in `folder`, and merges their reports.
fn merged(folder: &Path, arguments: &str) -> Value {
    for index in 1..=3 {
        let shard = report(folder, &format!("{arguments} --shard {index}/3"));
        fs::write(folder.join(format!("{index}.json")), shard.to_string()).unwrap();
    }
    report(folder, "merge 3.json 1.json 2.json")
}

#[test]
fn fuzz_gives_one_result_for_any_threads_and_shards() {
    let whole = json("fuzz --cases 100 --seed 3 --threads 1", "");
    assert_eq!(json("fuzz --cases 100 --seed 3 --threads 3", ""), whole);
    assert_eq!(merged(tempdir().unwrap().path(), "fuzz --cases 100 --seed 3"), whole);
    assert_eq!([&whole["cases"], &whole["divergences"], &whole["built_in_overflows"]], [200, 0, 0]);

    let effects = &whole["rule_sets"][1]["effects"];
    let [fired, total] = ["exercised", "total"].map(|field| effects[field].as_u64().unwrap());
    assert!(fired > 0 && fired < total);
    assert_eq!(effects["missing"].as_array().unwrap().len() as u64, total - fired);
}

#[test]
fn lockstep_only_plays_the_same_games() {
    let [full, quick] = ["", "--lockstep-only"].map(|flag| {
        json(&format!("fuzz --strategy dense --cases 50 {flag}"), "")["rule_sets"][0].take()
    });
    assert_eq!(full["strategies"], quick["strategies"]);
    assert!(full["effects"].is_object() && quick["effects"].is_null());
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_reports_what_is_done() {
    let root = tempdir().unwrap();
    let child = crate::spawn(root.path(), "gen --rules classic --count 9999999 --out logs --json");
    // The first log appears only once Ctrl-C is caught.
    while fs::read_dir(root.path())
        .unwrap()
        .flat_map(|it| fs::read_dir(it.unwrap().path()).unwrap())
        .count()
        == 0
    {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let pid = rustix::process::Pid::from_child(&child);
    rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(report["interrupted"], true);
    let files = fs::read_dir(root.path().join("logs")).unwrap().count() as u64;
    assert_eq!(report["count"].as_u64().map(|count| 2 * count), Some(files));
}

#[test]
fn sharded_logs_are_those_of_a_whole_run() {
    for rules in ["basic", "classic"] {
        let [whole, parts] = [(); 2].map(|()| tempdir().unwrap());
        let arguments = format!("gen --rules {rules} --count 5 --ops 30 --out logs");
        assert_eq!(merged(parts.path(), &arguments), report(whole.path(), &arguments));
        for name in ["01.in", "03.out", "05.in"].map(|name| Path::new("logs").join(name)) {
            let [left, right] =
                [&whole, &parts].map(|root| fs::read(root.path().join(&name)).unwrap());
            assert_eq!(left, right);
        }
    }
}

#[test]
fn generated_games_replay_to_their_answers() {
    let root = tempdir().unwrap();
    assert_eq!(
        stoker_in(root.path(), "gen --decks zoo-warlock mage-mirror --count 2 --out .").status,
        0
    );
    let answer = fs::read_to_string(root.path().join("02.out")).unwrap();
    assert_eq!(stoker_in(root.path(), "run 02.in").stdout, answer);
    assert!(!answer.starts_with("result 0"));
    assert_eq!(stoker_in(root.path(), "check 01.in 02.in").status, 0);
}

#[test]
fn gen_keeps_to_a_list_and_to_a_length() {
    let ran =
        stoker("gen --profile set-up --cards - --no-chance --ops 5", "Wisp, Fireball\nbrawl\n");
    let (set_up, operations) = ran.stdout.split_once("begin\n").unwrap();
    assert!(operations.lines().count() <= 5 && !set_up.contains("brawl"), "{}", ran.stdout);
    assert!(ran.stderr.contains("brawl"), "{}", ran.stderr);
}

#[test]
fn options_of_the_other_rules_are_refused() {
    for (arguments, cause) in [
        ("gen --rules classic --subtask 1", "for the basic rules"),
        ("gen --rules classic --attack 0..100", "for the basic rules"),
        ("gen --rules basic --no-chance", "for the classic rules"),
        ("gen --rules classic --profile lethal", "game, uniform, set-up, dense"),
        ("gen --decks zoo-warlock --profile dense", "takes no --decks"),
        ("gen --shard 1/2", "--out"),
        ("fuzz --shard 1/2", "--cases"),
        ("fuzz --rules basic --strategy dense", "for the classic rules"),
        ("stress --rules basic --chance -- true", "for the classic rules"),
    ] {
        let ran = stoker(arguments, "");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}

#[cfg(unix)]
#[test]
fn stress_passes_a_right_simulator_and_shrinks_a_wrong_one() {
    let root = tempdir().unwrap();
    let stoker = env!("CARGO_BIN_EXE_stoker");
    fs::write(root.path().join("cards"), "Holy Smite\nChillwind Yeti\nharvest-golem\n").unwrap();
    // This one's Holy Smite deals 3 damage.
    let wrong = r#"sed s/holy-smite/frostbolt/g | "$1" run | sed s/frostbolt/holy-smite/g"#;
    fs::write(root.path().join("wrong.sh"), wrong).unwrap();
    fs::write(root.path().join("right.sh"), r#""$1" run"#).unwrap();
    let stress = |flags: &str, script: &str| -> Value {
        let mut command = std::process::Command::new(stoker);
        command.args(["stress", "--json", "--time-limit", "60"]).args(flags.split(' '));
        let output = command.args(["--", "sh", script, stoker]).current_dir(&root).output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap()
    };
    assert_eq!(stress("--rules classic --cases 20", "right.sh")["verdict"], "AC");

    let found = stress("--cards cards --out bug", "wrong.sh");
    assert_eq!((&found["verdict"], &found["ops"]), (&"WA".into(), &1.into()));
    assert!(found["log"].as_str().unwrap().contains("\nplay holy-smite on "));
    assert_eq!(stress("--input bug/original.in --out again", "wrong.sh")["ops"], 1);
}
