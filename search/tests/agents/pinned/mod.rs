//! Version 1 of the observations, number by number. Trained models depend on these, and they follow
//! the engine's forecasts and mechanics flags, which change for other reasons.

use std::fs;
use std::path::Path;

use stoker_engine::Player;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, Class, Format, HandCard, Kind, Position, State};
use stoker_search::learn::{Encode, Encoding, VERSION};

use crate::arrays::observe;

const POSITIONS: [(&str, &str); 3] = [
    ("crowded", include_str!("crowded.log")),
    ("tracking", include_str!("tracking.log")),
    ("gvg", include_str!("gvg.log")),
];

/// Each row in use: its name, and the game's value of each field that is not zero.
fn rows(game: &State, viewer: Player) -> Vec<(String, String)> {
    let (observation, mut rows) = (observe(game, viewer), Vec::new());
    for section in game.encoding().sections() {
        for (row, numbers) in observation[section.range()].chunks(section.fields.len()).enumerate()
        {
            let used = section.fields.iter().zip(numbers).filter(|it| *it.1 != 0.0);
            let values =
                used.map(|(field, number)| format!(" {}={}", field.name, number * field.scale));
            rows.push((format!("{}[{row}]", section.name), String::from_iter(values)));
        }
    }
    rows.retain(|(_, values)| !values.is_empty());
    rows
}

fn check(file: &str, pinned: &str, actual: &str) {
    assert_eq!(VERSION, 1, "{file} is of another version");
    if pinned.lines().ne(actual.lines()) {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
        fs::write(&path, actual).unwrap();
        let first = pinned.lines().zip(actual.lines()).find(|(old, new)| old != new);
        panic!("a change to {file} needs a new version. See {}\n{first:#?}", path.display());
    }
}

#[test]
fn fixed_positions_keep_their_observations() {
    let mut text = String::new();
    for (name, log) in POSITIONS {
        let game = State::new(Log::parse(log.as_bytes()).unwrap().start()).unwrap();
        for (viewer, number) in Player::BOTH.into_iter().zip(1..) {
            text += &format!("# {name}, as player {number} sees it\n");
            text.extend(rows(&game, viewer).into_iter().map(|(row, values)| row + &values + "\n"));
        }
    }
    for section in State::new(&Position::new([Class::Mage; 2])).unwrap().encoding().sections() {
        text += &format!("# {} from {}:", section.name, section.start);
        text.extend(section.fields.iter().map(|it| format!(" {}/{}", it.name, it.scale)));
        text += "\n";
    }
    check("positions.txt", include_str!("positions.txt"), &text);
}

/// What an observation says of a card in the hand and in the deck, or of a hero power in use.
fn description(format: &Format, card: CardId) -> String {
    let mut position = Position::new([Class::Mage; 2]);
    position.format = format.clone();
    let side = &mut position.sides[0];
    let shown: &[&str] = match format.card(card).kind {
        Kind::Hero => &[],
        Kind::HeroPower => {
            side.power = card;
            &["sides[0]"]
        }
        _ => {
            side.hand.push(HandCard::new(card));
            side.deck.push(card);
            &["deck[0]", "hand[0]"]
        }
    };
    let mut rows = rows(&State::new(&position).unwrap(), Player::First);
    rows.retain(|(row, _)| shown.contains(&row.as_str()));
    let values = String::from_iter(rows.into_iter().map(|(_, values)| format!(" |{values}")));
    format!("{}{values}\n", card.slug())
}

#[test]
fn built_in_cards_keep_their_numbers_and_descriptions() {
    let mut lines = Vec::new();
    for format in [Format::classic(), Format::gvg()] {
        lines.push(format!("# New or changed in {}\n", format.name()));
        let mut position = Position::new([Class::Mage; 2]);
        position.format = format.clone();
        for &card in State::new(&position).unwrap().encoding().cards() {
            let line = description(format, card);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    check("cards.txt", include_str!("cards.txt"), &lines.concat());
}
