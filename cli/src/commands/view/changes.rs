//! Finds what a move changed. Positions carry no identities, so pieces are paired by likeness.

use super::align::{Pair, align};
use crate::board::Piece;

/// What became of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate<'a> {
    Stayed { before: &'a Piece, after: &'a Piece },
    Came(&'a Piece),
    Left(&'a Piece),
}

/// A piece with what the move did to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change<'a> {
    pub fate: Fate<'a>,
    /// Whether it fought or was the target.
    pub involved: bool,
}

/// Every piece of either row, in order. `involved` takes an index into `before`.
pub fn changes<'a>(
    before: &'a [Piece],
    after: &'a [Piece],
    involved: impl Fn(usize) -> bool,
) -> Vec<Change<'a>> {
    let likeness = |i: usize, j: usize| {
        let (old, new) = (&before[i], &after[j]);
        // Among equals, the one involved is likeliest to have left, and the youngest to have come.
        let signs = [
            (old.attack == new.attack, 400),
            (old.health == new.health, 400),
            (old.cost == new.cost, 400),
            (old.tags == new.tags, 200),
            (!involved(i), 100),
        ];
        let score: u32 = signs.iter().filter(|(holds, _)| *holds).map(|(_, worth)| worth).sum();
        (old.card == new.card).then(|| 10_000 + score - u32::from(new.order))
    };
    let change = |pair| match pair {
        Pair::Both(i, j) => Change {
            fate: Fate::Stayed { before: &before[i], after: &after[j] },
            involved: involved(i),
        },
        Pair::Left(i) => Change { fate: Fate::Left(&before[i]), involved: involved(i) },
        Pair::Right(j) => Change { fate: Fate::Came(&after[j]), involved: false },
    };
    align(before.len(), after.len(), likeness).into_iter().map(change).collect()
}
