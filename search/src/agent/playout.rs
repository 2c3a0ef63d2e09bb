//! Judges a position by greedy play for a few turns, and then by the evaluation.

use stoker_engine::{Player, Rng};

use super::recall::Recall;
use super::{Evaluate, greedy};

/// Ends a playout under rules that let a turn go on for ever.
const MAX_MOVES: u32 = 256;
/// A playout rests on guesses, so its result is drawn towards a half. A win within the searched
/// turn is not, and so it outranks a position from which every playout wins.
const TRUST: f32 = 0.9;

/// The rest of a simulation, which needs nothing from the search that began it.
pub(super) struct Playout<G> {
    pub game: G,
    pub rng: Rng,
    player: Player,
    /// The searching player's score, once it has [run](Playout::run).
    pub score: f32,
}

impl<G: Evaluate> Playout<G> {
    /// Guesses the hidden cards. Each number has its own guess and its own dice.
    pub fn new(view: &G::View, seed: u64, number: u32) -> Playout<G> {
        let mut rng = Rng::new(seed, number.into());
        let game = G::sample(view, &mut rng);
        Playout { player: game.mover(), game, rng, score: 0.0 }
    }

    /// Whether the searched turn goes on.
    pub fn in_first_turn(&self) -> bool {
        self.game.outcome().is_none() && self.game.mover() == self.player
    }

    /// Plays on from the searched turn, or from the start of the next, through `horizon` more turns.
    pub fn run(&mut self, horizon: u8) {
        let Playout { game, rng, player, .. } = self;
        let mut ends_left = horizon - u8::from(game.mover() != *player);
        if let Some(outcome) = game.outcome() {
            self.score = win_rate(greedy::result(outcome, *player));
            return;
        }
        let mut recall = Recall::new::<G>();
        for _ in 0..MAX_MOVES {
            let mv = recall.choose(game, rng);
            if mv == G::END_TURN {
                let Some(fewer) = ends_left.checked_sub(1) else { break };
                ends_left = fewer;
            }
            game.play_unchecked(mv, rng);
            if game.outcome().is_some() {
                break;
            }
        }
        let value = match game.outcome() {
            Some(outcome) => greedy::result(outcome, *player),
            None => game.evaluate(*player),
        };
        self.score = 0.5 + TRUST * (win_rate(value) - 0.5);
    }
}

/// The win rate that a mean of playouts' scores stands for.
pub(super) fn reported(score: f32) -> f64 {
    f64::from((0.5 + (score - 0.5) / TRUST).clamp(0.0, 1.0))
}

/// The logistic curve of an evaluation.
#[inline]
pub(super) fn win_rate(evaluation: i32) -> f32 {
    let odds_against = decay(evaluation.unsigned_abs() as f32 / 1000.0);
    let leader = 1.0 / (1.0 + odds_against);
    if evaluation < 0 { 1.0 - leader } else { leader }
}

/// About e⁻ˣ. `f32::exp` may differ between processors in its last digit, and then so would games.
#[inline]
pub(super) fn decay(x: f32) -> f32 {
    const CUT_OFF: f32 = 20.0;
    if x > CUT_OFF { 0.0 } else { (0..8).fold(1.0 - x / 256.0, |power, _| power * power) }
}
