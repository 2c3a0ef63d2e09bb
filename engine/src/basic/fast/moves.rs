//! Legal moves, counted and indexed without a list.

use super::row::Tally;
use crate::basic::{Draw, Op, Position, Ranges};
use crate::{MoveSet, Rng};

/// ⌈256 / n⌉ − 1 in byte n − 1. It divides exactly any index of an attack among n defenders.
pub(crate) const RECIPROCALS: u64 = u64::from_le_bytes([255, 127, 85, 63, 51, 42, 36, 31]);

/// The legal moves of a [`State`](super::State), in the order of [`Op`].
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    pub(super) ranges: Ranges,
    pub(super) positions: u32,
    pub(super) attackers: Tally,
    pub(super) defenders: u32,
    pub(super) game_over: bool,
}

impl Moves {
    /// How many positions a summon can take.
    #[inline]
    pub fn positions(&self) -> usize {
        if self.game_over { 0 } else { self.positions as usize }
    }

    /// How many attacks there are.
    #[inline]
    pub fn attacks(&self) -> usize {
        if self.game_over { 0 } else { (self.attackers.len() * self.defenders) as usize }
    }

    /// The attack at `index` among the attacks alone, or `None` past their end.
    #[inline]
    pub fn attack(&self, index: usize) -> Option<Op> {
        (index < self.attacks()).then(|| {
            let reciprocal = u32::from((RECIPROCALS >> ((self.defenders - 1) * 8)) as u8) + 1;
            let rank = (index as u32 * reciprocal) >> 8;
            let defender = index as u32 - rank * self.defenders;
            Op::attack(self.attackers.index_of(rank) + 1, defender as u8)
        })
    }

    #[inline]
    fn summons(&self) -> usize {
        let (attacks, healths) = self.ranges.spans();
        self.positions() * (attacks * healths) as usize
    }
}

impl MoveSet for Moves {
    type Move = Op;

    #[inline]
    fn len(&self) -> usize {
        self.summons() + self.attacks() + usize::from(!self.game_over)
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Op> {
        if index >= self.len() {
            return None;
        }
        if let Some(index) = index.checked_sub(self.summons()) {
            return Some(self.attack(index).unwrap_or(Op::End));
        }
        let (attacks, healths) = self.ranges.spans();
        let (rest, health) = (index as u32 / healths, index as u32 % healths);
        Some(Op::summon(
            (rest / attacks) as u8 + 1,
            self.ranges.attack().start() + (rest % attacks) as u8,
            self.ranges.health().start() + health as u8,
        ))
    }

    /// Counts each summon position once, whatever the ranges: see [`Draw`].
    #[inline(always)]
    fn random(&self, rng: &mut Rng) -> Option<Op> {
        if self.game_over {
            return None;
        }
        let draw = Draw::new(rng);
        let choice = draw.choice(self.positions() + self.attacks() + 1);
        Some(match choice.checked_sub(self.positions()) {
            Some(index) => self.attack(index).unwrap_or(Op::End),
            None => {
                let (attack, health) = draw.stats(self.ranges);
                Op::Summon { position: Position(choice as u8 + 1), attack, health }
            }
        })
    }
}
