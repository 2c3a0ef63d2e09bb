//! Deck codes, deck files and the built-in decks.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use stoker_engine::Rng;
use stoker_engine::classic::deck::{Deck, DeckError, MAX_BYTES};
use stoker_engine::classic::{CardId, Class, Format};

use crate::log_formats::amended;

/// A code from the game on each line, followed by the deck that it stands for.
const CODES: &str = include_str!("data/codes.txt");

fn codes() -> impl Iterator<Item = (&'static str, Deck)> {
    CODES.lines().map(|line| line.split_once(' ').unwrap()).map(|(code, list)| (code, parse(list)))
}

fn parse(text: &str) -> Deck {
    Deck::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

fn mage() -> Deck {
    Deck::built_in("mage-mirror").unwrap().clone().named("")
}

/// The mage deck with other words in the place of `2 fireball`, which is line 9.
fn mage_with(words: &str) -> String {
    mage().to_string().replace("2 fireball", words)
}

#[test]
fn codes_from_the_game_give_their_lists() {
    assert_eq!(codes().count(), 12);
    for (code, deck) in codes() {
        assert_eq!(Deck::from_code(code).as_ref(), Ok(&deck), "{code}");
        let (head, tail) = code.split_at(40);
        for text in [
            code.trim_end_matches('=').to_owned(),
            format!("{head}\r\n{tail}\r\n"),
            format!("My best deck\nDeck code: `{code}` // have fun"),
            format!("{deck}{code}"),
        ] {
            assert_eq!(parse(&text), deck, "{text}");
        }
    }
}

#[test]
fn written_codes_are_the_games_own() {
    for name in ["control-warrior", "freeze-mage", "control-priest"] {
        let code = Deck::built_in(name).unwrap().code();
        assert!(codes().any(|(known, _)| known == code), "{name} is {code}");
    }
}

#[test]
fn every_collectible_card_survives_every_written_form() {
    let rng = &mut Rng::new(1, 0);
    let mut with_slashes = 0;
    for &card in CardId::ALL.iter().filter(|card| card.is_collectible()) {
        let mut classes = Class::PLAYABLE.to_vec();
        classes.retain(|&class| Deck::allows(class, card));
        let class = *rng.choose(&classes).unwrap();
        let mut cards = CardId::ALL.to_vec();
        cards.retain(|&other| other != card && Deck::allows(class, other));
        cards.extend(cards.clone().into_iter().filter(|card| !card.card().legendary));
        rng.shuffle(&mut cards);
        cards[0] = card;
        // Her presence switches a code to the other printings.
        if class == Class::Priest && !cards[..30].contains(&CardId::MistressOfPain) {
            cards[1] = CardId::MistressOfPain;
        }

        let deck = Deck::new(class, &cards[..30]).unwrap().named("#1 // deck");
        assert_eq!(parse(&deck.to_string()), deck);
        assert_eq!(parse(&deck.export()), deck);
        assert_eq!(parse(&deck.export().replace(&deck.code(), "")), deck);
        for mark in [" x", "x", " ", " × "] {
            let line = |(card, count): (CardId, _)| format!("{}{mark}{count}\n", card.name());
            let list: String = deck.counts().into_iter().map(line).collect();
            assert_eq!(parse(&format!("{class}\n{list}")).cards(), deck.cards());
        }
        with_slashes += usize::from(deck.code().contains('/'));
    }
    assert!(with_slashes > 0);
}

#[test]
fn typed_lists_give_the_same_deck() {
    for words in [
        "2x Fireball",
        "2 X FIREBALL",
        "x2 fireball",
        "2×fireball",
        "Fireball (x2)",
        "Fireball 2x",
        "Fireball,2",
        "2\t\"Fireball\"",
        "- 2x (4) Fireball # burn",
        "fireball\n\nfireball // again",
        "1 fireball; 1 fireball, 0 wisp",
        "２\u{a0}ｆｉｒｅｂａｌｌ\n# 2x (0) Wisp\nFormat: Classic",
    ] {
        assert_eq!(parse(&mage_with(words)), mage(), "{words}");
    }
    let file = mage().to_string();
    for text in [
        file.replace("senjin-shieldmasta", "Sen’jin Shieldmasta"),
        file.replace("class mage", "Class: Mage"),
        file.replace("class mage", ""),
        format!("\u{feff}{}", file.replace('\n', "\r")),
    ] {
        assert_eq!(parse(&text), mage(), "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Deck::parse(&utf16), Ok(mage()));
}

#[test]
fn a_priest_with_mistress_of_pain_needs_no_class_line() {
    let deck = Deck::built_in("auchenai-priest").unwrap();
    assert_eq!(&parse(&deck.to_string().replace("class priest", "")), deck);
}

#[test]
fn errors_name_the_line_and_the_card_or_rule() {
    for (words, line, message) in [
        ("2 firebal", 9, "did you mean `fireball`"),
        ("2x Dr. Boom", 9, "`Dr. Boom` is no card"),
        ("3 fireball", 9, "3 copies of fireball"),
        ("99999999999999999999 fireball", 9, "copies of fireball"),
        ("2 fireball\n1 fireball", 10, "3 copies of fireball"),
        ("2 ysera", 9, "only 1 of a legendary"),
        ("2 swipe", 9, "swipe is a druid card"),
        ("2 mistress-of-pain", 9, "mistress-of-pain is a warlock card"),
        ("2 the-coin", 9, "the-coin is not collectible"),
        ("1 fireball", 16, "has 29 cards"),
        ("2 fireball, wisp", 16, "has 31 cards"),
        ("class mague", 9, "did you mean `mage`"),
        ("clas mage", 9, "did you mean `class`"),
        ("class rogue", 9, "two classes"),
        ("\0", 9, "binary"),
        (&format!("2 wisp\n{}", mage().code()), 10, "different decks"),
        (&format!("{0}\n{0}", mage().code()), 10, "second deck code"),
        (&" ".repeat(MAX_BYTES), 1, "at most 64 KiB"),
    ] {
        let error = Deck::parse(mage_with(words).as_bytes()).unwrap_err();
        assert!(error.line == line && error.to_string().contains(message), "{error}");
    }
    assert!(Deck::parse(b"").unwrap_err().to_string().contains("neither a deck code"));
}

#[test]
fn damaged_codes_are_refused() {
    let read = |bytes: &[u8]| Deck::from_code(&STANDARD.encode(bytes)).unwrap_err();
    let huge = [0xff, 0xff, 0xff, 0xff, 0x0f];
    let warrior = |rest: &[u8]| read(&[&[0, 1, 1, 1, 7], rest].concat());
    assert_eq!(warrior(&huge), DeckError::TruncatedCode);
    assert_eq!(warrior(&[1, 0, 0, 0]), DeckError::UnknownNumber(0));
    assert_eq!(warrior(&[0, 0, 0]), DeckError::WrongSize(0));
    assert_eq!(
        warrior(&[&[0, 0, 1, 0xb8, 0x03][..], &huge].concat()),
        DeckError::TooManyCopies { card: CardId::Abomination, copies: u32::MAX }
    );
    assert_eq!(read(&[0, 1, 1, 1, 99, 1, 0xb8, 0x03, 0, 0]), DeckError::NoClass);
    for bad in [warrior(&[0xff; 12]), warrior(&[0, 0, 0, 1, 1]), read(&[0, 2]), read(&[0, 1, 9])] {
        assert!(matches!(bad, DeckError::BadCode(_)), "{bad}");
    }

    let rng = &mut Rng::new(2, 0);
    for (code, _) in codes() {
        for cut in 0..code.len() - 6 {
            assert_eq!(Deck::from_code(&code[..cut]), Err(DeckError::TruncatedCode), "{cut}");
        }
        for _ in 0..300 {
            let mut bytes = STANDARD.decode(code).unwrap();
            let index = rng.below(bytes.len() as u32) as usize;
            bytes[index] = rng.below(256) as u8;
            if let Ok(deck) = Deck::from_code(&STANDARD.encode(bytes)) {
                assert_eq!(Deck::from_code(&deck.code()), Ok(deck));
            }
        }
    }
}

#[test]
fn built_in_decks_are_found_by_name() {
    assert_eq!(Deck::built_ins().len(), 21);
    for deck in Deck::built_ins() {
        let typed = deck.name().unwrap().to_uppercase().replace('-', " ");
        assert_eq!(Deck::built_in(&typed), Some(deck));
    }
    for class in Class::PLAYABLE {
        assert_eq!(Deck::built_in(&format!("starter-{class}")).unwrap().class(), class);
    }
    for ((_, found), built_in) in codes().zip(&Deck::built_ins()[11..]) {
        assert_eq!(found.cards(), built_in.cards());
    }
}

#[test]
fn a_deck_takes_its_cards_from_its_format() {
    let format = amended();
    let text = mage_with("1x Ash, the King of the Cold Grey Hills\nimp-2");
    let deck = Deck::parse_in(&format, text.as_bytes()).unwrap();
    let [king, imp] = ["ash-king", "imp-2"].map(|slug| format.find(slug).unwrap());
    assert_eq!((deck.format(), deck.counts()[0]), (&format, (imp, 1)));
    assert!(deck.cards().contains(&king));
    assert_eq!((deck.try_code(), &*deck.code()), (None, ""));
    for text in [deck.to_string(), deck.export()] {
        assert_eq!(Deck::parse_in(&format, text.as_bytes()).as_ref(), Ok(&deck), "{text}");
    }

    assert!(Deck::parse(text.as_bytes()).is_err());
    assert_eq!(deck.in_format(Format::classic()), Err(DeckError::OutsideFormat(king)));
    let twice = Deck::parse_in(&format, mage_with("2 ash-king").as_bytes()).unwrap_err();
    assert_eq!(twice.cause, DeckError::RepeatedLegendary { card: king, copies: 2 });
    let stray = Deck::new_in(&format, Class::Rogue, &[king]).unwrap_err();
    assert_eq!(stray.to_string(), "ash-king is a mage card, which a rogue deck cannot hold");
}

#[test]
fn a_change_keeps_a_deck_s_name_and_code() {
    let format = Format::classic().with_change("fireball:cost=20").unwrap();
    let deck = mage().named("Slow").in_format(&format).unwrap();
    assert_eq!((deck.name(), deck.code()), (Some("Slow"), mage().code()));
    assert_eq!(deck.counts().last(), Some(&(CardId::Fireball, 2)));
    assert!(deck.export().contains("# 2x (20) Fireball\n"));
    assert_eq!(Deck::from_code_in(&format, &deck.code()), Ok(deck.named("")));
}

#[test]
fn an_added_card_with_a_number_goes_into_a_code() {
    let line = r#"card zap = { name = "Zap", type = "minion", health = 1, deck-codes = [900000] }"#;
    let format = Format::classic().with_amendments([line]).unwrap();
    let deck = Deck::parse_in(&format, mage_with("2 zap").as_bytes()).unwrap();
    let code = deck.try_code().unwrap();
    assert_eq!(Deck::from_code(&code), Err(DeckError::UnknownNumber(900_000)));
    assert_eq!(Deck::parse_in(&format, format!("Try {code}").as_bytes()), Ok(deck));
}
