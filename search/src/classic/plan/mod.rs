//! Plans whole turns with the value network.

mod aim;
mod beam;
pub mod halving;
mod mulligan;
pub mod playout;
mod thrift;

use std::sync::Arc;

use stoker_engine::classic::{Format, Move, Phase, State};
use stoker_engine::{Game, Rng};

use super::belief::Usual;
use super::network::{Evaluator, Network};
use super::per_format::PerFormat;
use aim::{Aim, Bursts};
use beam::Beam;

/// The most plans that one turn is made of, under rules that let a turn go on for ever.
const MAX_PLANS: usize = 60;

/// How hard a search tries.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The positions that are kept at each depth.
    pub width: usize,
    /// The further throws over which a move that involves chance is averaged: up to 6.
    pub throws: usize,
    /// The draws over which each mulligan is averaged.
    pub redraws: u32,
}

/// Moves to the end of the turn, without `end`, or to the first whose result is not known.
#[derive(Clone)]
pub struct Line {
    pub moves: Vec<Move>,
    /// The turn must be planned anew after its last move.
    pub is_gamble: bool,
    /// The network's chance of winning.
    pub worth: f32,
    /// Equal for lines that come to the same.
    end: (u32, bool),
}

/// A network for one format, and room to search in.
pub struct Planner {
    evaluator: Arc<Evaluator>,
    usual: Arc<Usual>,
    bursts: Arc<Bursts>,
    beam: Beam,
}

impl Clone for Planner {
    fn clone(&self) -> Planner {
        let Planner { evaluator, usual, bursts, .. } = self;
        let (evaluator, usual, bursts) = (evaluator.clone(), usual.clone(), bursts.clone());
        Planner { evaluator, usual, bursts, beam: Beam::default() }
    }
}

impl Planner {
    pub fn new(network: &Network, format: &'static Format) -> Planner {
        static BURSTS: PerFormat<Bursts> = PerFormat::new();
        Planner {
            evaluator: network.evaluator(format),
            usual: Usual::of(format),
            bursts: BURSTS.get(format, || Bursts::new(format)),
            beam: Beam::default(),
        }
    }

    /// The mover's best lines, the best first, with the opponent's secrets taken as known.
    pub fn lines(&mut self, game: &State, most: usize, effort: Effort, rng: &mut Rng) -> Vec<Line> {
        if game.phase() == Phase::Mulligan {
            let mut lines = mulligan::rank(&self.evaluator, game, effort.redraws, rng);
            lines.truncate(most);
            return lines;
        }
        let (judge, mut lines) = (self.evaluator.judge(game, game.mover()), Vec::new());
        if self.bursts.may_win(game) {
            let aim = Aim::Win(&self.bursts, judge.worth(game));
            self.beam.search(game, &aim, Effort { throws: 0, ..effort }, rng);
            lines.extend(Some(self.beam.best()).filter(|line| line.worth > 0.0));
            if most == 1 && lines.iter().any(|line| line.worth == 1.0) {
                return lines;
            }
        }
        self.beam.search(game, &Aim::Position(judge), effort, rng);
        match most {
            1 => lines.push(self.beam.best()),
            _ => lines.extend(self.beam.leaders(most)),
        }
        lines.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        lines.truncate(most);
        lines
    }

    /// Plays on until the mover would end its turn, or has answered the mulligan. It peeks at no
    /// deck and at no hand.
    pub fn finish_turn(&mut self, game: &mut State, effort: Effort, dice: &mut Rng, rng: &mut Rng) {
        let (player, phase) = (game.mover(), game.phase());
        for _ in 0..MAX_PLANS {
            let seen = self.usual.blur_secrets(game, player.opponent(), rng);
            let line = self.lines(&seen, 1, effort, rng).swap_remove(0);
            let went_as_planned = follow(game, &line.moves, dice) && !line.is_gamble;
            if went_as_planned || game.outcome().is_some() || phase == Phase::Mulligan {
                return;
            }
        }
    }
}

/// Makes the moves, and stops early at one that is illegal or sets off a secret. Tells whether it
/// did not.
pub fn follow(game: &mut State, moves: &[Move], dice: &mut Rng) -> bool {
    let enemy = game.mover().opponent();
    let secrets = game.secrets(enemy).count();
    moves.iter().all(|&mv| game.play(mv, dice).is_ok() && game.secrets(enemy).count() >= secrets)
}
