//! Which logs the rules of release 0.1 take over. The release's own answers are tested in `cli`.

use stoker_engine::classic::log::Log;

/// Nourish leaves 7 mana today, and left 5. Keeper of the Grove could silence nothing.
const SET_UP: &str = "rules classic; player 1 druid; hand nourish keeper-of-the-grove wisp
    player 2 mage; begin; play nourish choose 1";
const KEEPER: &str = "play keeper-of-the-grove choose 2";

fn needed(lines: &[&str]) -> Option<String> {
    let log = Log::parse(format!("{SET_UP}\n{}", lines.join("\n")).as_bytes()).unwrap();
    log.old_rulings_needed().map(|rulings| rulings.to_string())
}

#[test]
fn only_the_rulings_that_make_a_difference_are_named() {
    assert_eq!(needed(&["play wisp"]), None);
    assert_eq!(needed(&[KEEPER]).unwrap(), "ruling on Keeper of the Grove");
    assert_eq!(needed(&["expect 1 mana 5"]).unwrap(), "ruling on Nourish");
    let both = needed(&[KEEPER, "expect 1 mana 1"]).unwrap();
    assert_eq!(both, "rulings on Nourish, Keeper of the Grove");
}

#[test]
fn a_log_that_both_refuse_needs_none() {
    assert_eq!(needed(&["attack 1 0"]), None);
    assert_eq!(needed(&[KEEPER, "attack 1 0"]), None);
}

#[test]
fn an_expectation_may_fail_only_after_the_refused_line() {
    assert_eq!(needed(&[KEEPER, "expect 1 armor 9"]).unwrap(), "ruling on Keeper of the Grove");
    assert_eq!(needed(&["expect 1 mana 7", KEEPER]), None);
    assert_eq!(needed(&["expect 1 mana 5", "expect 1 armor 9"]), None);
}
