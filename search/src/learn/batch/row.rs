//! One row of a batch: a game, and those that follow it.

use stoker_engine::{MoveSet, Outcome, Player, Rng};

use super::{Arrays, BatchError};
use crate::agent::Agent;
use crate::learn::prefetch::prefetch;
use crate::learn::private::{Footprint, Redraw};
use crate::learn::{ActionId, Encode, Encoding};
use crate::play::{CHANCE_SALT, Table};

/// Sets the streams of [`Row::choose`] apart from the opponent's.
const ADVICE_SALT: u64 = u64::from_le_bytes(*b"advisers");
/// So many checks take as long as a row takes to load.
const CHECKS_AHEAD: usize = 4;

/// What a step did to one row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// For the player who took the action: 1 for a win, -1 for a loss, and otherwise 0.
    pub reward: f32,
    /// The game ended, and the arrays show the start of the next.
    pub done: bool,
    /// It ended without a result, since it overflowed or was cut off for its length.
    pub truncated: bool,
    /// Whose observation and mask the arrays now hold.
    pub player: Player,
}

impl Transition {
    pub(super) const START: Transition =
        Transition { reward: 0.0, done: false, truncated: false, player: Player::First };
}

/// What all rows share.
pub(super) struct SetUp<T> {
    pub table: T,
    pub seed: u64,
    pub opponent: Option<Agent>,
    pub seat: Option<Player>,
    pub is_hurried: Box<dyn Fn() -> bool + Send + Sync>,
}

impl<T> SetUp<T> {
    /// An agent's move in a game that goes on.
    #[inline]
    fn move_of<G: Encode>(&self, agent: Agent, game: &G, rng: &mut Rng) -> G::Move {
        let choice = if agent == Agent::Random || (self.is_hurried)() {
            game.legal_moves().random(rng)
        } else {
            agent.choose_until::<G>(&game.view(game.mover()), rng, &self.is_hurried)
        };
        choice.expect("a game that goes on has a move")
    }
}

#[repr(C)]
pub(super) struct Row<G: Encode> {
    /// Where it starts, for prefetching.
    address: [u8; 0],
    game: G,
    /// A table may deal games of several formats.
    encoding: G::Encoding,
    chance: Rng,
    opponent_rng: Rng,
    /// The row's index in the low half, and its earlier games in the high half.
    number: u64,
    moves_left: u32,
    seat_of_a: Player,
    /// Of its observation and its mask.
    footprints: [Footprint; 2],
}

impl<G: Encode> Row<G> {
    /// The first games have the chance of a match's games with fixed seats.
    pub fn dealt<T: Table<Game = G>>(set_up: &SetUp<T>, index: usize, round: u64) -> Row<G> {
        let number = round << u32::BITS | index as u64;
        let alternates = set_up.opponent.is_some() && (round + index as u64) % 2 == 1;
        let seat_of_a = set_up.seat.unwrap_or(Player::BOTH[usize::from(alternates)]);
        let mut chance = Rng::new(set_up.seed ^ CHANCE_SALT, number);
        let game = set_up.table.deal(seat_of_a, &mut chance);
        Row {
            address: [],
            encoding: game.encoding(),
            game,
            chance,
            opponent_rng: Rng::new(set_up.seed, number),
            number,
            moves_left: T::MAX_ACTIONS,
            seat_of_a,
            footprints: [Footprint::ALL; 2],
        }
    }

    #[inline(never)]
    pub fn deal_next<T: Table<Game = G>>(&mut self, set_up: &SetUp<T>) {
        let (index, round) = (self.number as u32 as usize, self.number >> u32::BITS);
        *self = Row { footprints: self.footprints, ..Row::dealt(set_up, index, round + 1) };
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// The player for whom the caller acts next.
    #[inline]
    pub fn viewer<T>(&self, set_up: &SetUp<T>) -> Player {
        if set_up.opponent.is_some() { self.seat_of_a } else { self.game.mover() }
    }

    /// Between calls, that is only a game that the opponent ended before the caller's first move.
    /// Dealing another might go on for ever, so it waits for `END`, which gives its result.
    #[inline]
    fn is_over(&self) -> bool {
        self.game.outcome().is_some() || self.moves_left == 0
    }

    #[inline]
    pub fn check(&self, row: usize, action: i64) -> Result<(), BatchError> {
        self.prefetch_row(CHECKS_AHEAD);
        let id = ActionId(u32::try_from(action).unwrap_or(u32::MAX));
        let Some(mv) = self.encoding.move_of(id) else {
            let count = self.encoding.action_count();
            return Err(BatchError::NoSuchAction { row, action, count });
        };
        let rule = match self.is_over() {
            true if id == ActionId::END => return Ok(()),
            true => "the opponent has ended the game, and only `end` is left".into(),
            false => match self.game.check(mv) {
                Ok(()) => return Ok(()),
                Err(rule) => rule.to_string(),
            },
        };
        Err(BatchError::Illegal { row, action: id, words: mv.to_string(), rule })
    }

    /// The action must have passed [`check`](Row::check).
    #[inline]
    pub fn step<T: Table<Game = G>>(
        &mut self,
        set_up: &SetUp<T>,
        action: ActionId,
        last_observation: &mut [f32],
    ) -> Transition {
        let actor = self.viewer(set_up);
        if !self.is_over() {
            self.play(self.encoding.move_of(action).expect("the action was checked"));
            self.let_opponent_move(set_up);
        }
        if !self.is_over() {
            return Transition { player: self.viewer(set_up), ..Transition::START };
        }
        let (reward, truncated) = match self.game.outcome() {
            Some(Outcome::Win(winner)) => (if winner == actor { 1.0 } else { -1.0 }, false),
            Some(Outcome::Draw) => (0.0, false),
            Some(Outcome::Overflow) | None => (0.0, true),
        };
        if !last_observation.is_empty() {
            self.encoding.write_observation(&self.game, actor, last_observation);
        }
        self.deal_next(set_up);
        self.let_opponent_move(set_up);
        Transition { reward, done: true, truncated, player: self.viewer(set_up) }
    }

    #[inline]
    pub fn let_opponent_move<T>(&mut self, set_up: &SetUp<T>) {
        let Some(opponent) = set_up.opponent else { return };
        while !self.is_over() && self.game.mover() != self.seat_of_a {
            let mv = set_up.move_of(opponent, &self.game, &mut self.opponent_rng);
            self.play(mv);
        }
    }

    #[inline]
    fn play(&mut self, mv: G::Move) {
        self.game.play_unchecked(mv, &mut self.chance);
        self.moves_left -= 1;
    }

    /// Each position has its own stream, so that asking changes no game.
    pub fn choose<T>(&self, set_up: &SetUp<T>, agent: Agent) -> ActionId {
        if self.is_over() {
            return ActionId::END;
        }
        let seed = Rng::new(set_up.seed ^ ADVICE_SALT, self.number).next_u64();
        let mv = set_up.move_of(agent, &self.game, &mut Rng::new(seed, self.moves_left.into()));
        self.encoding.action_of(mv).expect("every legal move has an id")
    }

    /// Starts to load the row that lies so many after this one.
    #[inline]
    fn prefetch_row(&self, distance: usize) {
        prefetch(&self.address, distance * size_of::<Self>()..(distance + 1) * size_of::<Self>());
    }

    /// Starts to load what [`write`](Row::write) always changes in the first row of these arrays.
    #[inline]
    pub fn prefetch(&self, arrays: &Arrays<'_>) {
        self.encoding.prefetch_fixed(arrays.observations, arrays.masks);
    }

    /// A core loads only so many cache lines at a time, so requests for them alternate with work.
    #[inline]
    pub fn write(&mut self, viewer: Player, out: Arrays<'_>) {
        let old = if out.is_untouched { self.footprints } else { [Footprint::ALL; 2] };
        let (encoding, game) = (self.encoding, &self.game);
        encoding.prefetch_rows(game, viewer, out.observations, old[0]);
        self.footprints[1] = if self.is_over() {
            out.masks.fill(false);
            out.masks[ActionId::END.index()] = true;
            Footprint::ALL
        } else {
            encoding.redraw_mask(game, out.masks, old[1])
        };
        self.prefetch_row(1);
        self.footprints[0] = encoding.redraw_observation(game, viewer, out.observations, old[0]);
    }
}
