//! A deck, packed three cards to a word so that two of the largest fit in the state.

use arrayvec::ArrayVec;

use crate::classic::fast::tables::{CARD_BITS, card_from_bits};
use crate::classic::{CardId, limits};

const PER_WORD: usize = 3;

/// A deck unpacked, the top card first.
pub type Cards = ArrayVec<CardId, { limits::SET_UP_DECK }>;

/// Drawing only moves `top`. The rare changes elsewhere in a deck go through [`Pile::edit`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Pile {
    /// As bytes, because a word's alignment would pad the state past its limit.
    words: [[u8; 4]; limits::SET_UP_DECK / PER_WORD],
    top: u8,
    end: u8,
}

impl Pile {
    /// The top card comes first.
    #[inline]
    pub fn new(cards: &[CardId]) -> Pile {
        let mut pile = Pile { end: cards.len() as u8, ..Pile::default() };
        for (word, cards) in pile.words.iter_mut().zip(cards.chunks(PER_WORD)) {
            let packed = cards.iter().rfold(0, |word, &card| word << CARD_BITS | card as u32);
            *word = packed.to_le_bytes();
        }
        pile
    }

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.end - self.top)
    }

    #[inline]
    pub fn draw(&mut self) -> Option<CardId> {
        (self.top < self.end).then(|| {
            self.top += 1;
            self.stored(self.top - 1)
        })
    }

    pub fn cards(&self) -> Cards {
        (self.top..self.end).map(|index| self.stored(index)).collect()
    }

    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Cards) -> R) -> R {
        let mut cards = self.cards();
        let result = change(&mut cards);
        *self = Pile::new(&cards);
        result
    }

    #[inline]
    fn stored(&self, index: u8) -> CardId {
        let index = usize::from(index);
        card_from_bits(
            u32::from_le_bytes(self.words[index / PER_WORD])
                >> ((index % PER_WORD) as u32 * CARD_BITS),
        )
    }
}
