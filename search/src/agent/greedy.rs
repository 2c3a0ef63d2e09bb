//! Looks one move ahead.

use stoker_engine::{MoveSet, Outcome, Player, Rng};

use super::Evaluate;

/// Ties are broken at random, so that games differ.
pub(super) fn choose<G: Evaluate>(game: &G, rng: &mut Rng) -> Option<G::Move> {
    let scored = game.legal_moves();
    let scored = scored.iter().map(|mv| {
        let mut next = *game;
        next.play_unchecked(mv, rng);
        ((value(&next, game.mover()), rng.next_u64()), mv)
    });
    scored.max().map(|(_, mv)| mv)
}

fn value<G: Evaluate>(game: &G, player: Player) -> i32 {
    match game.outcome() {
        None => game.evaluate(player),
        Some(Outcome::Win(winner)) if winner == player => i32::MAX,
        Some(Outcome::Win(_)) => i32::MIN,
        Some(Outcome::Draw | Outcome::Overflow) => 0,
    }
}
