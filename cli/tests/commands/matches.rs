//! `play` under the classic rules, and `merge`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{json, stoker, stoker_in};

const THREE: &str = "--decks zoo-warlock handlock freeze-mage";

/// Writes the reports of all the shards to `1.json`, `2.json` and so on.
fn run_shards(folder: &Path, command: &str, count: u32) {
    for index in 1..=count {
        let ran = stoker(&format!("{command} --shard {index}/{count} --json"), "");
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        fs::write(folder.join(format!("{index}.json")), ran.stdout).unwrap();
    }
}

#[test]
fn a_match_is_the_same_however_it_is_played() {
    let root = tempfile::tempdir().unwrap();
    let play = |how: &str| {
        let command =
            "play --decks zoo-warlock miracle-rogue --agents greedy random --games 7 --json";
        stoker_in(root.path(), &format!("{command} {how}")).stdout
    };
    let report = play("--threads 1");
    for how in ["--threads 3", "--engine reference --logs slow", "--logs fast"] {
        assert_eq!(play(how), report, "{how}");
    }
    let log = |name| fs::read_to_string(root.path().join(name)).unwrap();
    assert_eq!(log("slow/07.log"), log("fast/07.log"));
    assert_eq!(stoker_in(root.path(), "check fast/01.log fast/07.log").status, 0);

    assert!(!report.replace("\"shard\": null", "").contains("null"), "{report}");
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["pairs"], serde_json::json!([0, 0, 0, 0, 3]));
    assert_eq!((report["rules"].as_str(), report["score"].as_f64()), (Some("classic"), Some(1.0)));
}

#[test]
fn skipped_mulligans_are_no_actions() {
    let root = tempfile::tempdir().unwrap();
    let ran = stoker_in(root.path(), "play --no-mulligan --games 1 --logs . --json");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let log = fs::read_to_string(root.path().join("01.log")).unwrap();
    let operations: Vec<&str> = log.lines().skip_while(|&line| line != "begin").skip(1).collect();
    assert_eq!(report["actions"], operations.len());
    assert_eq!(
        report["turns"],
        1 + operations.iter().filter(|line| line.starts_with("end")).count()
    );
    assert_eq!(stoker_in(root.path(), "check 01.log").status, 0);
}

#[test]
fn the_sequential_test_stops_at_the_same_game_on_any_number_of_threads() {
    let test = |how| json(&format!("play --decks all --mirror --sprt -10 40 {how}"), "");
    let report = test("--agents greedy random --threads 1");
    assert_eq!(test("--agents greedy random --threads 4"), report);
    assert!(report["sprt"]["result"] == "H1" && report["games"].as_u64().unwrap() < 100);
    assert_eq!(test("--agents random greedy")["sprt"]["result"], "H0");
    assert_eq!(test("--games 4")["sprt"]["result"], "undecided");
}

#[test]
fn a_round_robin_is_made_of_ordinary_matches() {
    let report = json(&format!("play {THREE} --games 50"), "");
    let last = &report["matches"][2];
    let alone =
        json(&format!("play --decks handlock freeze-mage --games 50 --seed {}", last["seed"]), "");
    assert_eq!([&last["pairs"], &last["actions"]], [&alone["pairs"], &alone["actions"]]);
    assert_eq!([&report["games"], &report["standings"][0]["games"]], [150, 100]);

    let unlike = json(&format!("play {THREE} --games 2 --agents greedy random"), "");
    assert_eq!(unlike["matches"].as_array().unwrap().len(), 6);
    assert_eq!(unlike["standings"][0]["score"], 0.5);
}

#[test]
fn deck_names_stay_text() {
    let root = tempfile::tempdir().unwrap();
    let code =
        &json("play --decks zoo-warlock --games 1", "")["origin"]["settings"]["decks"][0]["code"];
    let deck = format!("### =1+<script>&\"x\"\n{}\n", code.as_str().unwrap());
    fs::write(root.path().join("odd.txt"), deck).unwrap();
    let command = "play --decks odd.txt handlock freeze-mage --games 2 --csv --heat-map map.html";
    let csv = stoker_in(root.path(), command).stdout;
    assert!(
        csv.lines().nth(1).unwrap().starts_with("\"'=1+<script>&\"\"x\"\"\",\"handlock\""),
        "{csv}"
    );
    let page = fs::read_to_string(root.path().join("map.html")).unwrap();
    assert!(page.contains("=1+&lt;script&gt;&amp;") && !page.contains("<script"));
    assert!(stoker_in(root.path(), command).stderr.contains("--force"));
}

#[test]
fn options_that_do_not_fit_are_refused() {
    for (options, cause) in [
        ("--rules basic --decks handlock", "classic rules"),
        ("--decks handlock --attack 0..100", "basic rules"),
        ("--decks handlok", "did you mean handlock"),
        ("--agents mcts:0 greedy", "simulations a move"),
        ("--sprt 5", "two bounds"),
        ("--sprt 5 1", "ELO0 below ELO1"),
        ("--sprt --shard 1/2", "cannot be used with"),
        ("--sprt --decks all", "one match"),
        ("--heat-map map.svg", "round robin"),
        ("--decks all --heat-map map.png", ".svg or .html"),
        ("--decks all --games 1000000000000", "at most"),
        ("--decks all all all all all", "at most 100"),
    ] {
        let ran = stoker(&format!("play {options}"), "");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{options}: {}", ran.stderr);
    }
}

#[test]
fn merged_shards_print_the_report_of_the_whole_run() {
    let root = tempfile::tempdir().unwrap();
    for options in ["--games 1001", "--games 3 --decks handlock", &format!("--games 21 {THREE}")] {
        let command = format!("play --seed 9 {options}");
        run_shards(root.path(), &command, 3);
        for form in ["", "--json", "--csv"] {
            let merged = stoker_in(root.path(), &format!("merge 3.json 1.json 2.json {form}"));
            assert_eq!(merged.stdout, stoker(&format!("{command} {form}"), "").stdout, "{options}");
        }
    }
    let read = |name| fs::read_to_string(root.path().join(name)).unwrap();
    assert_eq!(json("merge", &["2.json", "3.json", "1.json"].map(read).concat())["games"], 63);
}

#[test]
fn merge_refuses_all_but_the_exact_parts_of_one_run() {
    let root = tempfile::tempdir().unwrap();
    run_shards(root.path(), "play --games 20", 2);
    let second = fs::read_to_string(root.path().join("2.json")).unwrap();
    let other = |command: &str| stoker(&format!("{command} --json"), "").stdout;
    for (text, cause) in [
        (other("play --games 20 --shard 1/2"), "shard 1/2 is repeated"),
        (other("play --games 20 --shard 2/2 --seed 1"), "`seed` is 0 in 1.json, and 1 in x.json"),
        (other("play --games 20 --shard 2/2 --attack 1..2"), "`attack`"),
        (other("play --games 20 --shard 2/3"), "number of shards"),
        (other("play --games 20"), "whole run"),
        (second.replace("\"play\"", "\"fuzz\""), "the command"),
        (second.replace(env!("CARGO_PKG_VERSION"), "0.0.0"), "stoker 0.0.0"),
        (second.replace("\"interrupted\": false", "\"interrupted\": true"), "interrupted"),
        (second.replace("\"draws\": 0", &format!("\"draws\": {}", u64::MAX)), "damaged"),
        (second[..200].into(), "cut short"),
        ("random against random".into(), "line 1"),
        ("[]".into(), "origin"),
        (String::new(), "empty"),
    ] {
        fs::write(root.path().join("x.json"), text).unwrap();
        let ran = stoker_in(root.path(), "merge 1.json x.json");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{cause}: {}", ran.stderr);
    }
    assert!(stoker_in(root.path(), "merge 2.json").stderr.contains("missing 1 of 2 shards: 1/2"));

    let wide =
        format!("\u{feff}{second}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    fs::write(root.path().join("x.json"), wide).unwrap();
    assert_eq!(stoker_in(root.path(), "merge 1.json x.json").status, 0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_and_keeps_the_games_that_are_done() {
    use rustix::process::{Pid, Signal, kill_process};

    let root = tempfile::tempdir().unwrap();
    let command = "play --decks handlock --games 1000000000 --threads 2 --logs games --json";
    let child = crate::spawn(root.path(), command);
    let files_in = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    while !files_in(root.path()).any(|games| files_in(&games).next().is_some()) {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["interrupted"] == true && !output.status.success());
    assert_eq!(report["games"], files_in(&root.path().join("games")).count());
}

#[test]
fn one_agent_plays_both_sides_and_none_gets_a_hint() {
    let play = |flags: &str| stoker(&format!("play --games 2 --decks handlock {flags}"), "");
    let (one, two) = (play("--agents greedy"), play("--agents greedy greedy"));
    assert_eq!((one.status, one.stdout), (0, two.stdout));

    let hints = |flags| play(flags).stderr.contains("try --agents greedy");
    assert!(hints("face-hunter"));
    assert!(!hints("face-hunter --agents random") && !hints("handlock"));
}
