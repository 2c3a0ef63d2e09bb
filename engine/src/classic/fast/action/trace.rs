//! Records a move's story, or compiles to nothing.

use super::Action;
use super::finds::Found;
use crate::Player;
use crate::classic::fast::StateIn;
use crate::classic::fast::auras::Passing;
use crate::classic::fast::parts::{BoonList, Field, Mark, MarkList, Set, Slot};
use crate::classic::fast::state::Stamp;
use crate::classic::language::{Effect, Passive, Query, Zone};
use crate::classic::story::CardSource;
use crate::classic::{Actor, CardId, Current, Event, EventKind, HandSlot, HiddenZone, Move, Story};

pub(super) trait Trace {
    const KEEPS_STORY: bool;

    /// Runs `record` if a story is being kept.
    fn with(&mut self, record: impl FnOnce(&mut Narrator));
}

pub(super) struct Silent;

impl Trace for Silent {
    const KEEPS_STORY: bool = false;

    #[inline(always)]
    fn with(&mut self, _record: impl FnOnce(&mut Narrator)) {}
}

pub(super) struct Narrator {
    story: Story,
    /// The events whose consequences are being told, innermost last.
    causes: Vec<usize>,
}

impl Trace for Narrator {
    const KEEPS_STORY: bool = true;

    fn with(&mut self, record: impl FnOnce(&mut Narrator)) {
        record(self);
    }
}

impl Narrator {
    /// Renumbers the stamps, so that the minions' ids are their ranks in a snapshot.
    pub fn start(state: &mut StateIn<'_>, mv: Move) -> Narrator {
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

    /// Follows a clause whose events start at `first`. Those that move cards set off no trigger.
    fn note_sources(&mut self, effect: &Effect, first: usize) {
        let Story { events, sources, .. } = &mut self.story;
        match effect {
            Effect::AddToHand { card: query, .. }
            | Effect::ShuffleIn(query)
            | Effect::SetSecret(query)
            | Effect::Discard(query) => {
                let is_evident = matches!(
                    query,
                    Query { from: Zone::List(_) | Zone::Of(_), only: None, random: None, .. }
                );
                let zone = HiddenZone::of(&query.from);
                sources.extend((first..events.len()).map(|event| CardSource {
                    event,
                    zone,
                    is_evident,
                }));
            }
            // Dice or hidden cards may have chosen among the cards that the branches name.
            Effect::OneOf(_) | Effect::If { .. } => {
                let within = sources.iter_mut().rev().take_while(|source| source.event >= first);
                within.for_each(|source| source.is_evident = false);
            }
            _ => {}
        }
    }

    /// Adds the minions of the final state, and the continuous effects that make a difference there.
    pub fn finish(mut self, state: &StateIn<'_>) -> Story {
        let minions = Player::BOTH.into_iter().flat_map(|player| state.row(player));
        self.story.minions = minions.map(|slot| state.actor(slot)).collect();
        let effects = |state: &StateIn<'_>| {
            Player::BOTH.map(|player| state.current(player, &mut Current::blank()))
        };
        let mut credit = |card: CardId, passives: &[Passive], counts: fn(&Passive) -> bool| {
            let passives = passives.iter().filter(|passive| counts(passive));
            self.story
                .abilities
                .extend(passives.filter_map(|it| state.card(card).ability_of_passive(it)));
        };
        let is_continuous = |passive: &Passive| {
            matches!(
                passive,
                Passive::Aura(_) | Passive::Enrage(_) | Passive::AttackIs(_) | Passive::Cost(_)
            )
        };
        for slot in state.marks[Mark::Shapes] | state.marks[Mark::Prices] {
            let mut without = *state;
            without.marks.remove(slot.set(), MarkList::PASSIVES);
            without.update_auras(&Passing::none());
            if let Some(card) = state.text_at(slot).filter(|_| effects(&without) != effects(state))
            {
                credit(card.id, &card.text.passives, is_continuous);
            }
        }
        for player in Player::BOTH {
            for (card, _) in state.seats[player].boons.iter() {
                let mut without = *state;
                without.seats[player].boons =
                    BoonList::without(state.seats[player].boons, |it| it == card);
                if effects(&without) != effects(state) {
                    credit(card, state.boon_passives(card), is_continuous);
                }
            }
            for card in state.hand(player).filter(|&card| state.discount(player, card) != 0) {
                credit(card, &state.card(card).text.passives, |it| {
                    matches!(it, Passive::Discount { .. })
                });
            }
        }
        self.story
    }
}

/// Where an event stands in the story, so that later ones can name it as their cause.
#[derive(Clone, Copy, Default)]
pub(super) struct Told(usize);

impl StateIn<'_> {
    pub(super) fn actor(&self, slot: Slot) -> Actor {
        let unit = &self.units[slot];
        let id = unit.stamp.0.checked_sub(Stamp::FIRST_CARD.0);
        Actor { card: unit.card, player: self.owner(slot), place: Some(slot.place()), id }
    }
}

impl<T: Trace> Action<'_, '_, T> {
    #[inline(always)]
    pub(super) fn tell(&mut self, event: impl FnOnce(&StateIn<'_>) -> EventKind) -> Told {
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

    #[inline(always)]
    pub(super) fn tell_taken(&mut self, player: Player, zone: &Zone, finds: &[Found]) {
        self.trace.with(|narrator| {
            let Some(from) = HiddenZone::of(zone) else { return };
            for &Found { card, .. } in finds {
                narrator.push(EventKind::Taken { player, card, from });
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
    pub(super) fn credit_clause<R>(
        &mut self,
        card: CardId,
        effect: &Effect,
        run: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let mut events_before = 0;
        self.trace.with(|narrator| events_before = narrator.story.events.len());
        let result = run(self);
        self.trace.with(|narrator| {
            let mut told = narrator.story.events[events_before..].iter();
            let tells = told.any(|event| !matches!(event.kind, EventKind::HealingSkipped(_)));
            if tells || *effect == Effect::Cancel {
                narrator.story.abilities.extend(self.state.card(card).ability_of_clause(effect));
            }
            narrator.note_sources(effect, events_before);
        });
        result
    }

    #[inline(always)]
    pub(super) fn credit_passive(&mut self, card: CardId, passive: &Passive) {
        self.trace.with(|narrator| {
            narrator.story.abilities.extend(self.state.card(card).ability_of_passive(passive));
        });
    }

    /// The first of these characters' passives that `wanted` picks, which counts as at work.
    #[inline(never)]
    pub(super) fn passive_at_work<R>(
        &mut self,
        holders: Set,
        wanted: impl Fn(&Passive) -> Option<R>,
    ) -> Option<(Slot, R)> {
        let (slot, card, passive, found) = holders.into_iter().find_map(|slot| {
            let card = self.state.text_at(slot)?;
            card.text.passives.iter().find_map(|it| Some((slot, card.id, it, wanted(it)?)))
        })?;
        self.credit_passive(card, passive);
        Some((slot, found))
    }
}
