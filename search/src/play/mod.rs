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

mod tally;

use std::ops::Range;

use rayon::prelude::*;
use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::{Game, MoveSet, Observe, Outcome, Player, Rng};

use crate::agent::{Agent, Evaluate};
pub use tally::Tally;

/// Sets the streams of chance apart from the agents' streams.
const CHANCE_SALT: u64 = u64::from_le_bytes(*b"shuffled");

/// A move on table `T`.
type MoveOf<T> = <<T as Table>::Game as Game>::Move;

/// A rule set's way of starting games on one simulator and showing them to agents.
pub trait Table: Sync {
    /// The simulator that plays the games.
    type Game: Game;
    /// The simulator on which agents think.
    type Model: Evaluate<Move = <Self::Game as Game>::Move>;

    /// A game that reaches this many moves is cut off, and counts as an overflow.
    const MAX_ACTIONS: u32;

    /// A new game, in which agent A has this seat.
    fn deal(&self, seat_of_a: Player, chance: &mut Rng) -> Self::Game;

    /// What the player to move knows.
    fn view(&self, game: &Self::Game) -> <Self::Model as Observe>::View;
}

/// A series of numbered games between agents A and B.
///
/// Games 2k and 2k + 1 are a pair: they share their stream of chance, and A moves first in one and
/// second in the other. The agents' own choices come from `Rng::new(seed, game)`, so that a pair of
/// like agents is not one game twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Match {
    /// A, then B.
    pub agents: [Agent; 2],
    /// With a game's number, it fixes the game.
    pub seed: u64,
    /// A moves first in every game, and each game has its own chance.
    pub fixed_seats: bool,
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
}

impl Match {
    /// Where agent A sits in a game.
    pub fn seat_of_a(&self, game: u64) -> Player {
        if self.fixed_seats || game.is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// Plays these games on the current rayon pool. `progress` hears how many more are done.
    pub fn play<T: Table>(
        &self,
        table: &T,
        games: Range<u64>,
        progress: impl Fn(u64) + Sync,
    ) -> Tally {
        if self.agents == [Agent::Random; 2] {
            return in_batches(games, 1024, progress, |games| {
                self.play_batch::<T, true>(table, games)
            });
        }
        in_batches(games, 1, progress, |games| self.play_batch::<T, false>(table, games))
    }

    /// With `ALL_RANDOM`, the other agents are compiled out, and the game stays in registers.
    fn play_batch<T: Table, const ALL_RANDOM: bool>(&self, table: &T, games: Range<u64>) -> Tally {
        let play = |number| {
            let (game, chance) = self.deal(table, number);
            self.play_out::<T, ALL_RANDOM>(table, number, game, chance, None)
        };
        games.map(play).sum()
    }

    /// Plays one game as [`play`](Match::play) does, and keeps its moves.
    pub fn record<T: Table>(&self, table: &T, number: u64) -> Record<T::Game> {
        let (start, chance) = self.deal(table, number);
        let mut moves = Vec::new();
        let tally =
            self.play_out::<T, false>(table, number, start.clone(), chance, Some(&mut moves));
        Record { start, moves, tally }
    }

    #[inline]
    fn deal<T: Table>(&self, table: &T, number: u64) -> (T::Game, Rng) {
        let stream = if self.fixed_seats { number } else { number / 2 };
        let mut chance = Rng::new(self.seed ^ CHANCE_SALT, stream);
        (table.deal(self.seat_of_a(number), &mut chance), chance)
    }

    #[inline(always)]
    fn play_out<T: Table, const ALL_RANDOM: bool>(
        &self,
        table: &T,
        number: u64,
        mut game: T::Game,
        mut chance: Rng,
        mut record: Option<&mut Vec<(MoveOf<T>, Vec<Roll>)>>,
    ) -> Tally {
        let seat_of_a = self.seat_of_a(number);
        let mut rng = Rng::new(self.seed, number);
        let mut tally = Tally { games: 1, turns: 1, ..Tally::default() };
        while game.outcome().is_none() && tally.actions < T::MAX_ACTIONS.into() {
            let (mover, moves) = (game.mover(), game.legal_moves());
            let agent = self.agents[usize::from(mover != seat_of_a)];
            let choice = if ALL_RANDOM || agent == Agent::Random {
                // Its own legal moves are no secret from a player, and this agent needs no more.
                moves.random(&mut rng)
            } else {
                agent.choose::<T::Model>(&table.view(&game), &mut rng)
            };
            let Some(mv) = choice else { break };
            tally.actions += 1;
            tally.legal_moves += moves.len() as u64;
            drop(moves);
            if let Some(record) = &mut record {
                let mut recorder = Recorder::new(&mut chance);
                game.play_unchecked(mv, &mut recorder);
                record.push((mv, recorder.into_rolls()));
            } else {
                game.play_unchecked(mv, &mut chance);
            }
            tally.turns += u64::from(game.mover() != mover);
        }
        match game.outcome() {
            Some(Outcome::Win(winner)) => tally.add_wins(winner, seat_of_a, 1),
            Some(Outcome::Draw) => tally.draws = 1,
            Some(Outcome::Overflow) | None => tally.overflows = 1,
        }
        tally
    }
}

/// Spreads `games` over the current rayon pool, `batch` at a time.
pub(crate) fn in_batches(
    games: Range<u64>,
    batch: u64,
    progress: impl Fn(u64) + Sync,
    play: impl Fn(Range<u64>) -> Tally + Sync,
) -> Tally {
    let batches = games.end.saturating_sub(games.start).div_ceil(batch);
    let tallies = (0..batches).into_par_iter().map(|index| {
        let start = games.start + index * batch;
        let tally = play(start..games.end.min(start.saturating_add(batch)));
        progress(tally.games);
        tally
    });
    tallies.sum()
}
