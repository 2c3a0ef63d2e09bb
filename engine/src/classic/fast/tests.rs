//! What no game of an ordinary length can reach.

use super::State;
use super::parts::{Pile, Set, Slot};
use super::state::Stamp;
use crate::classic::deck::Deck;
use crate::classic::{CardId, limits};
use crate::{Game, MoveSet, Rng};

#[test]
fn running_out_of_stamps_changes_nothing() {
    for (deck, index) in Deck::built_ins().iter().zip(0..) {
        let mut rng = Rng::new(0, index);
        let mut game = State::from(&deck.against(deck).shuffled(&mut rng));
        while let Some(mv) = game.legal_moves().random(&mut rng) {
            let mut late = State { clock: Stamp(Stamp::RENUMBER.0 + 1), ..game };
            late.play_unchecked(mv, &mut rng.clone());
            game.play_unchecked(mv, &mut rng);
            assert_eq!(late.snapshot(), game.snapshot());
            assert!(late.clock < Stamp::RENUMBER);
        }
    }
}

#[test]
fn dividing_by_a_set_is_exact() {
    let mut set = Set::EMPTY;
    for members in 1..=Slot::COUNT as u32 {
        set |= Slot::from_index(members as usize).set();
        (0..4096).for_each(|n| assert_eq!(set.divide(n), (n / members, n % members)));
    }
}

#[test]
fn a_pile_of_any_size_gives_back_its_cards() {
    for size in 0..=limits::SET_UP_DECK {
        let cards: Vec<_> = CardId::ALL.iter().rev().step_by(7).take(size).copied().collect();
        let mut pile = Pile::new(&cards);
        assert_eq!(pile.cards()[..], cards);
        assert_eq!(std::iter::from_fn(|| pile.draw()).collect::<Vec<_>>(), cards);
    }
}
