//! Games that the rules do not explain.

use stoker_engine::classic::log::Fault;

use crate::games::from_the_deal;
use crate::*;

fn failure(case: &str) -> Fault {
    let log = Log::parse(case.as_bytes()).unwrap();
    log.replay(State::new).expect_err(case).cause
}

#[test]
fn a_difference_becomes_a_small_case_with_the_real_values() {
    let imported = import(fireballs([7, 13]).file());
    let difference = &imported.report.differences[0];
    assert_eq!((difference.action, &difference.operation[..]), (1, "play fireball on e0"));
    assert_eq!(difference.facts[0], "2 health: real `23`, ours `24`");

    assert_eq!(difference.case.as_deref(), Some("cases/game.action-1.unexplained.log"));
    let case = &imported.cases["game.action-1.unexplained.log"];
    assert!(case.contains("\nhand fireball\n") && !case.contains("yeti"), "{case}");
    let (expected, actual) = ("2 health 23".into(), "2 health 24".into());
    assert_eq!(failure(case), Fault::Expectation { expected, actual });
}

#[test]
fn the_game_goes_on_from_the_real_position() {
    let imported = import(fireballs([7, 13]).file());
    assert_eq!(imported.counts(), [1, 0, 1]);
    assert!(imported.logs["game.log"].contains("\nhealth 23\n"));
    assert_eq!(import(fireballs([7, 12]).file()).counts(), [0, 0, 2]);
}

#[test]
fn every_altered_number_is_caught() {
    let mut killing = Replay::joined();
    let ([yeti], spell) = (killing.board(SECOND, [YETI]), killing.card(FIRST, HAND, FIREBALL));
    killing.play(spell, 4, yeti).hit(yeti, 6).resolve(spell).bury(yeti);
    // A recording that joins late is taken at its word until its first action.
    let (dealt, killing) = (from_the_deal().file(), killing.file());
    for (xml, from) in [(&dealt, 0), (&killing, killing.find("<Block").unwrap())] {
        assert_eq!(import(xml).report.unexplained, 0);
        let mut alterations = 0;
        for tag in [Tag::Damage, Tag::Health, Tag::Attack, Tag::Cost, Tag::Crystals, Tag::ManaUsed]
        {
            let before_value = format!(r#"tag="{}" value=""#, tag as i32);
            for (at, _) in xml.match_indices(&before_value).filter(|&(at, _)| at > from) {
                let (head, tail) = xml.split_at(at + before_value.len());
                let (value, tail) = tail.split_at(tail.find('"').unwrap());
                // A spell has no health, so its tag says nothing.
                if value == "0" && matches!(tag, Tag::Health) {
                    continue;
                }
                let altered = format!("{head}{}{tail}", value.parse::<i32>().unwrap() + 1);
                assert_ne!(import(altered).report.unexplained, 0, "{}", &head[at - 80..]);
                alterations += 1;
            }
        }
        assert!(alterations >= 3);
    }
}

/// After a Fireball that kills the only minion, the server allows these targets for the power.
fn with_targets(targets: &[i32]) -> Imported {
    let mut replay = Replay::joined();
    let ([wisp], spell) = (replay.board(SECOND, [WISP]), replay.card(FIRST, HAND, FIREBALL));
    replay.play(spell, 4, wisp).hit(wisp, 6).resolve(spell).bury(wisp);
    let targets = [FIRST_HERO, SECOND_HERO, wisp].map(|target| {
        let error = if targets.contains(&target) { "" } else { r#"error="3""# };
        format!(r#"<Target entity="{target}" {error}/>"#)
    });
    let power = format!(r#"<Option entity="{}">{}</Option>"#, FIRST_HERO + 1, targets.concat());
    let refused = format!(r#"<Option entity="{FIRST_HERO}" error="31"/>"#);
    import(
        replay.raw(&format!(r#"<Options><Option error="-1"/>{power}{refused}</Options>"#)).file(),
    )
}

#[test]
fn a_move_that_only_the_rules_allow_is_a_difference() {
    let same = with_targets(&[FIRST_HERO, SECOND_HERO]);
    assert_eq!((same.counts(), same.report.option_lists), ([1, 0, 0], 1));
    let fewer = with_targets(&[SECOND_HERO]);
    assert_eq!(fewer.counts(), [0, 0, 1]);
    let (expected, actual) = ("illegal power on f0".into(), "legal power on f0".into());
    let case = &fewer.cases["game.action-1.unexplained.log"];
    assert_eq!(failure(case), Fault::Expectation { expected, actual });
}

#[test]
fn a_move_that_only_the_server_allows_is_a_difference() {
    let mut replay = fireballs([6, 12]);
    // The hero power is used, so that the rules allow nothing.
    let power = FIRST_HERO + 1;
    replay.raw(&format!(r#"<Block entity="{power}" type="7" target="{SECOND_HERO}">"#));
    replay.set(FIRST, Tag::ManaUsed, 10).set(power, Tag::Exhausted, 1).hit(SECOND_HERO, 13);
    let attack =
        format!(r#"<Option entity="{FIRST_HERO}"><Target entity="{SECOND_HERO}"/></Option>"#);
    let imported = import(replay.raw(&format!("</Block><Options>{attack}</Options>")).file());
    assert_eq!(imported.counts(), [2, 0, 1]);
    let case = &imported.cases["game.action-3.unexplained.log"];
    assert!(case.ends_with("\nattack 0 0\n"), "{case}");
    assert!(matches!(failure(case), Fault::Illegal(_)));
}

#[test]
fn an_action_that_the_rules_refuse_is_a_difference() {
    let mut replay = Replay::joined();
    let spell = replay.card(FIRST, HAND, FIREBALL);
    let imported = import(replay.play(spell, 4, 0).resolve(spell).file());
    assert_eq!(imported.report.differences[0].operation, "play fireball");
}
