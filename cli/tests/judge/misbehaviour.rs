use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::{Desk, json};

/// Holds 40 MB for a while.
const HOG: &str = r"x=$(head -c 40000000 /dev/zero | tr '\0' a)";

/// Checks that the processes whose numbers a script has appended to `pids` are gone.
fn assert_none_left(desk: &Desk) {
    let pids = desk.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.lines().map(|line| Pid::from_raw(line.parse().unwrap()).unwrap()) {
        assert!(test_kill_process(pid).is_err(), "{pid:?} is still there");
    }
}

/// Sends Ctrl-C's signal once a script has written the file `ready`.
fn interrupt(desk: &Desk, stoker: &mut Child) {
    while !desk.path("ready").exists() {
        assert_eq!(stoker.try_wait().unwrap(), None);
        sleep(Duration::from_millis(5));
    }
    kill_process(Pid::from_child(stoker), Signal::INT).unwrap();
}

#[test]
fn each_kind_of_failure_has_its_verdict() {
    for (flags, script, verdict) in [
        ("", "true", "WA"),
        ("", r#""$STOKER" run; exit 3"#, "RE"),
        ("", "kill -SEGV $$", "RE"),
        ("", "yes", "OLE"),
        ("", "head -c 2000000 /dev/zero; exit 1", "OLE"),
        ("--time-limit 0.1", "sleep 30", "TLE"),
        ("--time-limit 0.1", "exec >&- 2>&-; sleep 30", "TLE"),
        ("--time-limit 0.1", "kill -STOP $$", "TLE"),
        ("--time-limit 0.1", "yes >&2", "TLE"),
        ("--time-limit 20 --memory-limit 20", &format!("{HOG}; exit 1"), "MLE"),
    ] {
        let report = Desk::new().stress(flags, script);
        assert_eq!((&report["verdict"], &report["ops"]), (&verdict.into(), &0.into()), "{script}");
    }
}

#[test]
fn bytes_that_are_not_text_are_saved_as_they_are_and_shown_escaped() {
    let desk = Desk::new();
    assert_eq!(desk.stress("--out bug", r"printf '\377\033[2J'")["actual"], r"\xff\u{1b}[2J");
    assert_eq!(fs::read(desk.path("bug/min.actual")).unwrap(), b"\xff\x1b[2J");
}

#[test]
fn a_program_need_not_read_a_long_input() {
    let desk = Desk::new();
    fs::write(desk.path("long"), "end\n".repeat(50_000)).unwrap();
    assert_eq!(desk.stress("--input long", "echo 0 30 0 30 0")["verdict"], "AC");
}

#[test]
fn changing_answers_are_called_flaky() {
    let desk = Desk::new();
    assert_eq!(desk.stress("", "echo $$")["flaky"], true);
    assert_eq!(desk.stress("", "echo 7")["flaky"], false);
    let once = desk.stress("--cases 1", r#"mkdir seen 2>/dev/null || "$STOKER" run"#);
    assert_eq!((&once["flaky"], &once["reruns_failed"]), (&true.into(), &0.into()));
}

#[test]
fn a_hang_is_shrunk() {
    let script =
        r#"log=$(cat); case $log in *attack*) sleep 30;; esac; echo "$log" | "$STOKER" run"#;
    let report = Desk::new().stress("--time-limit 0.5", script);
    assert_eq!((&report["verdict"], &report["ops"]), (&"TLE".into(), &2.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn children_are_ended_even_if_they_leave_the_group() {
    let forks = "sleep 30 & echo $! >> pids; setsid sleep 30 & echo $! >> pids";
    for (flags, rest, verdict) in
        [("--cases 6", r#""$STOKER" run"#, "AC"), ("--time-limit 0.2", "wait", "TLE")]
    {
        let desk = Desk::new();
        assert_eq!(desk.stress(flags, &format!("{forks}; {rest}"))["verdict"], verdict);
        assert_none_left(&desk);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_of_children_counts() {
    let script = format!("({HOG}; sleep 30; echo $x) & sleep 30");
    assert_eq!(Desk::new().stress("--time-limit 20 --memory-limit 20", &script)["verdict"], "MLE");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_no_process() {
    let desk = Desk::new();
    let script = "setsid sleep 30 & echo $! >> pids; echo $$ >> pids; touch ready; sleep 30";
    let mut stoker =
        desk.stress_command("--time-limit 60", script).stderr(Stdio::null()).spawn().unwrap();
    interrupt(&desk, &mut stoker);
    assert_eq!(stoker.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_none_left(&desk);
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_original_and_the_best_so_far() {
    let desk = Desk::new();
    fs::write(desk.path("long"), format!("100\n{}", "end\n".repeat(100))).unwrap();
    // Wrong from 20 operations on. Once a gain is saved, it stalls until it is interrupted.
    let script = r#"read n; [ "$n" -lt 20 ] && echo 0 30 0 30 0 && exit
        [ -e bug/min.in ] && ! cmp -s bug/min.in long && touch ready && sleep 30; true"#;
    let mut command = desk.stress_command("--json --input long --out bug --time-limit 60", script);
    let mut stoker = command.stdout(Stdio::piped()).spawn().unwrap();
    interrupt(&desk, &mut stoker);
    let report = json(&stoker.wait_with_output().unwrap());
    assert_eq!(report["shrinking"], "interrupted");
    assert_eq!(desk.read("bug/original.in"), desk.read("long"));
    assert_eq!(report["log"], desk.read("bug/min.in"));
    assert!((20..100).contains(&report["ops"].as_u64().unwrap()));
}
