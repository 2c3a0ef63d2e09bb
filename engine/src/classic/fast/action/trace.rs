//! Records a move's story, or compiles to nothing.

use super::Action;
use crate::Player;
use crate::classic::fast::State;
use crate::classic::fast::parts::{Field, Mark, MarkList, Set, Slot};
use crate::classic::fast::state::Stamp;
use crate::classic::language::Effect;
use crate::classic::{Ability, Actor, CardId, Event, EventKind, HandSlot, Move, Story};

pub(super) trait Trace {
    /// Runs `record` if a story is being kept.
    fn with(&mut self, record: impl FnOnce(&mut Narrator));
}

pub(super) struct Silent;

impl Trace for Silent {
    #[inline(always)]
    fn with(&mut self, _record: impl FnOnce(&mut Narrator)) {}
}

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
    /// Renumbers the stamps, so that the minions' ids are their ranks in a snapshot.
    pub fn start(state: &mut State, mv: Move) -> Narrator {
        state.renumber();
        let mut kept_cards: [Vec<_>; 2] =
            state.seats.each_ref().map(|seat| seat.hand.all().map(HandSlot::from).collect());
        kept_cards[state.mover].retain(|&held| match mv {
            Move::Play { slot, .. } => held != slot,
            Move::Mulligan(slots) => u32::from(slots) >> held.0 & 1 == 0,
            _ => true,
        });
        Narrator { story: Story { kept_cards, ..Story::default() }, causes: Vec::new() }
    }

    fn push(&mut self, mut kind: EventKind) {
        let cause = self.causes.last().copied();
        if let (EventKind::Deathrattle(actor), Some(EventKind::Died(dead))) =
            (&mut kind, cause.map(|cause| self.story.events[cause].kind))
        {
            actor.id = dead.id;
        }
        self.story.events.push(Event { cause, kind });
    }

    /// Adds the minions of the final state, and the continuous effects that make a difference there.
    pub fn finish(mut self, state: &State) -> Story {
        let minions = Player::BOTH.into_iter().flat_map(|player| state.row(player));
        self.story.minions = minions.map(|slot| state.actor(slot)).collect();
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
        let unit = &self.units[slot];
        let id = unit.stamp.0.checked_sub(Stamp::FIRST_CARD.0);
        Actor { card: unit.card, player: self.owner(slot), place: Some(slot.place()), id }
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

    /// For a card that an effect takes. Those that the move itself names are noted at the start.
    #[inline(always)]
    pub(super) fn note_leaving_hand(&mut self, player: Player, slot: Field) {
        self.trace.with(|narrator| {
            let (kept, HandSlot(index)) = (&mut narrator.story.kept_cards[player], slot.into());
            if usize::from(index) < kept.len() {
                kept.remove(index.into());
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
            let mut told = narrator.story.events[events_before..].iter();
            if told.any(|event| !matches!(event.kind, EventKind::HealingSkipped(_))) {
                narrator.story.abilities.extend(Ability::clause(card, effect));
            }
        });
    }

    #[inline(always)]
    pub(super) fn credit_passive(&mut self, card: CardId) {
        self.trace.with(|narrator| narrator.story.abilities.push(Ability::passive(card)));
    }
}
