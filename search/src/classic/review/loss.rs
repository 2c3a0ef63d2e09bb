//! What a turn's choices cost, without its luck.
//!
//! A turn is cut into *stretches*, each of which ends with a move whose result the mover could not
//! foresee. A stretch is compared with the best plan from its start, over all that may come of both.

use stoker_engine::classic::log::Entry;
use stoker_engine::classic::{Move, State};
use stoker_engine::{Game, Observe, Rng};

use super::Critic;
use super::transcript::{Moment, PlayedTurn, entry};

/// The guesses on which a plan must look better at all, and the fresh ones that then measure it.
const SCREENING: u32 = 48;
const MEASURING: u32 = 384;
/// A loss counts only if it is so many standard errors, and so large.
const SIGNIFICANT: f64 = 3.0;
const LEAST_LOSS: f64 = 0.01;

pub(super) struct Loss {
    pub mean: f64,
    pub error: f64,
    /// The moves of the turn that come before the better line.
    pub kept: usize,
    pub line: Vec<Entry>,
}

struct Stretch {
    /// The index of its first move in the turn.
    start: usize,
    moves: Vec<Move>,
}

impl Critic<'_> {
    /// The sum over the stretches, with the line for the one that lost most.
    pub(super) fn loss_of_choices(&self, turn: &PlayedTurn) -> Option<Loss> {
        let stretches = stretches(turn).take_while(|_| !(self.stopped)());
        let losses: Vec<_> = stretches.filter_map(|it| self.loss_of_stretch(turn, &it)).collect();
        let mean = losses.iter().map(|loss| loss.mean).sum::<f64>().min(1.0);
        let error = losses.iter().map(|loss| loss.error.powi(2)).sum::<f64>().sqrt();
        let worst = losses.into_iter().max_by(|a, b| a.mean.total_cmp(&b.mean))?;
        Some(Loss { mean, error, ..worst })
    }

    /// All that the turn as it was played falls short of a win.
    pub(super) fn loss_of_win(&self, turn: &PlayedTurn, kept: usize, line: Vec<Entry>) -> Loss {
        let Stretch { start, moves } = stretches(turn).last().expect("a turn has a move");
        let Moment { game, mind, .. } = &turn.moments[start];
        let view = game.view(turn.player);
        let chances = mind.weigh(&view, &[&moves], MEASURING, &mut self.rng(turn, 1));
        let (mean, error) = mean_and_error(chances[0].iter().map(|&chance| 1.0 - chance));
        Loss { mean, error, kept, line }
    }

    fn loss_of_stretch(&self, turn: &PlayedTurn, stretch: &Stretch) -> Option<Loss> {
        let Stretch { start, moves } = stretch;
        let Moment { game, mind, .. } = &turn.moments[*start];
        if turn.has_stand_ins && turn.number == 0 && super::stand_ins::holds_one(game) {
            return None;
        }
        let (view, rng) = (game.view(turn.player), &mut self.rng(turn, 1 + start));
        let plan = mind.plans(&view, rng, self.stopped).into_iter().next()?.moves;
        if plan.starts_with(moves) {
            return None;
        }
        let mut gain = |guesses| {
            let chances = mind.weigh(&view, &[&plan, moves], guesses, rng);
            mean_and_error(chances[0].iter().zip(&chances[1]).map(|(plan, played)| plan - played))
        };
        let (mean, error) = gain(SCREENING);
        if mean <= 0.0 || mean + error < LEAST_LOSS {
            return None;
        }
        let (mean, error) = gain(MEASURING);
        (mean >= LEAST_LOSS.max(SIGNIFICANT * error)).then(|| {
            let shared = plan.iter().zip(moves).take_while(|(plan, played)| plan == played).count();
            let kept = start + shared;
            Loss { mean, error, kept, line: written(turn.moments[kept].game, &plan[shared..], rng) }
        })
    }
}

fn stretches(turn: &PlayedTurn) -> impl Iterator<Item = Stretch> {
    turn.moves.split_inclusive(|played| played.reveals).scan(0, |next, played| {
        let start = std::mem::replace(next, *next + played.len());
        Some(Stretch { start, moves: played.iter().map(|played| played.mv).collect() })
    })
}

/// A plan's operations. Only its last move can roll, so they need no rolls.
fn written(mut game: State, plan: &[Move], rng: &mut Rng) -> Vec<Entry> {
    let write = |&mv: &Move| {
        let before = game;
        game.play(mv, rng).ok()?;
        Some(entry(&before, mv, &[]))
    };
    plan.iter().map_while(write).collect()
}

fn mean_and_error(samples: impl Iterator<Item = f32>) -> (f64, f64) {
    let samples: Vec<f64> = samples.map(f64::from).collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>() / (count - 1.0);
    (mean, (variance / count).sqrt())
}
