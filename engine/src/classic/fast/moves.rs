//! Counts the legal moves, and finds the n-th, without listing them.

use super::State;
use super::legality::Aim;
use super::parts::{HandSlots, Mark, Set};
use super::tables::{Offer, offer};
use crate::classic::{CardId, Choice, HandSlot, Move, Phase, Place, Target, limits};
use crate::{MoveSet, Player};

/// The legal moves of a [`State`], as counts and sets of characters.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    state: &'a State,
    /// The cards that may have moves.
    candidates: HandSlots,
    /// The number of moves of the card in each hand slot.
    per_card: [u16; limits::HAND],
    /// The moves come in runs: ending the turn, plays, the power, attacks.
    power_start: u32,
    attacks_start: u32,
    len: u32,
}

impl<'a> Moves<'a> {
    #[inline]
    pub(super) fn new(state: &'a State) -> Moves<'a> {
        let seat = &state.seats[state.mover];
        let priced = state.has_price_changes(state.mover);
        let candidates =
            if priced { seat.hand.slots() } else { seat.hand.listed_within(seat.mana) };
        let mut moves = Moves {
            state,
            candidates,
            per_card: [0; limits::HAND],
            power_start: 0,
            attacks_start: 0,
            len: 0,
        };
        if state.outcome.is_some() || state.phase != Phase::Main {
            moves.len = state.answers();
            return moves;
        }

        let places = state.free_places();
        let mut count = 1;
        for slot in candidates {
            let card = seat.hand.card(slot);
            let offer = offer(card);
            let ways = if priced | offer.irregular {
                state.count_irregular(card, state.cost(state.mover, slot))
            } else {
                state.regular_aim(offer).ways() * if offer.is_minion { places } else { 1 }
            };
            moves.per_card[usize::from(slot.0)] = ways as u16;
            count += ways;
        }
        moves.power_start = count;
        moves.attacks_start = count + state.count_power();
        moves.len = moves.attacks_start + state.attackers().len() * state.defenders().len();
        moves
    }

    #[inline]
    fn nth_play(&self, mut n: u32) -> Option<Move> {
        for slot in self.candidates {
            let ways = u32::from(self.per_card[usize::from(slot.0)]);
            if n < ways {
                return Some(self.state.nth_way(slot, n));
            }
            n -= ways;
        }
        None
    }
}

impl MoveSet for Moves<'_> {
    type Move = Move;

    #[inline]
    fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Move> {
        if index >= self.len() {
            return None;
        }
        let (state, n) = (self.state, index as u32);
        match state.phase {
            Phase::Mulligan => Some(Move::Mulligan(n as u8)),
            Phase::Tracking => Some(Move::Pick(n as u8 + 1)),
            Phase::Main if n == 0 => Some(Move::End),
            Phase::Main if n < self.power_start => self.nth_play(n - 1),
            Phase::Main if n < self.attacks_start => {
                let aim = state.quick_aim(state.seats[state.mover].power);
                Some(Move::Power { target: state.nth_target(aim.targets, n - self.power_start) })
            }
            Phase::Main => Some(state.nth_attack(n - self.attacks_start)),
        }
    }
}

impl State {
    /// The number of moves outside the main phase.
    #[cold]
    fn answers(&self) -> u32 {
        match self.phase {
            Phase::Mulligan if self.outcome.is_none() => 1 << self.seats[self.mover].hand.len(),
            Phase::Tracking if self.outcome.is_none() => self.tracked_cards() as u32,
            _ => 0,
        }
    }

    /// The number of places that a new minion could take.
    #[inline]
    fn free_places(&self) -> u32 {
        let seat = &self.seats[self.mover];
        if seat.has_room() { u32::from(seat.row.len()) + 1 } else { 0 }
    }

    #[inline]
    fn regular_aim(&self, offer: &Offer) -> Aim {
        let named = (self.side(self.mover) & offer.own_targets)
            | (self.visible_enemies() & offer.enemy_targets);
        let targets = named - self.marks[Mark::Elusive].when(offer.needs_target);
        Aim { targets, needs_target: offer.needs_target }
    }

    /// The aim of a card that offers no choice.
    #[inline]
    fn quick_aim(&self, card: CardId) -> Aim {
        let offer = offer(card);
        if offer.irregular { self.aim(card.card(), None) } else { self.regular_aim(offer) }
    }

    fn count_irregular(&self, id: CardId, cost: i32) -> u32 {
        let card = id.card();
        if self.check_usable(card, cost).is_err() {
            return 0;
        }
        let mut ways = self.quick_aim(id).ways();
        if card.is_choose_one() {
            ways += self.aim(card, Some(Choice::Second)).ways();
        }
        ways * if offer(id).is_minion { self.free_places() } else { 1 }
    }

    #[inline]
    fn count_power(&self) -> u32 {
        let seat = &self.seats[self.mover];
        let offer = offer(seat.power);
        let ready = !self.this_turn.power_used & (offer.base_cost <= seat.mana as i8);
        if offer.irregular && ready {
            return self.count_irregular(seat.power, offer.base_cost.into());
        }
        self.regular_aim(offer).ways() * u32::from(ready)
    }

    /// A card's moves run by choice, then by place, then by target.
    #[inline]
    fn nth_way(&self, slot: HandSlot, mut n: u32) -> Move {
        let id = self.seats[self.mover].hand.card(slot);
        let is_minion = offer(id).is_minion;
        let (mut aim, mut choice) = (self.quick_aim(id), None);
        if offer(id).irregular && id.card().is_choose_one() {
            let first_ways = aim.ways() * if is_minion { self.free_places() } else { 1 };
            choice = Some(if n < first_ways { Choice::First } else { Choice::Second });
            if n >= first_ways {
                n -= first_ways;
                aim = self.aim(id.card(), choice);
            }
        }
        let ways = aim.ways();
        let at = is_minion.then_some(Place((n / ways) as u8 + 1));
        Move::Play { slot, choice, at, target: self.nth_target(aim.targets, n % ways) }
    }

    #[inline]
    fn nth_target(&self, targets: Set, n: u32) -> Option<Target> {
        if targets.is_empty() {
            return None;
        }
        let friendly = (targets & self.side(self.mover)).len();
        let (player, n) =
            if n < friendly { (self.mover, n) } else { (self.mover.opponent(), n - friendly) };
        let place = self.nth_place(player, targets, n);
        Some(if player == self.mover { Target::Friendly(place) } else { Target::Enemy(place) })
    }

    #[inline]
    fn nth_attack(&self, n: u32) -> Move {
        let defenders = self.defenders();
        Move::Attack {
            attacker: self.nth_place(self.mover, self.attackers(), n / defenders.len()),
            defender: self.nth_place(self.mover.opponent(), defenders, n % defenders.len()),
        }
    }

    #[inline]
    fn nth_place(&self, player: Player, characters: Set, n: u32) -> Place {
        self.seats[player].row.nth_place(characters, n)
    }
}
