use std::fs;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::Value;
use stoker_engine::Rng;

use crate::desk::{Desk, Running, json, refusal, text, wait_until};

const THREE: &str = "--decks zoo-warlock handlock freeze-mage";

/// The hidden files too.
fn tree(desk: &Desk, folder: &str) -> Vec<(String, String)> {
    let inside = desk.list(folder).into_iter().map(|name| format!("{folder}/{name}"));
    let read = |name: String| match desk.path(&name).is_dir() {
        true => tree(desk, &name),
        false => vec![(name.clone(), desk.read(&name))],
    };
    inside.flat_map(read).collect()
}

/// Breaks a run again and again, each time with other threads, and counts the breaks.
fn break_until_done(command: &str, signal: Signal, longest_pause: Duration, rng: &mut Rng) -> u32 {
    let (whole, broken) = (Desk::new(), Desk::new());
    let expected = whole.run(&format!("{command} --json"));
    for breaks in 0.. {
        let words = format!("{command} --json --checkpoint kept --threads {}", rng.between(1, 3));
        let stoker = Running::start(&mut broken.stoker(&words));
        // Longer and longer, so that even the slowest machine gets on.
        sleep(longest_pause.mul_f64(f64::from(rng.below(1000) * (20 + breaks)) / 20_000.0));
        let output = stoker.end_with(signal);
        if output.status.code().is_some() {
            assert_eq!(text(&output.stdout), expected, "{command}: {}", text(&output.stderr));
            assert_eq!(broken.run(&words), expected, "{command}, once it is done");
            let files = tree(&broken, "out");
            assert!(files.iter().all(|(name, _)| !name.contains("/.")), "{command}");
            assert!(tree(&whole, "out").iter().all(|file| files.contains(file)), "{command}");
            return breaks;
        }
    }
    unreachable!()
}

fn commands(scale: u32) -> [String; 7] {
    [
        format!("play --games {} --no-simd", 60_001 * scale),
        format!("play {THREE} --games {} --logs out", 101 * scale),
        format!("play --decks all --mirror --agents greedy --sprt -1 1 --games {}", 60 * scale),
        format!("play {THREE} --agents greedy random --games {} --shard 2/3", 50 * scale),
        format!("fuzz --cases {} --seed 5 --out out", 300 * scale),
        format!("hunt --goal suicide --cases {} --out out", 12 * scale),
        format!("tune handlock --agent greedy --games {} --out out/tuned.txt", 300 * scale),
    ]
}

#[test]
fn a_run_that_is_stopped_again_and_again_gives_the_unbroken_report() {
    let (rng, pause) = (&mut Rng::new(0, 0), Duration::from_millis(120));
    let breaks = commands(1).map(|command| break_until_done(&command, Signal::TERM, pause, rng));
    assert!(breaks.iter().sum::<u32>() > 0);
}

#[test]
#[ignore = "takes minutes"]
fn fifty_kills_leave_the_unbroken_report() {
    let (rng, pause, mut kills) = (&mut Rng::new(1, 0), Duration::from_millis(2500), 0);
    while kills < 50 {
        for command in commands(60) {
            let breaks = break_until_done(&command, Signal::KILL, pause, rng);
            println!("{breaks} kills: {command}");
            kills += breaks;
        }
    }
}

#[test]
fn a_killed_run_goes_on_from_what_it_had_saved() {
    let desk = Desk::new();
    let command = "play --decks handlock --games 1000000000 --logs out --json --checkpoint kept";
    let saved = || {
        let file = fs::read(desk.path("kept")).ok()?;
        serde_json::from_slice::<Value>(&file).unwrap()["progress"][0]["games"].as_u64()
    };
    let stoker = Running::start(&mut desk.stoker(command));
    wait_until(|| saved() > Some(0));
    stoker.end_with(Signal::KILL);
    let (games, logs) = (saved().unwrap(), desk.list("out").len());
    assert!(desk.list("out").iter().all(|name| name.ends_with(".log")));

    let stoker = Running::start(&mut desk.stoker(command));
    wait_until(|| desk.list("out").len() > logs + 2);
    let output = stoker.end_with(Signal::INT);
    assert!(text(&output.stderr).replace(',', "").contains(&format!("after {games} games")));
    let report = json(&output);
    let unbroken =
        desk.stoker(&format!("play --decks handlock --json --games {}", report["games"])).output();
    let unbroken = json(&unbroken.unwrap());
    assert_eq!([&report["pairs"], &report["actions"]], [&unbroken["pairs"], &unbroken["actions"]]);
}

#[test]
fn a_timed_run_is_done_once_its_time_is_spent() {
    for command in ["fuzz --seconds 0.05", "hunt --goal otk --seconds 0.05 --out out"] {
        let (desk, command) = (Desk::new(), format!("{command} --json --checkpoint kept"));
        assert_eq!(desk.run(&command), desk.run(&command));
    }
}

#[test]
fn a_heat_map_is_drawn_by_the_run_that_finishes() {
    let desk = Desk::new();
    let command = format!("play {THREE} --games 2 --heat-map map.svg --checkpoint kept");
    assert_eq!(desk.run(&command), desk.run(&command));
    desk.write("map.svg", "mine");
    assert_eq!(desk.stoker(&command).output().unwrap().status.code(), Some(2));
    assert_eq!(desk.read("map.svg"), "mine");
}

#[test]
fn a_checkpoint_of_another_run_is_refused_and_kept() {
    let desk = Desk::new();
    desk.write("kept", "");
    desk.run("play --games 10 --checkpoint kept");
    let kept = desk.read("kept");
    for (command, cause) in [
        ("play --games 12", "`games` is 10 there, and 12 here"),
        ("play --games 10 --seed 1 --force", "`seed`"),
        ("play --games 10 --agents greedy", "`agents`"),
        ("play --games 10 --decks handlock", "another run"),
        ("play --games 10 --sprt", "`sprt`"),
        ("play --games 10 --logs out", "`logs`"),
        ("play --games 10 --shard 1/2", "the shard is the whole there, and 1/2 here"),
        ("fuzz --cases 10", "the command is play there"),
    ] {
        let message = refusal(&mut desk.stoker(&format!("{command} --checkpoint kept")));
        assert!(message.contains(cause), "{command}: {message}");
        assert_eq!(desk.read("kept"), kept);
    }
    desk.run("fuzz --seconds 0.01 --checkpoint timed");
    assert!(refusal(&mut desk.stoker("fuzz --seconds 9 --checkpoint timed")).contains("`seconds`"));

    for (file, cause) in [
        (&kept[..kept.len() / 2], "damaged"),
        (&kept.replace(r#""draws":0"#, r#""draws":3"#), "damaged"),
        (&kept.replace(r#""checkpoint":1"#, r#""checkpoint":2"#), "format 2"),
        ("2 wisp\n", "no checkpoint"),
    ] {
        desk.write("other", file);
        let message = refusal(&mut desk.stoker("play --games 10 --force --checkpoint other"));
        assert!(message.contains(cause) && desk.read("other") == file, "{file}: {message}");
    }
    assert!(refusal(&mut desk.stoker("play --checkpoint kept/below")).contains("not a folder"));
}
