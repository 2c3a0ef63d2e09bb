//! Each known cause explains its own difference, and not one point more.

use stoker_engine::classic::CardId;

use crate::*;

/// `game` has just that difference when it is given 0, and a number that is off when given 1.
fn assert_known(cause: &str, game: impl Fn(i32) -> Replay) {
    let imported = import(game(0).file());
    assert_eq!(
        Vec::from_iter(imported.report.causes.clone()),
        [(cause, 1)],
        "{:#?}",
        imported.report
    );
    assert!(imported.cases.contains_key(&format!("game.action-1.{cause}.log")));
    assert_eq!(import(game(1).file()).counts(), [0, 0, 1]);
}

#[test]
fn swipe_is_one_batch() {
    assert_known("swipe-is-one-batch", |off| {
        let mut replay = Replay::joined();
        let [yeti, smith] = replay.board(SECOND, [YETI, ("VAN_EX1_402", CardId::Armorsmith)]);
        let swipe = replay.card(FIRST, HAND, ("VAN_CS2_012", CardId::Swipe));
        replay.play(swipe, 4, yeti).hit(yeti, 4).hit(SECOND_HERO, 1).hit(smith, 1);
        replay
            .set(SECOND_HERO, Tag::Armor, 1 + off)
            .set(SECOND_HERO, Tag::Armor, 2)
            .resolve(swipe)
            .clone()
    });
}

#[test]
fn counterspell_stops_triggers() {
    assert_known("counterspell-stops-triggers", |off| {
        let mut replay = Replay::joined();
        let [wyrm] = replay.board(FIRST, [("VAN_NEW1_012", CardId::ManaWyrm)]);
        let secret = replay.card(SECOND, SECRETS, ("VAN_EX1_287", CardId::Counterspell));
        let spell = replay.card(FIRST, HAND, FIREBALL);
        replay.play(spell, 4, SECOND_HERO).set(secret, Tag::Zone, GRAVEYARD);
        replay.set(wyrm, Tag::Attack, 1 + 2 * off).resolve(spell).clone()
    });
}

#[test]
fn turned_healing_gains_no_spell_damage() {
    assert_known("turned-healing-gains-no-spell-damage", |off| {
        let mut replay = Replay::joined();
        let auchenai = ("VAN_EX1_591", CardId::AuchenaiSoulpriest);
        let minions = replay.board(FIRST, [auchenai, ("VAN_CS2_155", CardId::Archmage)]);
        let circle = replay.card(FIRST, HAND, ("VAN_EX1_621", CardId::CircleOfHealing));
        replay.set(FIRST, Tag::SpellDamage, 1).play(circle, 0, 0);
        replay.hit(minions[0], 4).hit(minions[1], 4 + off).resolve(circle).clone()
    });
}

#[test]
fn warsong_ignores_auras() {
    assert_known("warsong-ignores-auras", |off| {
        let mut replay = Replay::joined();
        let leader = ("VAN_CS2_122", CardId::RaidLeader);
        let [warsong, _] = replay.board(FIRST, [("VAN_EX1_084", CardId::WarsongCommander), leader]);
        let raptor = replay.card(FIRST, HAND, ("VAN_CS2_172", CardId::BloodfenRaptor));
        replay.set(warsong, Tag::Attack, 3).play(raptor, 2, 0).set(FIRST, Tag::MinionsPlayed, 1);
        replay.set(raptor, Tag::Position, 3).set(raptor, Tag::Attack, 4 + off);
        replay.set(raptor, Tag::Charge, 1).raw("</Block>").clone()
    });
}

#[test]
fn a_summon_keeps_its_side() {
    assert_known("summon-keeps-its-side", |off| {
        let mut replay = Replay::joined();
        let golem = ("VAN_EX1_556", CardId::HarvestGolem);
        let [golem, wisp, yeti] = replay.board(SECOND, [golem, WISP, YETI]);
        replay.set(wisp, Tag::Position, 1).set(golem, Tag::Position, 2);
        let spell = replay.card(FIRST, HAND, ("VAN_CS2_032", CardId::Flamestrike));
        replay.play(spell, 7, 0).hit(golem, 4).hit(wisp, 4).hit(yeti, 4).bury(golem).bury(wisp);
        let rest = replay.card(SECOND, PLAY, ("VAN_skele21", CardId::DamagedGolem));
        replay.set(rest, Tag::Position, 1).set(rest, Tag::Attack, 2 + off).resolve(spell).clone()
    });
}

#[test]
fn unleash_needs_an_enemy_minion() {
    assert_known("unleash-needs-an-enemy-minion", |off| {
        let mut replay = Replay::joined();
        replay.card(FIRST, HAND, ("VAN_EX1_538", CardId::UnleashTheHounds));
        let spell = replay.card(FIRST, HAND, FIREBALL);
        replay.play(spell, 4, SECOND_HERO).hit(SECOND_HERO, 6).resolve(spell);
        let targets = [FIRST_HERO, SECOND_HERO].map(|it| format!(r#"<Target entity="{it}"/>"#));
        let (power, targets) = (FIRST_HERO + 1, targets[off as usize..].concat());
        replay
            .raw(&format!(r#"<Options><Option entity="{power}">{targets}</Option></Options>"#))
            .clone()
    });
}
