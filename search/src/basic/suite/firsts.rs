//! The situations in which something has never happened yet, or a row is empty again.
//!
//! That is where state that is set up on first use is still missing. A log passes each such moment
//! once, mostly within its first operations, however long it is.

use rustc_hash::FxHashSet;
use stoker_engine::basic::{MAX_STAT, Op, State};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, Player};

use super::situation::{Kind, Seated, Situation, kind};
use crate::basic::stress::draft::row_sizes;

/// Something that holds for one side.
#[derive(Clone, Copy)]
enum Fact {
    NeverSummoned,
    NeverEndedTurn,
    NeverAttacked,
    NeverHitHero,
    NeverHitMinion,
    NeverLostMinion,
    NeverEmptied,
    EmptyAgain,
}

/// A bit for each fact of each side.
type Facts = u16;

impl Fact {
    fn of(self, side: Player) -> Facts {
        let offset = if side == Player::First { 0 } else { Facts::BITS / 2 };
        1 << (self as u32 + offset)
    }

    fn of_both(self) -> Facts {
        self.of(Player::First) | self.of(Player::Second)
    }
}

/// What the mover's operation does. It may be several of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Event {
    Summon,
    SummonWithoutAttack,
    SummonAtLimit,
    RowOpens,
    HeroHit,
    Win,
    Fight,
    BothSurvive,
    AttackerDies,
    DefenderDies,
    OnlyAttackerDies,
    OnlyDefenderDies,
    BothDie,
    OwnRowCloses,
    EnemyRowCloses,
    OwnRowEmpties,
    EnemyRowEmpties,
    End,
    /// The end of a turn in which nothing was done.
    Pass,
    /// The log is over.
    Answer,
    Undecided,
}

impl Event {
    /// Whether it has code of its own in most programs, and so is tried under pairs of facts too.
    fn is_main(self) -> bool {
        use Event::*;
        matches!(self, Summon | HeroHit | Win | Fight | AttackerDies | DefenderDies | End | Answer)
    }
}

/// An event, and whether some facts hold just before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Moment {
    event: Event,
    asked: Facts,
    holding: Facts,
}

impl Moment {
    pub fn weight(self) -> u64 {
        // A row is what programs most often build late or free early.
        let no_row = Fact::NeverSummoned.of_both() | Fact::EmptyAgain.of_both();
        let risk = match (self.holding & no_row).count_ones() {
            0 => 1,
            1 => 3,
            _ => 12,
        };
        // Pairs are many, and mostly imply one another.
        let is_plain_pair = self.asked.count_ones() == 2 && self.asked & !no_row != 0;
        let rarity = if is_plain_pair { 1 } else { 12 };
        // Few slips apply to these, and worth is counted by the slip.
        let scale = match self.event {
            Event::Answer | Event::Undecided | Event::Win => 4,
            Event::End | Event::Pass | Event::HeroHit => 2,
            _ => 1,
        };
        rarity * risk * scale
    }
}

pub(super) struct Firsts {
    facts: Facts,
    turn_is_idle: bool,
    met: FxHashSet<(Player, Event, Facts)>,
}

impl Default for Firsts {
    fn default() -> Firsts {
        Firsts { facts: !Fact::EmptyAgain.of_both(), turn_is_idle: true, met: FxHashSet::default() }
    }
}

impl Firsts {
    /// Takes note of a legal operation, and reports its situations.
    pub fn play(&mut self, state: &State, op: Op, mut report: impl FnMut(Seated)) {
        use Fact::*;
        let (mover, enemy) = (state.mover(), state.mover().opponent());
        let (mut ended, mut begun) = (0, 0);
        events(state, op, self.turn_is_idle, |event| {
            self.meet(mover, event, &mut report);
            ended |= match event {
                Event::Summon => NeverSummoned.of(mover) | EmptyAgain.of(mover),
                Event::End => NeverEndedTurn.of(mover),
                Event::HeroHit => NeverAttacked.of(mover) | NeverHitHero.of(mover),
                Event::Fight => NeverAttacked.of(mover) | NeverHitMinion.of(mover),
                Event::AttackerDies => NeverLostMinion.of(mover),
                Event::DefenderDies => NeverLostMinion.of(enemy),
                Event::OwnRowEmpties => NeverEmptied.of(mover),
                Event::EnemyRowEmpties => NeverEmptied.of(enemy),
                _ => 0,
            };
            begun |= match event {
                Event::OwnRowEmpties => EmptyAgain.of(mover),
                Event::EnemyRowEmpties => EmptyAgain.of(enemy),
                _ => 0,
            };
        });
        self.facts = self.facts & !ended | begun;
        self.turn_is_idle = op == Op::End;
    }

    /// Reports the situations of the log's end.
    pub fn finish(mut self, end: &State, mut report: impl FnMut(Seated)) {
        self.meet(Player::First, Event::Answer, &mut report);
        if end.outcome().is_none() {
            self.meet(Player::First, Event::Undecided, &mut report);
        }
    }

    fn meet(&mut self, mover: Player, event: Event, report: &mut impl FnMut(Seated)) {
        if !self.met.insert((mover, event, self.facts)) {
            return;
        }
        // Until both sides have summoned, the facts combine in so few ways that each can be tried.
        if event.is_main() && self.facts & Fact::NeverSummoned.of_both() != 0 {
            let moment = Moment { event, asked: Facts::MAX, holding: self.facts };
            report((mover, Situation::Moment(moment)));
        }
        for first in 0..Facts::BITS {
            let partners = if event.is_main() { 0..=first } else { first..=first };
            for second in partners {
                let asked = 1 << first | 1 << second;
                let holding = self.facts & asked;
                if holding != 0 || first == second {
                    report((mover, Situation::Moment(Moment { event, asked, holding })));
                }
            }
        }
    }
}

fn events(state: &State, op: Op, turn_is_idle: bool, mut report: impl FnMut(Event)) {
    use Event::*;
    let (own, enemy) = row_sizes(state);
    let mut report_those = |events: &[(Event, bool)]| {
        events.iter().filter(|(_, happens)| *happens).for_each(|&(event, _)| report(event));
    };
    match (op, kind(state, op)) {
        (Op::End, _) => report_those(&[(End, true), (Pass, turn_is_idle)]),
        (Op::Summon { position, attack, health }, _) => report_those(&[
            (Summon, true),
            (SummonWithoutAttack, attack.0 == 0),
            (SummonAtLimit, attack.0.max(health.0) == MAX_STAT),
            (RowOpens, position.0 <= own),
        ]),
        (Op::Attack { attacker, defender }, Kind::Fight { attacker_dies, defender_dies }) => {
            report_those(&[
                (Fight, true),
                (BothSurvive, !attacker_dies && !defender_dies),
                (AttackerDies, attacker_dies),
                (DefenderDies, defender_dies),
                (OnlyAttackerDies, attacker_dies && !defender_dies),
                (OnlyDefenderDies, defender_dies && !attacker_dies),
                (BothDie, attacker_dies && defender_dies),
                (OwnRowCloses, attacker_dies && attacker.0 < own),
                (EnemyRowCloses, defender_dies && defender.0 < enemy),
                (OwnRowEmpties, attacker_dies && own == 1),
                (EnemyRowEmpties, defender_dies && enemy == 1),
            ]);
        }
        (Op::Attack { .. }, _) => {
            let mut after = *state;
            after.play_unchecked(op, &mut NoChance);
            report_those(&[(HeroHit, true), (Win, after.outcome().is_some())]);
        }
    }
}
