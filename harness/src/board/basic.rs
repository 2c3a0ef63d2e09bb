//! The board of a `basic` position.

use stoker_engine::basic::{HERO_HEALTH, Minion, Snapshot};

use super::{Board, Piece, Side};

impl From<&Snapshot> for Board {
    fn from(state: &Snapshot) -> Board {
        let sides = state.sides.each_ref().map(|side| Side {
            hero: Piece {
                health: Some(side.hero),
                damaged: side.hero < HERO_HEALTH,
                ..Piece::default()
            },
            minions: side.minions.iter().map(minion).collect(),
            holdings: None,
        });
        Board { turn: None, mover: state.mover, pending: None, outcome: state.outcome, sides }
    }
}

fn minion(minion: &Minion) -> Piece {
    let (attack, health) = (Some(minion.attack.0.into()), Some(minion.health.0.into()));
    Piece { attack, health, ..Piece::default() }
}
