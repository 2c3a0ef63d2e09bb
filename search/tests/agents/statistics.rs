//! Figures that chess engine testers' tools give for the same counts.

use stoker_search::play::{Hypothesis, Sprt, Tally};

fn of_games(wins: u64, losses: u64, draws: u64) -> Tally {
    let mut tally = Tally::default();
    (tally.games, tally.a_wins, tally.b_wins, tally.draws) =
        (wins + losses + draws, wins, losses, draws);
    tally
}

fn of_pairs(pairs: [u64; 5]) -> Tally {
    let [lost, behind, even, ahead, won] = pairs;
    let mut tally = of_games(2 * won + ahead + even, 2 * lost + behind + even, ahead + behind);
    tally.pairs = pairs;
    tally
}

fn elo(tally: Tally) -> String {
    format!("{:.2} ± {:.2}", tally.estimate().elo, tally.estimate().elo_error)
}

#[test]
fn elo_has_the_known_answers() {
    assert_eq!(elo(of_games(136, 96, 111)), "40.70 ± 30.43");
    assert_eq!(elo(of_pairs([34, 54, 63, 64, 75])), "55.58 ± 27.65");
    assert_eq!(elo(of_pairs([34, 54, 63, 64, 75]).mirrored()), "-55.58 ± 27.65");
}

#[test]
fn the_sequential_test_has_the_known_answer() {
    let sprt = Sprt::new(0.5, 2.5, 0.05, 0.05).unwrap();
    let tally = of_pairs([223, 9863, 21279, 10037, 246]);
    assert_eq!(format!("{:.2} {:.2?}", sprt.llr(&tally), sprt.bounds()), "-3.07 [-2.94, 2.94]");
    assert_eq!(sprt.verdict(&tally), Some(Hypothesis::H0));
    assert_eq!(sprt.verdict(&of_pairs([0, 0, 0, 0, 3])), None);
    assert_eq!(sprt.verdict(&of_pairs([0, 0, 0, 0, 600])), Some(Hypothesis::H1));
}

#[test]
fn results_without_spread_give_finite_figures_and_claim_no_certainty() {
    let sprts = [(0.0, 10.0), (-1000.0, 1000.0)].map(|(a, b)| Sprt::new(a, b, 0.05, 0.05).unwrap());
    for count in [0, 1, 10, 500_000_000_000] {
        let pairs =
            (0..5).map(|kind| of_pairs(std::array::from_fn(|i| u64::from(i == kind) * count)));
        for tally in pairs.chain([of_games(count, 0, 0), of_games(0, count, 0)]) {
            let estimate = tally.estimate();
            assert!(estimate.elo.is_finite() && estimate.elo_error.is_finite(), "{tally:?}");
            assert!(estimate.elo_error > 0.0 && estimate.score_error > 0.0, "{tally:?}");
            assert!(sprts.iter().all(|sprt| sprt.llr(&tally).is_finite()), "{tally:?}");
        }
    }
}

#[test]
fn a_test_needs_ordered_bounds_and_small_chances() {
    for [elo0, elo1, alpha] in [
        [5.0, 5.0, 0.05],
        [0.0, f64::NAN, 0.05],
        [0.0, 1e9, 0.05],
        [0.0, 5.0, 0.0],
        [0.0, 5.0, 0.5],
    ] {
        assert_eq!(Sprt::new(elo0, elo1, alpha, 0.05), None);
    }
}
