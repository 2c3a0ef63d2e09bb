use std::collections::HashSet;

use stoker_engine::chance::NoChance;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{Move, State};

use super::{game, lines};
use crate::commands::view::recording::Recording;

/// Each death of the last step, with what it is blamed on.
fn deaths(recording: &Recording) -> Vec<[&str; 2]> {
    let lines = lines(recording.steps.last().unwrap());
    let deaths = lines.iter().filter(|line| line.text.ends_with(" dies"));
    deaths.map(|line| [&line.text[..], &lines[line.cause.unwrap() - 1].text[..]]).collect()
}

#[test]
fn twins_keep_their_places_and_die_of_their_own_hits() {
    let enemy = "mage; board leper-gnome leper-gnome";
    let recording = game("mage; hand arcane-explosion", enemy, "play arcane-explosion");
    let names = [1, 2].map(|place| format!("player 2's Leper Gnome (place {place})"));
    let hit = "takes 1 damage from Arcane Explosion (health 0)";
    let expected = names.each_ref().map(|name| [format!("{name} dies"), format!("{name} {hit}")]);
    assert_eq!(deaths(&recording), expected);
    let rattle = format!("the deathrattle of {} runs", names[1]);
    assert!(lines(&recording.steps[1]).iter().any(|line| line.text == rattle));
}

#[test]
fn a_poisoned_minion_dies_of_its_mark() {
    let recording = game("mage; board emperor-cobra", "mage; board shieldbearer", "attack 1 1");
    assert_eq!(
        deaths(&recording)[0][1],
        "player 2's Shieldbearer (place 1) is marked as destroyed"
    );
}

#[test]
fn a_loop_ends_with_why_it_stops_and_the_hit_that_killed() {
    const PRIEST: &str = "priest; board mistress-of-pain auchenai-soulpriest";
    let stops = |recording: &Recording| -> Vec<String> {
        let lines = lines(&recording.steps[1]).into_iter();
        lines.filter(|line| line.remark.is_some()).map(|line| line.text.clone()).collect()
    };
    for health in [3, 30] {
        let recording = game(&format!("{PRIEST}; health {health}"), "mage", "attack 1 0");
        let hit = "player 1's hero takes 1 damage from Mistress of Pain (health 0)";
        assert_eq!(deaths(&recording), [["player 1's hero dies", hit]]);
        let reason = "player 1's hero is below 0 health, so healing that hurts skips it";
        assert_eq!(stops(&recording), [reason]);
        let passages = recording.steps[1].events.passages();
        assert!(passages.last().unwrap().lines.iter().any(|line| line.text == hit));
    }

    let recording = game(&format!("{PRIEST}; armor 5000 uncapped"), "mage", "attack 1 0");
    assert_eq!(stops(&recording), ["player 1's Mistress of Pain (place 1) triggers"]);
    assert!(recording.steps[1].comments[0].starts_with("Overflow: one action ran more than"));

    let guarded = format!("{PRIEST}; secrets ice-block");
    let recording = game("mage; board wisp", &guarded, "attack 1 1");
    assert_eq!(stops(&recording), ["player 2's Ice Block is revealed"]);
    let recording = game("mage; board wisp", "mage; health 1; secrets ice-block", "attack 1 0");
    assert_eq!(stops(&recording), [""; 0]);
}

#[test]
fn choose_one_names_its_option() {
    let words = |choice| {
        let operation = format!("play nourish choose {choice}");
        game("druid; hand nourish", "mage", &operation).last().words.clone()
    };
    let [first, second] = [1, 2].map(words);
    assert!(first.starts_with("plays Nourish, choosing") && first.contains("crystal"), "{first}");
    assert!(second.contains("draw") && !second.contains("crystal"), "{second}");
}

#[test]
fn an_actors_id_is_no_part_of_its_equality_or_hash() {
    let log =
        Log::parse(b"rules classic; player 1 mage; board wisp; player 2 mage; begin").unwrap();
    let mut game = log.replay(State::new).unwrap();
    let wisp = game.play_traced(Move::End, &mut NoChance).unwrap().minions[0];
    let mut twin = wisp;
    twin.id = Some(9);
    assert_eq!((wisp.id, HashSet::from([wisp, twin]).len()), (Some(0), 1));
}
