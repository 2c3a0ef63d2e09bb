use stoker_engine::basic::Log;

use super::*;

const WORKLOAD: FastTable = FastTable(Ranges::ROLLOUTS);

#[test]
fn rollouts_last_as_long_as_the_rules_say() {
    let tally = Match::default().play(&WORKLOAD, 0..200_000, |_| {});
    assert!((tally.mean_actions() - 33.8).abs() < 0.15, "{}", tally.mean_actions());
}

#[test]
fn lanes_and_the_reference_give_the_scalar_tally() {
    let [weak, harmless] = [1, 0].map(|most| Ranges::new(0..=most, 1..=2).unwrap());
    for (ranges, fixed_seats) in [(Ranges::ROLLOUTS, false), (weak, true), (harmless, false)] {
        let contest = Match { seed: 3, fixed_seats, ..Match::default() };
        let scalar = contest.play(&FastTable(ranges), 7..50, |_| {});
        assert_eq!(scalar.overflows > 0, ranges == harmless);
        assert_eq!(contest.play(&ReferenceTable(ranges), 7..50, |_| {}), scalar);
        for lanes in Lanes::available() {
            assert_eq!(play_in_lanes(&contest, ranges, lanes, 7..50, |_| {}), Some(scalar));
        }
    }
}

#[test]
fn parts_and_records_add_up_to_the_whole() {
    let contest = Match { agents: [Agent::Random, Agent::Greedy], ..Match::default() };
    let play = |games| contest.play(&WORKLOAD, games, |_| {});
    assert_eq!(play(0..34) + play(34..100), play(0..100));
    assert_eq!(contest.play(&ReferenceTable(Ranges::ROLLOUTS), 0..100, |_| {}), play(0..100));
    let recorded = contest.record_all(&WORKLOAD, 0..100, |_, record| {
        let log: Log = record.moves.iter().map(|&(op, _)| op).collect();
        assert!(log.replay().unwrap().outcome().is_some());
    });
    assert_eq!(recorded, play(0..100));
}

#[test]
fn greedy_finds_the_win_in_two() {
    let contest = Match { agents: [Agent::Greedy; 2], ..Match::default() };
    let tally = contest.play(&FastTable(Ranges::FULL), 0..4, |_| {});
    assert_eq!((tally.first_player_wins, tally.actions, tally.a_wins), (4, 8, 2));
}
