//! Information-set Monte Carlo search over the moves of one turn.
//!
//! A simulation guesses the hidden cards, walks the [`Graph`] to the end of the turn, and goes on
//! as a playout, which is scored against the [par](super::par) of its guess. Simulations come in
//! batches: the walks one after another, then the playouts, which take most of the time and may run
//! in parallel, and then the results in order. A batch's size depends only on how many came before,
//! so threads do not change the search.

use std::cmp::Reverse;

use stoker_engine::{Outcome, Rng};

use super::budget::Meter;
use super::dice::Watched;
use super::graph::Graph;
use super::par::Scorer;
use super::playout::{Playout, reported};
use super::{Candidate, Evaluate, Purpose, greedy};

/// A batch is at most this part of the search so far, since its walks cannot learn from each other.
const BATCH_DIVISOR: u32 = 8;
const MAX_BATCH: u32 = 512;

/// The move with the most simulations comes first, unless another begins a sure win.
pub(super) fn rank<G: Evaluate>(
    view: &G::View,
    guess: &G,
    moves: &[G::Move],
    mut meter: Meter,
    purpose: Purpose,
    rng: &mut Rng,
) -> Vec<Candidate<G::Move>> {
    let mut candidates = greedy::rank(view, guess, moves, rng);
    let seed = rng.next_u64();
    let mut graph = Graph::new(guess, rng);
    let mut scorer = Scorer::new(meter.horizon(), purpose);
    let (mut steps, mut paths) = (Vec::new(), Vec::new());
    let (mut winner, mut is_settled) = (None, false);
    while let Some(numbers) = meter.take((meter.spent() / BATCH_DIVISOR).clamp(1, MAX_BATCH)) {
        for _ in numbers {
            let number = graph.walks_like_next().min(scorer.guesses());
            let mut playout = Playout::new(view, seed, number);
            let first = steps.len();
            let is_certain = graph.walk(&mut playout, &mut steps, rng);
            paths.push(first..steps.len());
            if !is_settled && winner.is_none() && playout.game.outcome().is_some() {
                winner = start_of_sure_win(guess, graph.moves(&steps[first..]));
            }
            scorer.add(playout, number, is_certain);
        }
        for (path, score) in paths.drain(..).zip(scorer.scores()) {
            graph.learn(&steps[path], score);
        }
        steps.clear();
        // An analysis goes on, but must name the same move.
        is_settled |= winner.is_some() || graph.lead() > meter.left();
        if purpose == Purpose::Choice && is_settled {
            break;
        }
    }

    let offset = scorer.offset();
    for (mv, simulations, score) in graph.first_moves() {
        if let Some(candidate) = candidates.iter_mut().find(|candidate| candidate.mv == mv) {
            candidate.simulations = simulations.into();
            candidate.win_rate = if Some(mv) == winner { 1.0 } else { reported(score + offset) };
        }
    }
    candidates
        .sort_by_key(|candidate| (Some(candidate.mv) != winner, Reverse(candidate.simulations)));
    candidates
}

/// The first of these moves, if they win whatever the dice and the hidden cards. Playouts cannot
/// tell that from a position that is merely very good.
fn start_of_sure_win<G: Evaluate>(
    guess: &G,
    moves: impl Iterator<Item = G::Move>,
) -> Option<G::Move> {
    let (mut game, mut first, rng) = (*guess, None, &mut Rng::new(0, 0));
    let mut dice = Watched::new(rng);
    for mv in moves {
        let before = game;
        if game.play(mv, &mut dice).is_err() || dice.were_thrown || before.touches_hidden(&game) {
            return None;
        }
        first.get_or_insert(mv);
    }
    first.filter(|_| game.outcome() == Some(Outcome::Win(guess.mover())))
}
