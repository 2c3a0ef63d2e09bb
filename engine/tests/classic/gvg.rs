//! Names, decks and deck codes where there is more than one built-in format.

use stoker_engine::classic::deck::{Deck, DeckError, parse_card_list_in};
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, Format};

pub const NEEDS_GVG: &str = "it needs --format gvg, or in a log the line `format gvg`";

const CODES: [(&str, &str); 9] = [
    ("combo-druid", "AAEBAZICCiTtA94FuQb5DLkN2Q2BDvoOnhAKQP4B2QS0BeYFxAaYB+QI+A2QEAA="),
    ("undertaker-hunter", "AAEBAR8C2wnbDw77AaECogKoArUD0gPJBJIF/gz1DfcNxA72DoIQAA=="),
    ("mech-mage", "AAEBAf0EBrkGuAj6Dv4PghCeEAzDAbsClgX3DYgPjA+OD5QP3A+FEJAQlhAA"),
    ("midrange-paladin", "AAEBAZ8FCNIE+gaQB5YJ+Az5DO8PnhAL3AP0Bc8GsQiPCdkNgQ7qD+wP7Q+QEAA="),
    ("lightbomb-priest", "AAEBAa0GCB7JBrkNiw+ND5APkg+eEAvtAZAC5QT2B9UI0grTCvIM2Q2BDo8OAA=="),
    ("oil-rogue", "AAEBAaIHBrIC1AXtBfMM+g71Dwy0AcsDzQP2BJsFuQaIB4UIqAjdCIYJrxAA"),
    ("mech-shaman", "AAEBAaoIBuACigbgBvAH+g6eEAy9Ae8B/wWMD5QPvg/UD9UP1g/cD4UQkBAA"),
    ("implosion-zoo", "AAEBAf0GBNMB3AL7Bc4GDTDyAfcEkgWKBtkHsQjCCPUN+g3CDvYO3Q8A"),
    (
        "shieldmaiden-warrior",
        "AAEBAQcMS50CogLQAtIC9gLFBNQE/AT5DLkNnhAJkQOiBJEG/wf7DIEOjQ7lD4UQAA==",
    ),
];

fn log(lines: &str, hand: &str) -> String {
    format!("rules classic\n{lines}\nplayer 1 mage\nhand {hand}\nplayer 2 mage\nbegin\n")
}

#[test]
fn the_decks_have_wild_codes_and_read_back_in_every_form() {
    let gvg = Format::gvg();
    assert_eq!(gvg.decks().len(), CODES.len());
    for (name, code) in CODES {
        let deck = Deck::built_in(name).unwrap();
        assert_eq!((deck.format(), &*deck.code()), (gvg, code));
        assert_eq!(Deck::from_code_in(gvg, code).unwrap().cards(), deck.cards());
        for text in [deck.to_string(), deck.export(), deck.export().replace(code, "")] {
            assert_eq!(Deck::parse_in(gvg, text.as_bytes()).as_ref(), Ok(deck));
            let refusal = Deck::parse(text.as_bytes()).unwrap_err().to_string();
            assert!(refusal.contains(NEEDS_GVG), "{refusal}");
        }
        assert!(matches!(deck.in_format(Format::classic()), Err(DeckError::OtherFormat(_))));
    }
}

#[test]
fn a_classic_deck_and_its_code_are_legal_in_gvg() {
    for deck in Deck::built_ins() {
        let wild = deck.in_format(Format::gvg()).unwrap().code();
        assert!(wild.starts_with("AAEB"), "{wild}");
        assert_eq!(Deck::from_code(&wild).unwrap().cards(), deck.cards());
        assert_eq!(Deck::from_code_in(Format::gvg(), &deck.code()).unwrap().cards(), deck.cards());
    }
}

#[test]
fn every_new_card_goes_by_its_name_and_is_placed_by_a_classic_reader() {
    let gvg = Format::gvg();
    assert_eq!(gvg.find("Putrid Slime"), Ok(CardId::Slime));
    let new = gvg.cards().iter().filter(|&&card| !Format::classic().contains(card));
    for &card in new.filter(|card| card.is_collectible()) {
        let name = card.name();
        for row in [name.into(), format!("2 {name}"), format!("{name} x2"), format!("{card}")] {
            assert_eq!(parse_card_list_in(gvg, row.as_bytes()).unwrap().value, [card], "{row}");
        }
        let read = Log::parse(log("format gvg", name).as_bytes()).unwrap();
        assert_eq!(read.start().sides[0].hand[0].card, card);
        let refusal = Log::parse(log("", name).as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(NEEDS_GVG), "{refusal}");
    }
}

#[test]
fn a_classic_pack_may_use_the_names_of_later_cards() {
    for slug in ["loatheb", "loa-theb", "putrid-slime"] {
        let card = format!("card {slug} = {{ name = \"Dr. Boom\", type = \"spell\" }}");
        let read = Log::parse(log(&card, &format!("{slug} Dr. Boom")).as_bytes()).unwrap();
        let hand = read.start().sides[0].hand.iter().map(|held| held.card.slug());
        assert!(hand.eq([slug; 2]));
        assert!(Format::gvg().with_amendments([&*card]).is_err());
    }
}

#[test]
fn only_the_format_at_hand_is_searched_for_a_misspelt_name() {
    let refusal = |format: &Format| format.find("loathep").unwrap_err().to_string();
    assert_eq!(refusal(Format::classic()), "`loathep` is no card of the Classic pool");
    assert!(refusal(Format::gvg()).ends_with("the gvg format; did you mean `loatheb`?"));
}

#[test]
fn a_log_tells_its_format_before_it_is_read() {
    let stated = |lines| Log::stated_format(log(lines, "no-such-card").as_bytes());
    assert_eq!([stated(""), stated("FORMAT GvG")], [None, Some(Format::gvg())]);
}
