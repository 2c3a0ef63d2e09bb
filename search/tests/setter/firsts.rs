//! Mistakes that show only before something has ever happened, or in a row that is empty again.

use stoker_search::basic::faults::Fault;
use stoker_search::basic::stress::case;
use stoker_search::basic::suite::Suite;

use crate::notation::{parse, shortest};

fn is_of_the_kind(fault: &Fault) -> bool {
    ["first-", "crashes-", "before-summoning", "refilled"]
        .iter()
        .any(|it| fault.name().contains(it))
}

fn of_the_kind() -> Vec<&'static Fault> {
    let faults: Vec<_> = Fault::all().iter().filter(|fault| is_of_the_kind(fault)).collect();
    assert!(faults.len() >= 34);
    faults
}

#[test]
fn each_gives_its_own_wrong_answer() {
    for (name, answer) in [
        ("p1-crashes-if-hit-before-summoning", ""),
        ("hero-immune-before-its-first-turn", "0\n30\n1 1\n30\n0\n"),
        ("p1-not-beaten-before-summoning", "0\n30\n0\n30\n1 1\n"),
        ("p2-first-summon-resets-the-hero", "0\n30\n1 1\n30\n1 1\n"),
        ("p1-first-death-ignored", "0\n30\n1 0\n30\n1 1\n"),
        ("p2-refilled-row-keeps-old-attack", "0\n29\n0\n30\n1 1\n"),
    ] {
        assert_eq!(Fault::named(name).unwrap().answer(&shortest(name)), answer, "{name}");
    }
}

#[test]
fn they_are_right_in_a_game_where_both_sides_get_going_first() {
    let log = parse(
        "summon 1 0 9; 2 x summon 2 1 1; end; summon 1 0 9; 2 x summon 2 1 1; attack 2 0; end
         attack 2 0; attack 2 2; summon 1 29 5; attack 1 0",
    );
    let caught = of_the_kind().into_iter().filter(|fault| fault.is_caught_by(&log));
    // Every game with these events has a first one.
    let unavoidable = [
        "p1-first-attack-ignored",
        "p1-first-death-ignored",
        "p2-first-attack-ignored",
        "p2-first-death-ignored",
    ];
    assert_eq!(caught.map(Fault::name).collect::<Vec<_>>(), unavoidable);
}

#[test]
fn a_suite_catches_them_without_being_shown_them() {
    let shown: Vec<&Fault> = Fault::all().iter().filter(|fault| !is_of_the_kind(fault)).collect();
    let tests = Suite::search(20, 0, &shown, |_| {}).tests;
    let mut missed = of_the_kind();
    missed.retain(|fault| !tests.iter().any(|test| fault.is_caught_by(&test.log)));
    assert_eq!(missed.into_iter().map(Fault::name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn stress_finds_them_within_500_cases() {
    for seed in 0..10 {
        let logs: Vec<_> = (0..500).map(|index| case(seed, index)).collect();
        for fault in of_the_kind() {
            assert!(logs.iter().any(|log| fault.is_caught_by(log)), "{} {seed}", fault.name());
        }
    }
}
