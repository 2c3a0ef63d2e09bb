//! The events of a `basic` operation.

use stoker_engine::basic::{Minion, Op, Position, Snapshot};

use super::story::Telling;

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
