//! `--format`, `--pack` and `--change`.

use serde_json::{Value, json};

use crate::desk::{Desk, refusal, text};

const NERF: &str = "--change leeroy-jenkins:cost=5";
const LEEROY: &str =
    "rules classic; player 1 mage; mana 4; hand leeroy-jenkins; player 2 mage; health 6; begin\n";
const KING: &str = "rules classic; player 1 mage; hand ash-king; player 2 mage; deck wisp; begin; play ash-king; end\n";
const JOBS: [&str; 4] = [
    "play --decks miracle-rogue --games 4",
    "fuzz --rules classic --cases 4",
    "hunt --goal otk --cases 2 --out kills --force",
    "gen --rules classic --count 2 --ops 5 --out tests --force",
];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("king.toml", include_str!("../../../search/tests/ash-king.toml"));
    desk.write("king.log", KING);
    desk.write("leeroy.log", LEEROY);
    desk.write("basic.log", "end\n");
    desk
}

fn report(desk: &Desk, words: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("{words} --json"))).unwrap()
}

#[test]
fn the_basic_rules_refuse_the_options() {
    let desk = desk();
    let logs = ["run", "check", "best", "view --out -"].map(|it| format!("{it} basic.log"));
    let jobs = ["play", "gen", "fuzz", "bench", "stress"].map(|it| format!("{it} --rules basic"));
    for command in logs.iter().chain(&jobs) {
        let program = if command.starts_with("stress") { "-- true" } else { "" };
        for option in [NERF, "--format classic"] {
            let message = refusal(&mut desk.stoker(&format!("{command} {option} {program}")));
            assert!(message.contains("are for the classic rules"), "{command}: {message}");
        }
    }
}

#[test]
fn errors_name_the_option_or_the_file_and_line() {
    let desk = desk();
    desk.write("bad.toml", desk.read("king.toml").replace("\"ember\"", "\"embr\""));
    for (options, parts) in [
        ("--format wild", &["wild", "classic"][..]),
        ("--change leroy:cost=5", &["--change leroy:cost=5"]),
        ("--change wisp:colour=5", &["--change wisp:colour=5"]),
        ("--pack absent.toml", &["cannot open absent.toml"]),
        ("--pack bad.toml", &["bad.toml: line ", "embr"]),
    ] {
        let message = refusal(&mut desk.stoker(&format!("cards {options}")));
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn a_change_asks_what_if_of_a_log() {
    let desk = desk();
    assert_eq!(report(&desk, "best leeroy.log")["verdict"], "certain-win");
    let nerfed = report(&desk, &format!("best leeroy.log --agent greedy {NERF}"));
    assert_eq!(nerfed["verdict"], "no-certain-win");
    assert_eq!(nerfed["amendments"], json!(["change leeroy-jenkins:cost=5"]));
    assert!(desk.run(&format!("run leeroy.log --trace {NERF}")).contains("Leeroy Jenkins (5)"));

    desk.write("win.log", desk.run("best leeroy.log --whole"));
    let message = refusal(&mut desk.stoker(&format!("run win.log {NERF}")));
    assert!(message.contains("win.log: line "), "{message}");

    let mut test: Vec<_> = desk.read("win.log").lines().map(String::from).collect();
    test.retain(|line| !line.starts_with('#'));
    desk.write("win.in", test.join("\n") + "\n");
    desk.run("check win.in");
    let checked = desk.stoker(&format!("check win.in {NERF}")).output().unwrap();
    assert!(text(&checked.stdout).contains("rejected"), "{checked:?}");
}

#[test]
fn a_packs_card_is_run_and_drawn() {
    let desk = desk();
    assert!(desk.run("run king.log --pack king.toml").contains("1 board ash-king:4/5 ember:2/1"));
    let changed = desk.run("run king.log --change ember:attack=7 --pack king.toml");
    assert!(changed.contains("ember:7/1"), "{changed}");
    let card = &report(&desk, "cards ash-king --pack king.toml")[0];
    let page = desk.run("view king.log --pack king.toml --out -");
    assert!(page.contains(&format!("<b>Ash King</b> {}", card["description"].as_str().unwrap())));
    assert!(refusal(&mut desk.stoker("run king.log")).contains("ash-king"));
}

#[test]
fn a_deck_with_a_packs_card_plays_and_its_logs_stand_alone() {
    let desk = desk();
    let mage = desk.run("decks mage-mirror");
    let pair = mage.lines().find(|line| line.starts_with("2 ")).unwrap();
    desk.write("king.txt", mage.replace(pair, &format!("1 {}\n1 ash-king", &pair[2..])));
    let played =
        desk.run("play --decks king.txt --pack king.toml --agents greedy --games 2 --logs games");
    assert!(played.contains(", with ash-king and ember: 2 games"), "{played}");
    desk.run(&format!("check games/{}", desk.list("games").last().unwrap()));

    assert_eq!(report(&desk, "decks king.txt --pack king.toml")["code"], Value::Null);
    let message = refusal(&mut desk.stoker("decks king.txt --pack king.toml --as code"));
    assert!(message.contains("--as list"), "{message}");
}

#[test]
fn printed_cards_load_back() {
    let desk = desk();
    desk.write("again.toml", desk.run("cards ash-king --pack king.toml --as pack"));
    assert_eq!(desk.run("cards --pack again.toml"), desk.run("cards --pack king.toml"));
    desk.write("all.toml", desk.run("cards --as pack"));
    for job in JOBS {
        assert_eq!(report(&desk, &format!("{job} --pack all.toml")), report(&desk, job), "{job}");
    }
}

#[test]
fn generated_logs_carry_their_cards() {
    let desk = desk();
    desk.run(&format!(
        "gen --pack king.toml {NERF} --profile dense --count 10 --ops 30 --out tests"
    ));
    for number in 1..=10 {
        let answer = desk.run(&format!("run tests/{number:02}.in"));
        assert_eq!(answer, desk.read(&format!("tests/{number:02}.out")));
    }
    let mut stress =
        desk.stoker(&format!("stress --pack king.toml {NERF} --cases 6 --time-limit 30 --"));
    let stressed = stress.args([crate::desk::STOKER, "run"]).output().unwrap();
    assert!(stressed.status.success(), "{stressed:?}");
}

#[test]
fn shards_merge_only_within_one_format() {
    let desk = desk();
    for job in JOBS {
        let whole = report(&desk, &format!("{job} {NERF}"));
        assert_eq!(
            whole["origin"]["settings"]["amendments"],
            json!(["change leeroy-jenkins:cost=5"])
        );
        desk.write("1.json", desk.run(&format!("{job} {NERF} --shard 1/2 --json")));
        desk.write("2.json", desk.run(&format!("{job} {NERF} --shard 2/2 --json")));
        assert_eq!(report(&desk, "merge 1.json 2.json"), whole);
        assert!(desk.run("merge 1.json 2.json").contains(", with leeroy-jenkins:cost=5"));

        desk.write("plain.json", desk.run(&format!("{job} --shard 2/2 --json")));
        assert!(!desk.read("plain.json").contains("amendments"));
        let message = refusal(&mut desk.stoker("merge 1.json plain.json"));
        let difference = "the format is amended by `change leeroy-jenkins:cost=5` in 1.json, and \
                          without an amendment of leeroy-jenkins in plain.json";
        assert!(message.contains(difference), "{message}");
    }
}

#[test]
fn a_checkpoint_refuses_another_format() {
    for job in &JOBS[..3] {
        let (desk, job) = (desk(), format!("{job} --checkpoint saved"));
        let first = desk.run(&format!("{job} {NERF}"));
        assert_eq!(desk.run(&format!("{job} {NERF}")), first);
        let message = refusal(&mut desk.stoker(&format!("{job} --change leeroy-jenkins:cost=6")));
        assert!(message.contains("cost=5` there") && message.contains("cost=6` here"), "{message}");
    }
}
