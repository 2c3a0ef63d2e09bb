//! Looks one move ahead.

use std::cmp::Reverse;

use stoker_engine::{Outcome, Player, Rng};

use super::playout::win_rate;
use super::{Candidate, Evaluate};

/// Beyond any evaluation.
const WIN: i32 = 1 << 30;
/// The guesses at hidden cards and random outcomes over which a move's worth is averaged.
const GUESSES: u32 = 8;
/// The most moves in a row that only prepare another, as Innervate and then the Coin do.
const PREPARATIONS: u8 = 2;

/// The best move comes first. Of equal moves, ending the turn does, so that every turn ends.
pub(super) fn rank<G: Evaluate>(
    view: &G::View,
    moves: &[G::Move],
    rng: &mut Rng,
) -> Vec<Candidate<G::Move>> {
    // Win rates cannot tell moves apart in a game that is all but decided. Evaluations can.
    let mut sums: Vec<_> = moves.iter().map(|&mv| (mv, 0.0, 0)).collect();
    for _ in 0..GUESSES {
        let guess = G::sample(view, rng);
        for (mv, rates, values) in &mut sums {
            let value = worth(&guess, *mv, rng);
            *rates += f64::from(win_rate(value));
            *values += i64::from(value);
        }
    }
    sums.sort_by_key(|&(mv, _, values)| (Reverse(values), mv != G::END_TURN));
    let candidate =
        |(mv, rates, _)| Candidate { mv, win_rate: rates / f64::from(GUESSES), simulations: 0 };
    sums.into_iter().map(candidate).collect()
}

/// The best move for one throw of the dice, in a game whose hidden cards are already guessed.
#[inline]
pub(super) fn quick_choice<G: Evaluate>(game: &G, rng: &mut Rng) -> G::Move {
    best(game, PREPARATIONS, rng).1
}

/// The mover's evaluation after a move.
#[inline]
pub(super) fn worth<G: Evaluate>(game: &G, mv: G::Move, rng: &mut Rng) -> i32 {
    look(game, mv, PREPARATIONS, rng)
}

fn best<G: Evaluate>(game: &G, preparations: u8, rng: &mut Rng) -> (i32, G::Move) {
    let mut best = (i32::MIN, G::END_TURN);
    game.candidates(|mv| {
        let value = look(game, mv, preparations, rng);
        if value > best.0 || (value == best.0 && mv == G::END_TURN) {
            best = (value, mv);
        }
    });
    best
}

fn look<G: Evaluate>(game: &G, mv: G::Move, preparations: u8, rng: &mut Rng) -> i32 {
    let mover = game.mover();
    if mv == G::END_TURN {
        return game.evaluate(mover);
    }
    let mut next = *game;
    next.play_unchecked(mv, rng);
    match next.outcome() {
        Some(outcome) => result(outcome, mover),
        // Less one, so that a preparation is not wasted on a move that needs none.
        None if preparations > 0 && game.prepares(mv) => best(&next, preparations - 1, rng).0 - 1,
        None => next.evaluate(mover),
    }
}

/// The evaluation of a finished game.
pub(super) fn result(outcome: Outcome, player: Player) -> i32 {
    match outcome {
        Outcome::Win(winner) if winner == player => WIN,
        Outcome::Win(_) => -WIN,
        Outcome::Draw | Outcome::Overflow => 0,
    }
}
