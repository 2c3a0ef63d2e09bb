//! A hand in three words, so that one addition finds the cards that a player may afford.

use crate::classic::fast::tables::{card_from_bits, offer};
use crate::classic::{CardId, HandCard, HandSlot, limits};

const WIDTH: u32 = 6;
const FIELD: u64 = (1 << WIDTH) - 1;
const ONES: u64 = ((1 << (WIDTH * limits::HAND as u32)) - 1) / FIELD;
const TOP_BITS: u64 = ONES << (WIDTH - 1);
/// The cheapness of a card that costs 0. A listed cost of -5, the lowest, stays below the top bit.
const FREE: i32 = 26;

/// Each word has a six-bit field for each card, the leftmost card lowest.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Hand {
    /// `FREE` less the card's base cost and its change of cost. It is 0 only in an empty field.
    cheapness: u64,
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

    /// The hand must have room.
    #[inline]
    pub fn push(&mut self, held: HandCard) {
        let shift = self.len() as u32 * WIDTH;
        let cost = i32::from(offer(held.card).base_cost) + i32::from(held.cost_change);
        self.cheapness |= ((FREE - cost) as u64) << shift;
        self.id_low |= (held.card as u64 & FIELD) << shift;
        self.id_high |= (held.card as u64 >> WIDTH) << shift;
    }

    #[inline]
    pub fn remove(&mut self, slot: HandSlot) {
        let left = (1 << shift(slot)) - 1;
        for word in [&mut self.cheapness, &mut self.id_low, &mut self.id_high] {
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
        let to_top_bit = (1 << (WIDTH - 1)) - FREE as u64;
        HandSlots((self.cheapness + (u64::from(mana) + to_top_bit) * ONES) & TOP_BITS)
    }

    /// Every slot, for callers that want the length in advance.
    #[inline]
    pub fn all(&self) -> impl ExactSizeIterator<Item = HandSlot> + use<> {
        (0..self.len() as u8).map(HandSlot)
    }

    #[inline]
    pub fn slots(&self) -> HandSlots {
        HandSlots((self.cheapness + TOP_BITS - ONES) & TOP_BITS)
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

/// Some slots of a hand, from left to right.
#[derive(Clone, Copy, Debug)]
pub struct HandSlots(u64);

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
