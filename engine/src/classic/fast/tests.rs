//! What no game of an ordinary length can reach.

use super::State;
use super::state::Stamp;
use crate::classic::deck::Deck;
use crate::{Game, MoveSet, Rng};

#[test]
fn running_out_of_stamps_changes_nothing() {
    for (deck, index) in Deck::built_ins().iter().zip(0..) {
        let mut rng = Rng::new(0, index);
        let mut game = State::from(&deck.against(deck).shuffled(&mut rng));
        while let Some(mv) = game.legal_moves().random(&mut rng) {
            let mut late = State { clock: Stamp(Stamp::VACANT.0 - 1), ..game };
            late.play_unchecked(mv, &mut rng.clone());
            game.play_unchecked(mv, &mut rng);
            assert_eq!(late.snapshot(), game.snapshot());
            assert!(late.clock < Stamp::RENUMBER);
        }
    }
}
