//! A hand in four words, so that all its cards are tested and counted at once.

use crate::classic::fast::tables::{Use, card_from_bits, offer};
use crate::classic::{CardId, HandCard, HandSlot, limits};

const WIDTH: u32 = 6;
const FIELD: u64 = (1 << WIDTH) - 1;
const ONES: u64 = ((1 << (WIDTH * limits::HAND as u32)) - 1) / FIELD;
const TOP_BIT: u32 = WIDTH - 1;
/// The cheapness of a card that costs 0. A listed cost of -5, the lowest, stays below the top bit.
const FREE: i32 = 26;

/// Each word has a six-bit field for each card, the leftmost card lowest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hand {
    /// `FREE` less the card's base cost and its change of cost. It is 0 only in an empty field.
    cheapness: u64,
    /// Each card's `Offer::uses`.
    uses: u64,
    id_low: u64,
    id_high: u64,
}

impl Hand {
    #[inline]
    pub fn len(&self) -> usize {
        (u64::BITS - self.cheapness.leading_zeros()).div_ceil(WIDTH) as usize
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.cheapness >> (WIDTH * (limits::HAND as u32 - 1)) != 0
    }

    /// Does nothing if the hand is full.
    #[inline]
    pub fn push(&mut self, held: HandCard) {
        let free = !self.slots().0 & ONES;
        // Multiplying by the first free field's lowest bit shifts a value into that field.
        let field = free & free.wrapping_neg();
        let offer = offer(held.card);
        let cost = i32::from(offer.base_cost) + i32::from(held.cost_change);
        self.cheapness |= (FREE - cost) as u64 * field;
        self.uses |= u64::from(offer.uses) * field;
        self.id_low |= (held.card as u64 & FIELD) * field;
        self.id_high |= (held.card as u64 >> WIDTH) * field;
    }

    #[inline]
    pub fn remove(&mut self, slot: HandSlot) {
        let left = (1 << shift(slot)) - 1;
        for word in [&mut self.cheapness, &mut self.uses, &mut self.id_low, &mut self.id_high] {
            *word = *word & left | *word >> WIDTH & !left;
        }
    }

    #[inline]
    pub fn card(&self, slot: HandSlot) -> CardId {
        let [low, high] = [self.id_low, self.id_high].map(|word| word >> shift(slot) & FIELD);
        card_from_bits((high << WIDTH | low) as u32)
    }

    /// The card's base cost with its own change of cost. It may be negative.
    #[inline]
    pub fn listed_cost(&self, slot: HandSlot) -> i32 {
        FREE - (self.cheapness >> shift(slot) & FIELD) as i32
    }

    #[inline]
    pub fn get(&self, slot: HandSlot) -> HandCard {
        let card = self.card(slot);
        let cost_change = (self.listed_cost(slot) - i32::from(offer(card).base_cost)) as i8;
        HandCard { card, cost_change }
    }

    /// The cards whose listed cost is at most `mana`.
    #[inline]
    pub fn listed_within(&self, mana: u8) -> HandSlots {
        let to_top_bit = (1 << TOP_BIT) - FREE as u64;
        HandSlots((self.cheapness + (u64::from(mana) + to_top_bit) * ONES) >> TOP_BIT & ONES)
    }

    /// The ways to aim each card that exist on any board: at a hero, or at nothing.
    #[inline]
    pub fn fixed_ways(&self) -> PerCard {
        PerCard(self.uses & (ONES * 0b11))
    }

    #[inline]
    pub fn with_use(&self, of: Use) -> HandSlots {
        HandSlots(self.uses >> of as u32 & ONES)
    }

    #[inline]
    pub fn slots(&self) -> HandSlots {
        PerCard(self.cheapness).nonzero()
    }

    /// Every slot, for callers that want the length in advance.
    #[inline]
    pub fn all(&self) -> impl ExactSizeIterator<Item = HandSlot> + use<> {
        (0..self.len() as u8).map(HandSlot)
    }

    #[inline]
    pub fn cards(self) -> impl ExactSizeIterator<Item = CardId> {
        self.all().map(move |slot| self.card(slot))
    }
}

#[inline]
fn shift(slot: HandSlot) -> u32 {
    u32::from(slot.0) * WIDTH
}

/// Some slots of a hand, as the lowest bits of their fields. It iterates from left to right.
#[derive(Clone, Copy, Debug)]
pub struct HandSlots(u64);

impl HandSlots {
    #[inline]
    pub fn and(self, other: HandSlots) -> HandSlots {
        HandSlots(self.0 & other.0)
    }

    #[inline]
    pub fn without(self, other: HandSlots) -> HandSlots {
        HandSlots(self.0 & !other.0)
    }

    #[inline]
    pub fn has(self, slot: HandSlot) -> bool {
        self.0 >> shift(slot) & 1 != 0
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn keep(self, test: impl Fn(HandSlot) -> bool) -> HandSlots {
        HandSlots(self.map(|slot| u64::from(test(slot)) << shift(slot)).sum())
    }

    /// `count` for each of these cards, and 0 for the others.
    #[inline]
    pub fn each(self, count: u32) -> PerCard {
        PerCard(self.0 * u64::from(count))
    }
}

impl Iterator for HandSlots {
    type Item = HandSlot;

    #[inline]
    fn next(&mut self) -> Option<HandSlot> {
        (self.0 != 0).then(|| {
            let slot = HandSlot((self.0.trailing_zeros() / WIDTH) as u8);
            self.0 &= self.0 - 1;
            slot
        })
    }
}

/// A number below 32 for each card of a hand.
#[derive(Clone, Copy, Debug)]
pub struct PerCard(u64);

impl PerCard {
    #[inline]
    pub fn nonzero(self) -> HandSlots {
        HandSlots((self.0 + (ONES << TOP_BIT) - ONES) >> TOP_BIT & ONES)
    }

    /// With 0 for all other cards.
    #[inline]
    pub fn only(self, slots: HandSlots) -> PerCard {
        PerCard(self.0 & (slots.0 * FIELD))
    }
}

impl std::ops::Add for PerCard {
    type Output = PerCard;

    #[inline]
    fn add(self, other: PerCard) -> PerCard {
        PerCard(self.0 + other.0)
    }
}

/// The number of moves of each card of a hand, below 2,048 in all.
///
/// Counts need twice a field's width, so even and odd slots have a word each.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveCounts {
    even: u64,
    odd: u64,
}

const WIDE: u32 = 2 * WIDTH;
const WIDE_FIELD: u64 = (1 << WIDE) - 1;
const WIDE_ONES: u64 = ((1 << (WIDTH * limits::HAND as u32)) - 1) / WIDE_FIELD;
const LAST_PAIR: u32 = WIDE * (limits::HAND as u32 / 2 - 1);

impl MoveCounts {
    /// Adds each card's number, `times` times.
    #[inline]
    pub fn add_all(&mut self, numbers: PerCard, times: u32) {
        self.even += (numbers.0 & (WIDE_ONES * FIELD)) * u64::from(times);
        self.odd += (numbers.0 >> WIDTH & (WIDE_ONES * FIELD)) * u64::from(times);
    }

    #[inline]
    pub fn add(&mut self, slot: HandSlot, moves: u32) {
        self.add_all(PerCard(1 << shift(slot)), moves);
    }

    /// The running total at the end of each pair of cards.
    #[inline]
    fn pair_ends(self) -> u64 {
        (self.even + self.odd).wrapping_mul(WIDE_ONES)
    }

    #[inline]
    pub fn total(self) -> u32 {
        (self.pair_ends() >> LAST_PAIR & WIDE_FIELD) as u32
    }

    /// The card that has move `n`, and the move's index among that card's. `n` is below the total.
    #[inline]
    pub fn locate(self, n: u32) -> (HandSlot, u32) {
        let top_bit = 1 << (WIDE - 1);
        let ends = self.pair_ends();
        let beyond_n =
            ends.wrapping_add((top_bit - 1 - u64::from(n)) * WIDE_ONES) & (top_bit * WIDE_ONES);
        let shift = beyond_n.trailing_zeros() + 1 - WIDE;
        let in_pair = n - (ends << WIDE >> shift & WIDE_FIELD) as u32;
        let in_even = (self.even >> shift & WIDE_FIELD) as u32;
        let is_odd = u32::from(in_pair >= in_even);
        (HandSlot((shift / WIDTH + is_odd) as u8), in_pair - in_even * is_odd)
    }
}
