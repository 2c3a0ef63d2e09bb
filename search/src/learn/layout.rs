//! Names the numbers of an observation.

use std::ops::Range;

/// Every number of an observation stops at this, and at its negative.
pub const BOUND: f32 = 16.0;

/// One number of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its name, which no other field of the row has.
    pub name: &'static str,
    /// What the game's value was divided by. It is a power of two, so multiplying is exact.
    pub scale: f32,
    /// What it is, in a sentence.
    pub meaning: &'static str,
}

/// Consecutive rows of an observation that have the same fields. An unused row is all zeros.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Its name.
    pub name: &'static str,
    /// The index of its first number.
    pub start: usize,
    /// How many rows it has.
    pub rows: usize,
    /// The fields of each row, in order.
    pub fields: Vec<Field>,
}

impl Section {
    /// Where it lies in an observation.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.rows * self.fields.len()
    }

    /// Where a field of a row lies in an observation, if there is such a field and row.
    pub fn index(&self, row: usize, field: &str) -> Option<usize> {
        let column = self.fields.iter().position(|it| it.name == field)?;
        (row < self.rows).then(|| self.start + row * self.fields.len() + column)
    }

    /// One section after another, each from its name, its rows and the records of a row.
    pub(super) fn series(parts: &[(&'static str, usize, &[&[Field]])]) -> Vec<Section> {
        let sections = parts.iter().scan(0, |start, &(name, rows, records)| {
            let section = Section { name, start: *start, rows, fields: records.concat() };
            *start = section.range().end;
            Some(section)
        });
        sections.collect()
    }
}

/// A value of the game that an observation can hold.
pub(super) trait Number: Copy {
    fn scaled(self, scale: f32) -> f32;
}

impl Number for bool {
    #[inline(always)]
    fn scaled(self, _scale: f32) -> f32 {
        // A conversion would compile to a branch.
        f32::from_bits(u32::from(self).wrapping_neg() & 1f32.to_bits())
    }
}

impl Number for i32 {
    #[inline(always)]
    fn scaled(self, scale: f32) -> f32 {
        (self as f32).scaled(scale)
    }
}

impl Number for f32 {
    #[inline(always)]
    fn scaled(self, scale: f32) -> f32 {
        (self / scale).clamp(-BOUND, BOUND)
    }
}

/// Defines fields that lie side by side: a struct of the game's values, their descriptions in
/// `FIELDS`, and `numbers` to scale them.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ident $(/ $scale:literal)?, $meaning:literal;)* }) => {
        $(#[$doc])*
        pub(super) struct $name {
            $(pub $field: $kind,)*
        }

        impl $name {
            pub const FIELDS: &[$crate::learn::Field] = &[$($crate::learn::Field {
                name: stringify!($field),
                scale: (1 $(* $scale)?) as f32,
                meaning: $meaning,
            }),*];
            pub const LEN: usize = Self::FIELDS.len();

            #[inline(always)]
            pub fn numbers(self) -> [f32; Self::LEN] {
                [$($crate::learn::layout::Number::scaled(self.$field, (1 $(* $scale)?) as f32)),*]
            }
        }
    };
}
pub(super) use record;

/// Defines fields that lie side by side, and whose values come as an array in their order.
macro_rules! run {
    ($(#[$doc:meta])* $name:ident: $kind:ident / $scale:literal { $($($field:ident)+, $meaning:literal;)* }) => {
        $(#[$doc])*
        pub(super) struct $name;

        impl $name {
            pub const FIELDS: &[$crate::learn::Field] = &[$($($crate::learn::Field {
                name: stringify!($field),
                scale: $scale as f32,
                meaning: $meaning,
            },)+)*];
            pub const LEN: usize = Self::FIELDS.len();

            #[inline(always)]
            #[allow(dead_code, reason = "a run of bits is quicker to look up")]
            pub fn numbers(values: [$kind; Self::LEN]) -> [f32; Self::LEN] {
                // `map` would not be inlined.
                let mut numbers = [0.0; Self::LEN];
                for (number, value) in numbers.iter_mut().zip(&values) {
                    *number = $crate::learn::layout::Number::scaled(*value, $scale as f32);
                }
                numbers
            }
        }
    };
}
pub(super) use run;

/// Fills an observation from its start.
pub(super) struct Writer<'a>(&'a mut [f32]);

impl<'a> Writer<'a> {
    #[inline(always)]
    pub fn new(observation: &'a mut [f32], len: usize) -> Writer<'a> {
        assert_eq!(observation.len(), len, "an observation has the wrong length");
        Writer(observation)
    }

    #[inline(always)]
    pub fn put<const N: usize>(&mut self, numbers: [f32; N]) {
        self.section(N).0.copy_from_slice(&numbers);
    }

    /// Splits off the next numbers.
    #[inline(always)]
    pub fn section(&mut self, len: usize) -> Writer<'a> {
        let (section, rest) = std::mem::take(&mut self.0).split_at_mut(len);
        self.0 = rest;
        Writer(section)
    }

    /// Splits off a section of so many rows.
    #[inline(always)]
    pub fn rows<const WIDTH: usize>(&mut self, rows: usize) -> RowWriter<'a, WIDTH> {
        RowWriter { rows: self.section(rows * WIDTH).0.as_chunks_mut().0, used: 0 }
    }
}

/// Fills a section from its first row.
pub(super) struct RowWriter<'a, const WIDTH: usize> {
    rows: &'a mut [[f32; WIDTH]],
    used: usize,
}

impl<const WIDTH: usize> RowWriter<'_, WIDTH> {
    #[inline(always)]
    pub fn next_row(&mut self) -> Writer<'_> {
        self.used += 1;
        Writer(&mut self.rows[self.used - 1])
    }

    /// Clears the unused rows among the first `stale`, and tells how many rows are used.
    #[inline(always)]
    pub fn finish(self, stale: u8) -> u8 {
        let stale = self.rows.len().min(stale.into());
        if self.used < stale {
            self.rows[self.used..stale].as_flattened_mut().fill(0.0);
        }
        self.used as u8
    }
}
