//! The circumstances under which a program might take a path of its own.

use stoker_engine::basic::{HERO_HEALTH, Minion, Op, Position, State};
use stoker_engine::{Game, Player};

use super::firsts::Moment;
use crate::basic::stress::draft::row_sizes;

/// A situation, and the player who is in it.
pub(super) type Seated = (Player, Situation);

/// What a blow leaves of a minion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fate {
    Untouched,
    Hurt,
    AtOne,
    AtZero,
    AtMinusOne,
    Overkilled,
}

impl Fate {
    fn of(victim: Minion, by: Minion) -> Fate {
        match i16::from(victim.health.0) - i16::from(by.attack.0) {
            _ if by.attack.0 == 0 => Fate::Untouched,
            2.. => Fate::Hurt,
            1 => Fate::AtOne,
            0 => Fate::AtZero,
            -1 => Fate::AtMinusOne,
            _ => Fate::Overkilled,
        }
    }

    fn is_death(self) -> bool {
        matches!(self, Fate::AtZero | Fate::AtMinusOne | Fate::Overkilled)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Summon,
    Fight { attacker_dies: bool, defender_dies: bool },
    HeroHit,
    End,
}

/// Something that a program might count, or keep in a pool.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Counter {
    Ops,
    OpsThisTurn,
    Turns,
    Summons,
    OwnSummons,
    Deaths,
    OwnDeaths,
    Attacks,
    AttacksByMinion,
    HitsOnMinion,
    /// Summons since that of the oldest living minion.
    SummonsOutlived,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Situation {
    SummonAt {
        position: u8,
        row: u8,
    },
    SummonAttack(u8),
    SummonHealth(u8),
    /// Both numbers are at, or next to, a limit.
    SummonCorner {
        attack: u8,
        health: u8,
    },
    SummonEqualStats,
    SummonTwin {
        same_attack: bool,
        same_health: bool,
        offset: i8,
    },
    Pairing {
        attacker: u8,
        defender: u8,
        kind: Kind,
    },
    Attacker {
        position: u8,
        row: u8,
        fate: Fate,
    },
    Defender {
        position: u8,
        row: u8,
        fate: Fate,
    },
    Fates(Fate, Fate),
    Blow {
        attack: u8,
        retaliating: bool,
    },
    Struck {
        health: u8,
        defending: bool,
    },
    /// The blow and the health are both at, or next to, a limit.
    BlowCorner {
        attack: u8,
        health: u8,
        defending: bool,
    },
    /// The health that a blow leaves, negative too.
    Remainder(i8),
    Mirror {
        same_attack: bool,
        same_health: bool,
        kind: Kind,
    },
    /// One of the two has an equal in its own row.
    Lookalike {
        defending: bool,
        same_attack: bool,
        same_health: bool,
        left: bool,
        dies: bool,
    },
    HeroHit {
        attacker: u8,
        guarded: bool,
    },
    HeroBlow(u8),
    HeroLeftAt(i8),
    Rows {
        own: u8,
        enemy: u8,
        kind: Kind,
    },
    /// The last three operations.
    Sequence([Option<Kind>; 3]),
    /// The counter has passed this round number, and not yet the next.
    Past(Counter, u16),
    Moment(Moment),

    // The rest describe a whole log.
    Length(u16),
    LastOp(Kind),
    FinalRow {
        size: u8,
        result: i8,
    },
    FinalHero(i8),
    /// The game is undecided, and this side's hero is the healthier.
    FinalLead,
    FinalHealth(u8),
    FinalBoards {
        own: u8,
        enemy: u8,
    },
    Win {
        by_slot: u8,
    },
    WinWhile {
        behind: bool,
        long: bool,
    },
}

impl Situation {
    /// A test has one ending and reaches few high counts, so those are worth more than the
    /// situations of which it holds thousands.
    pub fn weight(self) -> u64 {
        use Situation::*;
        match self {
            Length(_) | FinalLead | FinalHero(-70 | -1..=1) => 6000,
            FinalHero(_) | LastOp(_) | FinalRow { size: 0 | 7, .. } => 400,
            FinalRow { .. } | FinalHealth(_) | FinalBoards { .. } => 60,
            Win { .. } | WinWhile { .. } => 60,
            Past(..) => 40,
            Moment(moment) => moment.weight(),
            SummonCorner { .. } | BlowCorner { .. } | HeroHit { .. } | Remainder(-99 | 99) => 12,
            HeroBlow(_) | SummonAt { .. } => 12,
            SummonAttack(_) | SummonHealth(_) | Fates(..) | Pairing { .. } => 4,
            Attacker { .. } | Defender { .. } | Lookalike { .. } => 2,
            _ => 1,
        }
    }
}

fn is_corner(attack: u8, health: u8) -> bool {
    [attack, health].iter().all(|number| matches!(number, 0 | 1 | 99 | 100))
}

/// The two minions in a fight.
fn fighters(state: &State, op: Op) -> Option<(Minion, Minion)> {
    let Op::Attack { attacker, defender } = op else { return None };
    state.minion(state.mover(), attacker).zip(state.minion(state.mover().opponent(), defender))
}

pub(super) fn kind(state: &State, op: Op) -> Kind {
    match (op, fighters(state, op)) {
        (Op::Summon { .. }, _) => Kind::Summon,
        (Op::End, _) => Kind::End,
        (_, None) => Kind::HeroHit,
        (_, Some((attacker, defender))) => Kind::Fight {
            attacker_dies: Fate::of(attacker, defender).is_death(),
            defender_dies: Fate::of(defender, attacker).is_death(),
        },
    }
}

/// Reports the situations of a legal operation that do not depend on the game's history.
pub(super) fn of_op(state: &State, op: Op, mut report: impl FnMut(Situation)) {
    use Situation::*;
    let (mover, (own, enemy), kind) = (state.mover(), row_sizes(state), kind(state, op));
    let likeness = |a: Minion, b: Minion| (a.attack == b.attack, a.health == b.health);
    report(Rows { own, enemy, kind });
    match (op, fighters(state, op)) {
        (Op::End, _) => {}
        (Op::Summon { position: Position(position), attack, health }, _) => {
            report(SummonAt { position, row: own });
            report(SummonAttack(attack.0));
            report(SummonHealth(health.0));
            if is_corner(attack.0, health.0) {
                report(SummonCorner { attack: attack.0, health: health.0 });
            }
            if attack.0 == health.0 {
                report(SummonEqualStats);
            }
            for (at, other) in (1..).zip(state.minions(mover)) {
                let (same_attack, same_health) = likeness(Minion { attack, health }, other);
                if same_attack || same_health {
                    let offset = (at - position as i8).clamp(-2, 1);
                    report(SummonTwin { same_attack, same_health, offset });
                }
            }
        }
        (Op::Attack { attacker, .. }, None) => {
            let blow = state.minion(mover, attacker).map_or(0, |minion| minion.attack.0);
            report(HeroHit { attacker: attacker.0, guarded: enemy > 0 });
            report(HeroBlow(blow.min(31)));
            report(HeroLeftAt((state.hero(mover.opponent()) - i32::from(blow)).max(-1) as i8));
        }
        (Op::Attack { attacker: Position(from), defender: Position(to) }, Some((ours, theirs))) => {
            let fates = (Fate::of(ours, theirs), Fate::of(theirs, ours));
            report(Pairing { attacker: from, defender: to, kind });
            report(Attacker { position: from, row: own, fate: fates.0 });
            report(Defender { position: to, row: enemy, fate: fates.1 });
            report(Fates(fates.0, fates.1));
            let (same_attack, same_health) = likeness(ours, theirs);
            report(Mirror { same_attack, same_health, kind });
            for (defending, side, position, victim, by) in
                [(false, mover, from, ours, theirs), (true, mover.opponent(), to, theirs, ours)]
            {
                report(Blow { attack: by.attack.0, retaliating: !defending });
                report(Struck { health: victim.health.0, defending });
                if is_corner(by.attack.0, victim.health.0) {
                    report(BlowCorner { attack: by.attack.0, health: victim.health.0, defending });
                }
                report(Remainder(victim.health.0 as i8 - by.attack.0 as i8));
                let dies = Fate::of(victim, by).is_death();
                for (at, other) in (1..).zip(state.minions(side)) {
                    let (same_attack, same_health) = likeness(victim, other);
                    if at != position && (same_attack || same_health) {
                        let left = at < position;
                        report(Lookalike { defending, same_attack, same_health, left, dies });
                    }
                }
            }
        }
    }
}

/// Reports the situations of a whole log, given its last operation and the state before that.
pub(super) fn of_ending(
    length: usize,
    last: Option<(&State, Op)>,
    end: &State,
    mut report: impl FnMut(Seated),
) {
    use Situation::*;
    if matches!(length, 0 | 1 | 1000) {
        report((Player::First, Length(length as u16)));
    }
    let result = end.snapshot().result();
    for side in Player::BOTH {
        let [own, enemy] = [side, side.opponent()].map(|side| end.minions(side).len() as u8);
        report((side, FinalRow { size: own, result }));
        if [own, enemy].iter().all(|size| matches!(size, 0 | 7)) {
            report((side, FinalBoards { own, enemy }));
        }
        let hero = match end.hero(side) {
            // A hero taken for dead at 1 shows only if the other one lives.
            1 if result != 0 => 2,
            hero @ (-1..=1 | HERO_HEALTH) => hero,
            2.. => 2,
            -69..-1 => -2,
            _ => -70,
        };
        report((side, FinalHero(hero as i8)));
        if result == 0 && end.hero(side) > end.hero(side.opponent()) {
            report((side, FinalLead));
        }
        let healths = end.minions(side).map(|minion| minion.health.0);
        healths.filter(|health| matches!(health, 1 | 10 | 100)).for_each(|health| {
            report((side, FinalHealth(health)));
        });
    }
    let Some((before, op)) = last else { return };
    let mover = before.mover();
    let coarse = match kind(before, op) {
        Kind::Fight { attacker_dies, defender_dies } => {
            Kind::Fight { attacker_dies: false, defender_dies: attacker_dies || defender_dies }
        }
        kind => kind,
    };
    report((Player::First, LastOp(coarse)));
    if let (Op::Attack { attacker, .. }, Some(_)) = (op, end.outcome()) {
        let behind = before.hero(mover) < before.hero(mover.opponent());
        report((mover, Win { by_slot: attacker.0 }));
        report((mover, WinWhile { behind, long: length > 100 }));
    }
}
