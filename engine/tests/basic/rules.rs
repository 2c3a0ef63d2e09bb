use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{Attack, Health, Illegal, Log, Op, Position, Ranges, State};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, MoveSet, Rng};

use crate::SAMPLE;

fn both(text: &str) -> (State, Reference) {
    let log = Log::parse(text.as_bytes()).unwrap();
    (log.replay().unwrap(), log.replay_on(Reference::new(Ranges::FULL)).unwrap())
}

#[test]
fn both_engines_avoid_the_mistakes_of_real_solutions() {
    let seven = "summon 1 0 1;".repeat(7);
    for (log, answer) in [
        (SAMPLE, "0; 30; 1 2; 30; 1 2"),
        ("0", "0; 30; 0; 30; 0"),
        ("summon 1 30 1; attack 1 0", "1; 30; 1 1; 0; 0"),
        ("end; summon 1 29 1; attack 1 0; summon 1 100 1; attack 1 0", "-1; -99; 0; 30; 2 1 1"),
        ("summon 1 1 1; attack 1 0", "0; 30; 1 1; 29; 0"),
        ("summon 1 0 10", "0; 30; 1 10; 30; 0"),
        ("summon 1 0 1; summon 1 0 1", "0; 30; 2 1 1; 30; 0"),
        ("summon 1 0 1; end; summon 1 2 1; attack 1 1", "0; 30; 0; 30; 1 1"),
        (
            "summon 1 0 1; summon 2 0 2; end; summon 1 1 1; attack 1 1; attack 1 1",
            "0; 30; 1 1; 30; 1 1",
        ),
        ("end; summon 1 1 1; end; summon 1 2 1; attack 1 1", "0; 30; 0; 30; 0"),
        ("summon 1 1 1; end; summon 1 0 1; summon 1 1 1; attack 1 1", "0; 30; 0; 30; 1 1"),
        (&seven, "0; 30; 7 1 1 1 1 1 1 1; 30; 0"),
        (&format!("{seven} end; summon 1 1 1; attack 1 1"), "0; 30; 6 1 1 1 1 1 1; 30; 1 1"),
    ] {
        let (fast, reference) = both(log);
        assert_eq!(fast.snapshot().answer(), answer.replace("; ", "\n") + "\n", "{log}");
        assert_eq!(reference.snapshot(), fast.snapshot(), "{log}");
        assert_eq!(State::from_snapshot(&fast.snapshot(), Ranges::FULL), Some(fast));
    }
}

#[test]
fn a_refusal_names_the_rule_and_changes_nothing() {
    let misplaced = |at| Illegal::BadPosition { position: Position(at), last: Position(1) };
    for (log, op, rule) in [
        ("summon 1 30 1; attack 1 0", Op::End, Illegal::GameOver),
        (&"summon 1 0 1;".repeat(7), Op::summon(1, 1, 1), Illegal::BoardFull),
        ("0", Op::summon(0, 1, 1), misplaced(0)),
        ("0", Op::summon(2, 1, 1), misplaced(2)),
        ("0", Op::summon(1, 101, 1), Illegal::BadAttack(Attack(101))),
        ("0", Op::summon(1, 1, 0), Illegal::BadHealth(Health(0))),
        ("0", Op::summon(1, 1, 101), Illegal::BadHealth(Health(101))),
        ("summon 1 1 1", Op::attack(0, 0), Illegal::NoAttacker(Position(0))),
        ("summon 1 1 1", Op::attack(255, 0), Illegal::NoAttacker(Position(255))),
        ("summon 1 1 1", Op::attack(1, 1), Illegal::NoDefender(Position(1))),
        ("summon 1 0 1", Op::attack(1, 0), Illegal::ZeroAttack(Position(1))),
    ] {
        let (mut fast, mut reference) = both(log);
        assert_eq!(fast.play(op, &mut NoChance), Err(rule));
        assert_eq!(reference.play(op, &mut NoChance), Err(rule));
        assert_eq!((fast, reference), both(log));
    }
}

fn perft<G: Game>(game: &G, depth: u32) -> usize {
    let moves = game.legal_moves();
    if depth == 1 {
        return moves.len();
    }
    let below = |mv| {
        let mut next = game.clone();
        next.play(mv, &mut NoChance).unwrap();
        perft(&next, depth - 1)
    };
    moves.iter().map(below).sum()
}

#[test]
fn perft_counts_agree() {
    let tiny = Ranges::new(0..=1, 1..=1).unwrap();
    // After a summon with attack 0, one with attack 1, and `end`.
    assert_eq!(perft(&State::new(tiny), 2), 5 + 6 + 3);
    for (attack, health, depth) in [(0..=1, 1..=1, 6), (1..=1, 2..=2, 8), (14..=15, 15..=16, 5)] {
        let ranges = Ranges::new(attack, health).unwrap();
        assert_eq!(perft(&State::new(ranges), depth), perft(&Reference::new(ranges), depth));
    }
}

#[test]
fn the_longest_list_of_summons_is_indexed_in_order() {
    let (fast, reference) = both(&"summon 1 0 1;".repeat(6));
    assert_eq!(fast.legal_moves().len(), 70_700 + 1);
    assert!(fast.legal_moves().iter().eq(reference.legal_moves().iter()));
}

#[test]
fn the_random_agent_draws_every_pair_of_stats_alike() {
    let (moves, mut rng) = (State::new(Ranges::ROLLOUTS).legal_moves(), Rng::new(0, 0));
    let mut counts = std::collections::HashMap::new();
    for _ in 0..80_000 {
        *counts.entry(moves.random(&mut rng).unwrap()).or_insert(0) += 1;
    }
    assert!((39_000..41_000).contains(&counts.remove(&Op::End).unwrap()));
    assert_eq!(counts.len(), 40);
    assert!(counts.values().all(|count| (850..1150).contains(count)), "{counts:?}");
}
