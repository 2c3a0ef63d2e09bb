//! A player's boons.

use super::id::{ID_BITS, card_from_bits};
use crate::classic::{CardId, limits};

/// Each entry is a count above a card's id. Those in use come first, in the order of the cards.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct BoonList([u16; limits::BOONS]);

impl BoonList {
    #[inline]
    pub fn any(&self) -> bool {
        self.0[0] != 0
    }

    /// Each card, with its count.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (CardId, u8)> {
        let entries = self.0.into_iter().take_while(|&entry| entry != 0);
        entries.map(|entry| (card_from_bits(entry.into()), (entry >> ID_BITS) as u8))
    }

    /// Adds one, unless there are `most` already. `None` if there is no room for another card.
    pub fn add(&mut self, card: CardId, most: u8) -> Option<()> {
        let index = self.iter().take_while(|&(earlier, _)| earlier < card).count();
        match self.iter().nth(index) {
            Some((held, count)) if held == card => {
                self.0[index] += u16::from(count < most) << ID_BITS
            }
            _ if self.iter().count() == limits::BOONS => return None,
            _ => {
                self.0[index..].rotate_right(1);
                self.0[index] = 1 << ID_BITS | card as u16;
            }
        }
        Some(())
    }

    pub fn without(self, ends: impl Fn(CardId) -> bool) -> BoonList {
        let mut kept = BoonList::default();
        let lasting = self.0.into_iter().zip(self.iter()).filter(|&(_, (card, _))| !ends(card));
        kept.0.iter_mut().zip(lasting).for_each(|(kept, (entry, _))| *kept = entry);
        kept
    }
}
