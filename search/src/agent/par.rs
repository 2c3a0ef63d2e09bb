//! Takes the luck of the guesses out of a search's scores.
//!
//! The n-th playout of every line uses the n-th guess at the hidden cards. The first line to use a
//! guess sets its *par*, and later lines are scored by how far they beat it. So the playout of a
//! line that is ahead of all others has nothing to tell yet, and waits until one catches up.

use std::collections::VecDeque;

use super::playout::Playout;
use super::{Evaluate, Purpose};

/// Keeps the playouts that wait within about 10 MB.
const MAX_WAITING: usize = 12_000;

/// Runs the playouts of a search, a batch at a time.
pub(super) struct Scorer<G> {
    horizon: u8,
    purpose: Purpose,
    /// By guess. `None` until its first playout has run.
    pars: Vec<Option<f32>>,
    /// First playouts that no other line has caught up with, with their guesses, in order.
    waiting: VecDeque<(Playout<G>, u32)>,
    /// The playouts to run in this batch. A guess's first comes before its others.
    due: Vec<(Playout<G>, u32)>,
    simulations: Vec<Simulation>,
    /// How many simulations were [`Simulation::FirstByChance`], and the mean of their playouts.
    by_chance: (u32, f32),
}

/// How a simulation of this batch gets its score. The numbers are places in `due`.
#[derive(Clone, Copy)]
enum Simulation {
    /// It makes par, whatever its playout gives.
    First,
    /// It sets a par too. But the choices after its draw or dice would learn nothing from always
    /// making it, so it is scored against the others of its kind.
    FirstByChance(usize),
    Later(usize),
}

impl<G: Evaluate> Scorer<G> {
    pub fn new(horizon: u8, purpose: Purpose) -> Scorer<G> {
        Scorer {
            horizon,
            purpose,
            pars: Vec::new(),
            waiting: VecDeque::new(),
            due: Vec::new(),
            simulations: Vec::new(),
            by_chance: (0, 0.0),
        }
    }

    /// The number of guesses made, which is the number of the next.
    pub fn guesses(&self) -> u32 {
        self.pars.len() as u32
    }

    /// Adds a simulation to the batch. Its line `is_certain` if chance has never changed its course.
    pub fn add(&mut self, playout: Playout<G>, guess: u32, is_certain: bool) {
        if guess < self.guesses() {
            let caught_up = self.waiting.partition_point(|&(_, first)| first <= guess);
            self.due.extend(self.waiting.drain(..caught_up));
            self.simulations.push(Simulation::Later(self.due.len()));
            return self.due.push((playout, guess));
        }
        self.pars.push(None);
        if is_certain {
            self.simulations.push(Simulation::First);
            self.waiting.push_back((playout, guess));
        } else {
            self.simulations.push(Simulation::FirstByChance(self.due.len()));
            self.due.push((playout, guess));
        }
    }

    /// Ends the batch, and gives its simulations' scores in order. Par is 0.
    pub fn scores(&mut self) -> Vec<f32> {
        // An analysis needs every playout for its win rates.
        let kept = if self.purpose == Purpose::Choice { MAX_WAITING } else { 0 };
        self.due.extend(self.waiting.drain(..self.waiting.len().saturating_sub(kept)));
        self.purpose.for_each(&mut self.due, |(playout, _)| playout.run(self.horizon));

        let over_par = self.due.drain(..).map(|(playout, guess)| {
            (playout.score, playout.score - *self.pars[guess as usize].get_or_insert(playout.score))
        });
        let results: Vec<_> = over_par.collect();
        let (count, mean) = &mut self.by_chance;
        let score = |simulation| match simulation {
            Simulation::First => 0.0,
            Simulation::FirstByChance(place) => {
                *count += 1;
                *mean += (results[place].0 - *mean) / *count as f32;
                results[place].0 - *mean
            }
            Simulation::Later(place) => results[place].1,
        };
        self.simulations.drain(..).map(score).collect()
    }

    /// The mean par, which turns scores back into those of playouts.
    pub fn offset(&self) -> f32 {
        let known = self.pars.iter().flatten();
        let sum: f64 = known.clone().map(|&par| f64::from(par)).sum();
        (sum / known.count().max(1) as f64) as f32
    }
}

#[cfg(test)]
mod tests {
    use stoker_engine::classic::deck::Deck;
    use stoker_engine::classic::{Move, State};
    use stoker_engine::{Game, Observe, Rng};

    use super::*;

    #[test]
    fn a_line_is_scored_against_the_first_on_its_guess_which_waits_for_it() {
        let (deck, rng) = (&Deck::built_ins()[0], &mut Rng::new(0, 0));
        let mut state = State::from(&deck.against(deck).shuffled(rng));
        (0..2).for_each(|_| state.play(Move::Mulligan(0), rng).unwrap());
        let playout = |seed| Playout::<State>::new(&state.view(state.mover()), seed, 0);
        let [first, later] = [0, 2].map(|seed| {
            let mut playout = playout(seed);
            playout.run(4);
            playout.score
        });
        assert_ne!(first, later);

        let mut scorer = Scorer::new(4, Purpose::Choice);
        (0..2).for_each(|guess| scorer.add(playout(guess.into()), guess, true));
        assert_eq!((scorer.scores(), &scorer.pars), (vec![0.0; 2], &vec![None; 2]));
        scorer.add(playout(2), 0, true);
        assert_eq!(
            (scorer.scores(), &scorer.pars),
            (vec![later - first], &vec![Some(first), None])
        );
    }
}
