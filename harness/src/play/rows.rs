//! Games as rows of a table, one for each move, to learn from.

use stoker_engine::{Game as _, MoveSet, Player, basic};
use stoker_search::learn::{Encode, Encoding};
use stoker_search::play::{Record, Table};

use super::{Contest, Game, Report};
use crate::{Error, Runner};

/// Moves with the positions in which they were made, as columns of equal numbers of rows.
///
/// Observations, masks and actions are those of [`stoker_search::learn`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rows {
    /// The numbers in one observation.
    pub observation_len: usize,
    /// The bits in one mask.
    pub action_count: usize,
    /// What the mover sees, row after row.
    pub observation: Vec<f32>,
    /// Its legal actions, the lowest bit first. Each row starts a new byte.
    pub mask: Vec<u8>,
    /// The action that it took.
    pub action: Vec<u32>,
    /// How the game ended for it: 1 for a win, -1 for a loss, or else 0.
    pub result: Vec<i8>,
    /// The seed of the match.
    pub seed: Vec<u64>,
    /// The match's place in the report, from 1.
    pub match_number: Vec<u32>,
    /// The game's number in the match, from 1.
    pub game: Vec<u64>,
    /// How many moves of the game came before.
    pub step: Vec<u32>,
    /// The mover: 1 or 2.
    pub player: Vec<u8>,
}

impl Contest {
    /// Plays as [`run`](Contest::run) does, and hands every move to `keep`, a pair of games at a
    /// time. The matches of a round robin take turns. The order is the same on any number of
    /// threads, and that of the shards one after another.
    ///
    /// # Errors
    ///
    /// As for `run`, or the runner has a checkpoint.
    pub fn record(&self, runner: &Runner, mut keep: impl FnMut(Rows)) -> Result<Report, Error> {
        runner.refuse_checkpoint("a dataset")?;
        Contest { keeps_rows: true, ..self.clone() }.run_keeping(runner, &mut keep)
    }

    /// No rows, but with the widths of those that [`record`](Contest::record) gives.
    ///
    /// # Errors
    ///
    /// The [plan](Contest::plan) is refused.
    pub fn empty_rows(&self) -> Result<Rows, Error> {
        self.plan()?;
        Ok(match &self.game {
            Game::Basic(ranges, _) => Rows::like(&basic::State::new(*ranges)),
            Game::Classic(decks) => Rows::like(&self.format().deal(&decks[0].against(&decks[0]))),
            Game::Position { game, .. } => Rows::like(&**game),
        })
    }
}

impl Rows {
    fn like(game: &impl Encode) -> Rows {
        let encoding = game.encoding();
        let (observation_len, action_count) = (encoding.observation_len(), encoding.action_count());
        Rows { observation_len, action_count, ..Rows::default() }
    }

    /// Adds the rows of the same contest that come next.
    pub fn append(&mut self, later: Rows) {
        self.observation.extend(later.observation);
        self.mask.extend(later.mask);
        self.action.extend(later.action);
        self.result.extend(later.result);
        self.seed.extend(later.seed);
        self.match_number.extend(later.match_number);
        self.game.extend(later.game);
        self.step.extend(later.step);
        self.player.extend(later.player);
    }

    pub(super) fn add_game<T: Table<Model: Encode>>(
        &mut self,
        table: &T,
        record: &Record<T::Game>,
        (seed, match_index, game): (u64, usize, u64),
    ) {
        let model = |position| table.model(&position).expect("the harness's tables have models");
        let encoding = model(record.start.clone()).encoding();
        let (width, mask_bytes) = (encoding.observation_len(), encoding.action_count().div_ceil(8));
        (self.observation_len, self.action_count) = (width, encoding.action_count());
        let for_first =
            record.tally.first_player_wins as i8 - record.tally.second_player_wins as i8;

        for ((position, (mv, _)), step) in record.positions().map(model).zip(&record.moves).zip(0..)
        {
            // A policy in Rust may summon beyond the match's ranges, and such a move has no id.
            let Some(action) = encoding.action_of(*mv) else { continue };
            let (mover, row) = (position.mover(), self.action.len());
            self.observation.resize((row + 1) * width, 0.0);
            encoding.write_observation(&position, mover, &mut self.observation[row * width..]);
            self.mask.resize((row + 1) * mask_bytes, 0);
            for legal in position.legal_moves().iter().filter_map(|mv| encoding.action_of(mv)) {
                self.mask[row * mask_bytes + legal.index() / 8] |= 1 << (legal.index() % 8);
            }
            self.action.push(action.0);
            self.result.push(if mover == Player::First { for_first } else { -for_first });
            self.seed.push(seed);
            self.match_number.push(match_index as u32 + 1);
            self.game.push(game + 1);
            self.step.push(step);
            self.player.push(mover as u8 + 1);
        }
    }
}
