//! The situations that depend on what came before.

use stoker_engine::basic::{Op, State};
use stoker_engine::{Game, Player};

use super::situation::{Counter, Kind, Seated, Situation, kind};
use crate::basic::faults::table::Row;

/// Sizes that people give to arrays, and at which counters overflow.
const ROUND_NUMBERS: [u16; 22] = [
    10, 16, 20, 32, 50, 64, 100, 128, 150, 200, 256, 300, 350, 400, 450, 512, 550, 600, 700, 800,
    900, 990,
];

#[derive(Clone, Copy, Default)]
struct Record {
    serial: u16,
    attacks: u16,
    hits: u16,
}

#[derive(Default)]
pub(super) struct History {
    recent: [Option<Kind>; 3],
    rows: [Row<Record>; 2],
    ops: u16,
    ops_this_turn: u16,
    turns: u16,
    summons: [u16; 2],
    deaths: [u16; 2],
    attacks: u16,
}

impl History {
    /// Takes note of a legal operation, and reports its situations.
    pub fn play(&mut self, state: &State, op: Op, mut report: impl FnMut(Seated)) {
        let (mover, enemy, kind) = (state.mover(), state.mover().opponent(), kind(state, op));
        self.recent = [self.recent[1], self.recent[2], Some(kind)];
        report((Player::First, Situation::Sequence(self.recent)));

        let mut count = |side, counter, value: u16| {
            if let Some(round) = ROUND_NUMBERS.into_iter().rfind(|&round| round < value) {
                report((side, Situation::Past(counter, round)));
            }
        };
        // What is counted for the whole game is credited to the first player.
        let both = Player::First;
        self.ops += 1;
        self.ops_this_turn += 1;
        if op != Op::End {
            count(both, Counter::Ops, self.ops);
            count(both, Counter::Turns, self.turns);
            count(both, Counter::OpsThisTurn, self.ops_this_turn);
        }
        match op {
            Op::End => (self.turns, self.ops_this_turn) = (self.turns + 1, 0),
            Op::Summon { position, .. } => {
                self.summons[mover] += 1;
                let serial = self.summons[0] + self.summons[1];
                self.rows[mover].insert(position.0.into(), Record { serial, ..Record::default() });
                let oldest = self.rows.iter().flat_map(Row::living).map(|one| one.serial).min();
                count(both, Counter::Summons, serial);
                count(both, Counter::SummonsOutlived, serial - oldest.unwrap_or(serial));
                count(mover, Counter::OwnSummons, self.summons[mover]);
            }
            Op::Attack { attacker, defender } => {
                let (attacker, defender) = (usize::from(attacker.0), usize::from(defender.0));
                self.attacks += 1;
                self.rows[mover].slots[attacker].attacks += 1;
                count(both, Counter::Attacks, self.attacks);
                count(both, Counter::AttacksByMinion, self.rows[mover].slots[attacker].attacks);
                let Kind::Fight { attacker_dies, defender_dies } = kind else { return };
                self.rows[enemy].slots[defender].hits += 1;
                count(both, Counter::HitsOnMinion, self.rows[enemy].slots[defender].hits);
                for (side, position, dies) in
                    [(mover, attacker, attacker_dies), (enemy, defender, defender_dies)]
                {
                    if dies {
                        self.rows[side].remove(position);
                        self.deaths[side] += 1;
                        count(both, Counter::Deaths, self.deaths[0] + self.deaths[1]);
                        count(side, Counter::OwnDeaths, self.deaths[side]);
                    }
                }
            }
        }
    }
}
