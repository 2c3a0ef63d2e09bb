//! The real game's deeds and options, as moves of the rules.

use std::collections::BTreeSet;

use stoker_engine::classic::log::Operation;
use stoker_engine::classic::{Choice, HandSlot, Kind, Move, Place, Snapshot, State, Target};
use stoker_engine::{Game, MoveSet};

use super::mismatch::{Mismatch, Topic};
use crate::import::recording::{EntityId, Use};
use crate::import::scene::{Action, Card, Deed, Scene, Seat};

/// The moves that an action may have been. There are two where a choice is not recorded, and none
/// if it names something that is not there.
pub fn candidates(before: &Scene, action: &Action) -> Vec<Move> {
    let seat = &before.seats[before.mover];
    let only = match action.deed {
        Deed::End => Some(Move::End),
        Deed::Mulligan => {
            let kept = &action.after.seats[before.mover];
            let slots = (0..u8::BITS).zip(&seat.hand);
            let replaced = slots.filter(|(_, held)| kept.slot_of(held.card.entity).is_none());
            Some(Move::Mulligan(replaced.map(|(slot, _)| 1 << slot).sum()))
        }
        Deed::Pick(card) => {
            let mut deck = (1..=u8::MAX).zip(&seat.deck);
            deck.find(|(_, it)| it.entity == card).map(|(number, _)| Move::Pick(number))
        }
        Deed::Use(used, place) => {
            let card = seat.slot_of(used.entity).and_then(|slot| seat.hand[slot].card.face);
            let at = place.filter(|_| card.is_some_and(|it| it.card().kind == Kind::Minion));
            let choices = match used.choice {
                _ if !card.is_some_and(|it| it.card().is_choose_one()) => &[None][..],
                None => &[Some(Choice::First), Some(Choice::Second)],
                Some(_) => &[used.choice],
            };
            let with = |&choice| to_move(before, Use { choice, ..used }, at);
            return choices.iter().filter_map(with).collect();
        }
    };
    only.into_iter().collect()
}

fn to_move(scene: &Scene, used: Use, at: Option<Place>) -> Option<Move> {
    let (own, enemy) = (&scene.seats[scene.mover], &scene.seats[scene.mover.opponent()]);
    let aim = |entity| {
        let friend = own.place_of(entity).map(Target::Friendly);
        friend.or_else(|| enemy.place_of(entity).map(Target::Enemy))
    };
    let target = match used.target {
        Some(entity) => Some(aim(entity)?),
        None => None,
    };
    if let Some(slot) = own.slot_of(used.entity) {
        Some(Move::Play { slot: HandSlot(slot.try_into().ok()?), choice: used.choice, at, target })
    } else if used.entity == own.power.entity {
        Some(Move::Power { target })
    } else {
        let (attacker, defender) = (own.place_of(used.entity)?, enemy.place_of(used.target?)?);
        Some(Move::Attack { attacker, defender })
    }
}

/// The rolls with which a mulligan's cards go to their places in the later deck.
pub fn mulligan_rolls(before: &Seat, after: &Seat) -> Vec<u32> {
    let depth = |deck: &[Card], card| deck.iter().position(|it| it.entity == card);
    let hand = before.hand.iter().map(|held| held.card.entity);
    let depths: Vec<usize> = hand.filter_map(|card: EntityId| depth(&after.deck, card)).collect();
    let roll = |(index, &depth): (usize, &usize)| {
        let still_to_come_above = depths[index + 1..].iter().filter(|&&it| it < depth).count();
        (depth - still_to_come_above) as u32
    };
    depths.iter().enumerate().map(roll).collect()
}

/// The moves that only the rules allow, and those that only the server does. Its lists have no
/// places for minions, so all go rightmost here.
pub struct Disputed {
    pub ours: Vec<Move>,
    pub real: Vec<Move>,
    /// How many of the server's name something that is not there.
    pub strange: usize,
}

impl Disputed {
    pub fn new(state: &State, scene: &Scene, options: &[Use]) -> Option<Disputed> {
        let seat = &scene.seats[scene.mover];
        let rightmost = Place((seat.board.len() + 1) as u8);
        let is_listed = |mv: &Move| match *mv {
            Move::Play { at, .. } => at.is_none_or(|place| place == rightmost),
            _ => *mv != Move::End,
        };
        let ours: BTreeSet<_> = state.legal_moves().iter().filter(is_listed).collect();
        let real = options.iter().map(|&used| {
            let card = seat.slot_of(used.entity).and_then(|slot| seat.hand[slot].card.face);
            let is_minion = card.is_some_and(|it| it.card().kind == Kind::Minion);
            to_move(scene, used, is_minion.then_some(rightmost))
        });
        let strange = real.clone().filter(Option::is_none).count();
        let real: BTreeSet<_> = real.flatten().collect();
        (ours != real || strange > 0).then(|| Disputed {
            ours: ours.difference(&real).copied().collect(),
            real: real.difference(&ours).copied().collect(),
            strange,
        })
    }

    pub fn mismatch(&self, state: &Snapshot) -> Mismatch {
        let [ours, mut real] = [&self.ours, &self.real]
            .map(|moves| moves.iter().map(|&mv| words(state, mv)).collect::<Vec<_>>());
        real.extend((self.strange > 0).then(|| STRANGE.into()));
        Mismatch { topic: Topic::Moves, ours, real }
    }
}

pub const STRANGE: &str = "a move with something that is not there";

pub fn words(before: &Snapshot, mv: Move) -> String {
    Operation::new(before, mv).map_or_else(|_| STRANGE.into(), |operation| operation.to_string())
}
