//! One stat of a row of minions, as the bytes of a word.

/// A 1 in every byte.
pub(crate) const ONES: u64 = 0x0101_0101_0101_0101;

/// Up to seven values below 128, the leftmost minion's in the lowest byte. Unused bytes are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Row(u64);

impl Row {
    #[inline]
    pub fn get(self, index: u8) -> u8 {
        (self.0 >> (index * 8)) as u8
    }

    #[inline]
    pub fn insert(&mut self, index: u8, value: u8) {
        let left = self.0 & ((1 << (index * 8)) - 1);
        self.0 = left | (self.0 ^ left) << 8 | u64::from(value) << (index * 8);
    }

    /// Who dies is unpredictable, so this takes a flag where a caller would branch.
    #[inline]
    pub fn remove_if(&mut self, condition: bool, index: u8) {
        let moved = (u64::MAX << (index * 8)) & u64::from(condition).wrapping_neg();
        self.0 = self.0 & !moved | (self.0 >> 8) & moved;
    }

    /// `amount` must not exceed the value.
    #[inline]
    pub fn reduce(&mut self, index: u8, amount: u8) {
        self.0 -= u64::from(amount) << (index * 8);
    }

    #[inline]
    pub fn nonzero(self) -> Tally {
        Tally((((self.0 + ONES * 0x7f) >> 7) & ONES).wrapping_mul(ONES))
    }
}

/// Some minions of a row: each byte counts those up to and including its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally(u64);

impl Tally {
    #[inline]
    pub fn len(self) -> u32 {
        (self.0 >> 56) as u32
    }

    /// The index in the row of member `rank`, counted from 0.
    #[inline]
    pub fn index_of(self, rank: u32) -> u8 {
        let reached = (self.0 + ONES * u64::from(0x7f - rank)) & (ONES << 7);
        (reached.trailing_zeros() / 8) as u8
    }
}
