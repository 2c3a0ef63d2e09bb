//! A deck, packed four cards to five bytes so that two of the largest fit in the state.

use arrayvec::ArrayVec;

use crate::classic::fast::tables::{CARD_BITS, card_from_bits};
use crate::classic::{CardId, limits};

const PER_GROUP: usize = 4;
const GROUP_BYTES: usize = PER_GROUP * CARD_BITS as usize / 8;
const GROUPS: usize = limits::SET_UP_DECK / PER_GROUP;

/// A deck unpacked, the top card first.
pub type Cards = ArrayVec<CardId, { limits::SET_UP_DECK }>;

/// Drawing only moves `top`. The rare changes elsewhere in a deck go through [`Pile::edit`].
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    groups: [[u8; GROUP_BYTES]; GROUPS],
    /// The card at `top`, unpacked ahead of time: a turn's first moves wait for its draw.
    next: CardId,
    top: u8,
    end: u8,
}

impl Pile {
    pub const EMPTY: Pile =
        Pile { groups: [[0; GROUP_BYTES]; GROUPS], next: CardId::Wisp, top: 0, end: 0 };

    /// The top card comes first.
    #[inline]
    pub fn new(cards: &[CardId]) -> Pile {
        let mut pile = Pile { end: cards.len() as u8, ..Pile::EMPTY };
        for (group, cards) in pile.groups.iter_mut().zip(cards.chunks(PER_GROUP)) {
            let packed = cards.iter().rfold(0, |word, &card| word << CARD_BITS | card as u64);
            group.copy_from_slice(&packed.to_le_bytes()[..GROUP_BYTES]);
        }
        Pile { next: cards.first().copied().unwrap_or(pile.next), ..pile }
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
        let mut all = [CardId::Wisp; limits::SET_UP_DECK];
        let (top, end) = (usize::from(self.top), usize::from(self.end));
        for group in top / PER_GROUP..end.div_ceil(PER_GROUP) {
            for index in (0..PER_GROUP).map(|position| group * PER_GROUP + position) {
                all[index] = self.stored(index);
            }
        }
        Cards::try_from(&all[top..end]).unwrap_or_default()
    }

    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Cards) -> R) -> R {
        let mut cards = self.cards();
        let result = change(&mut cards);
        *self = Pile::new(&cards);
        result
    }

    #[inline]
    fn stored(&self, index: usize) -> CardId {
        let (group, position) = (index / PER_GROUP, index % PER_GROUP);
        // Card `position` begins in the byte of that number.
        let bytes = [position, position + 1].map(|byte| self.groups[group][byte]);
        card_from_bits(u32::from(u16::from_le_bytes(bytes)) >> (position as u32 * (CARD_BITS - 8)))
    }
}
