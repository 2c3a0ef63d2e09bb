//! The summon, attack and end game.
//!
//! [`State`] is the fast engine and [`reference::Reference`] the plain one. They share the
//! vocabulary of this module ([`Op`], [`Illegal`], [`Snapshot`], [`Ranges`], [`Draw`]) and no logic.
//!
//! ```
//! use stoker_engine::basic::{Illegal, Op, Position, State};
//! use stoker_engine::{Game, chance::NoChance};
//!
//! let mut game = State::default();
//! game.play(Op::summon(1, 3, 6), &mut NoChance)?;
//! game.play(Op::attack(1, 0), &mut NoChance)?;
//! assert_eq!(game.snapshot().answer(), "0\n30\n1 6\n27\n0\n");
//! assert_eq!(game.check(Op::attack(2, 0)), Err(Illegal::NoAttacker(Position(2))));
//! # Ok::<(), Illegal>(())
//! ```

mod draw;
mod event;
mod fast;
mod illegal;
mod json;
pub mod lanes;
pub mod log;
mod op;
mod ranges;
pub mod reference;
mod snapshot;
mod subtask;

pub use draw::Draw;
pub use event::Event;
pub use fast::{Moves, State};
pub use illegal::Illegal;
pub use log::Log;
pub use op::{Attack, BadOp, Health, Op, Position};
pub use ranges::{BadRange, Ranges};
pub use snapshot::{Minion, Side, Snapshot};
pub use subtask::{BrokenPromise, Subtask};

/// The health with which a hero starts.
pub const HERO_HEALTH: i32 = 30;
/// The most minions that a player can have.
pub const MAX_MINIONS: usize = 7;
/// The greatest attack, and the greatest health, that a summon may give.
pub const MAX_STAT: u8 = 100;
/// The most operations in a judge's test. The rules themselves have no limit.
pub const JUDGE_MAX_OPS: u64 = 1000;
