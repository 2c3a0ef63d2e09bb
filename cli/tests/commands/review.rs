//! `review`.

use std::fs;

use serde_json::Value;

use crate::{json, stoker, stoker_in};

const QUICK: &str = "review --agent planner";
const DECK: &str = "deck chillwind-yeti river-crocolisk boulderfist-ogre bloodfen-raptor wisp \
                    senjin-shieldmasta chillwind-yeti river-crocolisk boulderfist-ogre";
const MISSED: &str = "rules classic\nplayer 1 mage\nhand ice-lance frostbolt wisp\ndeck wisp\n\
                      player 2 rogue\nhealth 8\ndeck wisp\nbegin\n";

/// Player 1 burns its own Ogre and its own hero, and player 2 passes.
fn blunder(hidden: &str) -> String {
    format!(
        "rules classic; player 1 mage; health 20; mana 8; hand fireball fireball; \
         board boulderfist-ogre; {DECK}; player 2 warrior; health 25; \
         board boulderfist-ogre; {hidden}; begin\n\
         play fireball on f0\nplay fireball on f0\nend\n"
    )
}

fn operations(turn: &Value, field: &str) -> Vec<String> {
    serde_json::from_value(turn[field].clone()).unwrap()
}

/// The answer of `run` once a turn's better line has taken its place, and that of all later turns.
fn with_better_line(log: &str, turn: &Value) -> String {
    let (set_up, moves) = log.split_once("begin\n").unwrap();
    let earlier = moves.lines().take(turn["step"].as_u64().unwrap() as usize).map(String::from);
    let lines: Vec<_> = earlier.chain(operations(turn, "better")).collect();
    let ran = stoker("run", &format!("{set_up}begin\n{}\n", lines.join("\n")));
    assert_eq!(ran.status, 0, "{turn}: {}", ran.stderr);
    ran.stdout
}

#[test]
fn a_missed_win_is_marked_and_its_line_wins() {
    let log = format!("{MISSED}play wisp\nplay ice-lance on e0\nend\nend\n");
    let report = json(QUICK, &log);
    let turn = &report["turns"][0];
    assert_eq!((&turn["certain_win"], &turn["win_rate"]), (&"missed".into(), &1.0.into()));
    assert_eq!(report["worst"][0], 0);
    assert!(with_better_line(&log, turn).starts_with("result 1\n"));
    assert!(stoker(QUICK, &log).stdout.contains("Turn 1, player 1: missed a certain win"));
}

#[test]
fn a_win_that_came_with_a_draw_keeps_the_moves_before_it() {
    let log = "rules classic; player 1 warrior; mana 3; hand shiv; deck arcane-shot wisp; \
               player 2 mage; health 3; deck wisp; begin\nplay shiv on e0\nend\n";
    let turn = &json(QUICK, log)["turns"][0];
    assert_eq!((&turn["certain_win"], &turn["kept"]), (&"missed".into(), &1.into()));
    assert_eq!(operations(turn, "better"), ["play shiv on e0", "play arcane-shot on e0"]);
}

#[test]
fn a_win_against_an_unknown_secret_replays_whichever_it_is() {
    for secret in ["freezing-trap", "explosive-trap", "misdirection", "snipe"] {
        let log = format!(
            "rules classic; player 1 warrior; hand arcane-shot; \
             board chillwind-yeti chillwind-yeti; player 2 hunter; health 6; secrets {secret}; \
             deck wisp; begin\nend\n"
        );
        let turn = &json(QUICK, &log)["turns"][0];
        assert_eq!(turn["certain_win"], "missed", "{secret}");
        assert!(with_better_line(&log, turn).starts_with("result 1\n"), "{secret}");
    }
}

#[test]
fn a_search_that_cannot_finish_says_so() {
    let log = "rules classic; player 1 mage; status free-spells; hand fireball; \
               board archmage-antonidas; player 2 mage; armor 5000 uncapped; begin; end";
    let report = stoker(&format!("{QUICK} --effort 100"), log).stdout;
    assert!(report.contains("neither found nor ruled out"), "{report}");
}

#[test]
fn a_blunder_loses_and_its_better_line_replays() {
    let log = blunder(DECK);
    let turn = &json(QUICK, &log)["turns"][0];
    assert!(turn["loss"].as_f64().unwrap() > 0.05, "{turn}");
    assert!(!operations(turn, "better").contains(&"play fireball on f0".into()), "{turn}");
    with_better_line(&log, turn);
}

#[test]
fn hidden_cards_change_no_figure_of_the_movers_turn() {
    let one = blunder("hand wisp wisp; secrets vaporize; deck wisp wisp wisp");
    let other = blunder("hand pyroblast execute; secrets ice-block; deck ysera brawl gorehowl");
    let other =
        other.replace("deck chillwind-yeti river-crocolisk", "deck river-crocolisk chillwind-yeti");
    let [one, other] = [one, other].map(|log| json("review --agent champion:40", &log));
    assert!(one["turns"][0]["loss"].as_f64().unwrap() > 0.0);
    assert_eq!(one["turns"][0], other["turns"][0]);
}

#[test]
fn luck_is_no_loss() {
    let turn = |roll| {
        let log = format!(
            "rules classic; player 1 warrior; mana 0; board ragnaros-the-firelord; {DECK}; \
             player 2 mage; health 9; board wisp; {DECK}; begin; end rolls {roll}"
        );
        let turn = &json(QUICK, &log)["turns"][0];
        (turn["win_rate"].clone(), turn["loss"].as_f64())
    };
    assert_eq!(turn(0), turn(1));
    assert_eq!(turn(1).1, Some(0.0));
}

#[test]
fn a_dealt_game_has_its_mulligans_and_is_the_same_on_any_threads() {
    let log = stoker("gen --decks zoo-warlock face-hunter --ops 14 --seed 3", "").stdout;
    let report = json("review --agent champion:20 --threads 1", &log);
    assert_eq!(report, json("review --agent champion:20 --threads 3", &log));
    let turns = report["turns"].as_array().unwrap();
    let numbers: Vec<_> = turns.iter().map(|it| [&it["turn"], &it["player"]]).collect();
    assert_eq!(numbers[..3], [[0, 1], [0, 2], [1, 1]]);
    assert_eq!(turns.iter().map(|turn| operations(turn, "played").len()).sum::<usize>(), 14);
    for turn in turns {
        assert_eq!(turn["loss"] == 0.0, operations(turn, "better").is_empty(), "{turn}");
        with_better_line(&log, turn);
    }
}

#[test]
fn both_commands_draw_the_curve_on_the_page() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.log"), format!("{MISSED}end\n")).unwrap();
    let run = |arguments| stoker_in(folder.path(), arguments);
    assert_eq!(run("review game.log --out game.html").status, 0);
    let page = fs::read_to_string(folder.path().join("game.html")).unwrap();
    assert!(page.contains("id=\"curve\"") && page.contains("<code>play frostbolt on e0</code>"));
    assert_eq!(run("view game.log --review --out -").stdout, page);
    assert!(run("review game.log --out game.html").stderr.contains("exists"));
    assert!(!run("view game.log --out -").stdout.contains("id=\"curve\""));
}

#[test]
fn what_cannot_be_reviewed_is_refused() {
    let endless = "rules classic; player 1 mage; status free-spells; hand fireball; board \
                   archmage-antonidas; player 2 mage; armor 20000 uncapped; begin\n";
    for (log, status, cause) in [
        ("summon 1 3 6\nend\n".into(), 2, "only classic games"),
        (format!("{MISSED}play fireball on e0\n"), 2, "line 9"),
        (format!("{MISSED}expect 2 health 9\n"), 1, "line 9"),
        (format!("{endless}{}", "play fireball on e0\n".repeat(2001)), 2, "at most 2000"),
    ] {
        let ran = stoker("review", &log);
        assert_eq!((ran.status, ran.stdout.as_str()), (status, ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}
