//! The short cuts rest on the traits of the `classic` cards, which these tests pin.

use stoker_engine::classic::CardId::{self, *};
use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::{Class, Format, HandCard};

use super::reach::Reach;

fn cards_with(wanted: Traits) -> Vec<CardId> {
    let has = |&card: &CardId| Format::classic().card(card).traits().contains(wanted);
    CardId::ALL.iter().copied().filter(has).collect()
}

#[test]
fn every_card_that_speaks_of_neighbours_is_known() {
    let positional = [
        AncientMage,
        Betrayal,
        ConeOfCold,
        DefenderOfArgus,
        DireWolfAlpha,
        ExplosiveShot,
        FlametongueTotem,
        SunfuryProtector,
        VoidTerror,
    ];
    assert_eq!(cards_with(Traits::POSITIONAL), positional);
}

#[test]
fn no_card_makes_one_that_speaks_of_neighbours() {
    let positional = cards_with(Traits::POSITIONAL);
    for &card in CardId::ALL.iter() {
        assert!(
            !Format::classic().creates(card).iter().any(|it| positional.contains(it)),
            "{card}"
        );
    }
}

#[test]
fn every_card_that_reaches_the_enemys_cards_is_known() {
    assert_eq!(cards_with(Traits::PRYING), [AlarmOBot, MindVision, Mindgames, Thoughtsteal]);
}

#[test]
fn every_card_that_reads_the_deck_is_known() {
    assert_eq!(cards_with(Traits::READS_DECK), [CaptainsParrot, HolyWrath, SenseDemons]);
}

fn reach(format: &Format, card: &str) -> Reach {
    let mut position = format.position([Class::Mage; 2]);
    position.sides[0].hand.push(HandCard::new(format.find(card).unwrap()));
    Reach::of(&position)
}

#[test]
fn new_numbers_cost_no_short_cut() {
    let format = Format::classic().with_change("dire-wolf-alpha:cost=1").unwrap();
    assert_eq!(reach(&format, "dire-wolf-alpha"), Reach::default());
}

#[test]
fn places_matter_for_a_pack_card_that_makes_an_aura() {
    let pack = r#"
        pack = 1
        [cards.kennel]
        name = "Kennel"
        type = "minion"
        cost = 1
        attack = 1
        health = 1
        triggers = [{ on = "turn-end", whose = "own", do = [{ summon = { card = "dire-wolf-alpha" } }] }]
    "#;
    let format = Format::classic().with_pack(pack.as_bytes()).unwrap();
    assert_eq!(
        reach(&format, "kennel"),
        Reach { places: true, drawn_cards: true, deck_order: false }
    );
    assert_eq!(reach(&format, "fireball"), Reach::default());
}
