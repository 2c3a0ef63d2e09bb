//! A hand in a few words, so that all its cards are tested and counted at once.

use std::hint::select_unpredictable;

use super::id::card_from_bits;
use crate::classic::fast::tables::Use;
use crate::classic::{CardId, HandCard, HandSlot, limits};

const WIDTH: u32 = 6;
const FIELD: u64 = (1 << WIDTH) - 1;
const ONES: u64 = ((1 << (WIDTH * limits::HAND as u32)) - 1) / FIELD;
const TOP_BIT: u32 = WIDTH - 1;
/// The cheapness of a card that costs 0. One that nobody can pay for has 1.
const FREE: i32 = limits::MANA as i32 + 2;

/// Each word has a six-bit field for each card, the leftmost card lowest.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Hand {
    /// `FREE` less the card's listed cost. It is 0 only in an empty field.
    cheapness: u64,
    uses: u64,
    id_low: u64,
    id_high: u64,
    /// In two's complement.
    cost_change: u64,
    attack_bonus: u64,
}

/// What a hand keeps of a card so as to count its moves.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    cheapness: u8,
    /// The ways to aim it at a hero or at nothing, in two bits, and then a bit for each [`Use`].
    pub uses: u8,
}

impl Listing {
    #[inline]
    pub fn new(cost: i32, uses: u8) -> Listing {
        Listing { cheapness: (FREE - cost.clamp(0, FREE - 1)) as u8, uses }
    }

    /// With no way to be played.
    pub fn barred(self) -> Listing {
        Listing { uses: 0, ..self }
    }
}

impl Hand {
    #[inline]
    pub fn len(&self) -> usize {
        ((u64::BITS + WIDTH - 1 - self.cheapness.leading_zeros()) / WIDTH) as usize
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.cheapness >> (WIDTH * (limits::HAND as u32 - 1)) != 0
    }

    /// Does nothing if the hand is full.
    #[inline(always)]
    pub fn push(&mut self, held: HandCard, listing: Listing) {
        let free = !self.slots().0 & ONES;
        self.fill(free & free.wrapping_neg(), held, listing);
    }

    pub fn replace(&mut self, field: Field, held: HandCard, listing: Listing) {
        let Hand { cheapness, uses, id_low, id_high, cost_change, attack_bonus } = self;
        for word in [cheapness, uses, id_low, id_high, cost_change, attack_bonus] {
            *word &= !(FIELD << field.0);
        }
        self.fill(1 << field.0, held, listing);
    }

    /// Changes only how a card can be played.
    pub fn relist(&mut self, field: Field, listing: Listing) {
        self.uses = self.uses & !(FIELD << field.0) | u64::from(listing.uses) << field.0;
    }

    /// Multiplying by an empty field's lowest bit shifts a value into that field.
    #[inline(always)]
    fn fill(&mut self, lowest_bit: u64, held: HandCard, listing: Listing) {
        self.cheapness |= u64::from(listing.cheapness) * lowest_bit;
        self.uses |= u64::from(listing.uses) * lowest_bit;
        self.id_low |= (held.card as u64 & FIELD) * lowest_bit;
        self.id_high |= (held.card as u64 >> WIDTH) * lowest_bit;
        self.cost_change |= (held.cost_change as u64 & FIELD) * lowest_bit;
        self.attack_bonus |= u64::from(held.attack_bonus) * lowest_bit;
    }

    #[inline]
    pub fn remove(&mut self, field: Field) {
        let left = (1 << field.0) - 1;
        let close = |word: u64| word & left | word >> WIDTH & !left;
        for word in [&mut self.cheapness, &mut self.uses, &mut self.id_low, &mut self.id_high] {
            *word = close(*word);
        }
        if self.cost_change | self.attack_bonus != 0 {
            std::hint::cold_path();
            (self.cost_change, self.attack_bonus) =
                (close(self.cost_change), close(self.attack_bonus));
        }
    }

    #[inline]
    pub fn card(&self, field: Field) -> CardId {
        card_from_bits((field.of(self.id_high) << WIDTH | field.of(self.id_low)) as u32)
    }

    #[inline]
    pub fn listed_cost(&self, field: Field) -> i32 {
        FREE - field.of(self.cheapness) as i32
    }

    #[inline]
    pub fn get(&self, field: Field) -> HandCard {
        const UNUSED_BITS: u32 = u8::BITS - WIDTH;
        HandCard {
            card: self.card(field),
            cost_change: (field.of(self.cost_change) as i8) << UNUSED_BITS >> UNUSED_BITS,
            attack_bonus: self.attack_bonus(field),
        }
    }

    #[inline]
    pub fn attack_bonus(&self, field: Field) -> u8 {
        field.of(self.attack_bonus) as u8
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
    pub fn all(&self) -> impl ExactSizeIterator<Item = Field> + use<> {
        (0..self.len() as u32).map(|index| Field(index * WIDTH))
    }

    /// Tells its cards, and nothing else.
    #[inline]
    pub fn key(&self) -> [u64; 3] {
        [self.slots().0, self.id_low, self.id_high]
    }

    #[inline]
    pub fn cards(self) -> impl ExactSizeIterator<Item = CardId> {
        self.all().map(move |field| self.card(field))
    }
}

/// A slot of a hand, as the position of its field's lowest bit.
#[derive(Clone, Copy)]
pub struct Field(u32);

impl Field {
    #[inline]
    fn of(self, word: u64) -> u64 {
        word >> self.0 & FIELD
    }
}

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
    pub const NONE: HandSlots = HandSlots(0);

    #[inline]
    pub fn or(self, other: HandSlots) -> HandSlots {
        HandSlots(self.0 | other.0)
    }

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
        HandSlots(self.fold(0, |kept, field| kept | u64::from(test(field)) << field.0))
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

/// The number of moves of each card of a hand, at most 210 each.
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
        // `n` passes the top bit only when every pair has so many moves that none can borrow.
        let to_top_bit = ((1u64 << (WIDE - 1)) - 1).wrapping_sub(n.into());
        let raised = self.ends.wrapping_add(to_top_bit.wrapping_mul(WIDE_ONES));
        let pair = (raised >> (WIDE - 1) & WIDE_ONES).trailing_zeros();
        let in_pair = n - (self.ends << WIDE >> pair & WIDE_FIELD) as u32;
        let in_first = (self.firsts >> pair & WIDE_FIELD) as u32;
        let second = (Field(pair + WIDTH), in_pair.wrapping_sub(in_first));
        select_unpredictable(in_pair < in_first, (Field(pair), in_pair), second)
    }
}
