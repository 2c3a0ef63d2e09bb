//! Small errors in one operation, and whether the rest of a log carries them into the answer.
//!
//! Only the last state is judged. A wrong health on a minion that is later overkilled leaves no
//! trace, so a log that merely passes through a situation has not tested it.

use stoker_engine::Player;
use stoker_engine::basic::{Log, Op};

use crate::basic::faults::table::{Row, Table, Unit};

/// The subject of an operation is the new minion or the attacker; its object is the defender.
#[derive(Clone, Copy)]
pub(super) enum Slip {
    /// It needs no carrying: to reach the situation is enough.
    Crash,
    Skipped,
    SubjectHealth(i16),
    SubjectAttack(i16),
    ObjectHealth(i16),
    /// The last minion of a row that has shifted has the wrong attack.
    TailAttack,
    /// A row that has shifted has two neighbours in the wrong order.
    Order,
}

pub(super) const SLIPS: [Slip; 10] = [
    Slip::Crash,
    Slip::Skipped,
    Slip::SubjectHealth(1),
    Slip::SubjectHealth(-1),
    Slip::SubjectAttack(1),
    Slip::SubjectAttack(-1),
    Slip::ObjectHealth(1),
    Slip::ObjectHealth(-1),
    Slip::TailAttack,
    Slip::Order,
];

type Board = Table<Unit>;

/// A log, and the board before each operation and after the last.
pub(super) struct Trace<'a> {
    ops: &'a [Op],
    boards: Vec<Board>,
}

impl Trace<'_> {
    pub fn of(log: &Log) -> Trace<'_> {
        let mut board = Board::default();
        let mut boards = vec![board];
        boards.extend(log.ops.iter().map(|&op| {
            play(&mut board, op);
            board
        }));
        Trace { ops: &log.ops, boards }
    }

    /// Whether this slip in operation `index` changes the answer.
    pub fn carries(&self, index: usize, slip: Slip) -> bool {
        if matches!(slip, Slip::Crash) {
            return true;
        }
        let Some(mut board) = self.slipped(index, slip) else { return false };
        let last = &self.boards[self.ops.len()];
        for (&op, right) in self.ops.iter().zip(&self.boards).skip(index + 1) {
            // Nothing heals a hero.
            if (0..2).any(|side| board.heroes[side] < last.heroes[side]) {
                return true;
            }
            let rows_agree = |side: Player| board.rows[side].living() == right.rows[side].living();
            if board.mover == right.mover && Player::BOTH.into_iter().all(rows_agree) {
                return board.heroes != right.heroes;
            }
            play(&mut board, op);
        }
        let healths = |row: &Row<Unit>| row.living().iter().map(|it| it.health).collect::<Vec<_>>();
        board.heroes != last.heroes
            || board.rows.each_ref().map(healths) != last.rows.each_ref().map(healths)
    }

    /// The board after the operation and the slip, unless the slip makes no sense there.
    fn slipped(&self, index: usize, slip: Slip) -> Option<Board> {
        let (op, before, mut board) =
            (self.ops[index], &self.boards[index], self.boards[index + 1]);
        let (mover, enemy) = (before.mover, before.mover.opponent());
        let (subject, object) = match op {
            Op::Summon { position, .. } => (usize::from(position.0), 0),
            Op::Attack { attacker, defender } => (attacker.0.into(), defender.0.into()),
            Op::End => (0, 0),
        };
        let shifted = [(mover, subject), (enemy, object)]
            .into_iter()
            .filter(|&(side, _)| before.rows[side].len != self.boards[index + 1].rows[side].len);
        match (slip, op) {
            (Slip::Skipped, _) => board = *before,
            (Slip::SubjectHealth(by), Op::Summon { .. }) => {
                board.rows[mover].slots[subject].health += by;
            }
            (Slip::SubjectAttack(by), Op::Summon { .. }) => {
                board.rows[mover].slots[subject].attack += by
            }
            (Slip::SubjectHealth(by), Op::Attack { .. }) => {
                board = *before;
                board.rows[mover].slots[subject].health += by;
                play(&mut board, op);
            }
            (Slip::ObjectHealth(by), Op::Attack { .. }) if object > 0 => {
                board = *before;
                board.rows[enemy].slots[object].health += by;
                play(&mut board, op);
            }
            (Slip::TailAttack, _) => shifted.for_each(|(side, _)| {
                let row = &mut board.rows[side];
                row.slots[row.len].attack += 1;
            }),
            (Slip::Order, _) => shifted.for_each(|(side, position)| {
                let row = &mut board.rows[side];
                if row.len >= 2 {
                    let left = position.min(row.len - 1);
                    row.slots.swap(left, left + 1);
                }
            }),
            _ => return None,
        }
        Some(board)
    }
}

fn play(board: &mut Board, op: Op) {
    let (mover, enemy) = (board.mover, board.mover.opponent());
    match op {
        Op::Summon { position, attack, health } => {
            let unit = Unit { attack: attack.0.into(), health: health.0.into() };
            board.rows[mover].insert(position.0.into(), unit);
        }
        Op::Attack { attacker, defender } => {
            let (attacker, defender) = (usize::from(attacker.0), usize::from(defender.0));
            let dealt = board.rows[mover].slots[attacker].attack;
            if defender == 0 {
                board.heroes[enemy] -= i32::from(dealt);
                return;
            }
            let taken = board.rows[enemy].slots[defender].attack;
            for (side, position, damage) in [(mover, attacker, taken), (enemy, defender, dealt)] {
                let row = &mut board.rows[side];
                row.slots[position].health = row.slots[position].health.saturating_sub(damage);
                if row.slots[position].health <= 0 {
                    row.remove(position);
                }
            }
        }
        Op::End => board.mover = enemy,
    }
}
