//! Pairs the items of two lists without changing the order of either.

/// An index into the left list, the right list, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Left(usize),
    Both(usize, usize),
    Right(usize),
}

/// The pairing with the greatest total `likeness`, which is `None` for items that cannot pair.
pub fn align(
    left: usize,
    right: usize,
    likeness: impl Fn(usize, usize) -> Option<u32>,
) -> Vec<Pair> {
    // `best[i][j]` is the most that the items from `i` and `j` on can score.
    let mut best = vec![vec![0; right + 1]; left + 1];
    for i in (0..left).rev() {
        for j in (0..right).rev() {
            let paired = likeness(i, j).map_or(0, |score| score + best[i + 1][j + 1]);
            best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut i, mut j, mut pairs) = (0, 0, Vec::new());
    while i < left || j < right {
        let both = i < left && j < right;
        if both && likeness(i, j).is_some_and(|score| score + best[i + 1][j + 1] == best[i][j]) {
            pairs.push(Pair::Both(i, j));
            (i, j) = (i + 1, j + 1);
        } else if i < left && best[i + 1][j] == best[i][j] {
            pairs.push(Pair::Left(i));
            i += 1;
        } else {
            pairs.push(Pair::Right(j));
            j += 1;
        }
    }
    pairs
}
