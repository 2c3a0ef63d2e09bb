//! A deck, packed two cards to three bytes so that two of the largest fit in the state.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::id::{ID_BITS, card_from_bits};
use crate::classic::{CardId, limits};

const PAIRS: usize = limits::SET_UP_DECK / 2;

/// A deck unpacked, the top card first.
pub type Cards = ArrayVec<CardId, { limits::SET_UP_DECK }>;

/// Drawing only moves `top`. The rare changes elsewhere in a deck go through [`Pile::edit`].
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    pairs: [[u8; 3]; PAIRS],
    /// The card at `top`, unpacked ahead of time: a turn's first moves wait for its draw.
    next: CardId,
    top: u8,
    end: u8,
}

impl Pile {
    pub const EMPTY: Pile = Pile { pairs: [[0; 3]; PAIRS], next: CardId::Wisp, top: 0, end: 0 };

    /// The top card comes first.
    #[inline]
    pub fn new(cards: &[CardId]) -> Pile {
        let mut pile = Pile::EMPTY;
        pile.fill(cards);
        pile
    }

    /// Replaces its cards.
    #[inline]
    pub fn fill(&mut self, cards: &[CardId]) {
        (self.top, self.end) = (0, cards.len() as u8);
        let (pairs, odd) = cards.as_chunks::<2>();
        let pack = |first: CardId, second: CardId| {
            let [low, middle, high, _] = (first as u32 | (second as u32) << ID_BITS).to_le_bytes();
            [low, middle, high]
        };
        for (packed, &[first, second]) in self.pairs.iter_mut().zip(pairs) {
            *packed = pack(first, second);
        }
        if let &[last] = odd {
            self.pairs[pairs.len()] = pack(last, last);
        }
        self.next = cards.first().copied().unwrap_or(self.next);
    }

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.end - self.top)
    }

    #[inline]
    pub fn draw(&mut self) -> Option<CardId> {
        (self.top < self.end).then(|| {
            self.top += 1;
            let following = self.stored(usize::from(self.top).min(limits::SET_UP_DECK - 1));
            std::mem::replace(&mut self.next, following)
        })
    }

    /// The top card comes first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = CardId> {
        (usize::from(self.top)..usize::from(self.end)).map(|index| self.stored(index))
    }

    /// The wrapping sum of each card's weight.
    #[inline(always)]
    pub fn sum(&self, weight: impl Fn(CardId) -> u128) -> u128 {
        let (top, end) = (usize::from(self.top), usize::from(self.end));
        let mut sum = 0u128;
        for &[low, middle, high] in &self.pairs[top / 2..end.div_ceil(2)] {
            let bits = u32::from_le_bytes([low, middle, high, 0]);
            sum = sum.wrapping_add(weight(card_from_bits(bits)));
            sum = sum.wrapping_add(weight(card_from_bits(bits >> ID_BITS)));
        }
        // The first and the last pair may each have a half that is not in the pile.
        for (edge, outside) in [(top, top.saturating_sub(1)), (end, end)] {
            let stray = weight(self.stored(outside.min(limits::SET_UP_DECK - 1)));
            sum = sum.wrapping_sub(select_unpredictable(edge % 2 == 1, stray, 0));
        }
        sum
    }

    pub fn cards(&self) -> Cards {
        let (top, end) = (usize::from(self.top), usize::from(self.end));
        let mut all = [[CardId::Wisp; 2]; PAIRS];
        for (cards, &[low, middle, high]) in
            all.iter_mut().zip(&self.pairs[top / 2..end.div_ceil(2)])
        {
            let bits = u32::from_le_bytes([low, middle, high, 0]);
            *cards = [card_from_bits(bits), card_from_bits(bits >> ID_BITS)];
        }
        Cards::try_from(&all.as_flattened()[top % 2..][..end - top]).unwrap_or_default()
    }

    /// Puts a card below the first `gap` cards. The pile must have room.
    pub fn insert(&mut self, gap: usize, card: CardId) {
        let Some(top) = usize::from(self.top).checked_sub(1) else {
            return self.edit(|cards| cards.insert(gap, card));
        };
        // A drawn card has left room above.
        for index in top..top + gap {
            self.store(index, self.bits(index + 1));
        }
        self.store(top + gap, card as u16);
        (self.top, self.next) = (top as u8, self.stored(top));
    }

    /// Takes out the card below the first `depth` cards.
    pub fn remove(&mut self, depth: usize) {
        let top = usize::from(self.top);
        for index in (top..top + depth).rev() {
            self.store(index + 1, self.bits(index));
        }
        self.draw();
    }

    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Cards) -> R) -> R {
        let mut cards = self.cards();
        let result = change(&mut cards);
        self.fill(&cards);
        result
    }

    #[inline]
    fn stored(&self, index: usize) -> CardId {
        card_from_bits(self.bits(index).into())
    }

    /// The card's bits are the lowest.
    #[inline]
    fn bits(&self, index: usize) -> u16 {
        let (pair, position) = (&self.pairs[index / 2], index % 2);
        u16::from_le_bytes([pair[position], pair[position + 1]])
            >> (position as u32 * (ID_BITS - 8))
    }

    #[inline]
    fn store(&mut self, index: usize, bits: u16) {
        let [low, middle, high] = &mut self.pairs[index / 2];
        if index.is_multiple_of(2) {
            (*low, *middle) = (bits as u8, *middle & 0xf0 | (bits >> 8) as u8 & 0x0f);
        } else {
            (*middle, *high) = (*middle & 0x0f | (bits << 4) as u8, (bits >> 4) as u8);
        }
    }
}
