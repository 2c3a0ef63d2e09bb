//! Turns promising lines into proofs.
//!
//! The searches only propose lines. A state enters the strategy in one place, [`Prover::prove`],
//! once every outcome of its move has been played and is won or in the strategy already.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use stoker_engine::Rng;
use stoker_engine::classic::{Move, State};

use super::adapt::Learner;
use super::adversary::{Adversary, Refutation};
use super::beam::Beam;
use super::effort::Effort;
use super::intent::Intent;
use super::line::{follow, intents, rolling_late, states, trimmed};
use super::outcomes::Outcome;
use super::outlook::Taste;
use super::problem::Problem;

/// These bound the memory: states in each table, and nested chance moves.
const MAX_STATES: usize = 3 << 20;
const MAX_NESTING: u32 = 32;
/// The work that a round may spend on refuted lines, for each position of its width.
const WORK_PER_WIDTH: u64 = 1024;
/// Narrow beams that follow each wide one.
const RESTARTS: u32 = 8;
/// Narrow beams that follow those, and also count what the hand could deal.
const FORESIGHTS: u32 = 2;
/// Learners that run side by side.
const LEARNERS: u64 = 4;

/// How hard a search tries. Each round is twice as wide as the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Round(pub u32);

impl Round {
    /// Small positions are over before restarts and learners would have paid.
    const FIRST_WITH_HELP: Round = Round(5);
    /// Later rounds differ only in taste, which bounds the memory.
    const WIDEST: Round = Round(14);
    /// No round would find a win.
    const ENDLESS: Round = Round(u32::MAX);

    pub fn width(self) -> usize {
        8 << self.min(Round::WIDEST).0
    }

    pub fn taste(self, restart: u32) -> Taste {
        Taste::new(self.0.wrapping_mul(RESTARTS + 2).wrapping_add(restart))
    }

    fn allowance(self) -> u64 {
        self.width() as u64 * WORK_PER_WIDTH
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Won,
    /// No strategy wins in every outcome.
    Lost,
    Unknown,
}

/// The error holds the outcome that failed, unless the effort ran out first.
type Tried = Result<(), Option<Box<Refutation>>>;

/// The winning move of each state that is proven won, by its fingerprint.
pub(super) type Strategy = FxHashMap<u64, Move>;

pub(super) struct Prover<'a, 'b> {
    problem: Problem,
    effort: &'a mut Effort<'b>,
    pub strategy: Strategy,
    /// Whether any move of the strategy draws a card.
    pub draws: bool,
    /// The widest round that found no win, for outcomes that were searched on their own.
    failures: FxHashMap<u64, Round>,
    nesting: u32,
}

impl<'a, 'b> Prover<'a, 'b> {
    pub fn new(problem: Problem, effort: &'a mut Effort<'b>) -> Self {
        let (strategy, failures) = Default::default();
        Prover { problem, effort, strategy, draws: false, failures, nesting: 0 }
    }

    /// Searches ever wider until it has an answer or the effort is spent. `hint` is tried first.
    pub fn solve(&mut self, root: &State, hint: &[Intent]) -> Answer {
        let mut adversary = Adversary::new(self.problem);
        for round in (0..).map(Round).take_while(|&round| round < Round::ENDLESS) {
            let before = self.effort.spent;
            if let Some(line) = follow(root, hint, &adversary)
                && self.prove(root, &line, &adversary, round).is_ok()
            {
                return Answer::Won;
            }
            let answer = self.sweep(root, &mut adversary, round, round.taste(0));
            if answer != Answer::Unknown || !self.effort.remains() {
                return answer;
            }
            if round < Round::FIRST_WITH_HELP {
                continue;
            }
            let work = self.effort.spent - before;
            // The right taste often does more than any width, so as much work goes into others.
            let narrow = Round(round.min(Round::WIDEST).0 - RESTARTS.ilog2());
            let far = (1..=FORESIGHTS).map(|restart| round.taste(restart).foreseeing());
            for taste in (1..=RESTARTS).map(|restart| round.taste(restart)).chain(far) {
                let answer = self.sweep(root, &mut adversary, narrow, taste);
                if answer != Answer::Unknown || !self.effort.remains() {
                    return answer;
                }
            }
            if self.learn(root, &mut adversary, round, work * 3 / 4) {
                return Answer::Won;
            }
        }
        Answer::Unknown
    }

    /// Runs the beam, again and again while its lines are refuted.
    fn sweep(
        &mut self,
        root: &State,
        adversary: &mut Adversary,
        round: Round,
        taste: Taste,
    ) -> Answer {
        let until = self.effort.spent + round.allowance() / 4;
        loop {
            let (mut proposed, mut refutations) = (false, Vec::new());
            let mut beam = Beam::new(&*adversary, *root, taste, round.width());
            while let Some(lines) = beam.advance(self.effort) {
                let patience = self.effort.spent + round.allowance() / 4;
                for line in lines {
                    proposed = true;
                    match self.adopt(root, &line, adversary, round) {
                        Ok(()) => return Answer::Won,
                        Err(refutation) => refutations.extend(refutation),
                    }
                    if self.effort.spent > patience || !self.effort.remains() {
                        break;
                    }
                }
            }
            if beam.is_exhaustive() && !proposed {
                return Answer::Lost;
            }
            let learnt = !refutations.is_empty();
            refutations.into_iter().for_each(|refutation| adversary.learn(*refutation));
            if !learnt || self.effort.spent > until || !self.effort.remains() {
                return Answer::Unknown;
            }
        }
    }

    /// Runs learners for about this much work, and says whether they won.
    fn learn(&mut self, root: &State, adversary: &mut Adversary, round: Round, work: u64) -> bool {
        let until = self.effort.spent + work;
        let iterations = 16 * (round.0.min(13) - 3);
        while self.effort.spent < until && self.effort.remains() {
            let effort = &*self.effort;
            let run = |number| {
                let mut learner = Learner::new(adversary, root, Rng::new(effort.spent, number));
                (learner.search(iterations, effort), learner.work)
            };
            let runs: Vec<_> = (0..LEARNERS).into_par_iter().map(run).collect();
            if !self.effort.spend(runs.iter().map(|(_, work)| work + 1).sum()) {
                return false;
            }
            let mut refutations = Vec::new();
            for line in runs.into_iter().filter_map(|(line, _)| line) {
                match self.adopt(root, &line, adversary, round) {
                    Ok(()) => return true,
                    Err(refutation) => refutations.extend(refutation),
                }
            }
            refutations.into_iter().for_each(|refutation| adversary.learn(*refutation));
        }
        false
    }

    /// Proves a line, if possible without its idle moves and with its rolls late.
    fn adopt(&mut self, root: &State, line: &[Move], adversary: &Adversary, round: Round) -> Tried {
        let neat = trimmed(root, line.to_vec(), adversary, self.effort);
        let neat = rolling_late(root, neat, adversary, self.effort);
        self.effort.spend((line.len() * line.len()) as u64);
        if neat != line && self.prove(root, &neat, adversary, round).is_ok() {
            return Ok(());
        }
        self.prove(root, line, adversary, round)
    }

    /// Proves a line that wins against the adversary, from its last move to its first.
    fn prove(&mut self, root: &State, line: &[Move], adversary: &Adversary, round: Round) -> Tried {
        let states = states(root, line, adversary);
        let intents = intents(&states, line);
        let ceiling = self.effort.restrict(round.allowance());
        let proof = (0..line.len()).rev().try_for_each(|index| {
            let (before, mv) = (&states[index], line[index]);
            let key = before.fingerprint();
            if self.strategy.contains_key(&key) {
                return Ok(());
            }
            for after in self.problem.outcomes(before, mv) {
                if !self.effort.spend(1) || self.strategy.len() >= MAX_STATES {
                    return Err(None);
                }
                let Some(Outcome { state: after, drew }) = after else { continue };
                self.draws |= drew;
                if !self.wins(&after, &intents[index + 1..], adversary, round) {
                    let refutation = Refutation { before: *before, mv, failure: after };
                    return Err(self.effort.remains().then(|| Box::new(refutation)));
                }
            }
            self.strategy.entry(key).or_insert(mv);
            Ok(())
        });
        self.effort.restore(ceiling);
        proof
    }

    /// Whether an outcome is won: by the rest of the line or, failing that, by a narrower search.
    fn wins(&mut self, state: &State, hint: &[Intent], outer: &Adversary, round: Round) -> bool {
        if !self.problem.goes_on(state) {
            return self.problem.is_won(state);
        }
        let key = state.fingerprint();
        if self.strategy.contains_key(&key) {
            return true;
        }
        if self.nesting == MAX_NESTING || self.failures.get(&key).is_some_and(|&it| it >= round) {
            return false;
        }
        self.nesting += 1;
        let hinted = follow(state, hint, outer);
        let mut answer = match hinted.map(|line| self.prove(state, &line, outer, round)) {
            Some(Ok(())) => Answer::Won,
            _ => Answer::Unknown,
        };
        let mut adversary = outer.for_another_root();
        for narrower in (0..=round.min(Round::WIDEST).0.saturating_sub(2)).map(Round) {
            if answer == Answer::Unknown && self.effort.remains() {
                answer = self.sweep(state, &mut adversary, narrower, narrower.taste(0));
            }
        }
        self.nesting -= 1;
        if answer != Answer::Won && self.effort.remains() && self.failures.len() < MAX_STATES {
            self.failures.insert(key, if answer == Answer::Lost { Round::ENDLESS } else { round });
        }
        answer == Answer::Won
    }
}
