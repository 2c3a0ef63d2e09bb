//! A log that names minions by identity, so that it survives edits that shift positions.

use arrayvec::ArrayVec;
use stoker_engine::basic::{Log, MAX_MINIONS, Op, Position};
use stoker_engine::{Game, Player};

use crate::basic::stress::draft::{Draft, row_sizes};

/// A minion: the index of its summon in the log that the script came from.
pub(super) type Id = u32;
type Row = ArrayVec<Id, MAX_MINIONS>;

#[derive(Clone)]
pub(super) enum Deed {
    Summon {
        side: Player,
        id: Id,
        right_of: Row,
        attack: u8,
        health: u8,
    },
    /// `defender` is `None` for the hero. The blows are those of the source log.
    Attack {
        side: Player,
        attacker: Id,
        defender: Option<Id>,
        dealt: u8,
        taken: u8,
    },
    /// An `end` beyond those that the other steps need in order to be on their side.
    Pass,
}

#[derive(Clone)]
pub(super) struct Script {
    pub steps: Vec<Deed>,
}

impl Script {
    pub fn of(log: &Log) -> Script {
        let mut stage = Stage::default();
        let mut steps = Vec::new();
        for (index, &op) in log.ops.iter().enumerate() {
            let (id, state) = (index as Id, stage.draft.state);
            let side = state.mover();
            let id_at = |side: Player, at: Position| {
                stage.rows[side].get(usize::from(at.0).wrapping_sub(1)).copied()
            };
            let blow = |side, at| state.minion(side, at).map_or(0, |minion| minion.attack.0);
            steps.extend(match op {
                Op::Summon { position, attack, health } => {
                    let left = usize::from(position.0).saturating_sub(1);
                    let right_of = stage.rows[side].iter().copied().take(left).collect();
                    Some(Deed::Summon { side, id, right_of, attack: attack.0, health: health.0 })
                }
                Op::Attack { attacker, defender } => id_at(side, attacker).map(|id| Deed::Attack {
                    side,
                    attacker: id,
                    defender: id_at(side.opponent(), defender),
                    dealt: blow(side, attacker),
                    taken: blow(side.opponent(), defender),
                }),
                Op::End => {
                    matches!(log.ops.get(index + 1), None | Some(Op::End)).then_some(Deed::Pass)
                }
            });
            stage.play(op, id);
        }
        Script { steps }
    }

    /// The log of this script after `edit`. Steps that have become illegal are left out.
    pub fn edited(&self, edit: impl FnOnce(&mut Script)) -> Log {
        let mut script = self.clone();
        edit(&mut script);
        let mut stage = Stage::default();
        for step in &script.steps {
            stage.perform(step);
        }
        stage.draft.log
    }

    /// The attack and health with which a minion is summoned.
    pub fn stats(&mut self, minion: Id) -> Option<(&mut u8, &mut u8)> {
        self.steps.iter_mut().find_map(|step| match step {
            Deed::Summon { id, attack, health, .. } if *id == minion => Some((attack, health)),
            _ => None,
        })
    }

    /// Puts the summons of `first` at the start, and those of the other player next.
    pub fn summon_first(&mut self, first: Player) {
        self.steps.sort_by_key(|step| match step {
            Deed::Summon { side, .. } => u8::from(*side != first),
            _ => 2,
        });
    }

    /// Every minion that is summoned, with its owner.
    pub fn minions(&self) -> impl Iterator<Item = (Player, Id)> + Clone {
        self.steps.iter().filter_map(|step| match *step {
            Deed::Summon { side, id, .. } => Some((side, id)),
            _ => None,
        })
    }

    pub fn swap_sides(&mut self) {
        for step in &mut self.steps {
            if let Deed::Summon { side, .. } | Deed::Attack { side, .. } = step {
                *side = side.opponent();
            }
        }
    }
}

/// A game in progress, and who stands where.
#[derive(Default)]
struct Stage {
    draft: Draft,
    rows: [Row; 2],
}

impl Stage {
    fn perform(&mut self, step: &Deed) -> Option<()> {
        let (side, op, id) = match *step {
            Deed::Pass => (self.draft.state.mover(), Op::End, 0),
            Deed::Summon { side, id, ref right_of, attack, health } => {
                let row = &self.rows[side];
                let left = row.iter().rposition(|id| right_of.contains(id)).map_or(0, |at| at + 1);
                (!row.is_full()).then_some((
                    side,
                    Op::summon(left as u8 + 1, attack, health),
                    id,
                ))?
            }
            Deed::Attack { side, attacker, defender, .. } => {
                let place = |side: Player, id| {
                    self.rows[side].iter().position(|&other| other == id).map(|at| at as u8 + 1)
                };
                let defender = defender.map_or(Some(0), |id| place(side.opponent(), id))?;
                (side, Op::attack(place(side, attacker)?, defender), 0)
            }
        };
        if self.draft.state.mover() != side {
            self.draft.push(Op::End);
        }
        self.play(op, id);
        Some(())
    }

    fn play(&mut self, op: Op, id: Id) {
        let side = self.draft.state.mover();
        if !self.draft.push(op) {
            return;
        }
        match op {
            Op::Summon { position, .. } => self.rows[side].insert(usize::from(position.0) - 1, id),
            Op::Attack { attacker, defender } => {
                let (own, enemy) = row_sizes(&self.draft.state);
                for (side, at, left) in [(side, attacker, own), (side.opponent(), defender, enemy)]
                {
                    if self.rows[side].len() > usize::from(left) {
                        self.rows[side].remove(usize::from(at.0) - 1);
                    }
                }
            }
            Op::End => {}
        }
    }
}

/// The other way to mend a log: positions keep their numbers as far as the rows reach, whoever
/// stands there now. It suits mistakes that belong to a slot.
pub(super) fn clamped(ops: impl IntoIterator<Item = Op>) -> Log {
    let mut draft = Draft::default();
    for op in ops {
        let (own, enemy) = row_sizes(&draft.state);
        draft.push(match op {
            Op::Summon { position, attack, health } => {
                Op::summon(position.0.min(own + 1), attack.0, health.0)
            }
            Op::Attack { attacker, defender } => {
                Op::attack(attacker.0.min(own), defender.0.min(enemy))
            }
            Op::End => Op::End,
        });
    }
    draft.log
}
