//! Games that agree with the rules, and what their logs must work out.

use stoker_engine::classic::CardId;

use crate::*;

/// Player 1 replaces its second card, a Yeti, and draws it again on turn 1. Then it plays a Wisp.
pub fn from_the_deal() -> Replay {
    let mut replay = Replay::new();
    let [own, other] =
        [FIRST, SECOND].map(|player| [(); 30].map(|()| replay.entity(player, DECK, "", &[])));
    for (&card, face) in own.iter().zip([WISP, YETI, FIREBALL]) {
        replay.show(card, face).set(card, Tag::Zone, HAND);
    }
    other[..4].iter().for_each(|&card| _ = replay.set(card, Tag::Zone, HAND));
    replay.entity(SECOND, HAND, "", &[]);
    replay.set(GAME, Tag::Step, 4).set(SECOND, Tag::MulliganState, 4);
    replay.show(own[20], FIREBALL).set(own[20], Tag::Zone, HAND).set(own[1], Tag::Zone, DECK);
    replay.set(FIRST, Tag::MulliganState, 4).set(FIRST, Tag::Crystals, 1);
    replay.set(own[1], Tag::Zone, HAND).set(GAME, Tag::Step, 10);
    replay.play(own[0], 0, 0).set(own[0], Tag::Position, 1).set(FIRST, Tag::MinionsPlayed, 1);
    replay.raw("</Block>");
    replay
}

#[test]
fn a_game_becomes_one_log_from_the_deal() {
    let imported = import(from_the_deal().file());
    let log = imported.log();
    assert!(log.contains("\ndeal\n"), "{log}");
    assert!(log.contains("\ndeck wisp chillwind-yeti fireball fireball excess-mana "), "{log}");
    assert!(log.contains("\nmulligan chillwind-yeti rolls 0\nkeep\nplay wisp\n"), "{log}");
    assert!(log.contains(" excess-mana the-coin\n"), "{log}");
    assert!(!log.contains("Ada") && !log.contains("Bob"));
    assert_eq!((imported.report.whole_games, imported.report.actions), (1, 3));
}

#[test]
fn a_concession_between_two_turns_leaves_the_game_whole() {
    let mut replay = from_the_deal();
    replay.set(GAME, Tag::Step, 12).set(GAME, Tag::Turn, 2).set(GAME, Tag::Step, 6);
    let report = import(replay.file()).report;
    assert_eq!([report.whole_games, report.actions, report.checked, report.agreed], [1, 4, 3, 3]);
}

#[test]
fn the_log_tells_who_conceded() {
    assert!(import(from_the_deal().file()).log().contains("\n# Player 2 lost.\n"));
}

#[test]
fn the_rolls_of_eight_missiles_among_eight_targets_are_found() {
    let mut replay = Replay::joined();
    let yetis = replay.board(SECOND, [YETI; 7]);
    let wrath = replay.card(FIRST, HAND, ("VAN_EX1_384", CardId::AvengingWrath));
    replay.play(wrath, 6, 0);
    for (index, damage) in [(6, 1), (2, 1), (6, 2), (4, 1), (0, 1), (6, 3), (5, 1), (2, 2)] {
        replay.hit(yetis[index], damage);
    }
    let imported = import(replay.resolve(wrath).file());
    assert!(imported.log().contains("\nplay avenging-wrath rolls 7 3 7 5 1 7 6 3\n"));
}

#[test]
fn a_hidden_secret_is_one_that_would_not_have_fired() {
    let mut replay = Replay::joined();
    let secret = replay.entity(FIRST, HAND, "", &[]);
    let [yeti] = replay.board(SECOND, [YETI]);
    let drawn = replay.entity(SECOND, DECK, "", &[]);
    replay.play(secret, 2, 0).set(secret, Tag::Class, 3).set(secret, Tag::Zone, SECRETS);
    replay.raw("</Block>");
    replay.set(GAME, Tag::Step, 12).set(GAME, Tag::Turn, 22).set(drawn, Tag::Zone, HAND);
    replay.set(FIRST, Tag::CurrentPlayer, 0).set(SECOND, Tag::CurrentPlayer, 1);
    replay.set(GAME, Tag::Step, 10);
    replay.raw(&format!(r#"<Action entity="{yeti}" type="1" target="{FIRST_HERO}">"#));
    replay.set(yeti, Tag::AttacksMade, 1).hit(FIRST_HERO, 4).raw("</Action>");
    let imported = import(replay.file());
    assert!(imported.log().contains("\nplay snake-trap\nend\nattack 1 0\n"));
}

#[test]
fn a_stolen_card_shows_what_the_other_deck_holds() {
    let mut replay = Replay::joined();
    (0..5).for_each(|_| _ = replay.entity(SECOND, DECK, "", &[]));
    let spell = replay.card(FIRST, HAND, ("VAN_EX1_339", CardId::Thoughtsteal));
    replay.play(spell, 3, 0);
    replay.card(FIRST, HAND, YETI);
    replay.card(FIRST, HAND, FIREBALL);
    let imported = import(replay.resolve(spell).file());
    assert!(imported.log().contains("\nexpect 1 hand chillwind-yeti fireball\n"));
}

#[test]
fn trackings_pick_is_an_action_inside_its_block() {
    let mut replay = Replay::joined();
    let deck = [WISP, YETI, FIREBALL, WISP].map(|card| replay.card(FIRST, DECK, card));
    let spell = replay.card(FIRST, HAND, ("VAN_DS1_184", CardId::Tracking));
    replay.play(spell, 1, 0);
    let shown = [deck[3], deck[2], deck[1]];
    shown.iter().for_each(|&card| _ = replay.set(card, Tag::Zone, SET_ASIDE));
    let choices = deck[1..].iter().map(|card| format!(r#"<Choice entity="{card}"/>"#));
    replay.raw(&format!(r#"<Choices type="2">{}</Choices>"#, choices.collect::<String>()));
    replay.raw(&format!(r#"<ChosenEntities><Choice entity="{}"/></ChosenEntities>"#, deck[1]));
    let imported = import(replay.set(deck[1], Tag::Zone, HAND).resolve(spell).file());
    assert!(imported.log().contains("\nplay tracking\npick 3\n"));
}

#[test]
fn a_missing_choice_is_told_from_its_outcome() {
    let mut replay = Replay::joined();
    let [yeti] = replay.board(SECOND, [YETI]);
    let drawn = replay.card(FIRST, DECK, WISP);
    let wrath = replay.card(FIRST, HAND, ("VAN_EX1_154", CardId::Wrath));
    replay.play(wrath, 2, yeti).set(drawn, Tag::Zone, HAND).hit(yeti, 1).resolve(wrath);
    assert!(import(replay.file()).log().contains("\nplay wrath on e1 choose 2\n"));
}

#[test]
fn a_set_up_leaves_out_auras_enrage_and_this_turns_attack() {
    let mut replay = Replay::joined();
    let champion = ("VAN_CS2_222", CardId::StormwindChampion);
    let [amani, _] = replay.board(FIRST, [("VAN_EX1_393", CardId::AmaniBerserker), champion]);
    // Enrage, then Humility and Abusive Sergeant: 1 + 2, and 1 from the aura.
    for id in ["EX1_393e", "EX1_360e", "CS2_188o"] {
        replay.entity(FIRST, PLAY, id, &[(Tag::Attached, amani), (Tag::CardType, 6)]);
    }
    replay.set(amani, Tag::Attack, 4).set(amani, Tag::Health, 4).set(amani, Tag::Damage, 1);
    let spell = replay.card(FIRST, HAND, FIREBALL);
    replay.play(spell, 4, SECOND_HERO).hit(SECOND_HERO, 6).resolve(spell);
    let imported = import(replay.file());
    let log = Log::parse(imported.log().as_bytes()).unwrap();
    let minion = log.start().sides[0].board[0];
    let numbers = [minion.attack, minion.lasting_attack, minion.max_health, minion.damage];
    assert_eq!((numbers, minion.enrage), ([3, 1, 3, 1], Some(0)));
}
