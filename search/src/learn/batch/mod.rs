//! Steps many games in one call.

mod arrays;
mod row;
mod workers;

use std::num::NonZeroUsize;

use stoker_engine::{Player, Rng};

use super::{ActionId, Encode, Encoding};
use crate::agent::Agent;
use crate::play::Table;
pub use arrays::Arrays;
use arrays::Rows;
pub use row::Transition;
use row::{Row, SetUp};
use workers::Workers;

/// Why a [`Batch`] refused a call. No game has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum BatchError {
    #[error("the games are not dealt yet: call reset first")]
    NotDealt,
    #[error("there must be {expected} {what}, not {given}")]
    WrongLength { what: &'static str, expected: usize, given: usize },
    #[error("game {row}: {action} is no action, since the ids go from 0 to {}", count - 1)]
    NoSuchAction { row: usize, action: i64, count: usize },
    #[error("game {row}: action {action} (`{words}`) is illegal: {rule}")]
    Illegal { row: usize, action: ActionId, words: String, rule: String },
    #[error("the threads cannot be started: {0}")]
    NoThreads(String),
}

/// Games that each make one move a call. A finished game gives way to a new one.
///
/// The caller moves for both players, or for agent A against an [opponent](Batch::against). A row's
/// games depend on the seed, the row's number and its actions, and on no other row or thread. It
/// works on the current rayon pool, unless it has [its own threads](Batch::with_threads).
///
/// ```
/// use stoker_engine::classic::deck::Deck;
/// use stoker_search::agent::Agent;
/// use stoker_search::classic::play::{Deal, FastTable};
/// use stoker_search::learn::{Arrays, Batch, Encoding};
///
/// let zoo = Deck::built_in("zoo-warlock").unwrap();
/// let mut batch = Batch::new(FastTable(Deal::new(zoo, zoo)), 8).against(Agent::Random);
/// let mut observations = vec![0.0; 8 * batch.encoding().observation_len()];
/// let mut masks = vec![false; 8 * batch.encoding().action_count()];
///
/// batch.reset(Arrays::new(&mut observations, &mut masks))?;
/// let mut total = 0.0;
/// for _ in 0..100 {
///     let actions = batch.choose(Agent::Greedy)?;
///     let arrays = Arrays::new(&mut observations, &mut masks).untouched();
///     total += batch.step(&actions, arrays)?.iter().map(|it| it.reward).sum::<f32>();
/// }
/// assert!(total > 0.0);
/// # Ok::<(), stoker_search::learn::BatchError>(())
/// ```
pub struct Batch<T: Table<Game: Encode>> {
    set_up: SetUp<T>,
    encoding: <T::Game as Encode>::Encoding,
    len: usize,
    workers: Workers,
    /// Empty until the games are dealt.
    rows: Vec<Row<T::Game>>,
    transitions: Vec<Transition>,
}

impl<T: Table<Game: Encode>> Batch<T> {
    /// So many rows of a table's games, with seed 0. [`reset`](Batch::reset) deals them.
    pub fn new(table: T, len: usize) -> Batch<T> {
        let encoding = table.deal(Player::First, &mut Rng::new(0, 0)).encoding();
        let set_up =
            SetUp { table, seed: 0, opponent: None, seat: None, is_hurried: Box::new(|| false) };
        Batch {
            set_up,
            encoding,
            len,
            workers: Workers::CurrentPool,
            rows: vec![],
            transitions: vec![],
        }
    }

    /// This agent plays as B, within the calls. A then goes first in every other game.
    #[must_use]
    pub fn against(mut self, opponent: Agent) -> Batch<T> {
        self.set_up.opponent = Some(opponent);
        self.undealt()
    }

    /// Agent A has this seat in every game. Without an opponent it has the first by default.
    #[must_use]
    pub fn with_seat(mut self, seat_of_a: Player) -> Batch<T> {
        self.set_up.seat = Some(seat_of_a);
        self.undealt()
    }

    /// Works on so many threads of its own. One is the calling thread.
    ///
    /// # Errors
    ///
    /// The system refuses them.
    pub fn with_threads(self, threads: NonZeroUsize) -> Result<Batch<T>, BatchError> {
        Ok(Batch { workers: Workers::new(threads)?, ..self })
    }

    /// Whenever this holds, agents move at random, so that a long call ends soon.
    pub fn hurry_when(&mut self, is_hurried: impl Fn() -> bool + Send + Sync + 'static) {
        self.set_up.is_hurried = Box::new(is_hurried);
    }

    /// Drops the games. The next [`reset`](Batch::reset) deals the first ones of this seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.set_up.seed = seed;
        self.rows.clear();
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The ids and the layout of its arrays.
    pub fn encoding(&self) -> <T::Game as Encode>::Encoding {
        self.encoding
    }

    /// The game in a row, hidden cards included, once it is dealt.
    pub fn game(&self, row: usize) -> Option<&T::Game> {
        self.rows.get(row).map(Row::game)
    }

    /// Deals each row its next game, and writes the arrays.
    ///
    /// # Errors
    ///
    /// An array has the wrong length.
    pub fn reset(&mut self, arrays: Arrays<'_>) -> Result<&[Transition], BatchError> {
        arrays.check(self.len, &self.encoding)?;
        let is_dealt = !self.rows.is_empty();
        if !is_dealt {
            self.rows = (0..self.len).map(|row| Row::dealt(&self.set_up, row, 0)).collect();
            self.transitions = vec![Transition::START; self.len];
        }
        Ok(self.each_row(arrays, |set_up, row, _, _| {
            if is_dealt {
                row.deal_next(set_up);
            }
            row.let_opponent_move(set_up);
            Transition { player: row.viewer(set_up), ..Transition::START }
        }))
    }

    /// Makes an action in each game, and then the opponent's moves, and writes the arrays.
    ///
    /// # Errors
    ///
    /// Names the first action that is not legal, or an array of the wrong length. The games and the
    /// arrays stay as they were.
    pub fn step<A: Copy + Into<i64> + Sync>(
        &mut self,
        actions: &[A],
        arrays: Arrays<'_>,
    ) -> Result<&[Transition], BatchError> {
        self.check_dealt()?;
        arrays::check_length("actions", self.len, actions.len())?;
        arrays.check(self.len, &self.encoding)?;
        let refusal = |index: usize| self.rows[index].check(index, actions[index].into()).err();
        let refusal = self.workers.run(self.len, None, |share| share.find_first(self.len, refusal));
        refusal.map_or(Ok(()), Err)?;
        Ok(self.each_row(arrays, |set_up, row, index, last_observation| {
            row.step(set_up, ActionId(actions[index].into() as u32), last_observation)
        }))
    }

    /// The action that an agent would take in each game. It changes nothing, and with a budget of
    /// simulations it gives the same answer until the next step.
    ///
    /// # Errors
    ///
    /// The games are not dealt.
    pub fn choose(&self, agent: Agent) -> Result<Vec<ActionId>, BatchError> {
        self.check_dealt()?;
        let choose = |row: &Row<T::Game>| row.choose(&self.set_up, agent);
        Ok(self.workers.run(self.len, Some(agent), |share| share.map(&self.rows, choose)))
    }

    fn undealt(self) -> Batch<T> {
        Batch { rows: Vec::new(), ..self }
    }

    fn check_dealt(&self) -> Result<(), BatchError> {
        if self.rows.len() == self.len { Ok(()) } else { Err(BatchError::NotDealt) }
    }

    /// Changes each row, and writes its arrays while the game is still in the cache.
    fn each_row(
        &mut self,
        arrays: Arrays<'_>,
        change: impl Fn(&SetUp<T>, &mut Row<T::Game>, usize, &mut [f32]) -> Transition + Sync,
    ) -> &[Transition] {
        let set_up = &self.set_up;
        let work = |index, row: &mut Row<T::Game>, out: Arrays<'_>| {
            let transition = change(set_up, row, index, out.last_observations);
            row.write(transition.player, out);
            transition
        };
        let rows = Rows::new(&mut self.rows, &mut self.transitions, arrays);
        self.workers.run(self.len, set_up.opponent, |share| rows.each(share, &work));
        &self.transitions
    }
}

impl<T: Table<Game: Encode>> std::fmt::Debug for Batch<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let SetUp { seed, opponent, .. } = &self.set_up;
        let mut batch = f.debug_struct("Batch");
        batch.field("len", &self.len).field("seed", seed).field("opponent", opponent);
        batch.field("actions", &self.encoding.action_count()).finish_non_exhaustive()
    }
}
