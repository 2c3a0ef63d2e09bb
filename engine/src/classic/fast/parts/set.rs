//! Slots for characters, and sets of them as bits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use crate::Player;

/// Where a character is stored. The heroes have slots 0 and 1, and a minion keeps one of the
/// other fourteen for as long as it is in play, whatever its place and side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const COUNT: usize = 16;

    #[inline]
    pub const fn hero(player: Player) -> Slot {
        Slot(player as u8)
    }

    /// Keeps the low four bits.
    #[inline]
    pub const fn from_bits(bits: u32) -> Slot {
        Slot(bits as u8 & 0xf)
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        // The mask tells the compiler that indexing needs no bounds check.
        self.0 as u32 & 0xf
    }

    #[inline]
    pub const fn is_hero(self) -> bool {
        self.0 < 2
    }

    #[inline]
    pub const fn set(self) -> Set {
        Set(1 << self.bits())
    }
}

impl<T> Index<Slot> for [T; Slot::COUNT] {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self[slot.bits() as usize]
    }
}

impl<T> IndexMut<Slot> for [T; Slot::COUNT] {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self[slot.bits() as usize]
    }
}

/// A set of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(u16);

/// Baseline x86-64 has no instruction that counts bits, and two look-ups beat the arithmetic.
static BITS_IN_BYTE: [u8; 256] = {
    let mut counts = [0; 256];
    let mut byte = 0;
    while byte < counts.len() {
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    counts
};

impl Set {
    pub const EMPTY: Set = Set(0);
    pub const ALL: Set = Set(!0);
    pub const HEROES: Set = Set(0b11);
    pub const MINIONS: Set = Set(!0b11);

    #[inline]
    pub const fn has(self, slot: Slot) -> bool {
        self.0 >> slot.bits() & 1 != 0
    }

    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        let [low, high] = self.0.to_le_bytes();
        u32::from(BITS_IN_BYTE[usize::from(low)] + BITS_IN_BYTE[usize::from(high)])
    }

    #[inline]
    pub const fn first(self) -> Option<Slot> {
        if self.any() { Some(Slot::from_bits(self.0.trailing_zeros())) } else { None }
    }

    /// This set if `condition` holds, and else the empty one, without a branch.
    #[inline]
    pub const fn when(self, condition: bool) -> Set {
        Set(self.0 & (condition as u16).wrapping_neg())
    }

    #[inline]
    pub fn keep(self, test: impl Fn(Slot) -> bool) -> Set {
        self.into_iter().fold(Set::EMPTY, |kept, slot| kept | slot.set().when(test(slot)))
    }
}

pub struct Slots(Set);

impl Iterator for Slots {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        let slot = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(slot)
    }
}

impl IntoIterator for Set {
    type Item = Slot;
    type IntoIter = Slots;

    #[inline]
    fn into_iter(self) -> Slots {
        Slots(self)
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for Set {
            type Output = Set;

            #[inline]
            fn $op(self, other: Set) -> Set {
                let ($a, $b) = (self.0, other.0);
                Set($bits)
            }
        }

        impl $Assign for Set {
            #[inline]
            fn $assign(&mut self, other: Set) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
