//! What no game of an ordinary length can reach.

use super::State;
use super::parts::{MoveCounts, Pile, Set, Slot};
use super::state::Stamp;
use crate::classic::deck::Deck;
use crate::classic::{CardId, HandSlot, limits};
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
fn every_move_of_the_largest_hand_is_located() {
    // Two options, fifteen targets and seven places.
    const MOST: u32 = 210;
    let mut counts = MoveCounts::default();
    (0..limits::HAND as u8).for_each(|slot| counts.add(HandSlot(slot).into(), MOST));
    assert_eq!(counts.total(), MOST * limits::HAND as u32);
    for n in 0..counts.total() {
        let (slot, index) = counts.locate(n);
        assert_eq!((HandSlot::from(slot), index), (HandSlot((n / MOST) as u8), n % MOST));
    }
}

#[test]
fn a_pile_takes_a_card_in_any_gap() {
    let cards: Vec<_> = (0..CardId::COUNT).rev().step_by(131).map(CardId::from_number).collect();
    for drawn in 0..3 {
        for gap in 0..=cards.len() - drawn {
            let (mut pile, mut expected) = (Pile::new(&cards), cards[drawn..].to_vec());
            (0..drawn).for_each(|_| _ = pile.draw());
            pile.insert(gap, cards[1]);
            expected.insert(gap, cards[1]);
            assert_eq!(std::iter::from_fn(|| pile.draw()).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_pile_gives_up_a_card_from_any_depth() {
    let cards: Vec<_> = (0..CardId::COUNT).rev().step_by(131).map(CardId::from_number).collect();
    for drawn in 0..3 {
        for depth in 0..cards.len() - drawn {
            let (mut pile, mut expected) = (Pile::new(&cards), cards[drawn..].to_vec());
            (0..drawn).for_each(|_| _ = pile.draw());
            pile.remove(depth);
            expected.remove(depth);
            assert_eq!(pile.iter().collect::<Vec<_>>(), expected);
            assert_eq!(std::iter::from_fn(|| pile.draw()).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn every_id_is_found_by_its_number() {
    (0..CardId::COUNT).for_each(|number| assert_eq!(CardId::from_number(number) as usize, number));
}

#[test]
fn a_pile_of_any_size_gives_back_its_cards() {
    for size in 0..=limits::SET_UP_DECK {
        let cards: Vec<_> =
            (0..CardId::COUNT).rev().step_by(7).take(size).map(CardId::from_number).collect();
        let mut pile = Pile::new(&cards);
        assert_eq!(pile.cards()[..], cards);
        assert_eq!(std::iter::from_fn(|| pile.draw()).collect::<Vec<_>>(), cards);
    }
}
