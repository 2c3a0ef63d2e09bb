//! Habits of play: which operations and numbers a stretch of a log favours.

use arrayvec::ArrayVec;
use stoker_engine::basic::{MAX_MINIONS, MAX_STAT, Minion, Op, Position, State, Subtask};
use stoker_engine::{Game, Rng};

use super::draft::{pairings, row_sizes};

/// Numbers at which digits, bits, the hero's health or the rules' limits turn over.
const EDGES: [u8; 20] =
    [0, 1, 2, 7, 8, 9, 10, 11, 15, 16, 29, 30, 31, 32, 50, 63, 64, 99, 100, 100];

#[derive(Clone, Copy)]
enum Numbers {
    Between(u32, u32),
    Edges,
    Limits,
}

impl Numbers {
    fn random(rng: &mut Rng) -> Numbers {
        match rng.below(11) {
            0 | 1 => Numbers::Between(0, 3),
            2 | 3 => Numbers::Between(1, 9),
            4 => Numbers::Between(0, 30),
            5 | 6 => Numbers::Edges,
            7 => Numbers::Limits,
            _ => Numbers::Between(0, MAX_STAT.into()),
        }
    }

    fn draw(self, rng: &mut Rng) -> u8 {
        match self {
            Numbers::Between(low, high) => rng.between(low, high) as u8,
            Numbers::Edges => one_of(&EDGES, rng),
            Numbers::Limits => one_of(&[0, 1, 1, 2, 99, 100, 100], rng),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    subtask: Subtask,
    attack: Numbers,
    health: Numbers,
    /// Relative weights of the four kinds of operation.
    summons: u32,
    fights: u32,
    hero_hits: u32,
    ends: u32,
    /// One summon in this many takes its numbers from a minion on the board.
    echo: u32,
    /// One position in this many is an end of the row.
    outer: u32,
    /// Whether to avoid overkill, which wipes out the trace of a small error. A blow that leaves a
    /// minion at 0 or 1 turns such an error into a row of the wrong length.
    tight: bool,
}

impl Style {
    pub fn random(subtask: Subtask, length: usize, rng: &mut Rng) -> Style {
        let attack = Numbers::random(rng);
        let mut style = Style {
            subtask,
            attack,
            health: if rng.one_in(2) { attack } else { Numbers::random(rng) },
            summons: one_of(&[1000, 1000, 2000, 8000], rng),
            fights: one_of(&[500, 1000, 2000], rng),
            hero_hits: (one_of(&[1000, 4000, 16_000], rng) / length.max(8)) as u32,
            ends: one_of(&[100, 300, 600, 1000], rng),
            echo: one_of(&[2, 3, 6, 20], rng),
            outer: one_of(&[2, 5, 1000], rng),
            tight: subtask == Subtask::Unrestricted && length > 40 && !rng.one_in(3),
        };
        match subtask {
            // Fourteen summons are all there can be: spread them over the log.
            Subtask::AppendOnly | Subtask::NoAttacks if length > 40 => {
                (style.summons, style.ends) = (one_of(&[12, 20, 40], rng), length as u32);
            }
            // Weak blows and deep health leave room for many attacks.
            Subtask::NoDeaths if length > 40 && !rng.one_in(3) => {
                style.attack = Numbers::Between(0, one_of(&[2, 4, 12], rng));
                style.health = Numbers::Between(60, MAX_STAT.into());
                style.echo = 20;
            }
            _ if length > 40 && rng.one_in(8) => style.ends = 5,
            _ => {}
        }
        style
    }

    /// A legal operation that keeps the subtask's promise and kills no hero.
    pub fn propose(&self, state: &State, rng: &mut Rng) -> Op {
        let (own, enemy) = row_sizes(state);
        let can_attack = own > 0 && self.subtask >= Subtask::NoDeaths;
        let summons = self.summons * u32::from(usize::from(own) < MAX_MINIONS);
        let fights = summons + self.fights * u32::from(can_attack && enemy > 0);
        let hero_hits = fights + self.hero_hits * u32::from(can_attack);
        for _ in 0..6 {
            let op = match rng.below(hero_hits + self.ends) {
                roll if roll < summons => self.summon(state, rng),
                roll if roll < fights => match self.fight(state, rng) {
                    Some(op) => op,
                    None => continue,
                },
                roll if roll < hero_hits => Op::attack(self.place(own, rng), 0),
                _ => break,
            };
            let allowed = state.check(op).is_ok() && state.check_promise(op, self.subtask).is_ok();
            if allowed && !is_lethal(state, op) {
                return op;
            }
        }
        Op::End
    }

    fn fight(&self, state: &State, rng: &mut Rng) -> Option<Op> {
        let (own, enemy) = row_sizes(state);
        if !self.tight || rng.one_in(16) {
            return Some(Op::attack(self.place(own, rng), self.place(enemy, rng)));
        }
        let slack =
            |victim: Minion, by: Minion| i16::from(victim.health.0) - i16::from(by.attack.0);
        let tight = pairings(state).filter(|&(_, ours, theirs)| {
            let slacks = [slack(ours, theirs), slack(theirs, ours)];
            slacks.iter().all(|&left| left >= 0) && slacks.iter().any(|&left| left <= 1)
        });
        rng.choose(&tight.collect::<ArrayVec<_, 49>>()).map(|&(op, ..)| op)
    }

    fn place(&self, last: u8, rng: &mut Rng) -> u8 {
        if rng.one_in(self.outer) { one_of(&[1, last], rng) } else { 1 + below(last, rng) }
    }

    fn summon(&self, state: &State, rng: &mut Rng) -> Op {
        let (own, enemy) = row_sizes(state);
        let position = match self.subtask {
            Subtask::AppendOnly => own + 1,
            _ => self.place(own + 1, rng),
        };
        let (mut attack, mut health) = (self.attack.draw(rng), self.health.draw(rng));
        let mover = state.mover();
        let foe = state.minion(mover.opponent(), Position(1 + below(enemy, rng)));
        if let Some(foe) = foe.filter(|_| self.tight && !rng.one_in(4)) {
            attack = foe.health.0 - u8::from(rng.one_in(3) && foe.health.0 > 1);
            health = foe.attack.0 + u8::from(rng.one_in(3));
        } else if rng.one_in(self.echo) {
            let friend = state.minion(mover, Position(1 + below(own, rng)));
            let stats = |minion: Minion| (minion.attack.0, minion.health.0);
            let near =
                |number: u8, rng: &mut Rng| (number + one_of(&[0, 1, 1, 2], rng)).saturating_sub(1);
            (attack, health) = match (rng.below(7), friend.map(stats), foe.map(stats)) {
                (0 | 1, Some(twin), _) | (2, _, Some(twin)) => twin,
                (3, _, Some((blow, life))) => (near(life, rng), near(blow, rng)),
                (4, _, Some((_, life))) => (near(life, rng), health),
                (5, _, Some((blow, _))) => (attack, near(blow, rng)),
                (6, ..) => (near(state.hero(mover.opponent()) as u8 - 1, rng), health),
                _ => (attack, attack),
            };
        }
        Op::summon(position, attack.min(MAX_STAT), health.clamp(1, MAX_STAT))
    }
}

fn is_lethal(state: &State, op: Op) -> bool {
    let Op::Attack { attacker, defender: Position::HERO } = op else { return false };
    let hero = state.hero(state.mover().opponent());
    state.minion(state.mover(), attacker).is_some_and(|minion| i32::from(minion.attack.0) >= hero)
}

pub(crate) fn one_of<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

fn below(bound: u8, rng: &mut Rng) -> u8 {
    rng.below(bound.into()) as u8
}
