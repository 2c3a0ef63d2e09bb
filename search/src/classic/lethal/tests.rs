//! The search names the cards that limit its short cuts. These tests hold each list against the
//! card table, so that a new card cannot be forgotten.

use stoker_engine::classic::CardId;

use super::merge::{POSITIONAL, PRYING};
use super::problem::DECK_READERS;

fn cards_whose_text_has(words: &[&str]) -> Vec<CardId> {
    let has_word = |card: &CardId| {
        let text = format!("{:?}", card.card());
        words.iter().any(|word| text.contains(word))
    };
    CardId::ALL.iter().copied().filter(has_word).collect()
}

#[test]
fn every_card_that_speaks_of_neighbours_is_listed() {
    assert_eq!(cards_whose_text_has(&["Neighbour", "Odd(Betray)"]), POSITIONAL);
}

#[test]
fn no_card_makes_one_that_speaks_of_neighbours() {
    for card in POSITIONAL {
        assert_eq!(cards_whose_text_has(&[&format!("{card:?}")]), [*card]);
    }
}

#[test]
fn every_card_that_reaches_the_enemys_cards_is_listed() {
    assert_eq!(cards_whose_text_has(&["FromEnemy", "SwapWithHand"]), PRYING);
}

#[test]
fn every_card_that_reads_the_deck_is_listed() {
    assert_eq!(cards_whose_text_has(&["Fetch(", "DrawAndDamageByCost"]), DECK_READERS);
}
