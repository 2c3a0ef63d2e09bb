//! `run`, `check`, `cards` and `decks` on the classic rules.

use serde_json::json;

use crate::{json, stoker};

const LOOP: &str = "examples/auchenai-loop.log";
const DUEL: &str = "rules classic\nplayer 1 mage\nplayer 2 rogue\nbegin\n";
/// The loop, on a hero with more armor than 2,000 triggers can remove.
const RUNAWAY: &str = "rules classic\nplayer 1 priest\narmor 5000 uncapped\n\
    board auchenai-soulpriest mistress-of-pain\nplayer 2 mage\nbegin\nattack 2 0\n";

#[test]
fn both_engines_end_the_loop_at_28_and_minus_1() {
    for engine in ["fast", "reference"] {
        let ran = stoker(&format!("run {LOOP} --engine {engine}"), "");
        assert_eq!((ran.status, ran.stdout.lines().count(), ran.stderr.as_str()), (0, 15, ""));
        assert!(ran.stdout.starts_with("result 1\n1 health 28\n"));
        assert!(ran.stdout.contains("\n2 health -1\n"));
    }
    let report = json(&format!("run {LOOP} --trace"), "");
    assert_eq!((&report["rules"], &report["result"]), (&json!("classic"), &json!(1)));
    let mistress = json!({ "card": "mistress-of-pain", "attack": 1, "health": 4 });
    assert_eq!(report["players"][1]["minions"][1], mistress);
}

#[test]
fn the_trace_tells_every_round_of_the_loop_with_its_cause() {
    let trace = stoker(&format!("run {LOOP} --trace"), "").stdout;
    let hits = trace.lines().filter(|line| line.contains("player 2's hero takes 1 damage"));
    assert_eq!(hits.filter(|line| line.contains("(because of ")).count(), 31);
    assert!(trace.lines().all(|line| line.chars().count() <= 110), "{trace}");
    assert!(trace.contains("│Soulpriest│") && trace.contains("player 1 wins"));
    assert_eq!(stoker(&format!("run {LOOP} --trace --engine reference"), "").stdout, trace);
}

#[test]
fn an_overflow_is_a_finding_that_names_its_cycle() {
    for engine in ["fast", "reference"] {
        let ran = stoker(&format!("run --trace --engine {engine}"), RUNAWAY);
        assert_eq!(ran.status, 1);
        assert!(ran.stdout.contains("result overflow") && ran.stdout.contains("more rounds"));
        assert!(ran.stdout.lines().count() < 100, "{}", ran.stdout);
        assert!(ran.stderr.contains("line 7: one action ran more than 2000 triggers"));
        assert!(ran.stderr.contains("mistress-of-pain"));
    }
    assert_eq!(json("run", RUNAWAY)["result"], "overflow");
    assert_eq!(json("check", RUNAWAY)["files"][0]["line"], 7);
}

#[test]
fn a_failed_expectation_is_a_finding_and_an_illegal_move_is_bad_input() {
    let wrong = format!("{DUEL}power on e0\nexpect 2 health 28\n");
    let ran = stoker("run", &wrong);
    assert_eq!(ran.status, 1);
    assert!(ran.stderr.contains("line 6: expected `2 health 28`, actual `2 health 29`"));
    let failure = json!({ "line": 6, "expected": "2 health 28", "actual": "2 health 29" });
    assert_eq!(json("run", &wrong)["failed_expectation"], failure);

    let ran = stoker("run", &format!("{DUEL}attack 0 0\n"));
    assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
    assert!(ran.stderr.contains("line 5: illegal operation: the attacker has no Attack"));
}

#[test]
fn check_demands_form_rules_expectations_and_length() {
    assert_eq!(stoker(&format!("check {LOOP} examples/basic-sample.in"), "").status, 0);
    for (options, lines, line, cause) in [
        ("", "END\n", 5, "lower case"),
        ("", "end\nattack 1 0\n", 6, "illegal operation"),
        ("", "expect result 1\n", 5, "actual `result 0`"),
        ("--max-ops 1", "end\nexpect turn 2\nend\n", 7, "at most 1 operations"),
        ("--subtask 1", "", 1, "subtasks"),
    ] {
        let ran = stoker(&format!("check {options}"), &format!("{DUEL}{lines}"));
        assert_eq!(ran.status, 1, "{lines}");
        assert!(ran.stdout.contains(&format!("line {line}: ")) && ran.stdout.contains(cause));
    }
}

#[test]
fn cards_are_found_by_name_or_by_what_they_do() {
    let all = json("cards --collectible", "");
    assert_eq!(all.as_array().unwrap().len(), 383);
    let found = json("cards SEN’JIN", "");
    for (field, value) in [
        ("slug", json!("senjin-shieldmasta")),
        ("name", json!("Sen'jin Shieldmasta")),
        ("class", json!("neutral")),
        ("type", json!("minion")),
        ("cost", json!(4)),
        ("attack", json!(3)),
        ("health", json!(5)),
        ("collectible", json!(true)),
        ("keywords", json!(["taunt"])),
    ] {
        assert_eq!(found[0][field], value);
    }
    assert_eq!(json("cards charge", "")[0]["slug"], "charge");
    assert!(stoker("cards hunter secret", "").stdout.contains("snake-trap"));
    let ran = stoker("cards firebal1 --json", "");
    assert_eq!((ran.status, ran.stdout.trim()), (0, "[]"));
    assert!(ran.stderr.contains("`fireball`"));
}

#[test]
fn every_form_of_a_deck_reads_back() {
    assert!(stoker("decks", "").stdout.contains("auchenai-priest"));
    let cards = &json("decks auchenai-priest", "")["cards"];
    assert!(cards.as_array().unwrap().contains(&json!({ "slug": "mistress-of-pain", "count": 2 })));
    for form in ["list", "code", "export"] {
        let text = stoker(&format!("decks auchenai-priest --as {form}"), "").stdout;
        assert_eq!(&json("decks -", &text)["cards"], cards, "{form}");
    }
    assert_eq!(stoker("decks -", "class mage\n3 fireball\n").status, 2);
}
