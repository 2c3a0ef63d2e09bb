//! What is called certain, when rolls and draws take part.

use stoker_search::classic::lethal::{Orders, Verdict, Win};

use crate::{position, solve};

/// Player 2 has a deck, so that ending the turn does no damage.
fn verdict(own: &str, enemy: &str) -> Verdict {
    let log = format!("rules classic; player 1 {own}; player 2 rogue; deck wisp; {enemy}; begin");
    solve(&position(&log), 2_000_000)
}

fn win(own: &str, enemy: &str) -> Win {
    match verdict(own, enemy) {
        Verdict::Win(win) => win,
        other => panic!("{other:?}: {own}"),
    }
}

fn words(win: &Win) -> Vec<String> {
    win.line.iter().map(ToString::to_string).collect()
}

#[test]
fn missiles_are_certain_only_as_far_as_their_worst_rolls_go() {
    let own = "mage; mana 1; hand arcane-missiles";
    assert!(win(own, "health 2; board wisp").fixed);
    assert_eq!(verdict(own, "health 3; board wisp"), Verdict::NoWin);
}

#[test]
fn one_bad_sequence_among_hundreds_spoils_a_win() {
    let own = "paladin; mana 6; hand avenging-wrath";
    assert!(win(own, "health 1; board war-golem").is_certain());
    assert_eq!(verdict(own, "health 1; board ironbark-protector"), Verdict::NoWin);
}

#[test]
fn a_fixed_line_is_preferred_to_one_that_may_win_early() {
    let win = win("mage; mana 5; hand arcane-missiles fireball", "health 7; board wisp wisp");
    assert!(win.fixed, "{:?}", words(&win));
}

#[test]
fn a_discard_may_take_the_card_that_is_needed() {
    let own = "warlock; mana 0; hand soulfire soulfire wisp";
    assert!(win(own, "health 4").fixed);
    assert_eq!(verdict(own, "health 8"), Verdict::NoWin);
}

#[test]
fn a_win_that_must_answer_its_rolls_records_them() {
    let win = win("warrior; mana 2; hand mind-vision", "health 2; hand arcane-shot holy-smite");
    assert!(win.is_certain() && !win.fixed);
    assert!(words(&win)[0].starts_with("play mind-vision rolls "));
}

#[test]
fn a_copied_card_may_make_places_matter() {
    let own = "warrior; mana 4; hand mind-vision stonetusk-boar; board shieldbearer wisp";
    assert!(win(own, "health 6; hand flametongue-totem").is_certain());
}

#[test]
fn draws_are_labelled_by_what_the_win_needs_of_them() {
    let orders = |deck: &str, health| {
        win(&format!("warrior; mana 3; hand shiv; deck {deck}"), &format!("health {health}")).orders
    };
    assert_eq!(orders("arcane-shot wisp", 1), Orders::Irrelevant);
    assert_eq!(orders("arcane-shot arcane-shot", 3), Orders::Irrelevant);
    assert_eq!(orders("arcane-shot holy-smite", 3), Orders::All);
    assert_eq!(orders("arcane-shot holy-smite wisp", 3), Orders::Written);
    let unlucky = verdict("warrior; mana 3; hand shiv; deck wisp arcane-shot", "health 3");
    assert_eq!(unlucky, Verdict::NoWin);
}

#[test]
fn holy_wrath_depends_on_a_card_that_is_never_played() {
    let orders =
        |deck| win(&format!("paladin; mana 5; hand holy-wrath; deck {deck}"), "health 7").orders;
    assert_eq!(orders("molten-giant wisp"), Orders::Written);
    assert_eq!(orders("molten-giant war-golem"), Orders::All);
}

#[test]
fn tracking_shows_three_cards_and_no_more() {
    let orders =
        |deck| win(&format!("warrior; mana 2; hand tracking; deck {deck}"), "health 2").orders;
    assert_eq!(orders("wisp wisp arcane-shot holy-smite"), Orders::All);
    assert_eq!(orders("wisp wisp arcane-shot wisp"), Orders::Written);

    let log = "rules classic; player 1 warrior; mana 2; hand tracking; \
               deck wisp arcane-shot wisp wisp war-golem; player 2 mage; health 2; begin; play tracking";
    let Verdict::Win(win) = solve(&position(log), 100_000) else { panic!("no win") };
    assert_eq!((words(&win)[0].as_str(), win.orders), ("pick 2", Orders::Irrelevant));
}

#[test]
fn the_end_of_the_turn_may_kill_but_is_not_waited_for() {
    assert_eq!(words(&win("warrior; board ragnaros-the-firelord", "health 8")), ["end"]);
    let shielded = verdict("warrior; board ragnaros-the-firelord", "health 8; board wisp");
    assert_eq!(shielded, Verdict::NoWin);
    let sooner = win("hunter; board ragnaros-the-firelord wisp", "health 3");
    assert!(!words(&sooner).contains(&"end".into()));
}

#[test]
fn a_draw_is_no_win() {
    assert_eq!(verdict("warlock; health 3; mana 4; hand hellfire", "health 3"), Verdict::NoWin);
}

#[test]
fn a_win_longer_than_any_line_is_not_called_lost() {
    let own = "mage; status free-spells; hand fireball; board archmage-antonidas";
    let log = format!("rules classic; player 1 {own}; player 2 mage; armor 5000 uncapped; begin");
    assert_eq!(solve(&position(&log), 50_000), Verdict::Unknown);
}
