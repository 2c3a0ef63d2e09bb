//! Stores one value for each character, so that inserting and removing moves only bytes.

use std::ops::{Index, IndexMut};

use super::Slot;

/// Values stay in their cells, and each slot names its cell. A side's empty slots name the cells
/// that it has to spare.
///
/// A cell has a value, which should take 16 bytes so that finding it takes no multiplication, and
/// an extra for what is seldom read.
#[derive(Clone, Copy, Debug)]
pub struct Cells<T, Extra> {
    values: [T; Slot::COUNT],
    extras: [Extra; Slot::COUNT],
    /// The mover's side, then the other. A cell's number is in the upper four bits.
    cell_of: [[u8; Slot::PER_SIDE]; 2],
}

impl<T: Copy, Extra: Copy> Cells<T, Extra> {
    pub const fn new(vacant: T, extra: Extra) -> Self {
        let cell_of =
            [0x7060_5040_3020_1000_u64.to_le_bytes(), 0xf0e0_d0c0_b0a0_9080_u64.to_le_bytes()];
        Cells { values: [vacant; Slot::COUNT], extras: [extra; Slot::COUNT], cell_of }
    }

    #[inline]
    pub fn extra(&self, slot: Slot) -> &Extra {
        &self.extras[self.cell(slot)]
    }

    #[inline]
    pub fn extra_mut(&mut self, slot: Slot) -> &mut Extra {
        &mut self.extras[self.cell(slot)]
    }

    /// Moves the values from `slot` on one to the right. The side's last slot must be empty.
    #[inline]
    pub fn open(&mut self, slot: Slot) {
        self.rearrange(slot, |row, shift| {
            let left = row & ((1 << shift) - 1);
            left | row >> 56 << shift | (row - left) << 8
        });
    }

    /// Moves the values past `slot` one to the left.
    #[inline]
    pub fn close(&mut self, slot: Slot) {
        self.rearrange(slot, |row, shift| {
            let left = (1 << shift) - 1;
            row & left | row >> 8 & !left | row >> shift << 56
        });
    }

    #[inline]
    pub fn swap_sides(&mut self) {
        self.cell_of.swap(0, 1);
    }

    /// Every cell, in use or not, in no particular order.
    pub fn all_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    #[inline]
    fn rearrange(&mut self, slot: Slot, change: impl Fn(u64, u32) -> u64) {
        let row = &mut self.cell_of[usize::from(slot.is_enemy())];
        *row = change(u64::from_le_bytes(*row), u32::from(slot.place().0) * 8).to_le_bytes();
    }

    #[inline]
    fn cell(&self, slot: Slot) -> usize {
        usize::from(self.cell_of.as_flattened()[slot.index()]) >> 4
    }
}

impl<T: Copy, Extra: Copy> Index<Slot> for Cells<T, Extra> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.values[self.cell(slot)]
    }
}

impl<T: Copy, Extra: Copy> IndexMut<Slot> for Cells<T, Extra> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.values[self.cell(slot)]
    }
}
