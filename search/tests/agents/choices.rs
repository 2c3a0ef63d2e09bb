//! What the agents play in given positions.

use std::collections::HashSet;
use std::time::Duration;

use stoker_engine::basic::{self, Ranges};
use stoker_engine::chance::NoChance;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, Move, Phase, State};
use stoker_engine::{Game, MoveSet, Observe, Outcome, Player, Rng};
use stoker_search::agent::{Agent, Budget, Evaluate};

use crate::fairness::candidates;
use crate::{agent, on_threads, positions};

pub fn set_up(lines: &str) -> State {
    let log = Log::parse(format!("rules classic; {lines}; begin").as_bytes()).unwrap();
    State::new(log.start()).unwrap()
}

/// The position when the agent has made all the moves of its turn but the last.
pub fn after_turn<G: Evaluate>(name: &str, mut game: G) -> G {
    let rng = &mut Rng::new(0, 0);
    while let Some(mv) = agent(name).choose::<G>(&game.view(game.mover()), rng)
        && mv != G::END_TURN
    {
        game.play(mv, rng).unwrap();
    }
    game
}

#[test]
fn mcts_finds_a_win_that_no_single_move_shows() {
    let state = set_up(
        "player 1 priest; hand divine-spirit divine-spirit inner-fire holy-smite chillwind-yeti; \
         board river-crocolisk; deck wisp wisp; \
         player 2 mage; health 12; board boulderfist-ogre; deck wisp wisp",
    );
    assert_eq!(after_turn("greedy", state).outcome(), None);
    assert_eq!(after_turn("mcts:3000", state).outcome(), Some(Outcome::Win(Player::First)));
    for seed in 1..40 {
        let (mut game, rng) = (state, &mut Rng::new(seed, 0));
        while let Some(mv) = agent("mcts:3000").choose::<State>(&game.view(game.mover()), rng) {
            assert_ne!(mv, Move::End, "seed {seed}");
            game.play(mv, rng).unwrap();
        }
    }
}

#[test]
fn greedy_spends_the_coin_on_a_minion_and_not_on_nothing() {
    let turn = |hand: &str| {
        let lines = format!("player 1 priest; mana 1; hand the-coin {hand}; player 2 mage");
        after_turn("greedy", set_up(&lines))
    };
    assert_eq!(turn("bloodfen-raptor").minions(Player::First).len(), 1);
    for held in 3..=6 {
        assert_eq!(turn(&"war-golem ".repeat(held)).hand(Player::First).len(), held + 1);
    }
}

#[test]
fn the_mulligan_keeps_cheap_minions_and_weapons() {
    use CardId::*;
    let mut opening = Deck::built_ins()[0].against(&Deck::built_ins()[0]);
    opening.decks[0][..3].copy_from_slice(&[HarvestGolem, BloodfenRaptor, Claw]);
    opening.decks[1][..4].copy_from_slice(&[HarvestGolem, ChillwindYeti, Wrath, FieryWarAxe]);
    for name in ["greedy", "rollout:5", "mcts:5"] {
        let (mut state, rng) = (State::from(&opening), &mut Rng::new(0, 0));
        for replaced in [0b101, 0b0110] {
            let choice = agent(name).choose::<State>(&state.view(state.mover()), rng);
            assert_eq!(choice, Some(Move::Mulligan(replaced)), "{name}");
            state.play(Move::Mulligan(replaced), rng).unwrap();
        }
    }
}

#[test]
fn skipping_needless_playouts_never_changes_a_choice() {
    let open = positions().into_iter().filter(|state| candidates(state).len() > 3);
    for (state, seed) in open.step_by(7).take(40).zip(0..) {
        let (view, rng) = (state.view(state.mover()), Rng::new(seed, 0));
        let choice = agent("mcts:120").choose::<State>(&view, &mut rng.clone());
        let analysis = agent("mcts:120").analyse::<State>(&view, &mut rng.clone());
        assert_eq!(choice, Some(analysis[0].mv), "{:?}", state.snapshot());
    }
}

#[test]
fn win_rates_are_those_of_the_position_and_not_of_the_best_line() {
    let win_rate = |strong, weak| {
        let deck = "deck wisp wisp wisp wisp wisp wisp";
        let state = set_up(&format!(
            "player {strong} warrior; board war-golem war-golem war-golem; {deck}; \
             player {weak} mage; health 25; {deck}"
        ));
        agent("mcts:200").analyse::<State>(&state.view(Player::First), &mut Rng::new(0, 0))[0]
            .win_rate
    };
    assert!(win_rate(1, 2) > 0.95 && win_rate(2, 1) < 0.05);
}

#[test]
fn equivalent_moves_are_merged() {
    let count =
        |lines| candidates(&set_up(&format!("player 1 warrior; {lines}; player 2 mage"))).len();
    // Each has `end` and `power` too.
    assert_eq!(count("hand wisp wisp; board wisp wisp wisp"), 2 + 1 + 1);
    assert_eq!(count("hand dire-wolf-alpha; board wisp"), 2 + 2 + 1);
    assert_eq!(count("hand wisp; board dire-wolf-alpha"), 2 + 2 + 1);
}

#[test]
fn merging_loses_no_result_but_for_the_order_of_minions_and_cards() {
    let result = |state: &State, mv| {
        let mut next = *state;
        next.play(mv, &mut NoChance).unwrap();
        let side = |player| {
            let mut minions: Vec<_> =
                next.minions(player).map(|m| (m.card, m.attack, m.health)).collect();
            minions.sort();
            (minions, next.hero(player).health, next.hand(player).len(), next.mana(player))
        };
        Player::BOTH.map(side)
    };
    // With dice or secrets, the order of minions decides what a move hits.
    let is_plain = |state: &State, mv| {
        let mut dice = stoker_engine::chance::Recorder::new(NoChance);
        state.clone().play(mv, &mut dice).unwrap();
        dice.into_rolls().is_empty() && state.secrets(state.mover().opponent()).count() == 0
    };
    let (mut legal, mut kept) = (0, 0);
    for state in positions().iter().filter(|state| state.phase() == Phase::Main) {
        let results: HashSet<_> =
            candidates(state).into_iter().map(|mv| result(state, mv)).collect();
        for mv in state.legal_moves().iter().filter(|&mv| is_plain(state, mv)) {
            assert!(results.contains(&result(state, mv)), "{mv:?} in {:?}", state.snapshot());
        }
        (legal, kept) = (legal + state.legal_moves().len(), kept + candidates(state).len());
    }
    assert!(5 * kept < 4 * legal, "{kept} of {legal}");
}

#[test]
fn two_orders_of_attacks_reach_one_key() {
    let state = set_up("player 1 mage; board wisp river-crocolisk; player 2 mage");
    let attacks: Vec<_> =
        state.legal_moves().iter().filter(|mv| matches!(mv, Move::Attack { .. })).collect();
    let key = |order: &[usize]| {
        let mut state = state;
        order.iter().for_each(|&index| state.play(attacks[index], &mut NoChance).unwrap());
        state.key()
    };
    assert_eq!(key(&[0, 1]), key(&[1, 0]));
    assert_ne!(key(&[0]), key(&[1]));
}

#[test]
fn an_analysis_spends_its_budget_alike_on_any_number_of_threads() {
    let state = positions().into_iter().find(|state| candidates(state).len() > 15).unwrap();
    let view = state.view(state.mover());
    for (name, budget) in
        [("mcts:1500", 1500), ("rollout:500", 500), ("rollout:3", 3), ("mcts:1", 1)]
    {
        let analyse = || agent(name).analyse::<State>(&view, &mut Rng::new(0, 0));
        let ranked = on_threads(1, analyse);
        assert_eq!(on_threads(3, analyse), ranked, "{name}");
        assert_eq!(ranked.len(), candidates(&state).len());
        assert_eq!(ranked.iter().map(|candidate| candidate.simulations).sum::<u64>(), budget);
        assert!(ranked.iter().all(|candidate| (0.0..=1.0).contains(&candidate.win_rate)));
    }
    for agent in [Agent::Mcts, Agent::Rollout].map(|agent| agent(Budget::Time(Duration::ZERO))) {
        assert!(agent.analyse::<State>(&view, &mut Rng::new(0, 0))[0].simulations > 0);
    }
}

#[test]
fn every_search_wins_the_basic_game_at_once_and_survives_one_without_damage() {
    for name in ["greedy", "rollout:20", "mcts:20", "planner", "champion:20"] {
        for ranges in [Ranges::FULL, Ranges::ROLLOUTS] {
            let end = after_turn(name, basic::State::new(ranges));
            assert_eq!(end.outcome(), Some(Outcome::Win(Player::First)), "{name}");
            assert!(agent(name).analyse::<basic::State>(&end, &mut Rng::new(0, 0)).is_empty());
        }
        let harmless = basic::State::new(Ranges::new(0..=0, 1..=3).unwrap());
        assert_eq!(after_turn(name, harmless).outcome(), None);
    }
}

#[test]
fn names_print_as_they_parse() {
    for name in [
        "random",
        "greedy",
        "rollout:7",
        "mcts:10000000",
        "mcts:50ms",
        "rollout:1.5ms",
        "planner",
        "champion:9",
    ] {
        assert_eq!(agent(name).to_string(), name);
    }
    assert_eq!([agent("MCTS"), agent("mcts:2s")], [agent("mcts:1000"), agent("mcts:2000ms")]);
    for bad in
        "mcts: mcts:0 mcts:-1 mcts:10000001 mcts:0ms mcts:nans mcts:infs mcts:601s greedy:5 best"
            .split(' ')
    {
        assert!(bad.parse::<Agent>().is_err(), "{bad}");
    }
}
