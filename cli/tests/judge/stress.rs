use std::fs;

use crate::{CLAMPS, Desk, RIGHT, json, refusal};

#[test]
fn white_space_counts_only_with_exact() {
    let desk = Desk::new();
    let spaced = format!(r"{RIGHT} | tr '\n' '\t'");
    let report = desk.stress("--cases 40", &spaced);
    assert_eq!((&report["verdict"], &report["cases"]), (&"AC".into(), &40.into()));
    assert_eq!(desk.stress("--cases 5 --exact", RIGHT)["verdict"], "AC");
    assert!(!desk.path("stress-1").exists());
    assert_eq!(desk.stress("--exact", &spaced)["verdict"], "WA");
}

#[test]
fn a_failure_is_shrunk_saved_and_shown() {
    let desk = Desk::new();
    let output = desk.stress_command("--out bug", CLAMPS).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(desk.read("bug/min.in"), "2\nsummon 1 31 1\nattack 1 0\n");
    assert_eq!(desk.read("bug/min.out"), "1\n30\n1 1\n-1\n0\n");
    assert_eq!(desk.read("bug/min.actual"), "1\n30\n1 1\n0\n0\n");
    assert!(desk.stoker("check bug/original.in").output().unwrap().status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    for part in ["WA (wrong answer)", "After `attack 1 0`", "player 2: hero -1", "! -1         0"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(refusal(&mut desk.stress_command("--out bug", CLAMPS)).contains("--force"));
}

#[test]
fn the_first_failure_is_the_same_on_any_number_of_threads() {
    let [one, seven] = [1, 7].map(|threads| {
        let desk = Desk::new();
        let words =
            format!("stress --json --seed 3 --shrink-time 0.01 --threads {threads} -- sh -c");
        let report = json(&desk.stoker(&words).arg(CLAMPS).output().unwrap());
        (report["cases"].clone(), desk.read("stress-1/original.in"))
    });
    assert_eq!(one, seven);
}

#[test]
fn a_given_log_may_be_untidy_but_not_illegal() {
    let desk = Desk::new();
    fs::write(
        desk.path("mine"),
        "\u{feff}END; end\r\nsummon 1 7 9;".to_owned() + &"attack 1 0;".repeat(5),
    )
    .unwrap();
    let report = desk.stress("--input mine", CLAMPS);
    assert_eq!((&report["original_ops"], &report["ops"]), (&8.into(), &2.into()));
    assert_eq!(desk.stress("--input mine", RIGHT)["cases"], 1);

    fs::write(desk.path("mine"), "2\nend\nattack 1 0\n").unwrap();
    assert!(refusal(&mut desk.stress_command("--input mine", RIGHT)).contains("line 3"));
}

#[test]
fn each_failure_without_out_gets_a_new_folder() {
    let desk = Desk::new();
    assert_eq!(desk.stress("", "echo one")["out"], "stress-1");
    assert_eq!(desk.stress("", "echo two")["out"], "stress-2");
    assert_eq!(desk.read("stress-1/min.actual"), "one\n");
}

#[test]
fn arguments_reach_the_program_as_typed() {
    let desk = Desk::new();
    let words = ["a  b", "$HOME", "*", "; x", "", "--json"];
    desk.stoker("stress --out bug -- printf %s|").args(words).output().unwrap();
    assert_eq!(desk.read("bug/min.actual"), "a  b|$HOME|*|; x||--json|");
}

#[test]
fn a_command_that_cannot_start_is_a_usage_error() {
    let desk = Desk::new();
    fs::write(desk.path("a.cpp"), "int main() {}").unwrap();
    assert!(refusal(&mut desk.stoker("stress -- ./missing")).contains("cannot start `./missing`"));
    assert!(refusal(&mut desk.stoker("stress -- a.cpp")).contains("write ./a.cpp"));
    assert!(refusal(&mut desk.stoker("stress -- ./a.cpp")).contains("compile it first"));
    for flags in
        ["--cases 0", "--time-limit 0", "--time-limit inf", "--memory-limit 99999999999999"]
    {
        assert!(refusal(&mut desk.stress_command(flags, RIGHT)).contains("invalid value"));
    }
}
