use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;

use crate::desk::{Desk, Running, json, text, wait_until};

const ENDLESS: &str = "play --decks handlock --games 1000000000 --logs out --json";
/// No game of it ends within the tests' patience.
const SLOW: &str =
    "play --decks zoo-warlock handlock freeze-mage --agents mcts:600s --checkpoint kept";

/// A checkpoint appears once signals are caught.
fn start_slow(desk: &Desk, flags: &str) -> Running {
    let stoker = Running::start(&mut desk.stoker(&format!("{SLOW} {flags}")));
    wait_until(|| desk.path("kept").exists());
    stoker
}

fn start_endless(desk: &Desk, command: &mut Command) -> Running {
    let stoker = Running::start(command);
    wait_until(|| !desk.list("out").is_empty());
    stoker
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let desk = Desk::new();
    let mut stoker = start_endless(&desk, &mut desk.stoker_after("trap '' HUP", ENDLESS));
    stoker.signal(Signal::HUP);
    sleep(Duration::from_millis(300));
    let logs = desk.list("out").len();
    wait_until(|| desk.list("out").len() > logs + 200 || stoker.has_ended());
    assert_eq!(stoker.end_with(Signal::TERM).status.signal(), Some(Signal::TERM.as_raw()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_stops_a_run_and_so_does_a_scripts_interrupt_of_its_background_job() {
    for (set_up, signal) in [(":", Signal::HUP), ("trap '' INT", Signal::INT)] {
        let desk = Desk::new();
        let output = start_endless(&desk, &mut desk.stoker_after(set_up, ENDLESS)).end_with(signal);
        assert!(
            json(&output)["interrupted"] == true && output.status.signal() == Some(signal.as_raw())
        );
    }
}

#[test]
fn ctrl_c_does_not_wait_for_a_long_search() {
    let desk = Desk::new();
    let mut stoker = start_slow(&desk, "--json");
    sleep(Duration::from_millis(200));
    stoker.signal(Signal::INT);
    wait_until(|| stoker.has_ended());
    let report = json(&stoker.finish());
    assert_eq!((&report["interrupted"], &report["games"]), (&true.into(), &0.into()));
    assert!(report["score"].is_null() && report["matches"][0]["elo"].is_null());
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_stuck() {
    // Its report fills the pipe, which nobody reads.
    let desk = Desk::new();
    let mut stoker = start_slow(&desk, "--json --decks all");
    stoker.signal(Signal::INT);
    sleep(Duration::from_millis(400));
    assert!(!stoker.has_ended());
    wait_until(|| {
        stoker.has_ended() || {
            stoker.signal(Signal::INT);
            false
        }
    });
}

#[test]
fn an_interrupted_table_is_marked_and_has_no_score_for_what_was_not_played() {
    let desk = Desk::new();
    let csv = text(&start_slow(&desk, "--csv").end_with(Signal::INT).stdout);
    let lines: Vec<_> = csv.lines().collect();
    assert!(lines[0].ends_with(",elo_error,interrupted"), "{csv}");
    assert!(lines[1].ends_with(r#",0,0,0,0,0,"","","","","true""#), "{csv}");

    let desk = Desk::new();
    let output = start_slow(&desk, "").end_with(Signal::INT);
    assert!(text(&output.stdout).ends_with("0 games, seed 0, interrupted\n"), "{output:?}");
    assert!(!text(&output.stderr).contains("games/s"), "{output:?}");
}
