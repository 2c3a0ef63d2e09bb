use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::sync::OnceLock;

use rustix::process::Signal;
use serde_json::json;
use stoker_search::classic::network::Network;

use crate::desk::{Desk, Running, json, refusal, text, wait_until};

const TINY: &str = "train --games 20";
const PLAY: &str = "play --decks zoo-warlock face-hunter --games 4";

/// A desk with two barely trained networks, `a.net` and `b.net`.
fn desk_with_networks() -> Desk {
    static NETWORKS: OnceLock<[Vec<u8>; 2]> = OnceLock::new();
    let desk = Desk::new();
    let [a, b] = NETWORKS.get_or_init(|| {
        [1, 2].map(|seed| {
            let desk = Desk::new();
            desk.run(&format!("{TINY} --seed {seed} --out my.net"));
            fs::read(desk.path("my.net")).unwrap()
        })
    });
    desk.write("a.net", a);
    desk.write("b.net", b);
    desk
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

fn fingerprint(desk: &Desk, name: &str) -> String {
    format!("{:016x}", Network::from_bytes(&bytes(desk, name)).unwrap().fingerprint())
}

#[test]
fn a_seed_gives_one_network_on_any_threads() {
    let desk = desk_with_networks();
    let report = desk.report(&format!("{TINY} --seed 1 --threads 3 --out again.net"));
    assert!(bytes(&desk, "again.net") == bytes(&desk, "a.net"));
    assert!(bytes(&desk, "again.net") != bytes(&desk, "b.net"));
    assert_eq!(report["network"], fingerprint(&desk, "a.net"));
    assert_eq!(report["curve"].as_array().unwrap().len(), report["rounds"]);
    assert!(report["interrupted"] == false && report["held_out"][0].is_string());
}

#[test]
fn ctrl_c_keeps_the_best_network_and_the_run_goes_on_to_the_unbroken_one() {
    let (whole, broken) = (Desk::new(), Desk::new());
    let words = "train --games 400 --change wisp:attack=2 --out my.net";
    let expected = whole.run(words);

    let words = format!("{words} --checkpoint kept");
    let stoker = Running::start(&mut broken.stoker(&format!("{words} --json --threads 1")));
    wait_until(|| broken.path("kept").exists());
    let output = stoker.end_with(Signal::INT);
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()), "{}", text(&output.stderr));
    let report = json(&output);
    assert_eq!(report["interrupted"], true);
    assert_eq!(report["network"], fingerprint(&broken, "my.net"));

    for _ in 0..2 {
        assert_eq!(broken.run(&words), expected);
        assert!(bytes(&broken, "my.net") == bytes(&whole, "my.net"));
    }
    assert!(refusal(&mut broken.stoker(&format!("{words} --seed 1"))).contains("`seed`"));
    broken.write("my.net", "mine");
    assert!(refusal(&mut broken.stoker(&words)).contains("--force"));
    assert_eq!(broken.read("my.net"), "mine");
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.write("taken", "mine");
    desk.write("pack.toml", "pack = 1\n");
    for (words, cause) in [
        ("--out taken", "taken exists"),
        ("--out taken/my.net", "not a folder"),
        ("--out .", "a folder"),
        ("--out pack.toml --pack pack.toml --force", "is an input"),
        ("--out one --checkpoint one --force", "is the checkpoint"),
        ("--out my.net --checkpoint taken", "no checkpoint"),
    ] {
        let message = refusal(&mut desk.stoker(&format!("train --games 1000000000 {words}")));
        assert!(message.contains(cause), "{words}: {message}");
    }
    assert_eq!(desk.list("."), ["pack.toml", "taken"]);
}

#[test]
fn each_agent_plays_by_the_network_that_it_is_given() {
    let desk = desk_with_networks();
    let words = "play --decks zoo-warlock --games 20 --agents planner planner";
    let plain = desk.report(words);
    assert_eq!(desk.report(&format!("{words} --net built-in")), plain);
    let settings = &plain["origin"]["settings"];
    assert!(settings.get("nets").is_none() && settings.get("expect").is_none());

    let print = fingerprint(&desk, "a.net");
    let first = desk.report(&format!("{words} --net a.net built-in"));
    assert_eq!(first["agents"], json!([format!("planner@{}", &print[8..]), "planner"]));
    assert_eq!(first["origin"]["settings"]["nets"], json!([print, null]));
    let second = desk.report(&format!("{words} --net built-in a.net"));
    assert!(first["score"].as_f64() < Some(0.5) && second["score"].as_f64() > Some(0.5));

    let among = desk.report(&format!("{PLAY} --agents planner greedy champion:2 --net a.net"));
    assert_eq!(among["origin"]["settings"]["nets"], json!([print, null, print]));
    let tuning = desk.report("tune zoo-warlock --games 1 --net a.net");
    assert_eq!(tuning["agent"], first["agents"][0]);
    assert_ne!(tuning["cards"], desk.report("tune zoo-warlock --games 1")["cards"]);
}

#[test]
fn an_expected_list_reaches_the_agents() {
    let desk = Desk::new();
    let words = "play --decks freeze-mage --games 6 --agents planner";
    let misled = format!("{words} --expect starter-mage");
    assert_ne!(desk.report(&misled)["legal_moves"], desk.report(words)["legal_moves"]);
    assert!(desk.run(&misled).contains(", expecting starter-mage: 6 games"));
}

#[test]
fn runs_with_other_networks_or_lists_never_mix() {
    let desk = desk_with_networks();
    let words = format!("{PLAY} --agents planner --json");
    let own = "--net a.net --expect zoo-warlock face-hunter";
    desk.write("1.json", desk.run(&format!("{words} {own} --shard 1/2")));
    desk.write("2.json", desk.run(&format!("{words} {own} --shard 2/2")));
    let whole = desk.run(&format!("{words} {own} --checkpoint kept"));
    assert_eq!(desk.run("merge 1.json 2.json --json"), whole);

    fs::rename(desk.path("a.net"), desk.path("renamed.net")).unwrap();
    fs::rename(desk.path("b.net"), desk.path("a.net")).unwrap();
    let renamed = own.replace("a.net", "renamed.net");
    assert_eq!(desk.run(&format!("{words} {renamed} --checkpoint kept")), whole);
    for (other, cause) in [
        (own, "`agents`"),
        ("--expect zoo-warlock face-hunter", "`agents`"),
        ("--net renamed.net --expect handlock", "`expect`"),
        ("--net renamed.net", "`expect`"),
    ] {
        desk.write("2.json", desk.run(&format!("{words} {other} --shard 2/2")));
        for refused in ["merge 1.json 2.json", &format!("{words} {other} --checkpoint kept")] {
            let message = refusal(&mut desk.stoker(refused));
            assert!(message.contains(cause), "{other}: {message}");
        }
    }
}

#[test]
fn a_file_that_is_no_whole_network_is_refused_by_name() {
    let desk = desk_with_networks();
    let whole = bytes(&desk, "a.net");
    let altered = |place: usize| {
        let mut bytes = whole.clone();
        bytes[place] = bytes[place].wrapping_add(100);
        bytes
    };
    let version = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    for (contents, cause) in [
        (Vec::new(), "not a network"),
        (b"2 wisp\n".to_vec(), "not a network"),
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (altered(whole.len() / 2), "damaged"),
        (altered(version), "has version"),
        (vec![0; Network::MAX_BYTES + 1], "at most"),
    ] {
        desk.write("bad.net", contents);
        for words in [&format!("{PLAY} --agents planner"), "tune handlock"] {
            let message = refusal(&mut desk.stoker(&format!("{words} --net bad.net")));
            assert!(message.contains("bad.net: ") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn equipment_that_no_agent_can_use_is_refused() {
    let desk = desk_with_networks();
    for (words, cause) in [
        (format!("{PLAY} --agents greedy --net a.net"), "for planner and champion"),
        (format!("{PLAY} --agents mcts --expect handlock"), "for planner and champion"),
        ("play --agents planner --net a.net".into(), "under the classic rules"),
        ("tune handlock --agent greedy --net a.net".into(), "for planner and champion"),
        (format!("{PLAY} --agents planner greedy --net a.net b.net"), "`greedy` has no network"),
        (format!("{PLAY} --agents planner --net a.net b.net a.net"), "3 networks for 2 agents"),
        ("tune handlock --net a.net --net b.net".into(), "one file"),
        (format!("{PLAY} --agents planner --expect mech-mage"), "mech-mage"),
        (format!("{PLAY} --agents planner --net missing.net"), "cannot open missing.net"),
    ] {
        let message = refusal(&mut desk.stoker(&words));
        assert!(message.contains(cause), "{words}: {message}");
    }
}
