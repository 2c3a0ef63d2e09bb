//! The events of a `classic` move that a simulator has made.
//!
//! Only the fast engine traces, so it makes the move again from the snapshot before. Each move
//! stands alone: one that the fast engine makes differently spoils no other.

use std::iter::successors;
use std::panic::catch_unwind;

use stoker_engine::classic::log::Step;
use stoker_engine::classic::{Actor, CardId, Event, EventKind, Overflow, Snapshot, State, Story};
use stoker_engine::{Chance, Game, Outcome};

use super::story::Telling;

const LOOP_STOPS: &str = "The loop stops here: no hit is dealt, so nothing triggers again.";
const LOOP_IS_CUT: &str = "The loop stops here: the rules allow an action no more triggers.";

/// Outcomes that are known beforehand. One that is missing or does not fit counts as 0.
pub struct Rolls<I>(pub I);

impl<I: Iterator<Item = u32>> Chance for Rolls<I> {
    fn pick(&mut self, candidates: u32) -> u32 {
        self.0.next().filter(|&roll| roll < candidates).unwrap_or(0)
    }
}

pub struct Retelling {
    pub story: Story,
    /// Whether it ends in the very snapshot. Simulators may stop at different points of an overflow.
    pub is_exact: bool,
    pub overflow: Option<Overflow>,
}

impl Retelling {
    /// `None` if the fast engine refuses, panics, or does not arrive at `after`.
    pub fn new(before: &Snapshot, step: &Step, after: &Snapshot) -> Option<Retelling> {
        let played = catch_unwind(|| {
            let mut game = State::within(&before.position.format, &before.position).ok()?;
            let mut rolls = Rolls(step.rolls.iter().map(|roll| roll.picked));
            Some((game.play_traced(step.mv, &mut rolls).ok()?, game.snapshot(), game.overflow()))
        });
        let (story, reached, overflow) = played.ok()??;
        let both_overflow = [reached.outcome, after.outcome] == [Some(Outcome::Overflow); 2];
        let is_exact = reached == *after;
        (is_exact || both_overflow).then_some(Retelling { story, is_exact, overflow })
    }

    /// The engine puts a death under the action that it ends. A reader wants the fatal blow.
    pub fn tell(&self, sentence: impl Fn(EventKind) -> String) -> Telling {
        let events = &self.story.events;
        let told = events.iter().enumerate().map(|(index, event)| {
            let blow = match event.kind {
                EventKind::Died(victim) => fatal_event(&events[..index], victim),
                _ => None,
            };
            (sentence(event.kind), blow.or(event.cause))
        });
        let mut telling = Telling::new(told.collect());
        for index in (0..events.len()).filter(|&index| stops_loop(events, index)) {
            telling.remark(index, LOOP_STOPS);
        }
        if let Some(Overflow::Triggers(_)) = self.overflow {
            let last = events.iter().rposition(|it| matches!(it.kind, EventKind::Triggered(_)));
            last.into_iter().for_each(|index| telling.remark(index, LOOP_IS_CUT));
        }
        telling
    }
}

/// The event since which a character has been dying. The loss of an aura has none.
fn fatal_event(events: &[Event], victim: Actor) -> Option<usize> {
    use EventKind::*;
    let is_victim =
        |it: Actor| it.id == victim.id && (it.id.is_some() || it.player == victim.player);
    let (mut blow, mut mark) = (None, None);
    for (index, event) in events.iter().enumerate() {
        match event.kind {
            Damaged { target, health, .. }
            | Healed { target, health, .. }
            | StatsChanged { target, health, .. }
                if is_victim(target) =>
            {
                blow = blow.or(Some(index)).filter(|_| health <= 0);
            }
            Marked(target) if is_victim(target) => mark = mark.or(Some(index)),
            _ => {}
        }
    }
    blow.into_iter().chain(mark).min()
}

/// Whether an event cancels the hit of a trigger that has been setting itself off.
fn stops_loop(events: &[Event], index: usize) -> bool {
    use EventKind::*;
    let cancels = match events[index].kind {
        HealingSkipped(_) | Unharmed(_) => true,
        SecretRevealed(secret) => secret.card == CardId::IceBlock,
        _ => false,
    };
    let causes = successors(events[index].cause, |&cause| events[cause].cause);
    let mut triggers = causes.filter_map(|cause| match events[cause].kind {
        Triggered(actor) => Some((actor.card, actor.id)),
        _ => None,
    });
    cancels && triggers.next().is_some_and(|last| triggers.any(|earlier| earlier == last))
}
