//! Records a move's story, or compiles to nothing.

use super::Action;
use crate::Player;
use crate::classic::fast::State;
use crate::classic::fast::parts::{Mark, MarkList, Set, Slot};
use crate::classic::language::Effect;
use crate::classic::{Ability, Actor, CardId, Event, EventKind, Story};

pub(super) trait Trace {
    /// Runs `record` if a story is being kept.
    fn with(&mut self, record: impl FnOnce(&mut Narrator));
}

pub(super) struct Silent;

impl Trace for Silent {
    #[inline(always)]
    fn with(&mut self, _record: impl FnOnce(&mut Narrator)) {}
}

#[derive(Default)]
pub(super) struct Narrator {
    story: Story,
    /// The events whose consequences are being told, innermost last.
    causes: Vec<usize>,
}

impl Trace for Narrator {
    fn with(&mut self, record: impl FnOnce(&mut Narrator)) {
        record(self);
    }
}

impl Narrator {
    fn push(&mut self, kind: EventKind) {
        self.story.events.push(Event { cause: self.causes.last().copied(), kind });
    }

    /// Adds the continuous effects that make a difference in the final state.
    pub fn finish(mut self, state: &State) -> Story {
        let current = |state: &State| Player::BOTH.map(|player| state.current(player));
        for slot in state.marks[Mark::Shapes] | state.marks[Mark::Prices] {
            let mut without = *state;
            let text = [Mark::Shapes, Mark::ShapesByHealth, Mark::Prices];
            without.marks.remove(slot.set(), MarkList::from_marks(&text));
            without.update_auras();
            if current(&without) != current(state) {
                self.story.abilities.push(Ability::passive(state.units[slot].card));
            }
        }
        for player in Player::BOTH {
            for card in state.hand(player) {
                if state.own_discount(player, card.card()) > 0 {
                    self.story.abilities.push(Ability::passive(card));
                }
            }
        }
        self.story
    }
}

/// Where an event stands in the story, so that later ones can name it as their cause.
#[derive(Clone, Copy, Default)]
pub(super) struct Told(usize);

impl State {
    pub(super) fn actor(&self, slot: Slot) -> Actor {
        Actor { card: self.units[slot].card, player: self.owner(slot), place: Some(slot.place()) }
    }
}

impl<T: Trace> Action<'_, T> {
    #[inline(always)]
    pub(super) fn tell(&mut self, event: impl FnOnce(&State) -> EventKind) -> Told {
        let mut told = Told::default();
        self.trace.with(|narrator| {
            told = Told(narrator.story.events.len());
            narrator.push(event(self.state));
        });
        told
    }

    #[inline(always)]
    pub(super) fn tell_each(&mut self, characters: Set, event: impl Fn(Actor) -> EventKind) {
        self.trace.with(|narrator| {
            for slot in self.state.by_age(characters) {
                narrator.push(event(self.state.actor(slot)));
            }
        });
    }

    #[inline(always)]
    pub(super) fn tell_stats(&mut self, characters: Set) {
        self.trace.with(|narrator| {
            for slot in self.state.by_age(characters) {
                let (target, unit) = (self.state.actor(slot), &self.state.units[slot]);
                let (attack, health) = (unit.attack.into(), unit.health.into());
                narrator.push(EventKind::StatsChanged { target, attack, health });
            }
        });
    }

    /// Tells whatever `consequences` does as caused by an earlier event.
    #[inline(always)]
    pub(super) fn because<R>(
        &mut self,
        cause: Told,
        consequences: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.trace.with(|narrator| narrator.causes.push(cause.0));
        let result = consequences(self);
        self.trace.with(|narrator| _ = narrator.causes.pop());
        result
    }

    /// Runs a clause, and counts it as having made a difference if it told of any.
    #[inline(always)]
    pub(super) fn credit_clause(
        &mut self,
        card: CardId,
        effect: &Effect,
        run: impl FnOnce(&mut Self),
    ) {
        let mut events_before = 0;
        self.trace.with(|narrator| events_before = narrator.story.events.len());
        run(self);
        self.trace.with(|narrator| {
            if narrator.story.events.len() > events_before {
                narrator.story.abilities.extend(Ability::clause(card, effect));
            }
        });
    }

    #[inline(always)]
    pub(super) fn credit_passive(&mut self, card: CardId) {
        self.trace.with(|narrator| narrator.story.abilities.push(Ability::passive(card)));
    }
}
