//! What the fast engine promises beyond agreeing with the reference.

use stoker_engine::chance::NoChance;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{
    CardId, Class, EventKind, HandCard, Move, Opening, Overflow, Place, Position, State,
};
use stoker_engine::{Game, MoveSet, Outcome, Player, Rng};

const FIRST_MINION_AT_HERO: Move = Move::Attack { attacker: Place(1), defender: Place::HERO };

/// Each built-in deck against each.
fn openings() -> impl Iterator<Item = (Opening, Rng)> {
    let decks = Deck::built_ins();
    let pairs = decks.iter().flat_map(|a| decks.iter().map(|b| a.against(b)));
    pairs.zip(0..).map(|(opening, index)| {
        let mut rng = Rng::new(7, index);
        (opening.shuffled(&mut rng), rng)
    })
}

fn the_loop(armor: &str) -> Log {
    let text = format!(
        "rules classic; player 1 priest; armor {armor}; board mistress-of-pain auchenai-soulpriest
        player 2 warrior; begin"
    );
    Log::parse(text.as_bytes()).unwrap()
}

#[test]
fn play_allocates_nothing() {
    for (opening, mut rng) in openings() {
        let counted = allocation_counter::measure(|| {
            let mut game = State::from(&opening);
            while let Some(mv) = game.legal_moves().random(&mut rng) {
                game.play(mv, &mut rng).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn play_random_makes_the_move_that_random_picks() {
    for (opening, mut rng) in openings() {
        let (mut game, mut chance) = (State::from(&opening), Rng::new(8, 0));
        loop {
            let mut at_once = game;
            let count = at_once.play_random(&mut rng.clone(), &mut chance.clone());
            assert_eq!(count, game.legal_moves().len());
            let Some(mv) = game.legal_moves().random(&mut rng) else { break };
            game.play(mv, &mut chance).unwrap();
            assert_eq!(at_once.snapshot(), game.snapshot());
        }
    }
}

#[test]
fn a_rollout_is_the_game_of_its_single_moves_however_it_is_cut() {
    for ((opening, rng), limit) in openings().zip([0, 1, 7, 40, u32::MAX].into_iter().cycle()) {
        let mut in_steps = State::from(&opening);
        let (mut at_once, chance) = (in_steps, Rng::new(8, 0));
        let rollout = at_once.roll_out(&mut rng.clone(), &mut chance.clone(), limit);

        let (mut rng, mut chance, mut counts) = (rng, chance, (0, 0));
        while counts.0 < limit && in_steps.outcome().is_none() {
            counts = (counts.0 + 1, counts.1 + in_steps.legal_moves().len() as u64);
            let mv = in_steps.legal_moves().random(&mut rng).unwrap();
            in_steps.play(mv, &mut chance).unwrap();
        }
        assert_eq!((rollout.actions, rollout.legal_moves), counts);
        assert_eq!(at_once.snapshot(), in_steps.snapshot());
    }
}

#[test]
fn each_hit_of_the_loop_is_caused_by_the_one_before() {
    let mut game = the_loop("0").replay(State::new).unwrap();
    let events = game.play_traced(FIRST_MINION_AT_HERO, &mut NoChance).unwrap().events;
    let is_hit = |index: &usize| matches!(events[*index].kind, EventKind::Damaged { .. });
    let last_hit = (0..events.len()).rfind(is_hit);
    let chain: Vec<_> = std::iter::successors(last_hit, |&index| events[index].cause).collect();

    // One on the enemy, then 31 that take the own hero from 30 to -1.
    assert_eq!(chain.iter().copied().filter(is_hit).count(), 32);
    assert!(matches!(events[chain[1]].kind, EventKind::HealingTurned(_)));
    assert!(
        matches!(events[chain[2]].kind, EventKind::Triggered(by) if by.card == CardId::MistressOfPain)
    );
    assert!(matches!(events[*chain.last().unwrap()].kind, EventKind::Attacked { .. }));
}

/// The loop runs one trigger for each point of health and armor, and two more.
#[test]
fn the_bound_on_triggers_is_exact_needs_little_stack_and_names_the_cycle() {
    let check = || {
        for (armor, outcome) in
            [("1968 uncapped", Outcome::Win(Player::Second)), ("1969 uncapped", Outcome::Overflow)]
        {
            let mut reference = the_loop(armor).replay(Reference::new).unwrap();
            reference.play(FIRST_MINION_AT_HERO, &mut NoChance).unwrap();
            assert_eq!(reference.outcome(), Some(outcome));

            let mut game = the_loop(armor).replay(State::new).unwrap();
            game.play(FIRST_MINION_AT_HERO, &mut NoChance).unwrap();
            assert_eq!(game.outcome(), Some(outcome));
            let cycle: Vec<_> = match game.overflow() {
                Some(Overflow::Triggers(cycle)) => cycle.cards().collect(),
                _ => Vec::new(),
            };
            let both = [CardId::MistressOfPain, CardId::AuchenaiSoulpriest];
            assert_eq!(cycle == both, outcome == Outcome::Overflow);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

/// The rules say nothing of these, and the simulators once differed on each.
#[test]
fn a_mulligan_cannot_follow_play() {
    let read = |game: &str, player: &str| {
        let cards = "deck wisp wisp wisp wisp; hand wisp wisp wisp";
        let text = format!(
            "rules classic; phase mulligan; {game}; player 1 mage; {player}; {cards}
            player 2 mage; {cards} wisp; begin; keep; keep"
        );
        Log::parse(text.as_bytes()).map_err(|error| error.to_string())
    };
    assert_eq!(read("", "").err(), None);
    for (game, player) in [
        ("", "weapon doomhammer"),
        ("", "status turn-attack=1"),
        ("", "board wisp:turn-attack=1"),
        ("this-turn headcracks=1", ""),
    ] {
        assert!(read(game, player).unwrap_err().contains("mulligans come before anything"));
    }
}

#[test]
fn every_last_card_of_a_full_hand_has_its_own_fingerprint() {
    let mut position = Position::new([Class::Mage, Class::Mage]);
    position.sides[0].hand = vec![HandCard::new(CardId::Wisp); 10];
    let mut seen = std::collections::HashSet::new();
    for &card in CardId::ALL.iter().filter(|card| card.is_collectible()) {
        position.sides[0].hand[9] = HandCard::new(card);
        assert!(seen.insert(State::new(&position).unwrap().fingerprint()), "{card}");
    }
}
