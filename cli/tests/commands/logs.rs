use std::fs;

use crate::{json, stoker, stoker_in};

#[test]
fn run_prints_the_answer_or_the_fault() {
    for engine in ["fast", "reference"] {
        let ran = stoker(&format!("run - --engine {engine}"), "summon 1 31 2; attack 1 0");
        assert_eq!((ran.status, ran.stdout.as_str()), (0, "1\n30\n1 2\n-1\n0\n"));
        let ran = stoker(&format!("run --engine {engine}"), "2\nend\nattack 1 0\n");
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.contains("line 3: the attacker") && ran.stderr.contains("| attack 1 0"));
    }
    let trace = stoker("run --trace", "summon 1 3 6; attack 1 0").stdout;
    for shown in ["> player 1: health 30", "│ 3/6 │", "takes 3 damage (health 27)  (because of 1)"]
    {
        assert!(trace.contains(shown), "{trace}");
    }
    let sample = stoker("run examples/basic-sample.in", "");
    assert_eq!(sample.stdout, "0\n30\n1 2\n30\n1 2\n");
    assert_eq!(json("run --trace", "summon 1 3 6")["players"][0]["minions"][0]["health"], 6);
}

#[cfg(target_os = "linux")]
#[test]
fn run_streams_a_log_on_one_line() {
    use std::io::Write;
    let mut child = crate::spawn(".".as_ref(), "run");
    let piece = format!("end{}", " ".repeat(61)).repeat(1 << 14);
    (0..24).for_each(|_| child.stdin.as_mut().unwrap().write_all(piece.as_bytes()).unwrap());
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<u32>().unwrap() < 16 * 1024, "{peak} kB");
    assert_eq!(crate::finish(child).stdout, "0\n30\n0\n30\n0\n");
}

#[test]
fn check_tells_good_tests_from_bad() {
    assert_eq!(stoker("check", "1\nend\n").status, 0);
    assert_eq!(stoker("check --max-ops 0", "1\nend\n").status, 1);
    assert_eq!(stoker("check --subtask 2", "2\nsummon 1 1 1\nattack 1 0\n").status, 1);
    assert_eq!(json("check -", "1\nend \n")["files"][0]["line"], 2);
}

#[test]
fn gen_writes_valid_pairs_whatever_the_threads() {
    let root = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stoker_in(root.path(), arguments);
    let read = |name: &str| fs::read_to_string(root.path().join(name)).unwrap();
    assert_eq!(run("gen --count 3 --subtask 3 --seed 9 --out a/b --threads 1").status, 0);
    assert_eq!(run("gen --count 3 --subtask 3 --seed 9 --out c --threads 3").status, 0);
    assert_eq!(run("check c/01.in c/02.in c/03.in --subtask 3").status, 0);
    assert_eq!(read("a/b/03.in"), read("c/03.in"));
    assert_eq!(run("run c/02.in").stdout, read("c/02.out"));
    assert_eq!(run("gen --subtask 3 --seed 9").stdout, read("c/01.in"));
}

#[test]
fn gen_overwrites_only_with_force_and_never_in_part() {
    let root = tempfile::tempdir().unwrap();
    let precious = root.path().join("02.out");
    fs::write(&precious, "mine").unwrap();
    let ran = stoker_in(root.path(), "gen --count 3 --out .");
    assert!(ran.status == 2 && ran.stderr.contains("--force"));
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&precious).unwrap(), "mine");
    assert_eq!(stoker_in(root.path(), "gen --count 3 --out . --force").status, 0);
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 6);
}
