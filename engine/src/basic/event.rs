//! What the players are told of a game.

use super::{Op, State};
use crate::{Chance, Game, Narrate, Player};

/// An operation that was made. These rules hide nothing, and all else follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "event", rename = "moved")]
#[non_exhaustive]
pub struct Event {
    /// Who made it.
    pub player: Player,
    /// The operation.
    #[serde(rename = "move")]
    pub op: Op,
}

impl Narrate for State {
    type Event = Event;

    fn witness(&self, op: Op, _chance: &mut impl Chance, _viewer: Player) -> Vec<Event> {
        self.check(op).map(|()| Event { player: self.mover(), op }).into_iter().collect()
    }
}
