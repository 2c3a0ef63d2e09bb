//! Information-set Monte Carlo search over the moves of one turn.
//!
//! A simulation guesses the hidden cards, walks the [`Graph`] to the end of the turn, and goes on
//! as a playout, which is scored against the [par](super::par) of its guess. Simulations come in
//! batches: the walks one after another, then the playouts, which take most of the time and may run
//! in parallel, and then the results in order. A batch's size depends only on how many came before,
//! so threads do not change the search.

use std::cmp::Reverse;

use stoker_engine::Rng;

use super::budget::Meter;
use super::graph::Graph;
use super::par::Scorer;
use super::playout::{Playout, reported};
use super::{Candidate, Evaluate, Purpose, greedy};

/// A batch is at most this part of the search so far, since its walks cannot learn from each other.
const BATCH_DIVISOR: u32 = 8;
const MAX_BATCH: u32 = 512;

/// The move with the most simulations comes first.
pub(super) fn rank<G: Evaluate>(
    view: &G::View,
    moves: &[G::Move],
    mut meter: Meter,
    purpose: Purpose,
    rng: &mut Rng,
) -> Vec<Candidate<G::Move>> {
    let guess = G::sample(view, rng);
    let mut candidates = greedy::rank(view, &guess, moves, rng);
    let seed = rng.next_u64();
    let mut graph = Graph::new(&guess, rng);
    let mut scorer = Scorer::new(meter.horizon(), purpose);
    let (mut steps, mut paths) = (Vec::new(), Vec::new());
    while let Some(numbers) = meter.take((meter.spent() / BATCH_DIVISOR).clamp(1, MAX_BATCH)) {
        for _ in numbers {
            let guess = graph.walks_like_next().min(scorer.guesses());
            let mut playout = Playout::new(view, seed, guess);
            let first = steps.len();
            let is_certain = graph.walk(&mut playout, &mut steps, rng);
            paths.push(first..steps.len());
            scorer.add(playout, guess, is_certain);
        }
        for (path, score) in paths.drain(..).zip(scorer.scores()) {
            graph.learn(&steps[path], score);
        }
        steps.clear();
        if purpose == Purpose::Choice && graph.lead() > meter.left() {
            break;
        }
    }

    let offset = scorer.offset();
    for (mv, simulations, score) in graph.first_moves() {
        if let Some(candidate) = candidates.iter_mut().find(|candidate| candidate.mv == mv) {
            candidate.simulations = simulations.into();
            candidate.win_rate = reported(score + offset);
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.simulations));
    candidates
}
