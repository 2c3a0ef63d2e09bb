//! The rules that an operation can break.

use super::{Attack, Health, Position};

/// Why an operation is not legal. Where several reasons apply, it is the first one listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// A hero is dead.
    #[error("the game is over, and no operation may follow a hero's death")]
    GameOver,
    /// A summon, when the mover has seven minions.
    #[error("the board is full: a player can have at most 7 minions")]
    BoardFull,
    /// A summon at 0, or past the place after the last minion.
    #[error("position {} is out of range: a summon must be at 1..{} here", .position.0, .last.0)]
    BadPosition {
        /// The position asked for.
        position: Position,
        /// The greatest legal one: the mover's number of minions plus one.
        last: Position,
    },
    /// A summon with an attack above 100.
    #[error("attack {} is out of range: it must be in 0..100", .0.0)]
    BadAttack(Attack),
    /// A summon with a health of 0 or above 100.
    #[error("health {} is out of range: it must be in 1..100", .0.0)]
    BadHealth(Health),
    /// The mover has no minion at this position.
    #[error("the attacker does not exist: the player to move has no minion {}", .0.0)]
    NoAttacker(Position),
    /// The opponent has no minion at this position.
    #[error("the defender does not exist: the opponent has no minion {}", .0.0)]
    NoDefender(Position),
    /// The attacker at this position has an attack of 0.
    #[error("minion {} has 0 attack, so it cannot attack", .0.0)]
    ZeroAttack(Position),
}
