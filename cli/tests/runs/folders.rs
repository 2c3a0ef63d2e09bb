//! The numbered files of `gen --out` and `play --logs`.

use rustix::process::Signal;

use crate::desk::{Desk, Running, json, refusal, text, wait_until};

#[test]
fn large_pairs_that_are_finished_outlast_any_ending() {
    for signal in [Signal::INT, Signal::KILL] {
        let desk = Desk::new();
        let command = "gen --ops 1500000 --count 1000 --threads 1 --out out --json";
        let stoker = Running::start(&mut desk.stoker(command));
        wait_until(|| desk.path("out/0001.in").exists());
        let output = stoker.end_with(signal);
        let names = desk.list("out");
        assert!(desk.list(".") == ["out"] && !names[0].starts_with('.'), "{names:?}");
        assert!(desk.path("out/0001.in").metadata().unwrap().len() > 16 << 20);
        assert_eq!(desk.run("run out/0001.in"), desk.read("out/0001.out"));
        if signal == Signal::INT {
            assert_eq!(json(&output)["count"], names.len() / 2);
        }
    }
}

#[test]
fn a_failed_write_keeps_and_reports_what_is_done() {
    let full_disk = "trap '' XFSZ; ulimit -f 5";
    let desk = Desk::new();
    let command = "gen --rules classic --seed 1 --count 500 --threads 1 --out out --json";
    let output = desk.stoker_after(full_disk, command).output().unwrap();
    assert!(output.status.code() == Some(2) && text(&output.stderr).contains("cannot write out/"));
    let (report, files) = (json(&output), desk.list("out").len());
    assert!(files > 0 && report["count"] == files / 2 && report["interrupted"] == true, "{report}");

    let command = "play --decks handlock --games 1000000 --logs games --json";
    let stoker = Running::start(&mut desk.stoker(command));
    wait_until(|| desk.list("games").len() > 2);
    stoker.signal(Signal::STOP);
    let next = desk.list("games").len() + 500;
    desk.write(&format!("games/{next:07}.log"), "mine");
    stoker.signal(Signal::CONT);
    let output = stoker.finish();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(json(&output)["games"], (next - 1) / 2 * 2);
    assert_eq!(desk.read(&format!("games/{next:07}.log")), "mine");
}

#[test]
fn a_name_conflict_is_found_before_any_work() {
    for (file, command) in [
        ("9999999.out", "gen --count 9999999 --out out"),
        ("999999999.log", "play --games 999999999 --logs out"),
        (
            "02-03/999999999.log",
            "play --decks handlock handlock handlock --games 999999999 --logs out",
        ),
    ] {
        let desk = Desk::new();
        desk.write(&format!("out/{file}"), "mine");
        assert!(
            refusal(&mut desk.stoker(command)).contains(&format!("{file} exists: pass --force"))
        );
        assert_eq!(desk.list("out").len(), 1);
    }
}

#[test]
fn a_folder_takes_one_run_at_a_time_but_any_number_of_its_shards() {
    let desk = Desk::new();
    let long = "gen --count 9999999 --threads 1 --out out";
    let first = Running::start(&mut desk.stoker(&format!("{long} --shard 1/2")));
    wait_until(|| !desk.list("out").is_empty());
    let message = refusal(&mut desk.stoker(&format!("{long} --seed 1 --force")));
    assert!(message.contains("another run is writing to out"), "{message}");
    desk.run(&format!("{long} --shard 9999999/9999999"));
    first.end_with(Signal::KILL);
    desk.run("gen --out out");
}

#[test]
fn old_files_among_the_new_get_a_warning() {
    let desk = Desk::new();
    let warning = |words: &str| text(&desk.stoker(words).output().unwrap().stderr);
    assert_eq!(warning("gen --count 5 --ops 1 --out out --shard 1/2"), "");
    assert_eq!(warning("gen --count 5 --ops 1 --out out --shard 2/2"), "");
    assert!(warning("gen --count 3 --out out --force").contains("out/04.in and 1 more are not"));
    assert!(warning("gen --count 100 --ops 1 --out out").contains("out/01.in and 4 more are not"));
    desk.run("play --games 3 --logs games");
    assert!(warning("play --games 2 --logs games --force").contains("games/03.log is not"));
    desk.run("hunt --goal otk --cases 3 --out hunted");
    assert!(
        warning("hunt --goal otk --cases 3 --keep 1 --out hunted --force")
            .contains("warning: hunted/otk-0-")
    );
}
