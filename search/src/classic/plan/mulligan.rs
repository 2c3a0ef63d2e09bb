//! Chooses the mulligan by the worth of the hands that it may give.

use stoker_engine::classic::State;
use stoker_engine::{Game, MoveSet, Rng};

use super::Line;
use crate::classic::network::{Evaluator, chance_of};

/// Every answer, the best first. All draw from the same shuffles.
pub fn rank(evaluator: &Evaluator, game: &State, redraws: u32, rng: &mut Rng) -> Vec<Line> {
    let line =
        |(mv, number)| Line { moves: vec![mv], is_gamble: true, worth: 0.0, end: (number, true) };
    let mut lines: Vec<_> = game.legal_moves().iter().zip(0..).map(line).collect();
    let (player, mut shuffled) = (game.mover(), *game);
    for _ in 0..redraws {
        shuffled.shuffle_deck(player, rng);
        for line in &mut lines {
            let mut after = shuffled;
            after.play_unchecked(line.moves[0], rng);
            line.worth += chance_of(evaluator.judge(&after, player).worth(&after)) / redraws as f32;
        }
    }
    lines.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    lines
}
