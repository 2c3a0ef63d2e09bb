//! A position as agents in other languages get it, in the shape of a `classic` view.

use serde::Serialize;

use super::State;
use crate::{Game, Player};

#[derive(Serialize)]
struct View {
    player: Player,
    mover: Player,
    own: Side,
    enemy: Side,
    summons: Stats<[u8; 2]>,
}

#[derive(Serialize)]
struct Side {
    hero: Hero,
    board: Vec<Stats<u8>>,
}

#[derive(Serialize)]
struct Hero {
    health: i32,
}

#[derive(Serialize)]
struct Stats<T> {
    attack: T,
    health: T,
}

impl State {
    /// It serializes as the `view` of the protocol for agents.
    pub fn seen_by(&self, player: Player) -> impl Serialize + use<> {
        let side = |player| Side {
            hero: Hero { health: self.hero(player) },
            board: (self.minions(player))
                .map(|minion| Stats { attack: minion.attack.0, health: minion.health.0 })
                .collect(),
        };
        let ranges = self.ranges();
        let [attack, health] =
            [ranges.attack(), ranges.health()].map(|it| [*it.start(), *it.end()]);
        let (own, enemy) = (side(player), side(player.opponent()));
        View { player, mover: self.mover(), own, enemy, summons: Stats { attack, health } }
    }
}
