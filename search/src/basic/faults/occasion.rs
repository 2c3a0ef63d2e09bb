//! Moments at which something that a program sets up late, or tears down early, is not there.

use stoker_engine::Player;
use stoker_engine::basic::{HERO_HEALTH, Op, Position};

use super::simulator::{Counts, Minion};
use super::table::Table;

/// Each is told from the view of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    HitBeforeSummoning,
    HitBeforeFirstTurn,
    HitWithEmptiedRow,
    BeatenBeforeSummoning,
    BeatenBeforeFirstTurn,
    BeatenByFirstHit,
    EndBeforeSummoning,
    EndWithEmptiedRow,
    FirstAttack,
    DeathBeforeAttacking,
    FirstDeathEmptiesRow,
    /// The log is over, and only the other side has summoned.
    AnswerBeforeSummoning,
    AnswerWithEmptiedRow,
    AnswerWithEmptiedBoard,
}

impl Occasion {
    /// Whether `side` meets it in the `next` operation, or in the answer if there is none.
    pub fn arises(
        self,
        side: Player,
        table: &Table<Minion>,
        counts: &Counts,
        next: Option<Op>,
    ) -> bool {
        use Occasion::*;
        let moves = table.mover == side;
        let (row, foes) = (&table.rows[side], &table.rows[side.opponent()]);
        let (unused, emptied) =
            (counts.summons[side] == 0, counts.summons[side] > 0 && row.len == 0);
        let (mut hit, mut beaten, mut bereaved) = (false, false, false);
        if let Some(Op::Attack { attacker, defender }) = next {
            let (own, foe) = if moves { (attacker, defender) } else { (defender, attacker) };
            let blow = foes.slots[usize::from(foe.0)].attack;
            hit = own == Position::HERO;
            beaten = hit && i32::from(blow) >= table.heroes[side];
            bereaved = defender != Position::HERO && blow >= row.slots[usize::from(own.0)].health;
        }
        let (ends, attacks) = (next == Some(Op::End), matches!(next, Some(Op::Attack { .. })));
        match self {
            HitBeforeSummoning => hit && unused,
            HitBeforeFirstTurn => hit && counts.turns == 0,
            HitWithEmptiedRow => hit && emptied,
            BeatenBeforeSummoning => beaten && unused,
            BeatenBeforeFirstTurn => beaten && counts.turns == 0,
            BeatenByFirstHit => beaten && table.heroes[side] == HERO_HEALTH,
            EndBeforeSummoning => moves && ends && unused,
            EndWithEmptiedRow => moves && ends && emptied,
            FirstAttack => moves && attacks && counts.attacks[side] == 0,
            DeathBeforeAttacking => bereaved && !moves && counts.attacks[side] == 0,
            FirstDeathEmptiesRow => bereaved && row.len == 1 && counts.deaths[side] == 0,
            AnswerBeforeSummoning => next.is_none() && unused && foes.len > 0,
            AnswerWithEmptiedRow => next.is_none() && emptied,
            AnswerWithEmptiedBoard => next.is_none() && emptied && foes.len == 0,
        }
    }
}
