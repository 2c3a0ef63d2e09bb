//! One fit for many players, against games simulated from known strengths.

use stoker_engine::Rng;
use stoker_search::play::{Rating, Tally};

/// In a `locked` pair, both games have one result, so it tells no more than one game does.
fn simulate(lead: f64, pairs: u64, locked: bool, rng: &mut Rng) -> Tally {
    let chance = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
    let mut wins = || u64::from(f64::from(rng.below(1 << 30)) < chance * f64::from(1 << 30));
    let mut tally = Tally::default();
    for _ in 0..pairs {
        let won = if locked { 2 * wins() } else { wins() + wins() };
        (tally.games, tally.a_wins) = (tally.games + 2, tally.a_wins + won);
        tally.pairs[2 * won as usize] += 1;
    }
    tally.b_wins = tally.games - tally.a_wins;
    tally
}

fn round_robin(elos: &[f64], pairs: u64, locked: bool, rng: &mut Rng) -> Vec<Rating> {
    let meetings = (0..elos.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    let played = meetings.map(|[a, b]| ([a, b], simulate(elos[a] - elos[b], pairs, locked, rng)));
    Rating::fit(elos.len(), played)
}

#[test]
fn the_intervals_hold_the_true_strengths_19_times_in_20() {
    let (elos, rng) = ([-300.0, -50.0, 0.0, 100.0, 250.0], &mut Rng::new(1, 0));
    for locked in [false, true] {
        let fits =
            (0..400).flat_map(|_| round_robin(&elos, 100, locked, rng).into_iter().zip(elos));
        let held = fits.filter(|(fit, elo)| (fit.elo - elo).abs() <= fit.elo_error).count();
        assert!((1860..=1940).contains(&held), "{held} of 2000");
    }
}

#[test]
fn two_players_get_half_of_their_match_each() {
    let tally = simulate(120.0, 5000, false, &mut Rng::new(2, 0));
    let (fit, alone) = (Rating::fit(2, [([0, 1], tally)]), tally.estimate());
    assert!((fit[0].elo - fit[1].elo - alone.elo).abs() < 0.1, "{fit:?} {alone:?}");
    assert!((2.0 * fit[0].elo_error - alone.elo_error).abs() < 0.1, "{fit:?} {alone:?}");
}

#[test]
fn clean_sweeps_and_missing_games_stay_finite_and_in_order() {
    let sweep = |games| {
        let mut tally = Tally::default();
        (tally.games, tally.a_wins) = (games, games);
        tally
    };
    for (players, games) in [(3, 1), (3, 1000), (12, 1_000_000_000)] {
        let meetings = (0..players).flat_map(|a| (0..a).map(move |b| ([a, b], sweep(games))));
        let fit = Rating::fit(players, meetings);
        assert!(fit.is_sorted_by(|a, b| a.elo + 50.0 < b.elo), "{fit:?}");
        assert!(fit.iter().all(|it| it.elo_error.is_finite() && it.elo_error > 50.0), "{fit:?}");
        assert!(fit.iter().map(|it| it.elo).sum::<f64>().abs() < 1e-3, "{fit:?}");
    }
    assert!(Rating::fit(3, []).iter().all(|it| it.elo == 0.0 && it.elo_error > 300.0));
}
