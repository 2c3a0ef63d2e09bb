//! Parallel self-play, in constant memory.
//!
//! ```
//! use stoker_engine::basic::Ranges;
//! use stoker_search::agent::Agent;
//! use stoker_search::basic::play::FastTable;
//! use stoker_search::play::Match;
//!
//! let contest = Match { agents: [Agent::Greedy, Agent::Random], ..Match::default() };
//! let tally = contest.play(&FastTable(Ranges::ROLLOUTS), 0..100, |_| {});
//! assert!(tally.score() > 0.9);
//! ```

mod audience;
mod forfeit;
mod game;
mod ratings;
mod statistics;
mod tally;

use std::ops::Range;

use rayon::prelude::*;
use stoker_engine::chance::{Replayed, Roll};
use stoker_engine::{Game, Observe, Player, Rng};

use crate::agent::{Agent, Policy};
pub use forfeit::{Forfeit, ForfeitReason};
pub(crate) use game::CHANCE_SALT;
use game::{Transcript, count_moves};
pub use ratings::Rating;
pub use statistics::{Estimate, Hypothesis, Sprt};
pub use tally::Tally;

/// A move on table `T`.
type MoveOf<T> = <<T as Table>::Game as Game>::Move;

/// A rule set's way of starting games on one simulator and showing them to agents.
pub trait Table: Sync {
    /// The simulator that plays the games.
    type Game: Game;
    /// The simulator on which agents think.
    type Model: Observe<Move = <Self::Game as Game>::Move>;

    /// A game that reaches this many moves is cut off, and counts as an overflow.
    const MAX_ACTIONS: u32;
    /// Whether the rules shuffle or throw dice.
    const HAS_CHANCE: bool;

    /// A new game, in which agent A has this seat.
    fn deal(&self, seat_of_a: Player, chance: &mut Rng) -> Self::Game;

    /// What the player to move knows.
    fn view(&self, game: &Self::Game) -> <Self::Model as Observe>::View;

    /// A game that was just dealt, on the agents' simulator. Without it, a
    /// [`Participant`](crate::agent::Participant) is asked for moves and told nothing.
    fn model(&self, _game: &Self::Game) -> Option<Self::Model> {
        None
    }

    /// The turns of a finished game, in which the mover changed this often.
    #[inline]
    fn turns(&self, _game: &Self::Game, changes_of_mover: u64) -> u64 {
        changes_of_mover + 1
    }

    /// Plays a game to its end between random players, and counts its actions, legal moves and
    /// turns.
    #[inline(always)]
    fn roll_out(&self, game: &mut Self::Game, rng: &mut Rng, chance: &mut Rng) -> Tally {
        count_moves(self, game, |game| Some(game.play_random(rng, chance)))
    }
}

/// A series of numbered games between agents A and B.
///
/// Games 2k and 2k + 1 are a pair: they share their stream of chance, and A moves first in one and
/// second in the other. The agents' own choices come from `Rng::new(seed, game)`, so that a pair of
/// like agents is not one game twice.
///
/// For players of different types, let `P` be `&dyn Policy<_>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match<P = Agent> {
    /// A, then B.
    pub agents: [P; 2],
    /// With a game's number, it fixes the game.
    pub seed: u64,
    /// A moves first in every game, and each game has its own chance.
    pub fixed_seats: bool,
}

impl Default for Match {
    fn default() -> Match {
        Match { agents: [Agent::Random; 2], seed: 0, fixed_seats: false }
    }
}

/// A game that was played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The position as dealt.
    pub start: G,
    /// Each move, with its random outcomes.
    pub moves: Vec<(G::Move, Vec<Roll>)>,
    /// The game's share of the match.
    pub tally: Tally,
    /// Who gave the game up, and why.
    pub forfeit: Option<(Player, Forfeit)>,
}

impl<G: Game> Record<G> {
    /// The position before each move.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        self.moves.iter().scan(self.start.clone(), |game, (mv, rolls)| {
            let before = game.clone();
            game.play_unchecked(*mv, &mut Replayed::new(rolls));
            Some(before)
        })
    }
}

impl<P> Match<P> {
    /// Where agent A sits in a game.
    pub fn seat_of_a(&self, game: u64) -> Player {
        if self.fixed_seats || game.is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// Plays these games on the current rayon pool. `progress` hears how many more are done.
    ///
    /// Tallies of ranges that meet at even numbers add up to the tally of the whole.
    pub fn play<T: Table>(
        &self,
        table: &T,
        games: Range<u64>,
        progress: impl Fn(u64) + Sync,
    ) -> Tally
    where
        P: Policy<T::Model>,
    {
        if self.agents.iter().all(P::is_random) {
            let play = |number| self.play_at_random(table, number);
            return in_batches(games, 1024, progress, |games| self.add_up::<T>(games, play));
        }
        let play = |number| self.play_game(table, number, None);
        in_batches(games, 2, progress, |games| self.add_up::<T>(games, play))
    }

    /// Plays one game as [`play`](Match::play) does, and keeps its moves.
    pub fn record<T: Table>(&self, table: &T, number: u64) -> Record<T::Game>
    where
        P: Policy<T::Model>,
    {
        let mut transcript = Transcript { moves: Vec::new(), forfeit: None };
        let tally = self.play_game(table, number, Some(&mut transcript));
        let Transcript { moves, forfeit } = transcript;
        Record { start: self.deal(table, number).0, moves, tally, forfeit }
    }

    /// As [`play`](Match::play), on this thread alone, and hands each game over with its number.
    pub fn record_all<T: Table>(
        &self,
        table: &T,
        games: Range<u64>,
        mut keep: impl FnMut(u64, &Record<T::Game>),
    ) -> Tally
    where
        P: Policy<T::Model>,
    {
        self.add_up::<T>(games, |number| {
            let record = self.record(table, number);
            keep(number, &record);
            record.tally
        })
    }

    /// Sums the games, and counts each pair of which both games are among them.
    #[inline(always)]
    fn add_up<T: Table>(&self, games: Range<u64>, mut play: impl FnMut(u64) -> Tally) -> Tally
    where
        P: Policy<T::Model>,
    {
        // Two random agents in a game without chance have nothing in common from game to game.
        let paired = !self.fixed_seats && (T::HAS_CHANCE || !self.agents.iter().all(P::is_random));
        let (mut total, mut opener) = (Tally::default(), None);
        for number in games {
            let game = play(number);
            total = total + game;
            if paired && number.is_multiple_of(2) {
                opener = Some(game.half_points());
            } else if let Some(half_points) = opener {
                total.pairs[half_points + game.half_points()] += 1;
            }
        }
        total
    }
}

/// Spreads `games` over the current rayon pool, `batch` at a time. An even `batch` splits no pair.
pub(crate) fn in_batches(
    games: Range<u64>,
    batch: u64,
    progress: impl Fn(u64) + Sync,
    play: impl Fn(Range<u64>) -> Tally + Sync,
) -> Tally {
    let first = games.start - games.start % 2;
    let batches = if games.is_empty() { 0 } else { (games.end - first).div_ceil(batch) };
    let tallies = (0..batches).into_par_iter().map(|index| {
        let start = first + index * batch;
        let tally = play(start.max(games.start)..games.end.min(start.saturating_add(batch)));
        progress(tally.games);
        tally
    });
    tallies.sum()
}
