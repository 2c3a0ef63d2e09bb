//! Looks one move ahead.

use std::cmp::Reverse;

use stoker_engine::{Chance, Outcome, Player, Rng};

use super::dice::Watched;
use super::playout::win_rate;
use super::{Candidate, Evaluate};

/// Beyond any evaluation.
const WIN: i32 = 1 << 30;
/// The most tries of a move whose worth depends on random outcomes or hidden cards.
const TRIES: i64 = 4;
/// A mean this high has a win among its tries. All doubtful moves are then tried more often, since
/// their odds decide.
const MAY_WIN: i64 = WIN as i64 / (2 * TRIES_FOR_A_WIN);
const TRIES_FOR_A_WIN: i64 = 10;
/// The most moves in a row that only prepare another, as Innervate and then the Coin do.
const PREPARATIONS: u8 = 2;

/// What a move's worth may depend on, beyond what the mover sees.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    None,
    Dice,
    HiddenCards,
}

impl Doubt {
    /// A move is tried again while it is within this of its best rival, divided by its tries so far.
    fn margin(self) -> i64 {
        match self {
            Doubt::None => 0,
            Doubt::Dice => 1200,
            Doubt::HiddenCards => 300,
        }
    }
}

struct Trial<M> {
    mv: M,
    doubt: Doubt,
    tries: i64,
    /// Win rates cannot tell moves apart in a game that is all but decided. Evaluations can.
    values: i64,
    /// The mean of the values, with less of the gain if the move can wait.
    appeal: i64,
    /// Kept only for a ranking.
    rates: Option<f64>,
}

impl<M: Copy + Eq> Trial<M> {
    /// The offset takes away what the guess as a whole is better than the first, which evaluates
    /// to `now`.
    fn add<G: Evaluate<Move = M>>(&mut self, guess: &G, now: i32, offset: i32, rng: &mut Rng) {
        let (mut dice, mut touches_hidden) = (Watched::new(rng), false);
        let mut note = |before: &G, after: &G| touches_hidden |= before.touches_hidden(after);
        let value = match self.mv {
            mv if mv == G::END_TURN => now,
            mv => look(guess, mv, PREPARATIONS, &mut dice, &mut note),
        };
        let value = if value.abs() == WIN { value } else { value - offset };
        self.doubt = self.doubt.max(match (touches_hidden, dice.were_thrown) {
            (true, _) => Doubt::HiddenCards,
            (_, true) => Doubt::Dice,
            _ => Doubt::None,
        });
        self.tries += 1;
        self.values += i64::from(value);
        let mean = if self.tries == 1 { self.values } else { self.values / self.tries };
        let gain = (mean - i64::from(now)).max(0);
        self.appeal = mean - if guess.can_wait(self.mv) && mean < MAY_WIN { gain / 2 } else { 0 };
        self.rates = self.rates.map(|rates| rates + f64::from(win_rate(value)));
    }

    /// Whether more tries may change its order with the best of the other moves.
    fn is_open(&self, [best, second]: [i64; 2]) -> bool {
        let gap = if best >= MAY_WIN { 0 } else { best - self.appeal.min(second) };
        gap * self.tries < self.doubt.margin()
    }

    /// Of equal moves, ending the turn comes first, so that every turn ends.
    fn order(&self, end_turn: M) -> impl Ord + use<M> {
        (Reverse(self.appeal), self.mv != end_turn, self.doubt)
    }

    fn candidate(&self) -> Candidate<M> {
        Candidate {
            mv: self.mv,
            win_rate: self.rates.unwrap_or(0.0) / self.tries as f64,
            simulations: 0,
        }
    }
}

/// The best move comes first.
pub(super) fn rank<G: Evaluate>(
    view: &G::View,
    first_guess: &G,
    moves: &[G::Move],
    rng: &mut Rng,
) -> Vec<Candidate<G::Move>> {
    let mut trials = try_out(view, first_guess, moves, Some(0.0), rng);
    trials.sort_by_key(|trial| trial.order(G::END_TURN));
    trials.iter().map(Trial::candidate).collect()
}

/// The first of [`rank`].
pub(super) fn choose<G: Evaluate>(
    view: &G::View,
    first_guess: &G,
    moves: &[G::Move],
    rng: &mut Rng,
) -> Option<G::Move> {
    let trials = try_out(view, first_guess, moves, None, rng);
    trials.iter().min_by_key(|trial| trial.order(G::END_TURN)).map(|trial| trial.mv)
}

/// Tries every move once, and again only where that may change the choice.
fn try_out<G: Evaluate>(
    view: &G::View,
    first_guess: &G,
    moves: &[G::Move],
    rates: Option<f64>,
    rng: &mut Rng,
) -> Vec<Trial<G::Move>> {
    let begin = |&mv| Trial { mv, doubt: Doubt::None, tries: 0, values: 0, appeal: 0, rates };
    let mut trials: Vec<_> = moves.iter().map(begin).collect();
    let worth_now = |guess: &G| guess.evaluate(guess.mover());
    let now = worth_now(first_guess);
    trials.iter_mut().for_each(|trial| trial.add(first_guess, now, 0, rng));
    let is_sure = |trial: &Trial<_>| trial.doubt == Doubt::None;
    if trials.iter().all(is_sure)
        || trials.iter().any(|it| it.appeal == i64::from(WIN) && is_sure(it))
    {
        return trials;
    }
    for tries in 1..TRIES_FOR_A_WIN {
        let leaders = trials.iter().fold([-i64::from(WIN); 2], |[best, second], it| {
            [best.max(it.appeal), best.min(it.appeal).max(second)]
        });
        if tries >= TRIES && leaders[0] < MAY_WIN {
            break;
        }
        let fresh;
        let doubt = trials.iter().filter(|it| it.is_open(leaders)).map(|it| it.doubt).max();
        let (guess, offset) = match doubt {
            None | Some(Doubt::None) => break,
            Some(Doubt::Dice) => (first_guess, 0),
            Some(Doubt::HiddenCards) => {
                fresh = G::sample(view, rng);
                (&fresh, worth_now(&fresh) - now)
            }
        };
        for trial in trials.iter_mut().filter(|it| it.is_open(leaders)) {
            trial.add(guess, now, offset, rng);
        }
    }
    trials
}

/// The mover's evaluation after a move.
#[inline]
pub(super) fn worth<G: Evaluate>(game: &G, mv: G::Move, dice: &mut impl Chance) -> i32 {
    look(game, mv, PREPARATIONS, dice, &mut |_, _| {})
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
            let mut best = -WIN;
            next.candidates(|mv| best = best.max(look(&next, mv, preparations - 1, dice, note)));
            best - 1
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
