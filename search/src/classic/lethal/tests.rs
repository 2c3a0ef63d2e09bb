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
        Reach { places: true, drawn_cards: true, ..Reach::default() }
    );
    assert_eq!(reach(&format, "fireball"), Reach::default());
}

/// `Reach` trusts a built-in text not to look at a deck's order without taking the cards.
#[test]
fn every_later_card_that_limits_a_short_cut_is_known() {
    let format = Format::gvg();
    let with = |wanted| -> Vec<&str> {
        let later = format.cards().iter().filter(|&&card| !Format::classic().contains(card));
        later
            .filter(|&&card| format.card(card).traits().contains(wanted))
            .map(|it| it.slug())
            .collect()
    };
    let positional = ["enhance-o-mechano", "foe-reaper-4000", "poison-seeds", "wee-spellstopper"];
    assert_eq!(with(Traits::POSITIONAL), positional);
    let readers = [
        "burrowing-mine",
        "call-pet",
        "deathlord",
        "fel-reaver",
        "gnomish-experimenter",
        "mad-scientist",
    ];
    assert_eq!(with(Traits::READS_DECK), readers);
    assert_eq!(
        with(Traits::PRYING),
        ["ancestors-call", "deathlord", "mad-scientist", "voidcaller"]
    );
    assert_eq!(with(Traits::USES_HAND), ["ancestors-call", "voidcaller"]);
    assert_eq!(with(Traits::ACTS_WHEN_DRAWN), ["burrowing-mine", "flame-leviathan"]);
    assert_eq!(with(Traits::SHUFFLES_IN), ["malorne"]);
    assert_eq!(with(Traits::REMEMBERS), ["feugen", "kelthuzad", "stalagg"]);
    assert!(with(Traits::READS_HAND_ORDER).is_empty());
}

#[test]
fn a_card_in_a_deck_counts_only_if_something_can_take_it_out() {
    let mut position = Format::gvg().position([Class::Mage; 2]);
    for side in &mut position.sides {
        side.deck = vec![PilotedShredder, Malorne, Kelthuzad, MadScientist];
    }
    let idle = Reach { is_complete: true, ..Reach::default() };
    assert_eq!(Reach::of(&position), idle);
    position.sides[0].hand.push(HandCard::new(ArcaneIntellect));
    let open = Reach { places: true, shuffles: true, deaths: true, ..idle };
    assert_eq!(Reach::of(&position), open);
    position.sides[0].deck.push(FlameLeviathan);
    assert_eq!(Reach::of(&position), Reach { drawn_cards: true, ..open });
}
