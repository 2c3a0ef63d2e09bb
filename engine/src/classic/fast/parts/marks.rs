//! Every yes-or-no fact about characters, as one set of slots per fact.

use std::ops::{Index, IndexMut};

use super::{Set, Slot};
use crate::Player;
use crate::classic::Keywords;

/// A fact about a character. The first twelve are the keywords, in their bits' order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Taunt,
    Charge,
    Windfury,
    DivineShield,
    Stealth,
    Elusive,
    Poisonous,
    Freezes,
    CantAttack,
    Immune,
    Frozen,
    MegaWindfury,
    ConcealedByFirst,
    ConcealedBySecond,
    Borrowed,
    /// It has a trigger or deathrattle, printed or granted.
    Reacts,
    /// Its text changes the stats of characters or weapons. A hero's text is its weapon's.
    Shapes,
    /// It `Shapes`, in a way that depends on its health.
    ShapesByHealth,
    /// Its text changes costs, or the hero power; or it is a hero whose player has a boon.
    Prices,
    /// It has Spell Damage, or text that changes damage, healing, deathrattles or combat.
    BendsRules,

    // Silence removes every mark above, and none below.
    Silenced,
    InPlay,
    /// A hero that may have armor.
    Guarded,
    NewArrival,
    Attacked,
    /// The two bits of the number of attacks after the first.
    OneMoreAttack,
    TwoMoreAttacks,
    Destroyed,
    Damaged,
    // Between these two, which the compiler would otherwise update through a vector register.
    HasAttack,
    OutOfHealth,
    /// The latest aura update gave it, or its weapon, something that the next may take away.
    Shaped,
}

impl Mark {
    const COUNT: usize = 32;
    pub const ATTACKS: [Mark; 3] = [Mark::Attacked, Mark::OneMoreAttack, Mark::TwoMoreAttacks];

    #[inline]
    pub const fn concealed_by(player: Player) -> Mark {
        match player {
            Player::First => Mark::ConcealedByFirst,
            Player::Second => Mark::ConcealedBySecond,
        }
    }
}

/// Some marks of one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MarkList(u32);

impl MarkList {
    pub const SILENCEABLE: MarkList = MarkList((1 << Mark::Silenced as u32) - 1);

    /// What passives put on their holder.
    pub const PASSIVES: MarkList =
        MarkList::from_marks(&[Mark::Shapes, Mark::ShapesByHealth, Mark::Prices, Mark::BendsRules]);

    #[inline]
    pub const fn of(keywords: Keywords) -> MarkList {
        MarkList(keywords.bits() as u32)
    }

    #[inline]
    pub const fn from_marks(marks: &[Mark]) -> MarkList {
        match marks {
            [] => MarkList(0),
            [first, rest @ ..] => MarkList::from_marks(rest).with(*first, true),
        }
    }

    #[inline]
    pub const fn with(self, mark: Mark, present: bool) -> MarkList {
        MarkList(self.0 & !(1 << mark as u32) | (present as u32) << mark as u32)
    }

    #[inline]
    pub const fn has(self, mark: Mark) -> bool {
        self.has_index(mark as usize)
    }

    #[inline]
    pub const fn within(self, other: MarkList) -> MarkList {
        MarkList(self.0 & other.0)
    }

    #[inline]
    pub const fn without(self, other: MarkList) -> MarkList {
        MarkList(self.0 & !other.0)
    }

    /// Without the marks that only say where to look, and may be left over from earlier.
    #[inline]
    pub const fn facts(self) -> MarkList {
        self.without(const { MarkList::from_marks(&[Mark::Shaped, Mark::Guarded, Mark::Reacts]) })
    }

    /// Tests a 16-bit half, which lets the loops below compile to a few vector instructions.
    #[inline]
    const fn has_index(self, index: usize) -> bool {
        (self.0 >> (index & 16)) as u16 & 1 << (index & 15) != 0
    }
}

/// The keywords that an aura can give, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lent(u8);

impl Lent {
    pub const NONE: Lent = Lent(0);

    /// Leaves out Divine Shield and Stealth, and all after Immune.
    #[inline]
    pub const fn new(keywords: Keywords) -> Lent {
        Lent((keywords.bits() & 0b111 | keywords.bits() >> 2 & 0b1111_1000) as u8)
    }

    #[inline]
    pub const fn keywords(self) -> Keywords {
        Keywords::from_bits_retain((self.0 & 0b111) as u16 | ((self.0 & 0b1111_1000) as u16) << 2)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Marks([Set; Mark::COUNT]);

impl Marks {
    pub const NONE: Marks = Marks([Set::EMPTY; Mark::COUNT]);

    #[inline]
    pub fn add(&mut self, characters: Set, list: MarkList) {
        for (index, set) in self.0.iter_mut().enumerate() {
            *set |= characters.when(list.has_index(index));
        }
    }

    /// As `add`, and quicker for the usual one keyword.
    #[inline]
    pub fn add_keywords(&mut self, characters: Set, keywords: Keywords) {
        let mut bits = keywords.bits();
        while bits != 0 {
            self.0[bits.trailing_zeros() as usize] |= characters;
            bits &= bits - 1;
        }
    }

    #[inline]
    pub fn remove(&mut self, characters: Set, list: MarkList) {
        for (index, set) in self.0.iter_mut().enumerate() {
            *set -= characters.when(list.has_index(index));
        }
    }

    /// Makes way for a minion with these marks.
    #[inline]
    pub fn open(&mut self, slot: Slot, list: MarkList) {
        let onwards = slot.onwards();
        for (index, set) in self.0.iter_mut().enumerate() {
            *set = set.opened(onwards) | slot.set().when(list.has_index(index));
        }
    }

    /// Forgets a minion, and closes its gap.
    #[inline(always)]
    pub fn close(&mut self, slot: Slot) {
        let onwards = slot.onwards();
        for set in &mut self.0 {
            *set = set.closed(onwards);
        }
    }

    #[inline(always)]
    pub fn swap_sides(&mut self) {
        for set in &mut self.0 {
            *set = set.swap_sides();
        }
    }

    #[inline]
    pub fn put(&mut self, mark: Mark, slot: Slot, present: bool) {
        self[mark] = (self[mark] - slot.set()) | slot.set().when(present);
    }

    #[inline]
    pub fn of(&self, slot: Slot) -> MarkList {
        MarkList(u32::from(self.half(0, slot)) | u32::from(self.half(16, slot)) << 16)
    }

    #[inline(always)]
    pub fn keywords(&self, slot: Slot) -> Keywords {
        Keywords::from_bits_truncate(self.half(0, slot))
    }

    /// The characters that have one keyword.
    #[inline]
    pub fn with_keyword(&self, keyword: Keywords) -> Set {
        self.0[keyword.bits().trailing_zeros() as usize]
    }

    /// A plain loop, since a `fold` that is not inlined is not vectorized either.
    #[inline(always)]
    fn half(&self, first: usize, slot: Slot) -> u16 {
        let mut bits = 0;
        for index in 0..16 {
            bits |= if (self.0[first + index] & slot.set()).any() { 1 << index } else { 0 };
        }
        bits
    }
}

impl Index<Mark> for Marks {
    type Output = Set;

    #[inline]
    fn index(&self, mark: Mark) -> &Set {
        &self.0[mark as usize]
    }
}

impl IndexMut<Mark> for Marks {
    #[inline]
    fn index_mut(&mut self, mark: Mark) -> &mut Set {
        &mut self.0[mark as usize]
    }
}

const _: () = {
    let keywords = [
        (Keywords::TAUNT, Mark::Taunt),
        (Keywords::CHARGE, Mark::Charge),
        (Keywords::WINDFURY, Mark::Windfury),
        (Keywords::DIVINE_SHIELD, Mark::DivineShield),
        (Keywords::STEALTH, Mark::Stealth),
        (Keywords::ELUSIVE, Mark::Elusive),
        (Keywords::POISONOUS, Mark::Poisonous),
        (Keywords::FREEZES, Mark::Freezes),
        (Keywords::CANT_ATTACK, Mark::CantAttack),
        (Keywords::IMMUNE, Mark::Immune),
        (Keywords::FROZEN, Mark::Frozen),
        (Keywords::MEGA_WINDFURY, Mark::MegaWindfury),
    ];
    assert!(Keywords::all().bits().count_ones() as usize == keywords.len());
    let mut rest = keywords.as_slice();
    while let [(keyword, mark), later @ ..] = rest {
        assert!(keyword.bits() == 1 << *mark as u16);
        rest = later;
    }
};
