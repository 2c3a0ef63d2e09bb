//! The slots of the board, and sets of them as bits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use crate::classic::{Place, Target};

/// Where a character stands, as the mover sees it: 0 to 7 are the mover's places, and 8 to 15 the
/// opponent's. Bits in this order are moves in their order, so the n-th move is a table look-up.
///
/// A character's slot changes when a minion to its left comes or goes, and when the turn passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const PER_SIDE: usize = 8;
    pub const COUNT: usize = 2 * Slot::PER_SIDE;
    pub const MOVER: Slot = Slot(0);

    /// The place must be below 8.
    #[inline]
    pub const fn new(is_enemy: bool, place: Place) -> Slot {
        Slot(is_enemy as u8 * Slot::PER_SIDE as u8 + place.0)
    }

    /// Keeps the low four bits.
    #[inline]
    pub const fn from_index(index: usize) -> Slot {
        Slot((index % Slot::COUNT) as u8)
    }

    #[inline]
    pub const fn of(target: Target) -> Slot {
        match target {
            Target::Friendly(place) => Slot::new(false, place),
            Target::Enemy(place) => Slot::new(true, place),
        }
    }

    #[inline]
    pub const fn target(self) -> Target {
        if self.is_enemy() { Target::Enemy(self.place()) } else { Target::Friendly(self.place()) }
    }

    /// Whether it is on the side of the mover's opponent.
    #[inline]
    pub const fn is_enemy(self) -> bool {
        self.index() >= Slot::PER_SIDE
    }

    #[inline]
    pub const fn place(self) -> Place {
        Place(self.0 % Slot::PER_SIDE as u8)
    }

    #[inline]
    pub const fn is_hero(self) -> bool {
        self.place().0 == 0
    }

    #[inline]
    pub const fn index(self) -> usize {
        // The remainder tells the compiler that indexing needs no bounds check.
        self.0 as usize % Slot::COUNT
    }

    #[inline]
    pub const fn set(self) -> Set {
        Set(1 << self.index())
    }

    /// This slot and those to its right on its side.
    #[inline]
    pub const fn onwards(self) -> Set {
        Set(Set::side(self.is_enemy()).0 & self.set().0.wrapping_neg())
    }
}

impl<T> Index<Slot> for [T; Slot::COUNT] {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self[slot.index()]
    }
}

impl<T> IndexMut<Slot> for [T; Slot::COUNT] {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self[slot.index()]
    }
}

/// A set of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set(u16);

/// The positions of each byte's bits, lowest first.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let (mut rest, mut n) = (byte, 0);
        while rest != 0 {
            table[byte][n] = rest.trailing_zeros() as u8;
            (rest, n) = (rest & (rest - 1), n + 1);
        }
        byte += 1;
    }
    table
};

impl Set {
    pub const EMPTY: Set = Set(0);
    pub const ALL: Set = Set(!0);
    pub const HEROES: Set = Set(0x0101);
    pub const MINIONS: Set = Set(!Set::HEROES.0);
    /// The mover's side.
    pub const FRIENDLY: Set = Set(0x00ff);
    pub const ENEMY: Set = Set(0xff00);

    #[inline]
    pub const fn side(is_enemy: bool) -> Set {
        if is_enemy { Set::ENEMY } else { Set::FRIENDLY }
    }

    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    #[inline]
    pub const fn swap_sides(self) -> Set {
        Set(self.0.swap_bytes())
    }

    /// With its members among `onwards` one slot further right. The side's last slot is not one.
    #[inline]
    pub const fn opened(self, onwards: Set) -> Set {
        Set(self.0.wrapping_add(self.0 & onwards.0))
    }

    /// Without the first slot of `onwards`, and with the rest of those one slot further left.
    #[inline]
    pub const fn closed(self, onwards: Set) -> Set {
        Set(self.0 & !onwards.0 | self.0 >> 1 & onwards.0 & onwards.0 >> 1)
    }

    /// The minions' slots next to these minions.
    #[inline]
    pub const fn beside(self) -> Set {
        Set((self.0 << 1 | self.0 >> 1) & Set::MINIONS.0)
    }

    #[inline]
    pub const fn has(self, slot: Slot) -> bool {
        self.0 >> slot.index() & 1 != 0
    }

    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub const fn meets(self, other: Set) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The number of members on one side.
    #[inline]
    pub fn len_on(self, is_enemy: bool) -> u32 {
        (self.byte(is_enemy) as u8).count_ones()
    }

    /// The quotient and remainder of `n` by the number of members, for `n` below 4,096. It multiplies,
    /// because the whole action waits for the result.
    #[inline]
    pub fn divide(self, n: u32) -> (u32, u32) {
        static RECIPROCALS: [u32; 32] = {
            let (mut table, mut divisor) = ([0; 32], 1);
            while divisor < table.len() {
                table[divisor] = (1u32 << 16).div_ceil(divisor as u32);
                divisor += 1;
            }
            table
        };
        let quotient = (n * RECIPROCALS[self.len() as usize % RECIPROCALS.len()]) >> 16;
        (quotient, n - quotient * self.len())
    }

    /// The `n`th member, counted from 0. There must be one.
    #[inline]
    pub fn nth(self, n: u32) -> Slot {
        let friendly = self.len_on(false);
        let is_enemy = n >= friendly;
        Slot::new(is_enemy, self.nth_on(is_enemy, n - friendly * u32::from(is_enemy)))
    }

    /// The place of the `n`th member on one side. There must be one.
    #[inline]
    pub fn nth_on(self, is_enemy: bool, n: u32) -> Place {
        Place(NTH_BIT[self.byte(is_enemy)][n as usize % Slot::PER_SIDE])
    }

    #[inline]
    fn byte(self, is_enemy: bool) -> usize {
        usize::from(self.0) >> (8 * u32::from(is_enemy)) & 0xff
    }

    #[inline]
    pub const fn last(self) -> Option<Slot> {
        if self.any() { Some(Slot(self.0.ilog2() as u8)) } else { None }
    }

    #[inline]
    pub const fn first(self) -> Option<Slot> {
        if self.any() { Some(Slot(self.0.trailing_zeros() as u8)) } else { None }
    }

    /// This set if `condition` holds, and else the empty one, without a branch.
    #[inline]
    pub const fn when(self, condition: bool) -> Set {
        Set(self.0 & (condition as u16).wrapping_neg())
    }

    #[inline]
    pub fn keep(self, test: impl Fn(Slot) -> bool) -> Set {
        Set(self.into_iter().fold(0, |kept, slot| kept | u16::from(test(slot)) << slot.index()))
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
