//! Signals that are meant for `stress`, and must not count against the program.

use std::os::unix::process::ExitStatusExt;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;
use stoker_engine::Rng;

use crate::desk::{Running, STOKER, wait_until};
use crate::{CLAMPS, Desk, RIGHT, json};

#[test]
fn a_signal_that_reaches_the_program_too_is_no_verdict() {
    for (signal, death) in [("INT", "kill -INT $$"), ("TERM", "kill $$"), ("HUP", "exit 129")] {
        let desk = Desk::new();
        let script = format!("kill -{signal} $PPID; {death}");
        let output = desk.stress_command("", &script).output().unwrap();
        assert!(output.status.signal().is_some() && output.stdout.is_empty(), "{output:?}");
        assert_eq!(desk.list("."), [""; 0]);
    }
}

#[test]
fn a_death_by_ctrl_c_counts_only_if_it_happens_again() {
    let once = format!("mkdir seen 2>/dev/null && kill -TERM $$; {RIGHT}");
    assert_eq!(Desk::new().stress("--cases 3", &once)["verdict"], "AC");
    assert_eq!(Desk::new().stress("--cases 3", "kill -TERM $$")["verdict"], "RE");
}

/// Every other try interrupts the shrinking of a wrong program.
fn press_ctrl_c_at_random(tries: u64) {
    for number in 0..tries {
        let desk = Desk::new();
        let pause = || sleep(Duration::from_micros(Rng::new(0, number).below(60_000).into()));
        if number % 2 == 0 {
            let mut command = desk.stoker("stress --threads 1 --cases 1000000 --json --");
            let stoker = Running::start(command.args([STOKER, "run"]));
            pause();
            let output = stoker.end_with(Signal::INT);
            assert!(output.status.signal().is_some() && output.stdout.is_empty(), "{output:?}");
            assert_eq!(desk.list("."), [""; 0]);
        } else {
            desk.write("long", "end\n".repeat(400) + "summon 1 100 100\nattack 1 0\n");
            let stoker =
                Running::start(&mut desk.stress_command("--json --input long --out bug", CLAMPS));
            wait_until(|| desk.path("bug/min.in").exists());
            pause();
            let report = json(&stoker.end_with(Signal::INT));
            assert_eq!([&report["verdict"], &report["log"]], ["WA", &desk.read("bug/min.in")]);
            assert!(desk.read("bug/min.out").contains("\n-"), "min.in passes: {report}");
        }
    }
}

#[test]
fn ctrl_c_at_any_moment_gives_no_false_verdict() {
    press_ctrl_c_at_random(12);
}

#[test]
#[ignore = "takes a minute"]
fn four_hundred_ctrl_cs_give_no_false_verdict() {
    press_ctrl_c_at_random(400);
}

#[cfg(target_os = "linux")]
#[test]
fn a_parent_that_ignores_sigchld_changes_nothing() {
    let desk = Desk::new();
    for (script, verdict) in [(RIGHT, "AC"), ("exit 3", "RE")] {
        // A shell would not pass this on.
        let mut command = std::process::Command::new("env");
        command.args(["--ignore-signal=CHLD", STOKER, "stress", "--json", "--cases", "5", "--"]);
        command.args(["sh", "-c", script]).env("STOKER", STOKER).current_dir(desk.path("."));
        assert_eq!(json(&command.output().unwrap())["verdict"], verdict);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_program_outlives_a_killed_judge() {
    let desk = Desk::new();
    let script = "sleep 300 & echo $! >> pids; setsid sleep 300 & echo $! >> pids
        (setsid sleep 300 & echo $! >> pids); echo $$ >> pids; sleep 1; touch ready; wait";
    let stoker = Running::start(&mut desk.stress_command("--cases 1 --time-limit 600", script));
    wait_until(|| desk.path("ready").exists());
    stoker.end_with(Signal::KILL);
    let pids = desk.read("pids");
    assert_eq!(pids.lines().count(), 4);
    // One that is dead and not yet collected has no command line.
    let is_gone =
        |pid| std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty();
    wait_until(|| pids.lines().all(is_gone));
}
