//! Games with the cards of March 2015.

use stoker_engine::classic::{CardId, Format};

use crate::replay::*;
use crate::{import, import_in};

const DARKBOMB: Printing = ("GVG_015", CardId::Darkbomb);
const SHREDDER: Printing = ("GVG_096", CardId::PilotedShredder);
const SHEEP: Printing = ("GVG_076", CardId::ExplosiveSheep);

/// A Darkbomb kills a Shredder, which leaves this minion.
fn shredded(pilot: Printing, format: &str) -> String {
    let mut replay = Replay::joined();
    let [shredder] = replay.board(SECOND, [SHREDDER]);
    let bomb = replay.card(FIRST, HAND, DARKBOMB);
    replay.play(bomb, 2, shredder).hit(shredder, 3).bury(shredder);
    let pilot = replay.card(SECOND, PLAY, pilot);
    replay.set(pilot, Tag::Position, 1).resolve(bomb);
    replay.file().replace(r#"format="3""#, format).replace("VAN_", "")
}

#[test]
fn a_game_is_checked_with_the_new_cards_and_written_in_their_format() {
    for format in ["", r#"format="1""#] {
        let imported = import_in(Format::gvg(), shredded(SHEEP, format));
        assert_eq!(imported.report.format, Some("gvg"));
        let log = imported.log();
        assert!(log.contains("\nformat gvg\n") && log.contains("explosive-sheep:1/1"), "{log}");
    }
}

#[test]
fn a_pilot_from_outside_the_pool_is_a_difference() {
    assert_eq!(import_in(Format::gvg(), shredded(WISP, "")).counts(), [0, 0, 1]);
}

#[test]
fn without_the_option_the_game_is_skipped_with_advice() {
    for format in ["", r#"format="1""#, r#"format="3""#] {
        let report = import(shredded(SHEEP, format)).report;
        assert_eq!((report.games, report.skipped), (0, 1));
        assert!(format!("{report:?}").contains("use --format gvg"), "{report:?}");
    }
}
