//! A hand in four words, so that all its cards are tested and counted at once.

use std::hint::select_unpredictable;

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
pub struct Hand([u64; 4]);

/// `FREE` less the card's base cost and its change of cost. It is 0 only in an empty field.
const CHEAPNESS: usize = 0;
/// Each card's `Offer::uses`.
const USES: usize = 1;
const ID_LOW: usize = 2;
const ID_HIGH: usize = 3;

impl Hand {
    #[inline]
    pub fn len(&self) -> usize {
        ((u64::BITS + WIDTH - 1 - self.0[CHEAPNESS].leading_zeros()) / WIDTH) as usize
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.0[CHEAPNESS] >> (WIDTH * (limits::HAND as u32 - 1)) != 0
    }

    /// Does nothing if the hand is full.
    #[inline]
    pub fn push(&mut self, held: HandCard) {
        let free = !self.slots().0 & ONES;
        // Multiplying by the first free field's lowest bit shifts a value into that field.
        let field = free & free.wrapping_neg();
        let offer = offer(held.card);
        let cost = i32::from(offer.base_cost) + i32::from(held.cost_change);
        self.0[CHEAPNESS] |= (FREE - cost) as u64 * field;
        self.0[USES] |= u64::from(offer.uses) * field;
        self.0[ID_LOW] |= (held.card as u64 & FIELD) * field;
        self.0[ID_HIGH] |= (held.card as u64 >> WIDTH) * field;
    }

    #[inline]
    pub fn remove(&mut self, field: Field) {
        let left = (1 << field.0) - 1;
        self.0 = self.0.map(|word| word & left | word >> WIDTH & !left);
    }

    #[inline]
    pub fn card(&self, field: Field) -> CardId {
        let [low, high] = [ID_LOW, ID_HIGH].map(|word| self.0[word] >> field.0 & FIELD);
        card_from_bits((high << WIDTH | low) as u32)
    }

    /// The card's base cost with its own change of cost. It may be negative.
    #[inline]
    pub fn listed_cost(&self, field: Field) -> i32 {
        FREE - (self.0[CHEAPNESS] >> field.0 & FIELD) as i32
    }

    #[inline]
    pub fn get(&self, field: Field) -> HandCard {
        let card = self.card(field);
        let cost_change = (self.listed_cost(field) - i32::from(offer(card).base_cost)) as i8;
        HandCard { card, cost_change }
    }

    /// The cards whose listed cost is at most `mana`.
    #[inline]
    pub fn listed_within(&self, mana: u8) -> HandSlots {
        let to_top_bit = (1 << TOP_BIT) - FREE as u64;
        HandSlots((self.0[CHEAPNESS] + (u64::from(mana) + to_top_bit) * ONES) >> TOP_BIT & ONES)
    }

    /// The ways to aim each card that exist on any board: at a hero, or at nothing.
    #[inline]
    pub fn fixed_ways(&self) -> PerCard {
        PerCard(self.0[USES] & (ONES * 0b11))
    }

    #[inline]
    pub fn with_use(&self, of: Use) -> HandSlots {
        HandSlots(self.0[USES] >> of as u32 & ONES)
    }

    #[inline]
    pub fn slots(&self) -> HandSlots {
        PerCard(self.0[CHEAPNESS]).nonzero()
    }

    /// Every slot, for callers that want the length in advance.
    #[inline]
    pub fn all(&self) -> impl ExactSizeIterator<Item = Field> + use<> {
        (0..self.len() as u32).map(|index| Field(index * WIDTH))
    }

    #[inline]
    pub fn cards(self) -> impl ExactSizeIterator<Item = CardId> {
        self.all().map(move |field| self.card(field))
    }
}

/// A slot of a hand, as the position of its field's lowest bit.
#[derive(Clone, Copy)]
pub struct Field(u32);

impl From<HandSlot> for Field {
    #[inline]
    fn from(slot: HandSlot) -> Field {
        Field(u32::from(slot.0) * WIDTH)
    }
}

impl From<Field> for HandSlot {
    #[inline]
    fn from(field: Field) -> HandSlot {
        HandSlot((field.0 / WIDTH) as u8)
    }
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
    pub fn has(self, field: Field) -> bool {
        self.0 >> field.0 & 1 != 0
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn keep(self, test: impl Fn(Field) -> bool) -> HandSlots {
        HandSlots(self.map(|field| u64::from(test(field)) << field.0).sum())
    }

    /// `count` for each of these cards, and 0 for the others.
    #[inline]
    pub fn each(self, count: u32) -> PerCard {
        PerCard(self.0 * u64::from(count))
    }
}

impl Iterator for HandSlots {
    type Item = Field;

    #[inline]
    fn next(&mut self) -> Option<Field> {
        (self.0 != 0).then(|| {
            let field = Field(self.0.trailing_zeros());
            self.0 &= self.0 - 1;
            field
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
/// Counts need twice a field's width, so the cards go in pairs.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveCounts {
    /// The count of the first card of each pair.
    firsts: u64,
    /// The running total at the end of each pair.
    ends: u64,
}

const WIDE: u32 = 2 * WIDTH;
const WIDE_FIELD: u64 = (1 << WIDE) - 1;
const WIDE_ONES: u64 = ((1 << (WIDTH * limits::HAND as u32)) - 1) / WIDE_FIELD;
const LAST_PAIR: u32 = WIDE * (limits::HAND as u32 / 2 - 1);

impl MoveCounts {
    /// Adds each card's number, `times` times.
    #[inline]
    pub fn add_all(&mut self, numbers: PerCard, times: u32) {
        let pairs = (numbers.0 + (numbers.0 >> WIDTH)) & (WIDE_ONES * FIELD);
        self.firsts += (numbers.0 & (WIDE_ONES * FIELD)) * u64::from(times);
        self.ends = self.ends.wrapping_add(pairs.wrapping_mul(WIDE_ONES * u64::from(times)));
    }

    #[inline]
    pub fn add(&mut self, field: Field, moves: u32) {
        self.add_all(PerCard(1 << field.0), moves);
    }

    #[inline]
    pub fn total(self) -> u32 {
        (self.ends >> LAST_PAIR & WIDE_FIELD) as u32
    }

    /// The card that has move `n`, and the move's index among that card's. `n` is below the total.
    #[inline]
    pub fn locate(self, n: u32) -> (Field, u32) {
        let top_bit = 1 << (WIDE - 1);
        let raised = self.ends.wrapping_add((top_bit - 1 - u64::from(n)) * WIDE_ONES);
        let pair = (raised >> (WIDE - 1) & WIDE_ONES).trailing_zeros();
        let in_pair = n - (self.ends << WIDE >> pair & WIDE_FIELD) as u32;
        let in_first = (self.firsts >> pair & WIDE_FIELD) as u32;
        let second = (Field(pair + WIDTH), in_pair.wrapping_sub(in_first));
        select_unpredictable(in_pair < in_first, (Field(pair), in_pair), second)
    }
}
