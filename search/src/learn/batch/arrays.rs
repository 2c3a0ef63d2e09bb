//! The caller's arrays, and each row's part of them.

use super::row::Row;
use super::workers::Share;
use super::{BatchError, Transition};
use crate::learn::{Encode, Encoding};

/// Where a [`Batch`](super::Batch) writes: a row for each game, one after another.
#[derive(Debug)]
pub struct Arrays<'a> {
    pub(super) observations: &'a mut [f32],
    pub(super) masks: &'a mut [bool],
    /// Empty if they are not wanted.
    pub(super) last_observations: &'a mut [f32],
    pub(super) is_untouched: bool,
}

impl<'a> Arrays<'a> {
    /// Room for what the caller's next mover sees in each game, and for its legal actions.
    pub fn new(observations: &'a mut [f32], masks: &'a mut [bool]) -> Arrays<'a> {
        Arrays { observations, masks, last_observations: &mut [], is_untouched: false }
    }

    /// Room for what the player who acted sees of a game that ended. Other rows are left alone.
    #[must_use]
    pub fn with_last_observations(self, last_observations: &'a mut [f32]) -> Arrays<'a> {
        Arrays { last_observations, ..self }
    }

    /// Promises that the observations and masks are as the batch's last call left them. Only the
    /// parts that it wrote are then cleared, which is much faster. If the promise is false, so are
    /// the arrays.
    #[must_use]
    pub fn untouched(self) -> Arrays<'a> {
        Arrays { is_untouched: true, ..self }
    }

    pub(super) fn check(&self, rows: usize, encoding: &impl Encoding) -> Result<(), BatchError> {
        let numbers = rows * encoding.observation_len();
        check_length("numbers in the observations", numbers, self.observations.len())?;
        check_length("entries in the masks", rows * encoding.action_count(), self.masks.len())?;
        match self.last_observations.len() {
            0 => Ok(()),
            given => check_length("numbers in the last observations", numbers, given),
        }
    }

    /// Splits off the first rows, each of which takes so many items of the three arrays.
    #[inline]
    fn take(&mut self, rows: usize, widths: [usize; 3]) -> Arrays<'a> {
        fn front<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            items.split_off_mut(..len).expect("the lengths were checked")
        }
        Arrays {
            observations: front(&mut self.observations, rows * widths[0]),
            masks: front(&mut self.masks, rows * widths[1]),
            last_observations: front(&mut self.last_observations, rows * widths[2]),
            is_untouched: self.is_untouched,
        }
    }
}

pub(super) fn check_length(
    what: &'static str,
    expected: usize,
    given: usize,
) -> Result<(), BatchError> {
    if given == expected { Ok(()) } else { Err(BatchError::WrongLength { what, expected, given }) }
}

/// Consecutive rows of a batch, with their parts of the arrays.
pub(super) struct Rows<'a, G: Encode> {
    first: usize,
    rows: &'a mut [Row<G>],
    transitions: &'a mut [Transition],
    arrays: Arrays<'a>,
    widths: [usize; 3],
}

impl<'a, G: Encode> Rows<'a, G> {
    pub fn new(
        rows: &'a mut [Row<G>],
        transitions: &'a mut [Transition],
        arrays: Arrays<'a>,
    ) -> Self {
        let lengths =
            [arrays.observations.len(), arrays.masks.len(), arrays.last_observations.len()];
        let widths = lengths.map(|len| len / rows.len().max(1));
        Rows { first: 0, rows, transitions, arrays, widths }
    }

    pub fn each(
        self,
        share: Share,
        work: &(impl Fn(usize, &mut Row<G>, Arrays<'_>) -> Transition + Sync),
    ) {
        let Rows { first, rows, transitions, mut arrays, widths } = self;
        if rows.len() <= share.0 {
            for (index, transition) in transitions.iter_mut().enumerate() {
                let out = arrays.take(1, widths);
                rows[index].prefetch(&arrays);
                *transition = work(first + index, &mut rows[index], out);
            }
            return;
        }
        let half = rows.len() / 2;
        let (rows, transitions) = (rows.split_at_mut(half), transitions.split_at_mut(half));
        let front = arrays.take(half, widths);
        let left = Rows { first, rows: rows.0, transitions: transitions.0, arrays: front, widths };
        let first = first + half;
        let right = Rows { first, rows: rows.1, transitions: transitions.1, arrays, widths };
        rayon::join(|| left.each(share, work), || right.each(share, work));
    }
}
