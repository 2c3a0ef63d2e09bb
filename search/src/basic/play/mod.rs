//! Self-play under the `basic` rules: a table for each simulator, and rollouts in vector lanes.

mod evaluate;
#[cfg(test)]
mod tests;

use std::ops::Range;

use stoker_engine::basic::lanes::{Lanes, Rollouts};
use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{Op, Ranges, State};
use stoker_engine::{Game, Player, Rng};

use crate::agent::Agent;
use crate::play::{Match, Table, Tally, in_batches};

/// Where self-play cuts a game off. The rules have no limit, and once minions without attack fill
/// both boards, nobody can win.
pub const MAX_OPS: u32 = 10_000;

/// Large enough that lanes seldom idle at the end of a batch.
const LANE_BATCH: u64 = 16_384;

/// Games on the fast engine, with summons from these ranges.
#[derive(Clone, Copy, Debug)]
pub struct FastTable(pub Ranges);

/// The same games on the reference.
#[derive(Clone, Copy, Debug)]
pub struct ReferenceTable(pub Ranges);

impl Table for FastTable {
    type Game = State;
    type Model = State;
    const MAX_ACTIONS: u32 = MAX_OPS;
    const HAS_CHANCE: bool = false;

    #[inline]
    fn deal(&self, _seat_of_a: Player, _chance: &mut Rng) -> State {
        State::new(self.0)
    }

    #[inline]
    fn view(&self, game: &State) -> State {
        *game
    }

    fn model(&self, game: &State) -> Option<State> {
        Some(*game)
    }
}

impl Table for ReferenceTable {
    type Game = Reference;
    type Model = State;
    const MAX_ACTIONS: u32 = MAX_OPS;
    const HAS_CHANCE: bool = false;

    fn deal(&self, _seat_of_a: Player, _chance: &mut Rng) -> Reference {
        Reference::new(self.0)
    }

    fn view(&self, game: &Reference) -> State {
        State::from_snapshot(&game.snapshot(), self.0).expect("legal play keeps numbers in range")
    }

    fn model(&self, game: &Reference) -> Option<State> {
        Some(self.view(game))
    }
}

/// The games of a table, all of which start from one game that is under way.
#[derive(Clone, Debug)]
pub struct Resumed<T: Table> {
    table: T,
    start: T::Game,
}

impl<T: Table<Model = State>> Resumed<T> {
    /// `start` should have the table's ranges.
    pub fn new(table: T, start: T::Game) -> Resumed<T> {
        Resumed { table, start }
    }
}

impl<T: Table<Model = State, Game: Game<Move = Op>>> Table for Resumed<T> {
    type Game = T::Game;
    type Model = State;
    const MAX_ACTIONS: u32 = T::MAX_ACTIONS;
    const HAS_CHANCE: bool = T::HAS_CHANCE;

    fn deal(&self, _seat_of_a: Player, _chance: &mut Rng) -> T::Game {
        self.start.clone()
    }

    fn view(&self, game: &T::Game) -> State {
        self.table.view(game)
    }

    fn model(&self, game: &T::Game) -> Option<State> {
        self.table.model(game)
    }
}

/// What [`Match::play`] gives on a [`FastTable`], or `None` unless both agents are random.
pub fn play_in_lanes(
    contest: &Match,
    ranges: Ranges,
    lanes: Lanes,
    games: Range<u64>,
    progress: impl Fn(u64) + Sync,
) -> Option<Tally> {
    let play = |games: Range<u64>| {
        let (first, games) = (games.start, (games.end - games.start) as u32);
        let totals =
            lanes.play(&Rollouts { ranges, seed: contest.seed, first, games, max_ops: MAX_OPS });
        let mut tally = Tally {
            games: games.into(),
            actions: totals.ops,
            turns: totals.turns,
            legal_moves: totals.legal_moves,
            ..Tally::default()
        };
        for (parity, wins) in (0..).zip(totals.wins) {
            for winner in Player::BOTH {
                tally.add_wins(winner, contest.seat_of_a(parity), wins[winner]);
            }
        }
        Tally { overflows: tally.games - tally.a_wins - tally.b_wins, ..tally }
    };
    (contest.agents == [Agent::Random; 2]).then(|| in_batches(games, LANE_BATCH, progress, play))
}
