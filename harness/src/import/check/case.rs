//! A difference as a small log that expects the real values.
//!
//! The real game cannot be asked about a smaller position. So only bystanders are taken out: cards
//! that took no part there, and without which the rules differ from it in just the same way.

use std::fmt::Write;

use stoker_engine::classic::log::{Expectation, Log};
use stoker_engine::classic::{Place, State};
use stoker_engine::{Game, Player};

use super::mismatch::{Mismatch, Topic};
use super::moves::{Disputed, STRANGE};
use super::set_up::set_up;
use super::trial::{Attempt, Effort, Trial};
use super::{Checked, Difference, Site};
use crate::import::recording::EntityId;
use crate::import::scene::{Action, Deed, Scene};

/// A real action between its two scenes, from which cards can be taken.
#[derive(Clone)]
struct Excerpt {
    before: Scene,
    action: Action,
}

/// How the rules differ from an excerpt.
struct Evidence {
    start: State,
    /// `None` for a difference in the legal moves.
    attempt: Option<Attempt>,
    mismatches: Vec<Mismatch>,
}

impl Checked<'_> {
    pub fn case(&self, difference: &Difference) -> String {
        let action = self.timeline.actions[difference.action].clone();
        let (start, before) = match difference.site {
            Site::Outcome(state) => (state, self.timeline.before(difference.action).clone()),
            Site::Options(state) => (state, action.after.clone()),
        };
        let (mut excerpt, effort) = (Excerpt { before, action }, Effort::default());
        let examine = |excerpt: &Excerpt, start| self.examine(excerpt, start, difference, &effort);
        let mut evidence = examine(&excerpt, start);
        for bystander in excerpt.bystanders(&difference.site) {
            let smaller = excerpt.without(bystander);
            let other = set_up(&smaller.before, &self.stand_ins).map(|it| examine(&smaller, it));
            if let Some(other) = other.filter(|other| other.gist() == evidence.gist()) {
                (excerpt, evidence) = (smaller, other);
            }
        }
        evidence.log()
    }

    fn examine(
        &self,
        Excerpt { before, action }: &Excerpt,
        start: State,
        difference: &Difference,
        effort: &Effort,
    ) -> Evidence {
        if let Site::Options(_) = difference.site {
            let disputed = Disputed::new(&start, before, action.options.as_deref().unwrap_or(&[]));
            let mismatches = disputed.iter().map(|it| it.mismatch(&start.snapshot())).collect();
            return Evidence { start, attempt: None, mismatches };
        }
        let attempt =
            Trial { state: &start, before, action, stand_ins: &self.stand_ins, effort }.run();
        Evidence { start, mismatches: attempt.mismatches.clone(), attempt: Some(attempt) }
    }
}

impl Excerpt {
    /// Secrets and weapons stay, as do minions with auras: the real game may have gone by them.
    fn bystanders(&self, site: &Site) -> Vec<EntityId> {
        let mut bystanders = Vec::new();
        for (before, after) in self.before.seats.iter().zip(&self.action.after.seats) {
            let deck = before.deck.iter().rev().filter(|it| after.deck.contains(it));
            let hand = before.hand.iter().filter(|it| after.hand.contains(it)).map(|it| &it.card);
            let board =
                before.board.iter().filter(|it| !it.affects_others && after.board.contains(it));
            bystanders.extend(deck.chain(hand).map(|card| card.entity));
            bystanders.extend(board.map(|minion| minion.entity));
        }
        if let Site::Outcome(_) = site {
            bystanders.retain(|entity| !self.action.course.sources.contains(entity));
        }
        bystanders
    }

    fn without(&self, entity: EntityId) -> Excerpt {
        let Excerpt { mut before, mut action } = self.clone();
        for player in Player::BOTH {
            let Some(gone) = before.seats[player].place_of(entity) else { continue };
            let close_up = |place: &mut Place| place.0 -= u8::from(*place > gone);
            let hits = action.course.hits.iter_mut().filter(|(side, _)| *side == player);
            hits.for_each(|(_, place)| close_up(place));
            if let (Deed::Use(_, Some(place)), true) = (&mut action.deed, player == before.mover) {
                close_up(place);
            }
        }
        for seat in before.seats.iter_mut().chain(&mut action.after.seats) {
            seat.deck.retain(|card| card.entity != entity);
            seat.hand.retain(|held| held.card.entity != entity);
            seat.board.retain(|minion| minion.entity != entity);
        }
        if let Some(options) = &mut action.options {
            options.retain(|used| used.entity != entity && used.target != Some(entity));
        }
        Excerpt { before, action }
    }
}

impl Evidence {
    fn gist(&self) -> Vec<[Vec<&String>; 2]> {
        self.mismatches.iter().map(Mismatch::gist).collect()
    }

    fn log(&self) -> String {
        let start = self.start.snapshot();
        let mut log = Log::new(&start.position).expect("a simulator has held this position");
        let is_refused = self.mismatches.iter().any(|it| it.topic == Topic::Moves);
        let played = self.attempt.as_ref().filter(|_| !is_refused);
        let mut agreed = Vec::new();
        if let Some(attempt @ Attempt { mv: Some(mv), .. }) = played {
            log.push(&start, *mv, &attempt.rolls).expect("a legal move can be written");
            agreed
                .extend(Expectation::of_answer(&attempt.state.snapshot()).map(|it| it.to_string()));
        }

        let mut text = String::new();
        self.mismatches.iter().for_each(|mismatch| _ = writeln!(text, "# {mismatch}"));
        text += &log.to_string();
        let topics: Vec<_> = self.mismatches.iter().map(|it| it.topic.to_string()).collect();
        agreed.retain(|line| !topics.iter().any(|topic| line.starts_with(topic)));
        let real = self.mismatches.iter().flat_map(Mismatch::expectations);
        // No line asserts that a move is legal, so the case makes one that only the game allows.
        let moves = self.mismatches.iter().filter(|it| it.topic == Topic::Moves);
        let allowed = moves.flat_map(|it| &it.real).find(|&words| words != STRANGE).cloned();
        for line in real.chain(agreed.iter().map(|line| format!("expect {line}"))).chain(allowed) {
            _ = writeln!(text, "{line}");
        }
        text
    }
}
