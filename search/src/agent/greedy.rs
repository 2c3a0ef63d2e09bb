//! Looks one move ahead.

use std::cmp::Reverse;

use stoker_engine::{Chance, Outcome, Player, Rng};

use super::dice::Watched;
use super::playout::win_rate;
use super::{Candidate, Evaluate};

/// Beyond any evaluation.
const WIN: i32 = 1 << 30;
/// The most tries of a move whose worth depends on random outcomes or hidden cards.
const TRIES: i64 = 10;
/// A move is tried again while it is within this of the best, divided by its tries so far.
const MARGIN: i64 = 1200;
/// The most moves in a row that only prepare another, as Innervate and then the Coin do.
const PREPARATIONS: u8 = 2;

/// What a move's worth may depend on, beyond what the mover sees.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    None,
    Dice,
    HiddenCards,
}

struct Trial<M> {
    mv: M,
    doubt: Doubt,
    tries: i64,
    /// Win rates cannot tell moves apart in a game that is all but decided. Evaluations can.
    values: i64,
    rates: f64,
}

impl<M: Copy> Trial<M> {
    /// The offset takes away what the guess as a whole is better than the first.
    fn add<G: Evaluate<Move = M>>(&mut self, guess: &G, offset: i32, rng: &mut Rng) {
        let (mut dice, mut touches_hidden) = (Watched::new(rng), false);
        let mut note = |before: &G, after: &G| touches_hidden |= before.touches_hidden(after);
        let value = look(guess, self.mv, PREPARATIONS, &mut dice, &mut note);
        let value = if value.abs() == WIN { value } else { value - offset };
        self.doubt = self.doubt.max(match (touches_hidden, dice.were_thrown) {
            (true, _) => Doubt::HiddenCards,
            (_, true) => Doubt::Dice,
            _ => Doubt::None,
        });
        self.tries += 1;
        self.values += i64::from(value);
        self.rates += f64::from(win_rate(value));
    }

    fn mean(&self) -> i64 {
        self.values / self.tries
    }
}

/// The best move comes first. Of equal moves, ending the turn does, so that every turn ends.
pub(super) fn rank<G: Evaluate>(
    view: &G::View,
    first_guess: &G,
    moves: &[G::Move],
    rng: &mut Rng,
) -> Vec<Candidate<G::Move>> {
    let begin = |&mv| Trial { mv, doubt: Doubt::None, tries: 0, values: 0, rates: 0.0 };
    let mut trials: Vec<_> = moves.iter().map(begin).collect();
    trials.iter_mut().for_each(|trial| trial.add(first_guess, 0, rng));
    let worth_now = |guess: &G| guess.evaluate(guess.mover());
    for _ in 1..TRIES {
        let best = trials.iter().map(Trial::mean).max().unwrap_or(0);
        let is_close = |it: &Trial<_>| {
            (best - it.mean()) * it.tries < MARGIN || best > i64::from(WIN) / (2 * TRIES)
        };
        let close = || trials.iter().filter(|it| is_close(it));
        let (guess, offset) = match close().map(|it| it.doubt).max() {
            None | Some(Doubt::None) => break,
            Some(Doubt::Dice) => (*first_guess, 0),
            Some(Doubt::HiddenCards) => {
                let guess = G::sample(view, rng);
                (guess, worth_now(&guess) - worth_now(first_guess))
            }
        };
        for trial in trials.iter_mut().filter(|it| it.doubt != Doubt::None && is_close(it)) {
            trial.add(&guess, offset, rng);
        }
    }
    trials.sort_by_key(|trial| (Reverse(trial.mean()), trial.mv != G::END_TURN, trial.doubt));
    let candidate = |Trial { mv, tries, rates, .. }| Candidate {
        mv,
        win_rate: rates / tries as f64,
        simulations: 0,
    };
    trials.into_iter().map(candidate).collect()
}

/// The best move for one throw of the dice, in a game whose hidden cards are already guessed.
#[inline]
pub(super) fn quick_choice<G: Evaluate>(game: &G, rng: &mut Rng) -> G::Move {
    best(game, PREPARATIONS, rng, &mut |_, _| {}).1
}

/// The mover's evaluation after a move.
#[inline]
pub(super) fn worth<G: Evaluate>(game: &G, mv: G::Move, rng: &mut Rng) -> i32 {
    look(game, mv, PREPARATIONS, rng, &mut |_, _| {})
}

fn best<G: Evaluate>(
    game: &G,
    preparations: u8,
    dice: &mut impl Chance,
    note: &mut impl FnMut(&G, &G),
) -> (i32, G::Move) {
    let mut best = (i32::MIN, G::END_TURN);
    game.candidates(|mv| {
        let value = look(game, mv, preparations, dice, note);
        if value > best.0 || (value == best.0 && mv == G::END_TURN) {
            best = (value, mv);
        }
    });
    best
}

/// `note` is shown the game before and after each move that is tried.
fn look<G: Evaluate>(
    game: &G,
    mv: G::Move,
    preparations: u8,
    dice: &mut impl Chance,
    note: &mut impl FnMut(&G, &G),
) -> i32 {
    let mover = game.mover();
    if mv == G::END_TURN {
        return game.evaluate(mover);
    }
    let mut next = *game;
    next.play_unchecked(mv, dice);
    note(game, &next);
    match next.outcome() {
        Some(outcome) => result(outcome, mover),
        // Less one, so that a preparation is not wasted on a move that needs none.
        None if preparations > 0 && game.prepares(mv) => {
            best(&next, preparations - 1, dice, note).0 - 1
        }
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
