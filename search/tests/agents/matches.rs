//! Whole matches under the `classic` rules.

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{Move, State, View};
use stoker_engine::{Game, Player, Rng};
use stoker_search::agent::{Agent, Policy};
use stoker_search::classic::play::{Deal, FastTable, ReferenceTable};
use stoker_search::play::Match;

use crate::{agent, all_decks, on_threads};

fn contest(a: &str, b: &str) -> Match {
    Match { agents: [agent(a), agent(b)], ..Match::default() }
}

#[test]
fn the_benchmark_has_the_figures_of_other_simulators() {
    let mage = Deck::built_in("mage-mirror").unwrap();
    let table = FastTable(Deal::new(mage, mage).without_mulligan());
    let tally = Match { fixed_seats: true, ..Match::default() }.play(&table, 0..40_000, |_| {});
    let figures =
        [tally.mean_actions(), tally.mean_turns(), tally.mean_legal_moves(), tally.score()];
    for (figure, known) in figures.into_iter().zip([90.4, 27.5, 12.6, 0.539]) {
        assert!((figure / known - 1.0).abs() < 0.01, "{figures:?}");
    }
    assert_eq!(tally.pairs, [0; 5]);
}

#[test]
fn the_reference_plays_the_same_games() {
    for (contest, games) in [(contest("random", "random"), 30), (contest("greedy", "mcts:3"), 10)] {
        let fast = contest.play(&FastTable(all_decks()), 0..games, |_| {});
        assert_eq!(contest.play(&ReferenceTable(all_decks()), 0..games, |_| {}), fast);
    }
}

#[test]
fn a_pair_swaps_the_seats_and_keeps_the_deal() {
    let table = FastTable(all_decks());
    let start = |number| Match::default().record(&table, number).start.snapshot();
    assert_eq!(start(4), start(5));
    assert_ne!(start(5), start(6));

    let [zoo, freeze] = ["zoo-warlock", "freeze-mage"].map(|name| Deck::built_in(name).unwrap());
    let table = FastTable(Deal::new(zoo, freeze));
    let first_class =
        |n| Match::default().record(&table, n).start.snapshot().position.sides[Player::First].class;
    assert_eq!([first_class(0), first_class(1)], [zoo.class(), freeze.class()]);
}

#[test]
fn pairs_add_up_over_threads_and_ranges() {
    let table = FastTable(all_decks());
    let play = |games| Match::default().play(&table, games, |_| {});
    let whole = on_threads(1, || play(0..2101));
    assert_eq!(on_threads(3, || play(0..1030) + play(1030..2101)), whole);
    assert_eq!(play(1..2101).pairs.iter().sum::<u64>(), 1049);

    let even = play(0..2100);
    let half_points: u64 = even.pairs.iter().zip(0..).map(|(pairs, points)| pairs * points).sum();
    assert_eq!(half_points, 2 * even.a_wins + even.draws + even.overflows);
    assert!(even.is_consistent());
}

#[test]
fn each_agent_beats_the_weaker() {
    let score = |a, b, games| contest(a, b).play(&FastTable(all_decks()), 0..games, |_| {}).score();
    assert!(score("greedy", "random", 300) >= 0.97);
    assert!(score("mcts:30", "greedy", 60) > 0.55);
    assert!(score("rollout:30", "greedy", 60) > 0.55);
}

#[test]
fn an_illegal_move_loses_the_game() {
    struct Stubborn;
    impl Policy<State> for Stubborn {
        fn choose(&self, _view: &View, _rng: &mut Rng) -> Option<Move> {
            Some(Move::Pick(9))
        }
    }
    let agents: [&dyn Policy<State>; 2] = [&Stubborn, &Agent::Random];
    let contest = Match { agents, seed: 0, fixed_seats: false };
    let tally = contest.play(&FastTable(all_decks()), 0..4, |_| {});
    assert_eq!((tally.forfeits, tally.b_wins, tally.pairs), (4, 4, [2, 0, 0, 0, 0]));
}
