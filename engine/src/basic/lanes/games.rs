//! A game in every lane. Each step works out every kind of move, and masks choose among them.

use fearless_simd::Simd;

use super::wide::{Mask, Wide};
use crate::basic::fast::{ONES, RECIPROCALS};
use crate::basic::{Attack, HERO_HEALTH, Health, Minion, Ranges, Side, Snapshot};
use crate::chance::{GOLDEN_GAMMA, MIX_ROUNDS, mix};
use crate::{Outcome, Player};

/// The fast engine's board. Minions are addressed by their shift, which is 8 times their index.
#[derive(Clone, Copy)]
struct Board<S: Simd> {
    attack: Wide<S>,
    health: Wide<S>,
    minions: Wide<S>,
    hero: Wide<S>,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    fn empty(any: Wide<S>) -> Self {
        let zero = any.all(0);
        Board { attack: zero, health: zero, minions: zero, hero: any.all(HERO_HEALTH as u64) }
    }

    #[inline(always)]
    fn replaced(self, mask: Mask<S>, by: Self) -> Self {
        Board {
            attack: mask.select(by.attack, self.attack),
            health: mask.select(by.health, self.health),
            minions: mask.select(by.minions, self.minions),
            hero: mask.select(by.hero, self.hero),
        }
    }

    #[inline(always)]
    fn insert(&mut self, mask: Mask<S>, shift: Wide<S>, attack: Wide<S>, health: Wide<S>) {
        let moved = shift.all(u64::MAX) << shift;
        for (row, value) in [(&mut self.attack, attack), (&mut self.health, health)] {
            let right = *row & moved;
            *row = mask.select((*row ^ right) | right << 8 | value << shift, *row);
        }
        self.minions = mask.select(self.minions + 1, self.minions);
    }

    #[inline(always)]
    fn damage(&mut self, mask: Mask<S>, shift: Wide<S>, amount: Wide<S>) {
        let survives = amount.below(self.health >> shift & 0xff);
        let dies = mask & !survives;
        self.health = self.health - (mask & survives).keep(amount << shift);
        let moved = dies.keep(shift.all(u64::MAX) << shift);
        for row in [&mut self.attack, &mut self.health] {
            *row = *row ^ (*row ^ *row >> 8) & moved;
        }
        self.minions = dies.select(self.minions - 1, self.minions);
    }

    #[inline(always)]
    fn side(&self, lane: usize) -> Side {
        let stats = self
            .attack
            .lane(lane)
            .to_le_bytes()
            .into_iter()
            .zip(self.health.lane(lane).to_le_bytes());
        let row =
            stats.map(|(attack, health)| Minion { attack: Attack(attack), health: Health(health) });
        Side {
            hero: self.hero.lane(lane) as i32,
            minions: row.take(self.minions.lane(lane) as usize).collect(),
        }
    }
}

pub(super) struct Games<S: Simd> {
    own: Board<S>,
    enemy: Board<S>,
    /// The state of xoshiro256++.
    rng: [Wide<S>; 4],
    /// How many more operations each game may make.
    pub ops_left: Wide<S>,
    pub turns_ended: Wide<S>,
    /// The number of legal moves, summed over all steps of all games so far.
    pub legal_moves: Wide<S>,
}

impl<S: Simd> Games<S> {
    /// Lanes that have no game yet.
    #[inline(always)]
    pub fn idle(any: Wide<S>) -> Self {
        let (board, zero) = (Board::empty(any), any.all(0));
        Games {
            own: board,
            enemy: board,
            rng: [zero; 4],
            ops_left: zero,
            turns_ended: zero,
            legal_moves: zero,
        }
    }

    #[inline(always)]
    pub fn undecided(&self) -> Mask<S> {
        self.enemy.hero.is_positive()
    }

    #[inline(always)]
    pub fn running(&self) -> Mask<S> {
        self.undecided() & self.ops_left.is_positive()
    }

    /// Starts game number `index` in the masked lanes, seeded as by [`Rng::new`](crate::Rng::new).
    #[inline(always)]
    pub fn start(&mut self, mask: Mask<S>, seed: u64, index: Wide<S>, max_ops: Wide<S>) {
        self.own = self.own.replaced(mask, Board::empty(index));
        self.enemy = self.enemy.replaced(mask, Board::empty(index));
        self.ops_left = mask.select(max_ops, self.ops_left);
        self.turns_ended = (!mask).keep(self.turns_ended);
        let mut counter = index * GOLDEN_GAMMA.wrapping_mul(4) + mix(seed);
        for word in &mut self.rng {
            counter = counter + GOLDEN_GAMMA;
            let mut mixed = counter;
            for (shift, factor) in MIX_ROUNDS {
                mixed = (mixed ^ mixed >> shift) * factor;
            }
            *word = mask.select(mixed, *word);
        }
    }

    #[inline(always)]
    fn next_random(&mut self) -> Wide<S> {
        let [a, b, c, d] = self.rng;
        let (c, d_mixed) = (c ^ a, d ^ b);
        self.rng = [a ^ d_mixed, b ^ c, c ^ b << 17, d_mixed.rotate_left(45)];
        (a + d).rotate_left(23) + a
    }

    /// Makes the random agent's move, as [`Draw`](crate::basic::Draw) defines it, in each running
    /// game. What is worked out for a kind of move that a lane does not make is meaningless.
    #[inline(always)]
    pub fn step(&mut self, ranges: Ranges) {
        let running = self.running();
        let draw = self.next_random();
        let (attack_span, health_span) = ranges.spans();
        let (mut own, mut enemy) = (self.own, self.enemy);

        let positions = (own.minions + 1) & 7;
        let attackers = ((own.attack + ONES * 0x7f) >> 7 & ONES) * ONES;
        let defenders = enemy.minions + 1;
        let attacks = (attackers >> 56).times_low(defenders);
        let choice = draw.times_low(positions + attacks + 1) >> 32;
        let summons = choice.below(positions);
        let ends = !choice.below(positions + attacks);
        let fights = running & !summons & !ends;

        let index = choice - positions;
        let reciprocal = (draw.all(RECIPROCALS) >> (enemy.minions << 3) & 0xff) + 1;
        let rank = index.times_low(reciprocal) >> 8;
        let defender = index - rank.times_low(defenders);
        // `rank` in every byte. Minions whose count is at most that stand left of the attacker.
        let ranks = rank.times_low(draw.all(ONES));
        let passed = ((ranks | ranks << 32 | ONES << 7) - attackers) & ONES << 7;
        let (own_shift, enemy_shift) = (passed.count_ones() << 3, (defender - 1) << 3);
        let (dealt, taken) = (own.attack >> own_shift & 0xff, enemy.attack >> enemy_shift & 0xff);
        let hits_minion = defender.is_positive();
        own.damage(fights & hits_minion, own_shift, taken);
        enemy.damage(fights & hits_minion, enemy_shift, dealt);
        enemy.hero = enemy.hero - (fights & !hits_minion).keep(dealt);

        let attack = (draw >> 32).times_low(draw.all(attack_span.into()));
        let health = attack.times_low(draw.all(health_span.into()));
        own.insert(
            running & summons,
            choice << 3,
            (attack >> 32) + u64::from(*ranges.attack().start()),
            (health >> 32) + u64::from(*ranges.health().start()),
        );

        self.own = own.replaced(running & ends, enemy);
        self.enemy = enemy.replaced(running & ends, own);
        self.turns_ended = (running & ends).select(self.turns_ended + 1, self.turns_ended);
        self.ops_left = running.select(self.ops_left - 1, self.ops_left);
        let stats = draw.all((attack_span * health_span).into());
        self.legal_moves =
            self.legal_moves + running.keep(positions.times_low(stats) + attacks + 1);
    }

    #[inline(always)]
    pub fn snapshot(&self, lane: usize) -> Snapshot {
        let mover = Player::BOTH[self.turns_ended.lane(lane) as usize % 2];
        let mut sides = [self.own.side(lane), self.enemy.side(lane)];
        let outcome = (sides[1].hero <= 0).then_some(Outcome::Win(mover));
        sides.swap(0, mover as usize);
        Snapshot { mover, outcome, sides }
    }
}
