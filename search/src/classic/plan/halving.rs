//! Shares playouts among the best lines, and drops lines as they fall behind.

use std::ops::Range;

use rayon::prelude::*;
use stoker_engine::Rng;
use stoker_engine::classic::Move;

use super::Planner;
use super::playout::Guess;
use crate::agent::{Meter, Purpose};
use crate::classic::belief::Guesser;
use crate::classic::strategy::Plan;

/// The guesses between two looks at the standings: at least so many, and then a part of all so far.
const FIRST_BATCH: usize = 4;
const BATCH_DIVISOR: usize = 6;
/// Keeps a search that must stop from going on for long.
const MAX_BATCH: usize = 32;
/// The network's own figure counts for so many playouts.
const PRIOR_PLAYOUTS: f64 = 4.0;
/// After so many guesses and so much of the budget, a line is given up once it is so many standard
/// errors short of gaining anything that matters.
const LEAST_GUESSES: usize = 12;
const LEAST_SHARE: f64 = 0.05;
const SIGNIFICANT: f64 = 2.0;
const NEGLIGIBLE: f64 = 0.001;

struct Entrant {
    plan: Plan,
    /// By guess.
    scores: Vec<f32>,
    sum: f64,
}

impl Entrant {
    fn standing(&self) -> f64 {
        (self.sum + PRIOR_PLAYOUTS * self.plan.win_rate)
            / (self.scores.len() as f64 + PRIOR_PLAYOUTS)
    }

    /// By how much it is behind on the guesses that it has had, and the standard error of that.
    fn deficit(&self, leader: &Entrant) -> (f64, f64) {
        let gaps = leader.scores.iter().zip(&self.scores).map(|(a, b)| f64::from(a - b));
        let (sum, squares) =
            gaps.fold((0.0, 0.0), |(sum, squares), it| (sum + it, squares + it * it));
        let count = self.scores.len() as f64;
        (sum / count, ((squares - sum * sum / count).max(0.0) / (count * count)).sqrt())
    }
}

/// The plans, the best first, with the win rates of their playouts.
pub fn rank(
    planner: &Planner,
    guesser: &Guesser,
    plans: Vec<Plan>,
    mut meter: Meter,
    purpose: Purpose,
    rng: &mut Rng,
) -> Vec<Plan> {
    let (seed, field) = (rng.next_u64(), plans.len() as f64);
    let entrant = |plan| Entrant { plan, scores: Vec::new(), sum: 0.0 };
    let (mut running, mut dropped): (Vec<_>, Vec<_>) =
        (plans.into_iter().map(entrant).collect(), vec![]);
    let mut guesses = 0;
    loop {
        let wanted = (guesses / BATCH_DIVISOR).clamp(FIRST_BATCH, MAX_BATCH) * running.len();
        let Some(granted) = meter.take(wanted as u32) else { break };
        let numbers = guesses..guesses + granted.len().div_ceil(running.len());
        guesses = numbers.end;
        let lines: Vec<_> = running.iter().map(|it| it.plan.moves.as_slice()).collect();
        for scores in play_all(planner, guesser, &lines, seed, numbers, purpose) {
            for (entrant, score) in running.iter_mut().zip(scores) {
                entrant.scores.push(score);
                entrant.sum += f64::from(score);
            }
        }
        running.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
        // The field halves again and again, until two lines share the last of the budget.
        let room = (field / (1.0 + (field - 2.0) / 2.0 * (1.3 * meter.share_spent()))).ceil();
        let may_give_up = guesses >= LEAST_GUESSES && meter.share_spent() >= LEAST_SHARE;
        for index in (1..running.len()).rev() {
            let (deficit, error) = running[index].deficit(&running[0]);
            let is_beaten = may_give_up && deficit + NEGLIGIBLE > SIGNIFICANT * error;
            if is_beaten || index >= (room as usize).max(2) {
                dropped.push(running.remove(index));
            }
        }
        if running.len() == 1 {
            break;
        }
    }
    running.extend(dropped.into_iter().rev());
    let Some(leader) = running.first().filter(|leader| !leader.scores.is_empty()) else {
        return running.into_iter().map(|entrant| entrant.plan).collect();
    };
    let best = leader.sum / leader.scores.len() as f64;
    let plan = |entrant: &Entrant| Plan {
        moves: entrant.plan.moves.clone(),
        win_rate: (best - entrant.deficit(leader).0.max(0.0)).max(0.0),
        playouts: entrant.scores.len() as u64,
    };
    let mut plans: Vec<_> = running.iter().map(plan).collect();
    plans.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
    plans
}

/// By guess, the score of each line.
pub fn play_all(
    planner: &Planner,
    guesser: &Guesser,
    lines: &[&[Move]],
    seed: u64,
    numbers: Range<usize>,
    purpose: Purpose,
) -> Vec<Vec<f32>> {
    let play = |planner: &mut Planner, number: usize| {
        let guess = Guess::new(guesser, seed, number as u64);
        lines.iter().map(|moves| planner.play_out(&guess, moves)).collect()
    };
    match purpose {
        Purpose::Analysis => numbers.into_par_iter().map_init(|| planner.clone(), play).collect(),
        Purpose::Choice => {
            let mut planner = planner.clone();
            numbers.map(|number| play(&mut planner, number)).collect()
        }
    }
}
