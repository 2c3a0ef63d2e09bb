//! `best` and `hunt`.

use std::fs;

use crate::{json, stoker, stoker_in};

const BURN: &str = "rules classic\nplayer 1 mage\nhand ice-lance frostbolt wisp\n\
                    player 2 rogue\nhealth 8\ndeck wisp\nbegin";

/// The output of `best`, and that of `run` once it is appended.
fn appended(log: &str, options: &str) -> (String, String) {
    let best = stoker(&format!("best {options}"), log);
    assert_eq!(best.status, 0, "{}", best.stderr);
    let run = stoker("run", &format!("{log}{}", best.stdout));
    assert_eq!(run.status, 0, "{}{}", best.stdout, run.stderr);
    (best.stdout, run.stdout)
}

#[test]
fn a_win_can_be_appended_however_the_log_ends() {
    for ending in ["", "\n", "\r\n", " # no newline", "\nplay wisp"] {
        let (best, run) = appended(&format!("{BURN}{ending}"), "");
        assert!(best.contains("# Player 1 has a certain win"), "{best}");
        assert!(run.starts_with("result 1\n"), "{run}");
    }
}

#[test]
fn a_win_that_rests_on_the_decks_order_is_not_called_certain() {
    let log = "rules classic; player 1 warrior; mana 3; hand shiv; deck arcane-shot wisp; \
               player 2 mage; health 3; deck wisp; begin";
    let (best, run) = appended(log, "");
    assert!(!best.contains("certain") && run.starts_with("result 1\n"), "{best}");
    let report = json("best", log);
    assert_eq!([&report["verdict"], &report["orders"]], ["win-as-dealt", "written"]);
}

#[test]
fn without_a_win_the_agent_finishes_the_turn() {
    let log = BURN.replace("health 8", "board wisp").replace("wisp\nplayer", "mad-bomber\nplayer");
    let (best, _) = appended(&log, "--agent mcts:50");
    for remark in ["every line was tried", "estimated win rate", "Alternatives"] {
        assert!(best.contains(remark), "{best}");
    }
    assert!(best.ends_with("\nend\n"), "{best}");
    assert_eq!(stoker("best --agent mcts:50 --threads 3", &log).stdout, best);
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let log = "rules classic; player 1 mage; status free-spells; hand fireball; \
               board archmage-antonidas; player 2 mage; armor 5000 uncapped; begin";
    assert_eq!(json("best --seconds 0.01 --agent greedy", log)["verdict"], "not-proven");
}

#[test]
fn champion_advises_and_only_searched_alternatives_are_listed() {
    let log = BURN.replace("health 8", "board wisp chillwind-yeti");
    assert!(json("best", &log)["agent"].as_str().unwrap().starts_with("champion"));
    let report = json("best --agent mcts:6", &log);
    let alternatives = report["alternatives"].as_array().unwrap();
    assert!(!alternatives.is_empty() && alternatives.iter().all(|it| it["simulations"] != 0));
}

/// Each move would take ten minutes.
#[test]
fn an_agent_that_outlasts_the_limit_is_hurried_and_its_line_still_ends_the_turn() {
    let log = BURN.replace("health 8", "board wisp");
    for agent in ["mcts:600s", "champion:600s"] {
        let options = format!("--seconds 0.2 --agent {agent}");
        assert_eq!(json(&format!("best {options}"), &log)["hurried"], true);
        assert!(appended(&log, &options).0.ends_with("\nend\n"));
    }
    assert_eq!(json("best --agent mcts:50 --seconds 600", &log)["hurried"], false);
}

#[test]
fn a_mulligan_is_answered_and_a_finished_game_left_alone() {
    let deck = "wisp war-golem fireball ".repeat(10);
    let log = format!(
        "rules classic; deal; player 1 mage; deck {deck}; player 2 mage; deck {deck}; begin"
    );
    let (best, _) = appended(&log, "--agent greedy");
    let operations: Vec<_> =
        best.lines().filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
    assert!(matches!(operations[..], [it] if it == "keep" || it.starts_with("mulligan")), "{best}");

    let (best, _) = appended("summon 1 30 1\nattack 1 0\n", "");
    assert_eq!(best, "# The game is over: player 1 has won.\n");
}

#[test]
fn a_basic_log_is_won_and_told_its_new_count() {
    assert!(appended("summon 1 3 6\nend", "").1.starts_with("-1\n"));
    let counted = "2\nsummon 1 15 6\nattack 1 0\n";
    assert!(stoker("best", counted).stdout.ends_with("change that to 3.\nattack 1 0\n"));
    assert!(stoker("run", &stoker("best --whole", counted).stdout).stdout.starts_with("1\n"));

    let (best, _) = appended(&"summon 1 0 1\n".repeat(7), "--agent greedy");
    assert!(best.contains("no win") && best.ends_with("\nend\n"), "{best}");
}

#[test]
fn bad_logs_are_refused_as_run_refuses_them() {
    for (ending, status) in [("play fireball on e0", 2), ("expect 2 health 9", 1)] {
        let ran = stoker("best", &format!("{BURN}\n{ending}\n"));
        assert_eq!((ran.status, ran.stdout.as_str()), (status, ""));
        assert!(ran.stderr.contains("line 8"), "{}", ran.stderr);
    }
}

#[test]
fn a_hunt_writes_strict_logs_and_overwrites_none() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stoker_in(folder.path(), arguments);
    let hunt = "hunt --goal otk --out found --cases 6 --keep 2";
    let report = run(hunt).stdout;
    let files: Vec<_> = fs::read_dir(folder.path().join("found")).unwrap().collect();
    assert_eq!(files.len(), 2);
    for file in files {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!(report.contains(&name), "{report}");
        assert!(run(&format!("run found/{name}")).stdout.starts_with("result 1\n"));
        assert_eq!(run(&format!("check found/{name}")).status, 0);
    }
    assert!(run(hunt).stderr.contains("--force"));
    assert_eq!(run(&format!("{hunt} --force --threads 3")).stdout, report);
}

#[test]
fn merged_hunts_give_the_report_of_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stoker_in(folder.path(), arguments).stdout;
    let hunt = "hunt --goal suicide --cases 20 --keep 2 --json";
    for part in 1..=3 {
        let report = run(&format!("{hunt} --out parts --shard {part}/3"));
        fs::write(folder.path().join(format!("{part}.json")), report).unwrap();
    }
    let whole = run(&format!("{hunt} --out whole"));
    assert!(whole.contains("expect result -1"), "{whole}");
    assert_eq!(run("merge 3.json 1.json 2.json --json"), whole);
}
