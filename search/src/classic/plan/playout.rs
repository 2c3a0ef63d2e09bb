//! Judges a line by planning both players' next turns in a guess at the hidden cards.

use stoker_engine::classic::{Move, Phase, State};
use stoker_engine::{Game, Outcome, Player, Rng};

use super::{Effort, Planner, follow};
use crate::classic::belief::Guesser;
use crate::classic::network::chance_of;

const OWN_TURN: Effort = Effort { width: 3, throws: 0, redraws: 2 };
const LATER_TURN: Effort = Effort { width: 1, ..OWN_TURN };
/// The turns that are played after the own, and how much of the score is left to the next each time.
const TURNS: u64 = 4;
const FADE: f32 = 0.8;

/// Hidden cards, and the dice and thoughts of each turn. Every line gets the same.
pub struct Guess {
    game: State,
    seed: u64,
}

impl Guess {
    pub fn new(guesser: &Guesser, seed: u64, number: u64) -> Guess {
        let mut rng = Rng::new(seed, number);
        Guess { game: guesser.guess(&mut rng), seed: rng.next_u64() }
    }
}

impl Planner {
    /// The mover's chance of winning after these moves. Unless they end with `end`, the planner
    /// finishes the turn.
    pub fn play_out(&mut self, guess: &Guess, moves: &[Move]) -> f32 {
        let (mut game, player) = (guess.game, guess.game.mover());
        let streams = |turn: u64| [0, 1].map(|stream| Rng::new(guess.seed, 2 * turn + stream));

        let [mut dice, mut rng] = streams(0);
        let until_end = moves.iter().position(|&mv| mv == Move::End);
        let is_whole = follow(&mut game, &moves[..until_end.unwrap_or(moves.len())], &mut dice);
        let has_answered = guess.game.phase() == Phase::Mulligan && game.mover() != player;
        if !(is_whole && until_end.is_some() || has_answered || game.outcome().is_some()) {
            self.finish_turn(&mut game, OWN_TURN, &mut dice, &mut rng);
        }
        // Each later turn corrects the network's figure, and adds the noise of its own luck.
        let (mut mover, mut total, mut left) = (player, 0.0, 1.0);
        for turn in 1..=TURNS {
            if game.outcome().is_some() {
                break;
            }
            total += left * (1.0 - FADE) * self.open_chance(&game, mover, player);
            left *= FADE;
            let [mut dice, mut rng] = streams(turn);
            // After a mulligan the move has passed already, and `end` is then not the mover's.
            if game.mover() == mover && game.play(Move::End, &mut dice).is_err() {
                break;
            }
            mover = mover.opponent();
            if game.outcome().is_none() {
                self.finish_turn(&mut game, LATER_TURN, &mut dice, &mut rng);
            }
        }
        total + left * self.open_chance(&game, mover, player)
    }

    /// `player`'s chance, with all cards face up, once `mover` has finished its turn.
    pub fn open_chance(&self, game: &State, mover: Player, player: Player) -> f32 {
        match game.outcome() {
            Some(Outcome::Win(winner)) => f32::from(winner == player),
            Some(_) => 0.5,
            None if mover == player => chance_of(self.evaluator.open_worth(game, mover)),
            None => chance_of(-self.evaluator.open_worth(game, mover)),
        }
    }
}
