//! A deck, packed two cards to three bytes so that two of the largest fit in the state.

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

    pub fn cards(&self) -> Cards {
        let (top, end) = (usize::from(self.top), usize::from(self.end));
        let mut all = [[CardId::Wisp; 2]; PAIRS];
        let pairs = all.iter_mut().zip(&self.pairs).take(end.div_ceil(2)).skip(top / 2);
        for (cards, &[low, middle, high]) in pairs {
            let bits = u32::from_le_bytes([low, middle, high, 0]);
            *cards = [card_from_bits(bits), card_from_bits(bits >> ID_BITS)];
        }
        Cards::try_from(&all.as_flattened()[top..end]).unwrap_or_default()
    }

    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Cards) -> R) -> R {
        let mut cards = self.cards();
        let result = change(&mut cards);
        self.fill(&cards);
        result
    }

    #[inline]
    fn stored(&self, index: usize) -> CardId {
        let (pair, position) = (&self.pairs[index / 2], index % 2);
        let bytes = [pair[position], pair[position + 1]];
        card_from_bits(u32::from(u16::from_le_bytes(bytes)) >> (position as u32 * (ID_BITS - 8)))
    }
}
