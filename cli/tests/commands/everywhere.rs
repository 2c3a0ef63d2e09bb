use std::path::Path;

use crate::{finish, spawn, stoker};

#[test]
fn every_help_has_an_example() {
    let help = stoker("--help", "").stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(commands.len() >= 16);
    for command in commands.into_iter().chain([""]) {
        assert!(stoker(&format!("{command} --help"), "").stdout.contains("Example"), "{command}");
    }
}

#[test]
fn bad_usage_is_status_2_with_a_cause() {
    for (arguments, cause) in [
        ("run missing.in", "cannot open missing.in"),
        ("check .", "is a folder"),
        ("gen --attack 5..1", "low end first"),
        ("gen --health 0..5", "within 1..100"),
        ("gen --attack -1..300", "LO..HI"),
        ("gen --subtask 5", "1, 2, 3 and 4"),
        ("gen --count 2", "needs --out"),
        ("gen --profile lethal --ops 1", "impossible"),
        ("gen --profile deaths --subtask 3", "impossible"),
        ("play --threads 0", "--threads"),
        ("play --games 18446744073709551615", "--games"),
        ("play --agents random clever", "the agents are"),
        ("fuzz --seconds nan", "seconds"),
        ("bench --seconds 1e300", "seconds"),
    ] {
        let ran = stoker(arguments, "");
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{arguments}");
        assert!(ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(Path::new("."), "gen --ops 18446744073709551615");
    drop(child.stdout.take());
    let ran = finish(child);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, "seed 0\n"));
}
