//! The plain simulator, against which the fast engine is checked.
//!
//! It is meant to be read beside docs/classic-rules.md and docs/language.md. Each file names the
//! numbered sections of the first, or the headings of the second, that it follows.

mod action;
mod amounts;
mod board;
mod cards;
mod changes;
mod character;
mod combat;
mod context;
mod convert;
mod cost;
mod damage;
mod deaths;
mod effects;
mod enchantments;
mod legality;
mod old_rulings;
mod passives;
mod picked;
mod play;
mod players;
mod queries;
mod rulings;
mod select;
mod side;
mod stats;
mod summons;
#[cfg(test)]
mod tests;
mod triggers;
mod turn;

use action::{Action, Underway};
use character::{Character, Id};
use context::Context;
pub use old_rulings::OldRulings;
pub use picked::Picked;
use rulings::Rulings;
use side::Side;

use super::{CardId, Format, Illegal, Move, Phase, Snapshot};
use crate::{Chance, Game, MoveList, Outcome, Player};

/// The `classic` rules, written for clarity and not for speed.
///
/// ```
/// use stoker_engine::classic::reference::Reference;
/// use stoker_engine::classic::{Class, Move, Position};
/// use stoker_engine::{Game, chance::NoChance};
///
/// let mut game = Reference::new(&Position::new([Class::Hunter, Class::Mage]))?;
/// game.play(Move::Power { target: None }, &mut NoChance)?;
/// assert_eq!(game.snapshot().position.sides[1].hero.health, 28);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reference {
    format: Format,
    rulings: Rulings,
    sides: [Side; 2],
    mover: Player,
    turn: u8,
    phase: Phase,
    cards_played: u16,
    minion_played: bool,
    power_used: bool,
    /// The cards that the format watches, and of which a minion has died.
    died: Vec<CardId>,
    /// The last thing to have entered play.
    newest: Id,
    underway: Underway,
    outcome: Option<Outcome>,
}

/// Work that the end of the game can cut short. The error is the game's result.
type Flow<T = ()> = Result<T, Outcome>;

impl Reference {
    /// Every character in the order of section 10: each player's hero, then its minions.
    fn characters(&self) -> impl Iterator<Item = &Character> {
        self.sides[0].characters().chain(self.sides[1].characters())
    }

    fn characters_mut(&mut self) -> impl Iterator<Item = &mut Character> {
        self.sides.iter_mut().flat_map(Side::characters_mut)
    }

    fn minions(&self) -> impl Iterator<Item = &Character> {
        self.sides[0].board.iter().chain(&self.sides[1].board)
    }

    /// The character, unless it has left play.
    fn find(&self, id: Id) -> Option<&Character> {
        self.characters().find(|character| character.id == id)
    }

    fn find_mut(&mut self, id: Id) -> Option<&mut Character> {
        self.characters_mut().find(|character| character.id == id)
    }

    /// A minion's side and its index there, unless it has left play.
    fn locate(&self, id: Id) -> Option<(Player, usize)> {
        Player::BOTH.into_iter().find_map(|player| {
            Some((player, self.sides[player].board.iter().position(|minion| minion.id == id)?))
        })
    }

    /// The minions directly left and right of a minion in play.
    fn neighbours(&self, id: Id) -> impl Iterator<Item = &Character> {
        let sides = self.locate(id).map(|(player, index)| {
            let board = &self.sides[player].board;
            [board[..index].last(), board.get(index + 1)]
        });
        sides.into_iter().flatten().flatten()
    }

    fn next_id(&mut self) -> Id {
        self.newest.0 += 1;
        self.newest
    }
}

impl Game for Reference {
    type Move = Move;
    type Moves<'a> = MoveList<Move>;
    type Illegal = Illegal;
    type Snapshot = Snapshot;

    fn mover(&self) -> Player {
        self.mover
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn legal_moves(&self) -> MoveList<Move> {
        MoveList(self.try_every_move())
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        self.check_move(mv)
    }

    fn play_unchecked(&mut self, mv: Move, chance: &mut impl Chance) {
        let format = self.format.clone();
        self.outcome = Action::new(self, &format, chance).perform(mv).err();
        self.underway = Underway::default();
    }

    fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::blank(&self.format);
        self.describe(&mut snapshot);
        snapshot
    }

    fn snapshot_into(&self, old: &mut Snapshot) {
        self.describe(old);
    }
}
