//! The board of a `basic` position, and the events of an operation.

use stoker_engine::basic::{HERO_HEALTH, Minion, Op, Position, Snapshot};

use super::story::Telling;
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

/// Tells a legal operation.
pub fn tell(before: &Snapshot, op: Op) -> Telling {
    let (mover, enemy) = (before.mover, before.mover.opponent());
    let mut events = Vec::new();
    match op {
        Op::End => events.push((format!("player {mover} ends the turn"), None)),
        Op::Summon { position, attack, health } => {
            let (place, attack, health) = (position.0, attack.0, health.0);
            events.push((
                format!("player {mover} summons {attack}/{health} as minion {place}"),
                None,
            ));
        }
        Op::Attack { attacker, defender } => {
            let fighters = [(mover, attacker), (enemy, defender)].map(|(player, place)| {
                let side = &before.sides[player];
                if place == Position::HERO {
                    return (format!("player {player}'s hero"), 0, side.hero);
                }
                let Minion { attack, health } = side.minions[usize::from(place.0) - 1];
                (format!("player {player}'s minion {}", place.0), attack.0.into(), health.0.into())
            });
            let [ours, theirs] = &fighters;
            events.push((format!("{} attacks {}", ours.0, theirs.0), None));
            for ((name, _, health), damage) in [(theirs, ours.1), (ours, theirs.1)] {
                let left = health - damage;
                if damage > 0 {
                    events.push((format!("{name} takes {damage} damage (health {left})"), Some(0)));
                }
                if left <= 0 {
                    events.push((format!("{name} dies"), Some(events.len() - 1)));
                }
            }
        }
    }
    Telling::new(events)
}
