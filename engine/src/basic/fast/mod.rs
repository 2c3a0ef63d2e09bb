//! The fast engine: each stat of a row is one word, so that a row opens and closes by shifts.

mod moves;
mod row;

pub use moves::Moves;
pub(super) use moves::RECIPROCALS;
pub(super) use row::ONES;
use row::Row;

use super::{
    Attack, BrokenPromise, HERO_HEALTH, Health, Illegal, MAX_MINIONS, MAX_STAT, Minion, Op,
    Position, Ranges, Side, Snapshot, Subtask,
};
use crate::{Chance, Game, Observe, Outcome, Player, Rng};

/// A position of the `basic` game. Play it through [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    // Sides are stored by role, not by seat, so that no move indexes by the mover.
    own: Board,
    enemy: Board,
    mover: Player,
    ranges: Ranges,
}

const _: () = assert!(size_of::<State>() <= 64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board {
    attack: Row,
    health: Row,
    minions: u8,
    /// At least 1 − 100, since the game ends at 0.
    hero: i8,
}

impl Board {
    fn from_side(side: &Side) -> Option<Board> {
        let hero = i8::try_from(side.hero).ok()?;
        let mut board = Board { attack: Row::default(), health: Row::default(), minions: 0, hero };
        for &Minion { attack, health } in &side.minions {
            if attack.0 > MAX_STAT || !(1..=MAX_STAT).contains(&health.0) {
                return None;
            }
            board.insert(board.minions, attack, health);
        }
        Some(board)
    }

    #[inline]
    fn insert(&mut self, index: u8, attack: Attack, health: Health) {
        self.attack.insert(index, attack.0);
        self.health.insert(index, health.0);
        self.minions += 1;
    }

    #[inline]
    fn minion(&self, index: u8) -> Minion {
        Minion { attack: Attack(self.attack.get(index)), health: Health(self.health.get(index)) }
    }

    #[inline]
    fn has(&self, position: Position) -> bool {
        position.0.wrapping_sub(1) < self.minions
    }

    #[inline]
    fn damage(&mut self, index: u8, amount: u8) {
        let health = self.health.get(index);
        let dies = amount >= health;
        self.health.reduce(index, amount.min(health));
        self.health.remove_if(dies, index);
        self.attack.remove_if(dies, index);
        self.minions -= u8::from(dies);
    }
}

impl State {
    /// The start of a game whose legal moves offer summons from `ranges`.
    #[inline]
    pub fn new(ranges: Ranges) -> State {
        let (attack, health) = Default::default();
        let board = Board { attack, health, minions: 0, hero: HERO_HEALTH as i8 };
        State { own: board, enemy: board, mover: Player::First, ranges }
    }

    /// The position that a snapshot describes, or `None` if the rules forbid its numbers.
    pub fn from_snapshot(snapshot: &Snapshot, ranges: Ranges) -> Option<State> {
        let mover = snapshot.mover;
        let own = Board::from_side(&snapshot.sides[mover]).filter(|board| board.hero > 0)?;
        let enemy = Board::from_side(&snapshot.sides[mover.opponent()])?;
        Some(State { own, enemy, mover, ranges })
    }

    /// The ranges with which it was built.
    #[inline]
    pub fn ranges(&self) -> Ranges {
        self.ranges
    }

    /// The health of a player's hero.
    #[inline]
    pub fn hero(&self, player: Player) -> i32 {
        self.board(player).hero.into()
    }

    /// A player's minions, from the left.
    #[inline]
    pub fn minions(&self, player: Player) -> impl ExactSizeIterator<Item = Minion> + use<> {
        let board = *self.board(player);
        (0..board.minions).map(move |index| board.minion(index))
    }

    /// A player's minion at a position, if there is one.
    #[inline]
    pub fn minion(&self, player: Player, position: Position) -> Option<Minion> {
        let board = self.board(player);
        board.has(position).then(|| board.minion(position.0 - 1))
    }

    /// Tests whether a subtask allows a legal operation here.
    ///
    /// # Errors
    ///
    /// Names the promise that the operation would break.
    #[inline]
    pub fn check_promise(&self, op: Op, subtask: Subtask) -> Result<(), BrokenPromise> {
        match (subtask, op) {
            (Subtask::AppendOnly, Op::Summon { position, .. }) if self.own.has(position) => {
                Err(BrokenPromise::SummonInside)
            }
            (Subtask::AppendOnly | Subtask::NoAttacks, Op::Attack { .. }) => {
                Err(BrokenPromise::Attack(subtask))
            }
            (Subtask::NoDeaths, Op::Attack { attacker, defender }) => {
                let kills = |a: Minion, b: Minion| a.attack.0 >= b.health.0;
                let attacker = self.minion(self.mover, attacker);
                match attacker.zip(self.minion(self.mover.opponent(), defender)) {
                    Some((a, b)) if kills(a, b) || kills(b, a) => Err(BrokenPromise::Death),
                    _ => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn board(&self, player: Player) -> &Board {
        if player == self.mover { &self.own } else { &self.enemy }
    }

    /// Only the mover deals damage to a hero, and nobody moves afterwards.
    #[inline]
    fn is_over(&self) -> bool {
        self.enemy.hero <= 0
    }
}

impl Default for State {
    fn default() -> State {
        State::new(Ranges::FULL)
    }
}

impl Game for State {
    type Move = Op;
    type Moves<'a> = Moves;
    type Illegal = Illegal;
    type Snapshot = Snapshot;

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then_some(Outcome::Win(self.mover))
    }

    #[inline]
    fn legal_moves(&self) -> Moves {
        Moves {
            ranges: self.ranges,
            // A full row of 7 wraps to no position.
            positions: u32::from(self.own.minions + 1) & 7,
            attackers: self.own.attack.nonzero(),
            defenders: u32::from(self.enemy.minions) + 1,
            game_over: self.is_over(),
        }
    }

    #[inline(always)]
    fn check(&self, op: Op) -> Result<(), Illegal> {
        if self.is_over() {
            return Err(Illegal::GameOver);
        }
        let minions = self.own.minions;
        Err(match op {
            Op::Summon { .. } if usize::from(minions) == MAX_MINIONS => Illegal::BoardFull,
            Op::Summon { position, .. } if position.0.wrapping_sub(1) > minions => {
                Illegal::BadPosition { position, last: Position(minions + 1) }
            }
            Op::Summon { attack, .. } if attack.0 > MAX_STAT => Illegal::BadAttack(attack),
            Op::Summon { health, .. } if !(1..=MAX_STAT).contains(&health.0) => {
                Illegal::BadHealth(health)
            }
            Op::Attack { attacker, .. } if !self.own.has(attacker) => Illegal::NoAttacker(attacker),
            Op::Attack { defender, .. } if defender.0 > self.enemy.minions => {
                Illegal::NoDefender(defender)
            }
            Op::Attack { attacker, .. } if self.own.attack.get(attacker.0 - 1) == 0 => {
                Illegal::ZeroAttack(attacker)
            }
            _ => return Ok(()),
        })
    }

    #[inline(always)]
    fn play_unchecked(&mut self, op: Op, _chance: &mut impl Chance) {
        match op {
            Op::Summon { position, attack, health } => {
                self.own.insert(position.0 - 1, attack, health);
            }
            Op::Attack { attacker, defender: Position::HERO } => {
                self.enemy.hero -= self.own.attack.get(attacker.0 - 1) as i8;
            }
            Op::Attack { attacker, defender } => {
                let (attacker, defender) = (attacker.0 - 1, defender.0 - 1);
                let (dealt, taken) =
                    (self.own.attack.get(attacker), self.enemy.attack.get(defender));
                self.own.damage(attacker, taken);
                self.enemy.damage(defender, dealt);
            }
            Op::End => {
                (self.own, self.enemy) = (self.enemy, self.own);
                self.mover = self.mover.opponent();
            }
        }
    }

    fn snapshot(&self) -> Snapshot {
        let side = |seat| Side { hero: self.hero(seat), minions: self.minions(seat).collect() };
        Snapshot { mover: self.mover, outcome: self.outcome(), sides: Player::BOTH.map(side) }
    }
}

/// Nothing is hidden under these rules.
impl Observe for State {
    type View = State;

    #[inline]
    fn view(&self, _viewer: Player) -> State {
        *self
    }

    #[inline]
    fn sample(view: &State, _rng: &mut Rng) -> State {
        *view
    }
}
