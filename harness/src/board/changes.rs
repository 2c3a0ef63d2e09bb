//! What became of each piece in a move.

use stoker_engine::Player;

use super::{Board, Piece, Side};

/// Every piece of the board before or after a move, in the order in which they are drawn.
pub struct Changes(pub [Rows; 2]);

#[derive(Default)]
pub struct Rows {
    pub hero: Vec<Change>,
    pub minions: Vec<Change>,
    pub weapon: Vec<Change>,
    pub power: Vec<Change>,
    pub secrets: Vec<Change>,
    pub hand: Vec<Change>,
    pub choices: Vec<Change>,
}

#[derive(Clone, Debug)]
pub struct Change {
    /// As it is after the move, or as it was last seen.
    pub piece: Piece,
    pub fate: Fate,
    /// The number by which the operation calls it.
    pub called: Option<Called>,
    /// Its place after the move, counted from 1.
    pub place: Option<u8>,
    /// Whether it fought, or was aimed at or picked.
    pub involved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    Stayed { before: Piece },
    Came,
    Left(Exit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Died,
    ToHand,
    Transformed,
    ChangedSides,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Called {
    /// Its place before the move.
    Place(u8),
    /// The place at which the move put it.
    At(u8),
}

impl Change {
    pub fn new(piece: &Piece, fate: Fate) -> Change {
        Change { piece: piece.clone(), fate, called: None, place: None, involved: false }
    }
}

/// Merges a row before and after a move. `exit` tells how the piece at an index of `before` left,
/// if it did, and `is_new` whether the one at an index of `after` came. The rest keep their order.
pub fn merge(
    before: &[Piece],
    after: &[Piece],
    exit: impl Fn(usize) -> Option<Exit>,
    is_new: impl Fn(usize) -> bool,
) -> Vec<Change> {
    let (mut old, mut new, mut row) = (0, 0, Vec::new());
    while old < before.len() || new < after.len() {
        let (called, place) = (Some(Called::Place(old as u8 + 1)), Some(new as u8 + 1));
        if old < before.len() && (exit(old).is_some() || new == after.len()) {
            let fate = Fate::Left(exit(old).unwrap_or(Exit::Other));
            row.push(Change { called, ..Change::new(&before[old], fate) });
            old += 1;
        } else if old == before.len() || is_new(new) {
            row.push(Change { place, ..Change::new(&after[new], Fate::Came) });
            new += 1;
        } else {
            let fate = Fate::Stayed { before: before[old].clone() };
            row.push(Change { called, place, ..Change::new(&after[new], fate) });
            (old, new) = (old + 1, new + 1);
        }
    }
    row
}

impl Changes {
    /// A board at rest.
    pub fn none(board: &Board) -> Changes {
        Changes::by_place(board, board)
    }

    /// A move of which nothing is known: the pieces are unmarked, and have only their new places.
    pub fn unknown(after: &Board) -> Changes {
        let mut changes = Changes::none(after);
        let minions = changes.0.iter_mut().flat_map(|rows| &mut rows.minions);
        minions.for_each(|minion| minion.called = None);
        changes
    }

    /// Compares two boards place by place.
    pub fn by_place(left: &Board, right: &Board) -> Changes {
        Changes(Player::BOTH.map(|player| {
            let sides = [&left.sides[player], &right.sides[player]];
            let row = |of: fn(&Side) -> &[Piece]| {
                let [left, right] = sides.map(of);
                let card = |row: &[Piece], index: usize| row.get(index).map(|piece| piece.card);
                let differs = |index| card(left, index) != card(right, index);
                merge(left, right, |index| differs(index).then_some(Exit::Other), differs)
            };
            Rows {
                hero: row(|side| std::slice::from_ref(&side.hero)),
                minions: row(|side| &side.minions),
                weapon: row(Side::weapon),
                power: row(Side::power),
                secrets: row(Side::secrets),
                hand: row(Side::hand),
                choices: row(Side::choices),
            }
        }))
    }

    /// Marks a character by its place before the move, where 0 is the hero.
    pub fn involve(&mut self, player: Player, place: u8) {
        let rows = &mut self.0[player];
        let (row, place) =
            if place == 0 { (&mut rows.hero, 1) } else { (&mut rows.minions, place) };
        for change in row {
            change.involved |= change.called == Some(Called::Place(place));
        }
    }
}

impl Rows {
    pub fn all(&self) -> impl Iterator<Item = &Change> {
        let Rows { hero, minions, weapon, power, secrets, hand, choices } = self;
        [hero, minions, weapon, power, secrets, hand, choices].into_iter().flatten()
    }
}
