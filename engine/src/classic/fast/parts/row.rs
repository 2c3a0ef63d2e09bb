//! The left-to-right order of one side's characters.

use super::{Set, Slot};
use crate::Player;
use crate::classic::Place;

/// The slot at each place, four bits a place. Places past the last minion hold 0.
#[derive(Clone, Copy, Debug)]
pub struct Row(u32);

impl Row {
    pub const fn new(player: Player) -> Row {
        Row(Slot::hero(player).bits())
    }

    /// The number of minions.
    #[inline]
    pub const fn len(self) -> u8 {
        ((self.0 | 1).ilog2() / 4) as u8
    }

    /// The place must be occupied.
    #[inline]
    pub const fn at(self, place: Place) -> Slot {
        Slot::from_bits(self.0 >> shift(place))
    }

    #[inline]
    pub fn get(self, place: Place) -> Option<Slot> {
        (place.0 <= self.len()).then(|| self.at(place))
    }

    /// The slot must be in this row.
    #[inline]
    pub const fn place_of(self, slot: Slot) -> Place {
        const ONES: u32 = 0x1111_1111;
        let difference = self.0 ^ (slot.bits() * ONES);
        // Only the lowest zero digit is flagged reliably, and that is the one wanted.
        let zero_digits = difference.wrapping_sub(ONES) & !difference & (ONES << 3);
        Place((zero_digits.trailing_zeros() / 4) as u8)
    }

    /// The row must have room.
    #[inline]
    pub const fn insert(&mut self, place: Place, slot: Slot) {
        let left = self.0 & ((1 << shift(place)) - 1);
        self.0 = left | slot.bits() << shift(place) | (self.0 - left) << 4;
    }

    #[inline]
    pub const fn remove(&mut self, place: Place) {
        let left = (1 << shift(place)) - 1;
        self.0 = self.0 & left | self.0 >> 4 & !left;
    }

    /// The minions on either side of a minion in this row.
    pub fn neighbours(self, slot: Slot) -> Set {
        let from_left = self.0 >> (shift(self.place_of(slot)) - 4);
        (Slot::from_bits(from_left).set() | Slot::from_bits(from_left >> 8).set()) & Set::MINIONS
    }

    /// The place of the `n`th member of `set`, counted from 0 at the hero. There must be one.
    #[inline]
    pub fn nth_place(self, set: Set, n: u32) -> Place {
        // Counts the places that end before the member, without a branch to mispredict.
        let (mut seen, mut place) = (0, 0);
        for earlier in 0..7 {
            seen += u32::from(set.has(self.at(Place(earlier))));
            place += u8::from(seen <= n);
        }
        Place(place)
    }

    /// From left to right.
    #[inline]
    pub fn minions(self) -> impl ExactSizeIterator<Item = Slot> {
        (1..self.len() + 1).map(move |place| self.at(Place(place)))
    }
}

#[inline]
const fn shift(place: Place) -> u32 {
    (place.0 as u32 & 7) * 4
}
