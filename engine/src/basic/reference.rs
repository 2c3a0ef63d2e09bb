//! The plain simulator, against which the fast engine is checked.

use super::{
    Attack, Draw, HERO_HEALTH, Health, Illegal, MAX_MINIONS, MAX_STAT, Minion, Op, Position,
    Ranges, Side, Snapshot,
};
use crate::{Chance, Game, MoveSet, Outcome, Player, Rng};

/// The `basic` rules, written to be read beside their description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    mover: Player,
    heroes: [i32; 2],
    rows: [Vec<Fighter>; 2],
    ranges: Ranges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fighter {
    attack: i32,
    health: i32,
}

impl Reference {
    /// A new game, whose legal moves offer summons with stats in `ranges`.
    pub fn new(ranges: Ranges) -> Reference {
        Reference {
            mover: Player::First,
            heroes: [HERO_HEALTH; 2],
            rows: [Vec::new(), Vec::new()],
            ranges,
        }
    }

    fn minion(&self, owner: Player, position: Position) -> Option<&Fighter> {
        self.rows[owner].get(usize::from(position.0).checked_sub(1)?)
    }

    fn check_summon(&self, at: Position, attack: Attack, health: Health) -> Result<(), Illegal> {
        let minions = self.rows[self.mover].len();
        let last = Position(minions as u8 + 1);
        if minions == MAX_MINIONS {
            Err(Illegal::BoardFull)
        } else if at.0 == 0 || at > last {
            Err(Illegal::BadPosition { position: at, last })
        } else if attack.0 > MAX_STAT {
            Err(Illegal::BadAttack(attack))
        } else if health.0 == 0 || health.0 > MAX_STAT {
            Err(Illegal::BadHealth(health))
        } else {
            Ok(())
        }
    }

    fn check_attack(&self, attacker: Position, defender: Position) -> Result<(), Illegal> {
        let minion = self.minion(self.mover, attacker).ok_or(Illegal::NoAttacker(attacker))?;
        if defender != Position::HERO && self.minion(self.mover.opponent(), defender).is_none() {
            Err(Illegal::NoDefender(defender))
        } else if minion.attack == 0 {
            Err(Illegal::ZeroAttack(attacker))
        } else {
            Ok(())
        }
    }

    fn attack(&mut self, attacker: Position, defender: Position) {
        let (mover, enemy) = (self.mover, self.mover.opponent());
        let attacker = usize::from(attacker.0) - 1;
        let blow = self.rows[mover][attacker].attack;
        if defender == Position::HERO {
            self.heroes[enemy] -= blow;
        } else {
            let defender = usize::from(defender.0) - 1;
            let answer = self.rows[enemy][defender].attack;
            self.rows[enemy][defender].health -= blow;
            self.rows[mover][attacker].health -= answer;
        }
        for row in &mut self.rows {
            row.retain(|minion| minion.health > 0);
        }
    }
}

impl Default for Reference {
    fn default() -> Reference {
        Reference::new(Ranges::default())
    }
}

impl Game for Reference {
    type Move = Op;
    type Moves<'a> = ListedMoves;
    type Illegal = Illegal;
    type Snapshot = Snapshot;

    fn mover(&self) -> Player {
        self.mover
    }

    fn outcome(&self) -> Option<Outcome> {
        let loser = Player::BOTH.into_iter().find(|&player| self.heroes[player] <= 0)?;
        Some(Outcome::Win(loser.opponent()))
    }

    fn legal_moves(&self) -> ListedMoves {
        let places = 0..=MAX_MINIONS as u8;
        let mut ops = Vec::new();
        let mut offer = |op| ops.extend(self.check(op).is_ok().then_some(op));
        for position in places.clone() {
            for attack in self.ranges.attack() {
                for health in self.ranges.health() {
                    offer(Op::summon(position, attack, health));
                }
            }
        }
        for attacker in places.clone() {
            for defender in places.clone() {
                offer(Op::attack(attacker, defender));
            }
        }
        offer(Op::End);
        ListedMoves { ops, ranges: self.ranges }
    }

    fn check(&self, op: Op) -> Result<(), Illegal> {
        if self.outcome().is_some() {
            return Err(Illegal::GameOver);
        }
        match op {
            Op::Summon { position, attack, health } => self.check_summon(position, attack, health),
            Op::Attack { attacker, defender } => self.check_attack(attacker, defender),
            Op::End => Ok(()),
        }
    }

    fn play_unchecked(&mut self, op: Op, _chance: &mut impl Chance) {
        match op {
            Op::Summon { position, attack, health } => {
                let minion = Fighter { attack: attack.0.into(), health: health.0.into() };
                self.rows[self.mover].insert(usize::from(position.0) - 1, minion);
            }
            Op::Attack { attacker, defender } => self.attack(attacker, defender),
            Op::End => self.mover = self.mover.opponent(),
        }
    }

    fn snapshot(&self) -> Snapshot {
        let describe = |minion: &Fighter| Minion {
            attack: Attack(minion.attack as u8),
            health: Health(minion.health as u8),
        };
        let sides = Player::BOTH.map(|player| Side {
            hero: self.heroes[player],
            minions: self.rows[player].iter().map(describe).collect(),
        });
        Snapshot { mover: self.mover, outcome: self.outcome(), sides }
    }
}

/// Every operation that passed the reference's legality test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedMoves {
    ops: Vec<Op>,
    ranges: Ranges,
}

impl MoveSet for ListedMoves {
    type Move = Op;

    fn len(&self) -> usize {
        self.ops.len()
    }

    fn get(&self, index: usize) -> Option<Op> {
        self.ops.get(index).copied()
    }

    fn random(&self, rng: &mut Rng) -> Option<Op> {
        if self.ops.is_empty() {
            return None;
        }
        let draw = Draw::new(rng);
        let stats = draw.stats(self.ranges);
        // With its stats drawn, a summon is one choice per position.
        let choices = self.ops.iter().copied().filter(|op| match *op {
            Op::Summon { attack, health, .. } => (attack, health) == stats,
            Op::Attack { .. } | Op::End => true,
        });
        let choices: Vec<Op> = choices.collect();
        Some(choices[draw.choice(choices.len())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::NoChance;

    const END: Op = Op::End;

    fn after(ops: &[Op]) -> Reference {
        let mut game = Reference::new(Ranges::ROLLOUTS);
        ops.iter().for_each(|&op| game.play(op, &mut NoChance).unwrap());
        game
    }

    #[track_caller]
    fn assert_answer(ops: &[Op], answer: &str) {
        assert_eq!(after(ops).snapshot().answer().trim_end().replace('\n', "; "), answer);
    }

    #[test]
    fn answers_the_sample() {
        let (s, a) = (Op::summon, Op::attack);
        let sample = [s(1, 3, 6), s(2, 4, 2), END, s(1, 4, 5), s(1, 2, 1), a(1, 2), END, a(1, 1)];
        assert_answer(&sample, "0; 30; 1 2; 30; 1 2");
    }

    #[test]
    fn avoids_the_known_mistakes() {
        let (s, a) = (Op::summon, Op::attack);
        assert_answer(&[s(1, 30, 1), a(1, 0)], "1; 30; 1 1; 0; 0");
        assert_answer(&[END, s(1, 31, 1), a(1, 0)], "-1; -1; 0; 30; 1 1");
        assert_answer(&[s(1, 1, 1), a(1, 0)], "0; 30; 1 1; 29; 0");
        assert_answer(&[s(1, 0, 1), END, s(1, 2, 1), a(1, 1)], "0; 30; 0; 30; 1 1");
        let twice = [s(1, 0, 1), s(2, 0, 2), END, s(1, 1, 1), a(1, 1), a(1, 1)];
        assert_answer(&twice, "0; 30; 1 1; 30; 1 1");
        assert_answer(&[END, s(1, 1, 1), END, s(1, 2, 1), a(1, 1)], "0; 30; 0; 30; 0");
        assert_answer(&[s(1, 1, 1), END, s(1, 0, 1), s(1, 1, 1), a(1, 1)], "0; 30; 0; 30; 1 1");
        let mut full = vec![s(1, 0, 1); 7];
        assert_answer(&full, "0; 30; 7 1 1 1 1 1 1 1; 30; 0");
        full.extend([END, s(1, 1, 1), a(1, 1)]);
        assert_answer(&full, "0; 30; 6 1 1 1 1 1 1; 30; 1 1");
    }

    #[test]
    fn names_the_broken_rule() {
        let (s, a) = (Op::summon, Op::attack);
        let game = after(&[s(1, 0, 1)]);
        for (op, rule) in [
            (s(0, 1, 1), Illegal::BadPosition { position: Position(0), last: Position(2) }),
            (s(3, 1, 1), Illegal::BadPosition { position: Position(3), last: Position(2) }),
            (s(1, 101, 1), Illegal::BadAttack(Attack(101))),
            (s(1, 1, 0), Illegal::BadHealth(Health(0))),
            (s(1, 1, 101), Illegal::BadHealth(Health(101))),
            (a(0, 0), Illegal::NoAttacker(Position(0))),
            (a(1, 1), Illegal::NoDefender(Position(1))),
            (a(1, 0), Illegal::ZeroAttack(Position(1))),
        ] {
            assert_eq!(game.check(op), Err(rule));
        }
        assert_eq!(after(&[s(1, 0, 1); 7]).check(s(1, 0, 1)), Err(Illegal::BoardFull));
        assert_eq!(after(&[s(1, 30, 1), a(1, 0)]).check(END), Err(Illegal::GameOver));
    }

    #[test]
    fn lists_moves_in_ascending_order() {
        let moves: Vec<Op> = after(&[Op::summon(1, 1, 1)]).legal_moves().iter().collect();
        assert_eq!(moves.len(), 2 * 5 * 8 + 2);
        assert!(moves.is_sorted());
    }
}
