//! `play` among several agents, and from a position.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{json, stoker, stoker_in};

const AGENTS: &str = "--agents random greedy random";
const POSITION: &str = "rules classic; change wisp:attack=2; player 1 mage; mana 2; \
    hand wisp frostbolt; deck fireball wisp sap; player 2 hunter; health 9; \
    deck snipe wisp kill-command; begin; play wisp; end";

fn report(folder: &Path, command: &str) -> Value {
    let ran = stoker_in(folder, &format!("{command} --json"));
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{command}: {}", ran.stderr))
}

#[test]
fn agents_are_rated_by_ordinary_matches() {
    let all = json(&format!("play {AGENTS} --decks all --mirror --games 20"), "");
    let ratings = all["ratings"].as_array().unwrap();
    assert_eq!((&ratings[0]["agent"], &ratings[0]["games"]), (&"greedy".into(), &40.into()));
    assert!(ratings[1..].iter().all(|it| it["agent"].as_str().unwrap().starts_with("random #")));
    assert!(ratings[0]["elo"].as_f64().unwrap() > 200.0 && all.get("standings").is_none());

    let last = &all["matches"][2];
    assert_eq!(last["agents"], serde_json::json!(["greedy", "random"]));
    let command = "play --agents greedy random --decks all --mirror --games 20 --seed";
    assert_eq!(json(&format!("{command} {}", last["seed"]), "")["actions"], last["actions"]);
}

#[test]
fn every_agent_gets_every_deck_and_seat() {
    for (options, matches, last_log) in [
        ("", 3, "02-03"),
        ("--fixed-seats", 6, "03-02"),
        ("--decks handlock zoo-warlock", 6, "03-02"),
        ("--decks handlock zoo-warlock face-hunter", 18, "02-03-decks-03-02"),
    ] {
        let root = tempfile::tempdir().unwrap();
        let played = report(root.path(), &format!("play {AGENTS} --games 1 --logs g {options}"));
        assert_eq!(played["matches"].as_array().unwrap().len(), matches, "{options}");
        assert!(root.path().join(format!("g/{last_log}/01.log")).exists(), "{options}");
    }
}

#[test]
fn shards_and_checkpoints_give_the_whole_report() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("start.log"), POSITION).unwrap();
    let run = |command: &str| stoker_in(root.path(), command).stdout;
    for options in ["--decks handlock zoo-warlock", "--from start.log --shuffle", "--attack 1..3"] {
        let command = format!("play {AGENTS} --games 6 {options}");
        for index in [1, 2] {
            let part = run(&format!("{command} --shard {index}/2 --json"));
            fs::write(root.path().join(format!("{index}.json")), part).unwrap();
        }
        for form in ["", "--json", "--csv"] {
            let whole = run(&format!("{command} {form}"));
            assert!(whole.contains("greedy"), "{options}");
            assert_eq!(run(&format!("merge 2.json 1.json {form}")), whole, "{options}");
        }
        let kept = format!("{command} --checkpoint kept");
        assert_eq!([run(&kept), run(&kept)], [run(&command), run(&command)]);
        fs::remove_file(root.path().join("kept")).unwrap();
    }
}

#[test]
fn games_start_from_the_position_and_their_logs_stand_alone() {
    for (log, first_line) in [(POSITION, "mover 2"), ("summon 1 9 9; end", "summon 1 9 9")] {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("start.log"), log).unwrap();
        let command = "play --from start.log --games 4 --fixed-seats";
        let played = report(root.path(), &format!("{command} --logs g"));
        assert_eq!(report(root.path(), command), played);
        assert_eq!(report(root.path(), &format!("{command} --engine reference")), played);
        let mut first_wins = 0;
        for game in 1..=4 {
            let saved = fs::read_to_string(root.path().join(format!("g/0{game}.log"))).unwrap();
            assert!(saved.lines().any(|line| line == first_line), "{saved}");
            let answer = stoker("run", &saved).stdout;
            let result = answer.lines().next().unwrap().trim_start_matches("result ");
            assert!(["1", "-1"].contains(&result), "{answer}");
            first_wins += u64::from(result == "1");
        }
        assert_eq!(played["a_wins"], first_wins);
    }
}

#[test]
fn only_shuffle_changes_the_order_of_the_decks() {
    for (option, is_shuffled) in [("", false), ("--shuffle", true)] {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("start.log"), POSITION).unwrap();
        report(root.path(), &format!("play --from start.log --games 12 --logs g {option}"));
        let read = |game| fs::read_to_string(root.path().join(format!("g/{game:02}.log"))).unwrap();
        assert_eq!((1..=12).any(|it| !read(it).contains("deck fireball wisp sap")), is_shuffled);
    }
}

#[test]
fn shards_from_different_positions_do_not_merge() {
    let shard = |index, log: &str| {
        stoker(&format!("play --from - --games 4 --shard {index}/2 --json"), log).stdout
    };
    let other = POSITION.replace("health 9", "health 8");
    let mixed = stoker("merge", &(shard(1, POSITION) + &shard(2, &other)));
    assert!(mixed.status == 2 && mixed.stderr.contains("`from`"), "{}", mixed.stderr);
}

#[test]
fn what_cannot_be_played_is_refused() {
    let many = "random ".repeat(101);
    for (options, log, cause) in [
        ("--from -", "summon 1 30 1; attack 1 0", "the game is over"),
        ("--from -", &format!("{POSITION}; play fireball"), "no such card"),
        ("--from - --rules basic", POSITION, "classic log"),
        ("--from - --shuffle", "end", "classic rules"),
        ("--from x.log --decks all", "", "cannot be used with"),
        (&format!("{AGENTS} --sprt"), "", "two agents"),
        (&format!("--agents {many}"), "", "at most 100 agents"),
        (&format!("{AGENTS} --decks all all all all"), "", "at most 10000 matches"),
        ("--agents cmd:", "", "needs a command"),
        ("--agents cmd:'x", "", "inside quotes"),
    ] {
        let ran = stoker(&format!("play {options}"), log);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{options}: {}", ran.stderr);
    }
}
