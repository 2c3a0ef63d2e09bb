//! `play` with agents that are programs.

use std::process::Command;

use rustix::process::Signal;
use serde_json::Value;

use crate::desk::{Desk, Running, json, refusal, text, wait_until};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const GREET: &str = r#"echo '{"protocol": 1, "unknown": 1}'"#;
/// Answers the question in `$line` with its first move.
const FIRST: &str =
    r#"rest=${line#*\"moves\":\[}; rest=${rest%%,*}; echo "{\"move\": ${rest%]*}}""#;

/// A script that runs `answer` for each question.
fn agent(answer: &str) -> String {
    format!(r#"{GREET}; while read -r line; do case $line in *'"moves"'*) {answer};; esac; done"#)
}

impl Desk {
    /// Saves the script under a name that needs quotes, and plays it as A.
    fn play_script(&self, script: &str, flags: &str) -> Command {
        self.write("my agent,1.sh", script);
        let mut command = self.stoker("play --agents");
        command.arg("cmd:sh 'my agent,1.sh'").args(flags.split_whitespace());
        command
    }

    fn match_report(&self, script: &str, flags: &str) -> Value {
        let output = self.play_script(script, &format!("{flags} --json")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        json(&output)
    }

    /// All that a program is sent in one thread's games.
    fn lines(&self, greeting: &str, flags: &str) -> Vec<Value> {
        let script = agent(FIRST).replace(GREET, &format!("echo '{greeting}'"));
        let script = script.replace("do case", r#"do printf '%s\n' "$line" >&3; case"#);
        let report =
            self.match_report(&format!("exec 3>heard; {script}"), &format!("{flags} --threads 1"));
        assert_eq!(report["forfeits"], 0, "{report}");
        self.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn the_example_beats_random_and_is_the_one_in_the_docs() {
    let example = std::fs::read_to_string(format!("{ROOT}/examples/agent.py")).unwrap();
    let page = std::fs::read_to_string(format!("{ROOT}/docs/own-agent.md")).unwrap();
    assert!(page.contains(&example));
    // `cargo test` needs nothing but Rust. CI has Python, and so skips nothing.
    if std::env::var_os("CI").is_none() && Command::new("python3").arg("-V").output().is_err() {
        return;
    }
    let desk = Desk::new();
    desk.write("agent.py", example);
    for rules in ["--rules basic", "--decks all --mirror", "--format gvg --decks all --mirror"] {
        let mut command = desk.stoker(&format!("play {rules} --games 40 --json --agents"));
        let report = json(&command.args(["cmd:python3 agent.py", "random"]).output().unwrap());
        assert!(report["forfeits"] == 0 && report["score"].as_f64() > Some(0.7), "{report}");
    }
}

#[test]
fn one_process_is_told_each_game_from_start_to_end() {
    let lines = Desk::new()
        .lines(r#"{"protocol": 1, "history": true}"#, "greedy --decks handlock --games 2");
    let silent: Vec<_> = lines.iter().filter(|line| line.get("moves").is_none()).collect();
    let summary = |line: &&Value| format!("{} {} {}", line["type"], line["player"], line["result"]);
    let lost = r#""end" null "loss""#;
    let expected = [r#""start" 1 null"#, lost, r#""start" 2 null"#, lost];
    assert_eq!(silent.iter().map(summary).collect::<Vec<_>>(), expected);
    assert_eq!(lines[1]["moves"].as_array().unwrap().len(), 8);
    assert_eq!(lines[2]["view"]["enemy"]["known_hand"][0], "the-coin");

    let page = std::fs::read_to_string(format!("{ROOT}/docs/own-agent.md")).unwrap();
    let mut values: Vec<&Value> = lines.iter().collect();
    while let Some(value) = values.pop() {
        let fields = value.as_object().into_iter().flatten();
        for word in fields.clone().map(|(key, _)| key.as_str()).chain(value["event"].as_str()) {
            assert!(page.contains(&format!("`{word}`")), "`{word}` is not documented");
        }
        values.extend(fields.map(|(_, value)| value).chain(value.as_array().into_iter().flatten()));
    }
    for events in lines.iter().filter_map(|line| line["events"].as_array()) {
        for draw in events.iter().filter(|event| event["event"] == "drew") {
            let cause = &events[draw["cause"].as_u64().unwrap() as usize];
            assert_eq!(cause["player"], draw["player"], "{cause}");
        }
    }
}

#[test]
fn other_hidden_cards_send_the_same_lines() {
    let heard = |own_deck: &str, hidden: &str| {
        let desk = Desk::new();
        let log = format!(
            "rules classic; turn 87; player 1 rogue; deck wisp {own_deck}; player 2 mage; mana 0; \
             {hidden}; begin"
        );
        desk.write("start.log", log);
        desk.lines(r#"{"protocol": 1, "log": true}"#, "greedy --from start.log --games 1")
    };
    let one = heard("sap shiv", "hand ysera; secrets ice-block; deck pyroblast wisp");
    assert_eq!(one, heard("shiv sap", "hand onyxia; secrets vaporize; deck blizzard sap"));
    assert!(one.len() == 4 && one[1]["view"]["log"].as_str().unwrap().contains("turn 87"));
}

#[test]
fn wide_ranges_of_summons_are_listed_by_their_ends() {
    let count = |greeting, ranges| {
        let lines =
            Desk::new().lines(greeting, &format!("greedy --games 1 --attack 30..39 {ranges}"));
        lines[1]["moves"].as_array().unwrap().len()
    };
    assert_eq!(count(r#"{"protocol": 1}"#, "--health 1..6"), 61);
    assert_eq!(count(r#"{"protocol": 1}"#, "--health 1..7"), 5);
    assert_eq!(count(r#"{"protocol": 1, "all_moves": true}"#, "--health 1..7"), 71);
}

#[test]
fn each_misdeed_forfeits_with_its_reason_and_the_match_goes_on() {
    let early = r#"printf '{"protocol": 1}\n{"move": "end"}\n'; sleep 60"#;
    let says = |line: &str| agent(&format!("echo '{line}'"));
    for (script, reason, detail) in [
        (agent("echo oops >&2; exit 3"), "crash", "3\n| oops"),
        (format!("{GREET}; exit"), "crash", "ended with"),
        (agent("sleep 60"), "timeout", "200ms"),
        (format!("{GREET}; sleep 60"), "timeout", "200ms"),
        (agent("yes >&2"), "timeout", "| y"),
        (says(r#"{"move": "attack 7 0"}"#), "illegal-move", "no minion 7"),
        (says(r#"{"move": "edn"}"#), "illegal-move", "`edn`"),
        (says(r#"{"move": "summon 1 9 1"}"#), "illegal-move", "attack 1..5"),
        (says("thinking"), "bad-answer", "thinking"),
        (says(r#"{"move": 0}"#), "bad-answer", "expected a string"),
        (early.into(), "bad-answer", "no answer was due"),
    ] {
        let limit = if reason == "timeout" { "0.2" } else { "60" };
        let report = Desk::new()
            .match_report(&script, &format!("random --games 2 --attack 1..5 --time-limit {limit}"));
        let forfeits = &report["forfeit_reasons"][0];
        assert_eq!([&report["b_wins"], &forfeits["games"]], [2, 2], "{script}: {report}");
        assert_eq!(forfeits["reason"], reason, "{script}: {report}");
        assert!(forfeits["detail"].as_str().unwrap().contains(detail), "{script}: {report}");
    }
}

#[test]
fn forfeits_survive_shards_and_checkpoints_and_show_in_every_form() {
    let desk = Desk::new();
    // It crashes in every game in which it goes second.
    let script =
        agent(&format!(r#"case $line in *'"view":{{"player":2'*) exit 1;; esac; {FIRST}"#));
    let run = |flags: &str| {
        let flags = format!("greedy --decks handlock --games 6 {flags}");
        text(&desk.play_script(&script, &flags).output().unwrap().stdout)
    };
    let whole = run("--logs games");
    assert!(
        whole.contains("cmd:sh 'my agent,1.sh' forfeited 3 games: crash\n  game 2:"),
        "{whole}"
    );
    assert!(desk.read("games/02.log").ends_with("# player 2 forfeits: crash\n"));
    desk.run("check games/02.log");
    for index in [1, 2] {
        desk.write(&format!("{index}.json"), run(&format!("--shard {index}/2 --json")));
    }
    assert_eq!(desk.run("merge 2.json 1.json"), whole);
    assert_eq!([run("--checkpoint kept"), run("--checkpoint kept")], [&*whole; 2]);
    let csv = run("--csv");
    assert!(csv.contains(",forfeits\n") && csv.ends_with(",3\n"), "{csv}");
}

#[test]
fn a_program_plays_itself_and_its_name_stays_text() {
    let desk = Desk::new();
    assert_eq!(desk.match_report(&agent(FIRST), "--decks handlock --games 2")["forfeits"], 0);
    let mut command = desk.play_script(&agent(FIRST), "greedy");
    command.arg("cmd:sh 'my agent,1.sh' <b>\u{1b}").args(["--games=2", "--decks=handlock"]);
    let table = text(&command.args(["--heat-map", "map.html"]).output().unwrap().stdout);
    assert!(table.contains(r"<b>\u{1b}"), "{table}");
    assert!(desk.read("map.html").contains("&lt;b&gt;"));
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    let desk = Desk::new();
    assert!(refusal(&mut desk.stoker("play --agents cmd:./absent")).contains("cannot start"));
    for (script, cause) in [
        ("echo no such module >&2; exit 1", "| no such module"),
        ("echo hello", "\"hello\""),
        (r#"echo '{"protocol": 2}'"#, "protocol 2"),
    ] {
        let message = refusal(&mut desk.play_script(script, "random"));
        assert!(message.contains("cannot start") && message.contains(cause), "{message}");
    }
}

#[test]
fn ctrl_c_does_not_wait_for_a_program_or_count_against_it() {
    let desk = Desk::new();
    let flags = "random --time-limit 600 --json";
    let running = Running::start(&mut desk.play_script(&agent("touch asked; sleep 600"), flags));
    wait_until(|| desk.path("asked").exists());
    let report = json(&running.end_with(Signal::INT));
    assert!(report["interrupted"] == true && report["games"] == 0, "{report}");
}
