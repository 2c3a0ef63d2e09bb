//! Small puzzles for the `gvg` cards that limit a short cut of the search.

use stoker_search::classic::lethal::{Orders, Verdict};

use crate::{position, solve};

/// For which orders of the deck there is a win, if there is one.
fn orders(set_up: &str) -> Option<Orders> {
    match solve(&position(&format!("rules classic; format gvg; {set_up}; begin")), 3_000_000) {
        Verdict::Win(win) => Some(win.orders),
        Verdict::NoWin => None,
        Verdict::Unknown => panic!("no verdict on {set_up}"),
    }
}

#[test]
fn new_cards_in_the_decks_leave_a_win_certain() {
    let deck = "deck malorne mad-scientist flame-leviathan deathlord piloted-shredder voidcaller";
    let against = |own: &str| {
        orders(&format!("player 1 mage; {own}; {deck}; player 2 mage; health 7; {deck}"))
    };
    assert_eq!(against("hand fireball"), Some(Orders::Irrelevant));
    assert_eq!(against("hand fireball arcane-intellect"), Some(Orders::Irrelevant));
    assert_eq!(against("hand frostbolt spider-tank"), None);
}

#[test]
fn a_mine_in_the_own_deck_spoils_a_draw() {
    let with = |deck: &str| {
        orders(&format!(
            "player 1 rogue; mana 2; health 9; hand shiv; deck {deck}; player 2 mage; health 1; deck wisp; board goldshire-footman"
        ))
    };
    assert_eq!(with("wisp spider-tank"), Some(Orders::Irrelevant));
    assert_eq!(with("wisp burrowing-mine"), Some(Orders::Written));
    assert_eq!(with("burrowing-mine wisp"), None);
}

#[test]
fn a_voidcaller_uses_a_drawn_card() {
    let with = |deck: &str| {
        orders(&format!(
            "player 1 warlock; mana 2; board voidcaller; deck {deck}; player 2 mage; health 5; board senjin-shieldmasta:damage=2:attack=5; deck wisp"
        ))
    };
    assert_eq!(with("doomguard doomguard"), Some(Orders::Irrelevant));
    assert_eq!(with("doomguard wisp"), Some(Orders::Written));
    assert_eq!(with("wisp doomguard"), None);
}

#[test]
fn a_shuffle_does_not_hide_a_draw() {
    // Malorne dies, and Cult Master draws him or the top card. Either wins, but a Wisp does not.
    let with = |deck: &str| {
        orders(&format!(
            "player 1 priest; mana 7; board malorne:damage=6 cult-master:frozen tundra-rhino:frozen; deck {deck}; player 2 mage; health 1; board goldshire-footman; deck wisp"
        ))
    };
    assert_eq!(with("moonfire stonetusk-boar"), Some(Orders::All));
    assert_eq!(with("moonfire wisp"), Some(Orders::Written));
}

#[test]
fn every_pilot_and_every_stray_attack_counts() {
    let with = |own: &str, enemy: &str| {
        orders(&format!(
            "player 1 priest; mana 2; {own}; deck wisp; player 2 mage; health 4; {enemy}; deck wisp"
        ))
    };
    assert_eq!(with("board ogre-brute", "hand wisp"), Some(Orders::Irrelevant));
    assert_eq!(with("board ogre-brute", "board wisp"), None);
    let own = "hand darkbomb; board chillwind-yeti";
    assert_eq!(with(own, "board spider-tank:damage=1:taunt"), Some(Orders::Irrelevant));
    assert_eq!(with(own, "board piloted-shredder:taunt"), None);
}

#[test]
fn a_cleave_needs_the_right_defender() {
    let behind = |board: &str| {
        orders(&format!(
            "player 1 priest; board foe-reaper-4000 wisp; deck wisp; player 2 mage; health 1; board {board}; deck wisp"
        ))
    };
    assert_eq!(behind("wisp slime slime slime"), Some(Orders::Irrelevant));
    assert_eq!(behind("slime wisp slime"), None);
}
