//! Flat search: every move gets the same playouts.

use stoker_engine::Rng;

use super::budget::Meter;
use super::playout::{Playout, reported};
use super::{Candidate, Evaluate, Purpose, greedy};

const BATCH: u32 = 128;

/// Moves take turns in greedy's order, so a small budget goes to the likeliest. Each round shares
/// one guess at the hidden cards, which takes most of the luck out of the comparison.
pub(super) fn rank<G: Evaluate>(
    view: &G::View,
    guess: &G,
    moves: &[G::Move],
    mut meter: Meter,
    purpose: Purpose,
    rng: &mut Rng,
) -> Vec<Candidate<G::Move>> {
    let mut candidates = greedy::rank(view, guess, moves, rng);
    let (seed, width) = (rng.next_u64(), candidates.len() as u32);
    let horizon = meter.horizon();
    let mut sums = vec![0.0; candidates.len()];
    while let Some(numbers) = meter.take(meter.spent().clamp(width, BATCH.max(width))) {
        let begin =
            |number| ((number % width) as usize, Playout::<G>::new(view, seed, number / width));
        let mut batch: Vec<_> = numbers.map(begin).collect();
        purpose.for_each(&mut batch, |(index, playout)| {
            playout.game.play_unchecked(candidates[*index].mv, &mut playout.rng);
            playout.run(horizon);
        });
        for (index, playout) in batch {
            sums[index] += f64::from(playout.score);
            candidates[index].simulations += 1;
        }
    }

    let mut scored = Vec::new();
    for (mut candidate, sum) in candidates.into_iter().zip(sums) {
        let score =
            (candidate.simulations > 0).then(|| (sum / candidate.simulations as f64) as f32);
        candidate.win_rate = score.map_or(candidate.win_rate, reported);
        scored.push((score.unwrap_or(-1.0), candidate));
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, candidate)| candidate).collect()
}
