//! What every simulator offers, so that agents, rollouts and the comparison are written once.

use std::error::Error;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Index, IndexMut};

use crate::{Chance, Rng};

/// A seat at the table. It indexes a two-element array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Player 1, who has the first turn.
    First,
    /// Player 2.
    Second,
}

impl Player {
    /// Both players, the first one first.
    pub const BOTH: [Player; 2] = [Player::First, Player::Second];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

/// Writes `1` or `2`, as logs do.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", *self as u8 + 1)
    }
}

/// As the number 1 or 2.
impl serde::Serialize for Player {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u8(*self as u8 + 1)
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player's opponent lost.
    Win(Player),
    /// Both heroes died, or the turns ran out.
    Draw,
    /// The game passed one of the bounds in its rules. Nothing else in its state has a meaning.
    Overflow,
}

/// The legal moves of one position, in ascending order. They need not be stored as a list.
pub trait MoveSet {
    /// The rule set's move.
    type Move;

    /// How many moves there are.
    fn len(&self) -> usize;

    /// The move at `index`, or `None` past the end.
    fn get(&self, index: usize) -> Option<Self::Move>;

    /// Whether there is no move, which means that the game is over.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every move, in ascending order.
    fn iter(&self) -> impl Iterator<Item = Self::Move> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// The random agent's choice: uniform, unless the rule set says otherwise.
    #[inline]
    fn random(&self, rng: &mut Rng) -> Option<Self::Move> {
        self.get(rng.below(self.len() as u32) as usize)
    }
}

/// Legal moves as a plain list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList<M>(pub Vec<M>);

impl<M: Copy> MoveSet for MoveList<M> {
    type Move = M;

    fn len(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> Option<M> {
        self.0.get(index).copied()
    }
}

/// A simulator of a two-player game in which a turn is many moves.
///
/// Chance is an argument of [`play`](Game::play) and no part of the state, so a search that
/// copies a state cannot see the future.
pub trait Game: Clone + Send + Sync {
    /// One action of the player to move. Not every value is legal.
    type Move: Copy + Ord + Hash + Debug + Send + Sync;
    /// The legal moves of a position.
    type Moves<'a>: MoveSet<Move = Self::Move>
    where
        Self: 'a;
    /// The rule that a move breaks.
    type Illegal: Error + Send + Sync + 'static;
    /// The whole state, in a form that all simulators of the rule set share.
    type Snapshot: Clone + Eq + Debug + Send + Sync;

    /// The player to move.
    fn mover(&self) -> Player;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// The legal moves. There are none exactly when the game is over.
    fn legal_moves(&self) -> Self::Moves<'_>;

    /// Tests a move without making it.
    ///
    /// # Errors
    ///
    /// Names the rule that the move breaks.
    fn check(&self, mv: Self::Move) -> Result<(), Self::Illegal>;

    /// Makes a move that is known to be legal. Any other may panic or leave a meaningless state.
    fn play_unchecked(&mut self, mv: Self::Move, chance: &mut impl Chance);

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// Names the rule that the move breaks, and leaves the state and `chance` untouched.
    #[inline(always)]
    fn play(&mut self, mv: Self::Move, chance: &mut impl Chance) -> Result<(), Self::Illegal> {
        self.check(mv)?;
        self.play_unchecked(mv, chance);
        Ok(())
    }

    /// Makes the move that [`MoveSet::random`] picks, and tells how many legal moves there were:
    /// 0 if the game is over. A simulator may do this faster than in two steps.
    #[inline]
    fn play_random(&mut self, rng: &mut Rng, chance: &mut impl Chance) -> usize {
        let moves = self.legal_moves();
        let (count, choice) = (moves.len(), moves.random(rng));
        drop(moves);
        if let Some(mv) = choice {
            self.play_unchecked(mv, chance);
        }
        count
    }

    /// Describes the state.
    fn snapshot(&self) -> Self::Snapshot;

    /// Puts a [`snapshot`](Game::snapshot) in the place of an old one, and may reuse its memory.
    fn snapshot_into(&self, old: &mut Self::Snapshot) {
        *old = self.snapshot();
    }
}

/// A game that agents can search without seeing what the rules hide from them.
pub trait Observe: Game + Copy {
    /// What one player knows. States that differ only in hidden cards have equal views.
    type View: Copy + Eq + Hash + Send + Sync;

    /// What `viewer` knows of this state.
    fn view(&self, viewer: Player) -> Self::View;

    /// A random state that has this view.
    fn sample(view: &Self::View, rng: &mut Rng) -> Self;
}

/// A game that can tell each player what that player sees of a move.
pub trait Narrate: Observe {
    /// One thing that happened, without what the rules hide.
    type Event;

    /// What `viewer` would see happen if this move were made: nothing, if it is illegal.
    fn witness(&self, mv: Self::Move, chance: &mut impl Chance, viewer: Player)
    -> Vec<Self::Event>;
}
