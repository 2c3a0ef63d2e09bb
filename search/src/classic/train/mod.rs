//! Learns a [`Network`] from nothing, by the planner's games against itself.
//!
//! A round is a few laps and a match. In each lap one thread learns from the last lap's games, while
//! all others play the next. The match decides whether the round's network is kept.

mod decks;
mod examples;
mod gradient;
mod learner;
mod progress;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use stoker_engine::Rng;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::Deck;

use super::network::Network;
use super::network::layout::Layout;
use super::plan::Planner;
use super::play::{Deal, FastTable};
use super::strategy::Strategist;
use crate::agent::Agent;
use crate::play::{Estimate, Match};
use decks::Decks;
use examples::{Example, self_play};
use learner::Learner;
pub use progress::{BadProgress, Progress};

/// A round has a tenth of the games, within these bounds.
const GAMES_OF_A_ROUND: RangeInclusive<u64> = 100..=20_000;
const GAMES_OF_A_LAP: u64 = 1250;
/// Of learning. It falls to nearly zero by the last game.
const FIRST_RATE: f32 = 0.003;
/// A match has a quarter of its round's games, and at most so many pairs.
const MATCH_PAIRS: u64 = 200;
/// The decks of a match.
const MATCH_DECKS: usize = 40;
/// The cards in which a held-out deck differs from the nearest built-in one.
const HELD_OUT_CHANGES: usize = 20;
/// Every so many rounds, and after the last, the kept network meets `greedy`.
const ROUNDS_PER_TEST: usize = 4;

/// Keeps the random streams of a seed apart.
#[derive(Clone, Copy)]
enum Stream {
    Start,
    Games,
    Lessons,
    Gate,
}

/// A run of self-play. Its results depend only on the format, the games and the seed.
pub struct Training {
    format: &'static Format,
    games: u64,
    seed: u64,
    decks: Decks,
    held_out: Vec<Deck>,
    learner: Learner,
    kept: Arc<Network>,
    curve: Vec<Round>,
}

/// A point of the learning curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The games of self-play so far.
    pub games: u64,
    /// The mean squared error of the chance of winning, on positions not yet learnt from.
    pub loss: f64,
    /// The new network's score against the one kept until then.
    pub gate_score: f64,
    /// Whether the new one is kept, as it is unless that score is a standard error below a half.
    pub accepted: bool,
    /// The kept network's score against `greedy` on the held-out decks, in some rounds.
    pub held_out_score: Option<f64>,
    /// The half-width of its 95% interval.
    pub held_out_error: Option<f64>,
}

impl Training {
    /// The games from which the built-in networks were learnt.
    pub const DEFAULT_GAMES: u64 = 800_000;

    /// A run of so many games.
    pub fn new(format: &'static Format, games: u64, seed: u64) -> Training {
        let (decks, mut rng) = (Decks::new(format), Stream::Start.rng(seed, 0));
        let held_out =
            (0..MATCH_DECKS).map(|_| decks.variation(HELD_OUT_CHANGES, &mut rng)).collect();
        let learner = Learner::new(Layout::of(format), &mut rng);
        let kept = Arc::new(learner.network());
        Training { format, games, seed, decks, held_out, learner, kept, curve: Vec::new() }
    }

    /// How many rounds it has in all.
    pub fn rounds(&self) -> usize {
        self.games.div_ceil(self.round_length()) as usize
    }

    fn round_length(&self) -> u64 {
        (self.games / 10).clamp(*GAMES_OF_A_ROUND.start(), *GAMES_OF_A_ROUND.end())
    }

    /// Whether all rounds are done.
    pub fn is_finished(&self) -> bool {
        self.curve.len() == self.rounds()
    }

    /// The rounds that are done.
    pub fn curve(&self) -> &[Round] {
        &self.curve
    }

    /// The last network that passed its match.
    pub fn network(&self) -> &Network {
        &self.kept
    }

    /// Decks that no game of self-play has, and on which the network is tested.
    pub fn held_out(&self) -> &[Deck] {
        &self.held_out
    }

    /// Does the next round on the current rayon pool. Tells whether it did: a round during which
    /// `stopped` holds leaves no trace.
    pub fn advance(&mut self, stopped: &(dyn Fn() -> bool + Sync)) -> bool {
        let (number, first) = (self.curve.len(), self.curve.last().map_or(0, |round| round.games));
        let games = first..self.games.min(first + self.round_length());
        let mut learner = self.learner.clone();
        let Some(loss) = self.learn(&mut learner, games.clone(), stopped) else { return false };

        let length = self.games.min(self.round_length()).div_ceil(8).min(MATCH_PAIRS) * 2;
        let planner =
            |network: &Arc<Network>| Strategist::new(Agent::Planner).network(network.clone());
        let (new, mut rng) = (Arc::new(learner.network()), Stream::Gate.rng(self.seed, first));
        let decks: Vec<_> = (0..MATCH_DECKS).map(|_| self.decks.any(&mut rng)).collect();
        let gate = meet([planner(&new), planner(&self.kept)], &decks, length, &mut rng);
        let accepted = number == 0 || gate.score + gate.score_error / 1.96 >= 0.5;
        let kept = if accepted { new } else { self.kept.clone() };
        let is_tested = (number + 1).is_multiple_of(ROUNDS_PER_TEST) || games.end == self.games;
        let rivals = [planner(&kept), Strategist::new(Agent::Greedy)];
        let test = is_tested.then(|| meet(rivals, &self.held_out, length, &mut rng));

        (self.learner, self.kept) = (learner, kept);
        self.curve.push(Round {
            games: games.end,
            loss: rounded(loss),
            gate_score: rounded(gate.score),
            accepted,
            held_out_score: test.map(|test| rounded(test.score)),
            held_out_error: test.map(|test| rounded(test.score_error)),
        });
        true
    }

    /// Plays these games and learns from them. Gives the loss, unless there are none or it stopped.
    fn learn(
        &self,
        learner: &mut Learner,
        games: Range<u64>,
        stopped: &(dyn Fn() -> bool + Sync),
    ) -> Option<f64> {
        let (mut first, mut examples) = (games.start, Vec::new());
        let (mut errors, mut count) = (0.0, 0);
        while first < games.end || !examples.is_empty() {
            // An untrained network's games teach little, so the first laps are short.
            let lap = first..games.end.min(first + (first / 4).clamp(100, GAMES_OF_A_LAP));
            let planner = Planner::new(&learner.network(), self.format);
            let rate = FIRST_RATE * (1.02 - first as f32 / self.games as f32);
            let mut rng = Stream::Lessons.rng(self.seed, learner.steps);
            count += examples.len();
            let (error, next) = rayon::join(
                || learner.learn(&examples, rate, &mut rng),
                || self.play(&planner, lap.clone(), stopped),
            );
            (errors, examples, first) = (errors + error, next, lap.end);
            if stopped() {
                return None;
            }
        }
        (count > 0).then(|| errors / count as f64)
    }

    fn play(
        &self,
        planner: &Planner,
        games: Range<u64>,
        stopped: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Example> {
        let play = |planner: &mut Planner, number| {
            self_play(planner, self.format, &self.decks, &mut Stream::Games.rng(self.seed, number))
        };
        let games: Vec<_> = games.collect();
        let games = games.into_par_iter().with_max_len(8).filter(|_| !stopped());
        games.map_init(|| planner.clone(), play).flatten_iter().collect()
    }
}

impl Stream {
    fn rng(self, seed: u64, index: u64) -> Rng {
        Rng::new(Rng::new(seed, self as u64).next_u64(), index)
    }
}

/// The first agent's score over mirrors of these decks.
fn meet(agents: [Strategist; 2], decks: &[Deck], games: u64, rng: &mut Rng) -> Estimate {
    let table = FastTable(Deal::mirrors(decks).expect("a match has decks"));
    Match { agents, seed: rng.next_u64(), fixed_seats: false }
        .play(&table, 0..games, |_| {})
        .estimate()
}

/// A figure of few digits comes back from a checkpoint's text unchanged.
fn rounded(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6
}
