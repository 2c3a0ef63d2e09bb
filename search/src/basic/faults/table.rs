//! A board kept as solutions keep it: in arrays, with no test of what is legal.
//!
//! Once a mistake has been made, later operations may name minions that are not there. They then
//! read whatever the array still holds.

use stoker_engine::Player;
use stoker_engine::basic::HERO_HEALTH;

const CAPACITY: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unit {
    pub attack: i16,
    pub health: i16,
}

/// Slots are indexed by position, and slot 0 is unused.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row<T> {
    pub slots: [T; CAPACITY + 1],
    pub len: usize,
}

impl<T: Copy> Row<T> {
    pub fn living(&self) -> &[T] {
        &self.slots[1..=self.len]
    }

    pub fn insert(&mut self, position: usize, unit: T) {
        let position = position.min(CAPACITY);
        self.len = (self.len + 1).min(CAPACITY);
        for slot in (position..self.len).rev() {
            self.slots[slot + 1] = self.slots[slot];
        }
        self.slots[position] = unit;
    }

    pub fn remove(&mut self, position: usize) {
        for slot in position..self.len {
            self.slots[slot] = self.slots[slot + 1];
        }
        self.len = self.len.saturating_sub(1);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Table<T> {
    pub heroes: [i32; 2],
    pub rows: [Row<T>; 2],
    pub mover: Player,
}

impl<T: Copy + Default> Default for Table<T> {
    fn default() -> Self {
        Table { heroes: [HERO_HEALTH; 2], rows: [Row::default(); 2], mover: Player::First }
    }
}
