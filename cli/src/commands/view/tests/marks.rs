use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::{Player, basic as rules};

use super::game;
use crate::board::Board;
use crate::commands::view::changes::{Change, Exit, Fate, Rows};
use crate::commands::view::recording::{Frame, Recording};
use crate::commands::view::{basic, classic, page};

/// A sign for each piece: `=` as it was, `~` changed, `+` new, `x` died, `-` left otherwise.
fn signs(row: &[Change]) -> String {
    let sign = |change: &Change| match &change.fate {
        Fate::Stayed { before } if *before == change.piece => '=',
        Fate::Stayed { .. } => '~',
        Fate::Came => '+',
        Fate::Left(Exit::Died) => 'x',
        Fate::Left(_) => '-',
    };
    row.iter().map(sign).collect()
}

fn last_rows(recording: &Recording) -> &[Rows; 2] {
    &recording.steps.last().unwrap().changes.0
}

/// The numbers drawn on the minions at the last step.
fn places(recording: &Recording) -> Vec<String> {
    let page = page::render("", recording).unwrap();
    let step = page.rsplit("<template>").next().unwrap();
    let labels = step.split("data-place=\"").skip(1);
    labels.map(|rest| rest.split('"').next().unwrap().into()).collect()
}

#[test]
fn minions_are_followed_whatever_they_look_like() {
    for (hand, enemy, operations, expected) in [
        ("flamestrike", "chillwind-yeti:damage=1 chillwind-yeti", "play flamestrike", ["", "x~"]),
        ("flamestrike", "chillwind-yeti chillwind-yeti:damage=1", "play flamestrike", ["", "~x"]),
        (
            "arcane-explosion",
            "river-crocolisk:damage=2 river-crocolisk",
            "play arcane-explosion",
            ["", "x~"],
        ),
        ("arcane-missiles", "wisp wisp wisp", "play arcane-missiles rolls 2 0 0", ["", "=x="]),
        (
            "ancestral-spirit fireball",
            "wisp",
            "play ancestral-spirit on e1; play fireball on e1",
            ["", "x+"],
        ),
        ("fireball", "wisp; secrets redemption", "play fireball on e1", ["", "x+"]),
        ("polymorph", "sheep sheep", "play polymorph on e1", ["", "-+="]),
        ("sap", "wisp wisp", "play sap on e1", ["", "-="]),
        ("mind-control", "wisp wisp", "play mind-control on e1", ["+", "-="]),
        ("wisp", "wisp; secrets snipe", "play wisp", ["x", "="]),
    ] {
        let recording =
            game(&format!("mage; hand {hand}"), &format!("mage; board {enemy}"), operations);
        let marked = last_rows(&recording).each_ref().map(|rows| signs(&rows.minions));
        assert_eq!(marked, expected, "{operations} against {enemy}");
    }
}

#[test]
fn a_weapon_that_replaces_its_twin_is_new() {
    let set_up = "warrior; weapon fiery-war-axe; hand fiery-war-axe";
    let weapon = |operation| signs(&last_rows(&game(set_up, "mage", operation))[0].weapon);
    assert_eq!([weapon("play fiery-war-axe"), weapon("attack 0 0")], ["-+", "~"]);
}

#[test]
fn cards_in_a_hand_are_followed() {
    for (set_up, operations, expected) in [
        ("hand wisp wisp wisp", "play wisp:2", "=-="),
        ("hand wisp soulfire wisp wisp", "play soulfire on e0 rolls 1", "=--="),
        ("hand shiv shiv; deck shiv", "play shiv:2 on e0", "=-+"),
        ("hand wisp wisp; board alarm-o-bot; deck wisp", "end; end rolls 0", "-=++"),
    ] {
        let recording = game(&format!("mage; {set_up}"), "mage", operations);
        assert_eq!(signs(&last_rows(&recording)[0].hand), expected, "{operations}");
    }
}

#[test]
fn a_mulligan_that_draws_the_same_card_still_replaces_it() {
    let side = format!("mage; deck{}", " wisp".repeat(30));
    let log =
        format!("rules classic; deal; player 1 {side}; player 2 {side}; begin; mulligan wisp:2");
    let recording = classic::record(log.as_bytes(), stoker_engine::classic::State::new).unwrap();
    assert_eq!(signs(&last_rows(&recording)[0].hand), "=-=+");
    assert_eq!(recording.steps[1].words, "replaces Wisp");
}

#[test]
fn tracking_shows_its_choices_and_then_the_pick() {
    let set_up = "hunter; hand tracking; deck wisp fireball wisp sap";
    let recording = game(set_up, "mage", "play tracking; pick 3; end");
    let choices = recording.steps.iter().map(|step| signs(&step.changes.0[0].choices));
    assert_eq!(choices.collect::<Vec<_>>(), ["", "+++", "--=", ""]);
    assert_eq!(
        super::lines(&recording.steps[1])[1].text,
        "player 1 is shown Wisp, Fireball and Wisp"
    );
    assert!(page::render("", &recording).unwrap().contains("id=\"card-fireball\""));
}

#[test]
fn minions_keep_the_numbers_that_the_operation_uses() {
    let recording = game("mage; board wisp wisp", "mage; board wisp wisp wisp", "attack 1 2");
    assert_eq!(places(&recording), ["1", "2→1", "1", "2", "3→2"]);
    let set_up = "mage; board wisp wisp; hand elven-archer";
    let recording = game(set_up, "mage", "play elven-archer at 2 on f1");
    assert_eq!(places(&recording), ["1", "at 2→1", "2"]);

    let log = b"summon 1 1 1; summon 1 1 1; end; summon 1 1 1; attack 1 1";
    let recording = basic::record(log, rules::State::new).unwrap();
    assert_eq!(places(&recording), ["1", "2→1", "1"]);
    assert_eq!(signs(&recording.steps[2].changes.0[0].minions), "+=");
}

#[test]
fn a_step_that_the_fast_engine_makes_differently_has_no_marks() {
    let log = b"rules classic; player 1 mage; player 2 mage; board wisp wisp; begin; power on e1";
    let log = Log::parse(log).unwrap();
    let mut replay = log.steps(Reference::new).unwrap();
    let before = replay.snapshot().clone();
    let played = replay.step().unwrap().unwrap();
    let mut other_outcome = replay.snapshot().clone();
    other_outcome.position.sides[Player::First].mana += 1;
    let mut refusing = before.clone();
    refusing.position.power_used = true;

    for (before, after) in [(&before, &other_outcome), (&refusing, replay.snapshot())] {
        let mut step = Frame::new(String::new(), None, Board::from(after));
        classic::tell(&mut step, before, &played, after);
        assert_eq!(step.words, "uses Fireblast on player 2's Wisp (place 1)");
        assert!(super::lines(&step).is_empty() && step.comments[0].contains("no events or marks"));
        let survivors = &step.changes.0[1].minions;
        assert_eq!((signs(survivors).as_str(), survivors[0].called), ("=", None));
    }
}
