//! What the hunts find, judged by replaying their logs.

use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Position, State};
use stoker_engine::{Game, Outcome, Player};
use stoker_search::classic::hunt::{Findings, Goal, hunt};

use crate::on_threads;

fn cards(position: &Position) -> Vec<&'static str> {
    let mut cards: Vec<CardId> = Vec::new();
    for side in &position.sides {
        cards.extend(side.hand.iter().map(|held| held.card));
        cards.extend(side.board.iter().map(|minion| minion.card));
        cards.extend(side.weapon.map(|weapon| weapon.card));
        cards.extend(side.secrets.iter().map(|secret| secret.card));
    }
    cards.sort_unstable();
    cards.into_iter().map(CardId::slug).collect()
}

#[test]
fn the_loop_is_found_and_shrunk_to_its_two_cards() {
    for seed in 0..2 {
        let mut cases = (0..400).map(|case| hunt(Goal::Loop, seed, case..case + 1, |_| true));
        let done = cases.find(|done| done.hits > 0).expect("no loop is found");
        let distinct = done.findings.distinct();
        let found: Vec<_> = distinct.iter().map(|finding| finding.cards.join(" ")).collect();
        assert_eq!(found, ["auchenai-soulpriest mistress-of-pain"]);
        Log::parse(distinct[0].log.as_bytes()).unwrap().replay(Reference::new).unwrap();
    }
}

#[test]
fn kills_and_suicides_start_healthy_and_need_each_of_their_cards() {
    for (goal, winner, cases) in
        [(Goal::Otk, Player::First, 16), (Goal::Suicide, Player::Second, 40)]
    {
        let done = hunt(goal, 0, 0..cases, |_| true);
        assert!(done.findings.distinct().len() >= 3, "{goal}");
        for finding in done.findings.groups() {
            let text = &finding.log;
            let log = Log::parse(text.as_bytes()).unwrap();
            let end = log.replay(Reference::new).unwrap().snapshot();
            assert_eq!(end.outcome, Some(Outcome::Win(winner)), "{text}");
            assert!(text.contains("\nexpect result "), "{text}");
            assert_eq!(cards(log.start()), finding.cards);
            assert_eq!(log.operation_count(), finding.ops);
            for (before, after) in log.start().sides.iter().zip(&end.position.sides) {
                assert_eq!((before.hero.health, before.hero.armor, after.fatigue), (30, 0, 0));
            }
            let lines: Vec<&str> = text.lines().collect();
            for skipped in (0..log.operation_count()).filter_map(|entry| log.line(entry)) {
                let kept = lines
                    .iter()
                    .zip(1..)
                    .filter(|(it, n)| *n != skipped && !it.contains(" health "));
                let shorter: String = kept.map(|(line, _)| format!("{line}\n")).collect();
                let replayed = Log::parse(shorter.as_bytes()).unwrap().replay(State::new);
                assert!(replayed.is_err(), "line {skipped} is idle:\n{text}");
            }
        }
    }
}

#[test]
fn portions_and_threads_make_no_difference() {
    let whole = on_threads(1, || hunt(Goal::Otk, 5, 0..12, |_| true));
    let mut joined = Findings::default();
    for cases in [7..12, 0..7] {
        let part = on_threads(3, || hunt(Goal::Otk, 5, cases, |_| true));
        part.findings.groups().for_each(|finding| joined.add(finding.clone()));
    }
    assert_eq!(joined, whole.findings);
}

#[test]
fn the_hunts_code_names_no_card() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/classic/hunt");
    for file in std::fs::read_dir(folder).unwrap() {
        let code = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for card in CardId::ALL {
            let names = [format!("CardId::{card:?}"), format!("\"{card}\""), "CardId::*".into()];
            assert!(!names.iter().any(|name| code.contains(name)), "{card}");
        }
    }
}
