//! An agent's line within a limit of time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use stoker_engine::classic::{Move, State, View};
use stoker_engine::{Game, Rng};

use super::{Advice, Course};
use crate::agent::{Agent, Candidate, Evaluate};
use crate::classic::strategy::Strategist;

/// Whoever chooses the moves of a line.
pub trait Counsel<G: Evaluate> {
    /// As [`Agent::analyse`], but a search gives its estimates so far once `stopped` holds.
    fn weigh_moves(
        &self,
        view: &G::View,
        rng: &mut Rng,
        stopped: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Candidate<G::Move>>;

    /// Learns how its move went.
    fn follow(&mut self, _step: &Advice<G>) {}
}

impl<G: Evaluate> Counsel<G> for Agent {
    fn weigh_moves(
        &self,
        view: &G::View,
        rng: &mut Rng,
        stopped: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Candidate<G::Move>> {
        self.analyse_until::<G>(view, rng, stopped)
    }
}

impl Counsel<State> for Strategist {
    fn weigh_moves(
        &self,
        view: &View,
        rng: &mut Rng,
        stopped: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Candidate<Move>> {
        self.analyse(view, rng, stopped)
    }

    fn follow(&mut self, Advice { before, mv, rolls, .. }: &Advice<State>) {
        self.witness(before.mover(), before, *mv, rolls);
    }
}

impl<G: Evaluate> Course<G> {
    /// The next move, for which the counsel may take a third of the time until the deadline: nobody
    /// knows how many will follow. Also tells whether that, or `stopped`, cut its search short.
    pub fn step_by(
        &mut self,
        counsel: &mut impl Counsel<G>,
        deadline: Instant,
        stopped: &(dyn Fn() -> bool + Sync),
    ) -> Option<(Advice<G>, bool)> {
        let now = Instant::now();
        let (until, was_cut) =
            (now + deadline.saturating_duration_since(now) / 3, AtomicBool::new(false));
        let is_due = || {
            let is_due = Instant::now() >= until || stopped();
            was_cut.fetch_or(is_due, Relaxed) || is_due
        };
        let step = self.step(|view, rng| counsel.weigh_moves(view, rng, &is_due))?;
        counsel.follow(&step);
        Some((step, was_cut.into_inner()))
    }
}
