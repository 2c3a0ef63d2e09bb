//! Counts the legal moves, and finds the n-th, without listing them.

use super::State;
use super::legality::Aim;
use super::parts::{HandSlots, Mark, MoveCounts, Set};
use super::tables::{Offer, Use, offer};
use crate::MoveSet;
use crate::classic::{CardId, Choice, HandSlot, Move, Phase, Place, Target};

/// The legal moves of a [`State`], as counts and sets of characters.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    state: &'a State,
    plays: MoveCounts,
    attackers: Set,
    defenders: Set,
    /// The moves come in runs: ending the turn, plays, the power, attacks. Outside the main phase
    /// the first three are empty, and answers take the place of attacks.
    power_start: u32,
    attacks_start: u32,
    len: u32,
}

impl<'a> Moves<'a> {
    #[inline(always)]
    pub(super) fn new(state: &'a State) -> Moves<'a> {
        let (attackers, defenders) = (state.attackers(), state.defenders());
        let plays = MoveCounts::default();
        let none =
            Moves { state, plays, attackers, defenders, power_start: 0, attacks_start: 0, len: 0 };
        if state.outcome.is_some() || state.phase != Phase::Main {
            return Moves { len: state.count_answers(), ..none };
        }
        let plays = state.count_plays();
        let power_start = 1 + plays.total();
        let attacks_start = power_start + state.count_power();
        let len = attacks_start + attackers.len_on(false) * defenders.len_on(true);
        Moves { plays, power_start, attacks_start, len, ..none }
    }

    #[inline]
    fn nth_attack(&self, n: u32) -> Move {
        let defenders = self.defenders.len_on(true);
        Move::Attack {
            attacker: self.attackers.nth_on(false, n / defenders),
            defender: self.defenders.nth_on(true, n % defenders),
        }
    }
}

impl MoveSet for Moves<'_> {
    type Move = Move;

    #[inline]
    fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<Move> {
        if index >= self.len() {
            return None;
        }
        let (state, n) = (self.state, index as u32);
        Some(if n >= self.power_start {
            if n < self.attacks_start {
                let aim = state.quick_aim(state.seats[state.mover].power);
                Move::Power { target: nth_target(aim, n - self.power_start) }
            } else {
                match state.phase {
                    Phase::Main => self.nth_attack(n - self.attacks_start),
                    Phase::Mulligan => Move::Mulligan(n as u8),
                    Phase::Tracking => Move::Pick(n as u8 + 1),
                }
            }
        } else if n == 0 {
            Move::End
        } else {
            let (slot, n) = self.plays.locate(n - 1);
            state.nth_play(slot, n)
        })
    }
}

impl State {
    #[cold]
    fn count_answers(&self) -> u32 {
        match self.phase {
            Phase::Mulligan if self.outcome.is_none() => 1 << self.seats[self.mover].hand.len(),
            Phase::Tracking if self.outcome.is_none() => self.tracked_cards() as u32,
            _ => 0,
        }
    }

    /// The number of places that a new minion could take: 0 on a full board.
    #[inline]
    fn free_places(&self) -> u32 {
        self.characters().len_on(false) % 8
    }

    /// Counts the moves of all regular cards together, with no branch on any one of them.
    #[inline(always)]
    fn count_plays(&self) -> MoveCounts {
        let seat = &self.seats[self.mover];
        let hand = &seat.hand;
        let mut affordable = hand.listed_within(seat.mana);
        let mut irregular = affordable.and(hand.with_use(Use::Irregular));
        if self.has_price_changes(self.mover) || self.marks[Mark::Elusive].any() {
            (affordable, irregular) = self.sort_hand_slowly();
        }
        let regular = affordable.without(irregular);

        let visible = self.visible();
        let targets = hand.with_use(Use::Once).each(1)
            + hand.with_use(Use::AtOwnMinions).each(self.characters().len_on(false) - 1)
            + hand.with_use(Use::AtEnemyHero).each(visible.meets(Set::HEROES & Set::ENEMY).into())
            + hand.with_use(Use::AtEnemyMinions).each((visible & Set::MINIONS).len_on(true));
        let minions = regular.and(hand.with_use(Use::AsMinion));
        let unaimed_minions = minions.without(targets.nonzero());

        let mut counts = MoveCounts::default();
        counts.add_all(targets.only(regular.without(minions)), 1);
        counts.add_all(targets.only(minions) + unaimed_minions.each(1), self.free_places());
        if irregular.any() { self.add_irregular(counts, irregular) } else { counts }
    }

    /// The affordable cards and the irregular ones among them, where costs change or a minion is
    /// Elusive.
    #[inline(never)]
    fn sort_hand_slowly(&self) -> (HandSlots, HandSlots) {
        let (seat, hand) = (&self.seats[self.mover], &self.seats[self.mover].hand);
        let affordable = hand.slots().keep(|slot| self.cost(self.mover, slot) <= seat.mana.into());
        let elusive = self.marks[Mark::Elusive].any();
        (
            affordable,
            if elusive { affordable } else { affordable.and(hand.with_use(Use::Irregular)) },
        )
    }

    #[inline(never)]
    fn add_irregular(&self, mut counts: MoveCounts, cards: HandSlots) -> MoveCounts {
        let seat = &self.seats[self.mover];
        for slot in cards {
            let card = seat.hand.card(slot);
            if !offer(card).discounts || self.cost(self.mover, slot) <= seat.mana.into() {
                counts.add(slot, self.count_irregular(card));
            }
        }
        counts
    }

    #[inline]
    fn count_irregular(&self, id: CardId) -> u32 {
        let card = id.card();
        if self.check_needs(card).is_err() {
            return 0;
        }
        let mut ways = if card.play.aim.is_some() { self.aim(card, None).ways() } else { 1 };
        if card.is_choose_one() {
            ways += self.aim(card, Some(Choice::Second)).ways();
        }
        ways * self.placings(offer(id))
    }

    #[inline]
    fn placings(&self, offer: &Offer) -> u32 {
        if offer.is(Use::AsMinion) { self.free_places() } else { 1 }
    }

    #[inline(always)]
    fn count_power(&self) -> u32 {
        let seat = &self.seats[self.mover];
        let offer = offer(seat.power);
        let ready = !self.this_turn.power_used & (offer.base_cost <= seat.mana as i8);
        if offer.is(Use::Irregular) && ready {
            return self.count_irregular_power();
        }
        self.regular_aim(offer).ways() * u32::from(ready)
    }

    #[inline(never)]
    fn count_irregular_power(&self) -> u32 {
        self.count_irregular(self.seats[self.mover].power)
    }

    #[inline]
    fn regular_aim(&self, offer: &Offer) -> Aim {
        let reachable = self.visible() - self.marks[Mark::Elusive].when(offer.needs_target);
        Aim { targets: reachable & offer.targets, needs_target: offer.needs_target }
    }

    /// The aim of a card that offers no choice.
    #[inline]
    fn quick_aim(&self, card: CardId) -> Aim {
        let offer = offer(card);
        if offer.is(Use::Irregular) { self.aim(card.card(), None) } else { self.regular_aim(offer) }
    }

    /// A card's moves run by choice, then by place, then by target.
    #[inline(always)]
    fn nth_play(&self, slot: HandSlot, mut n: u32) -> Move {
        let id = self.seats[self.mover].hand.card(slot);
        let offer = offer(id);
        let (mut aim, mut choice) = (self.quick_aim(id), None);
        if offer.is(Use::Irregular) && id.card().is_choose_one() {
            let first_ways = aim.ways() * self.placings(offer);
            choice = Some(if n < first_ways { Choice::First } else { Choice::Second });
            if n >= first_ways {
                n -= first_ways;
                aim = self.aim(id.card(), choice);
            }
        }
        let (place, target) = if aim.targets.is_empty() {
            (n, None)
        } else {
            (n / aim.targets.len(), nth_target(aim, n % aim.targets.len()))
        };
        let at = offer.is(Use::AsMinion).then_some(Place(place as u8 + 1));
        Move::Play { slot, choice, at, target }
    }
}

#[inline]
fn nth_target(aim: Aim, n: u32) -> Option<Target> {
    aim.targets.any().then(|| aim.targets.nth(n).target())
}
