//! A simulator that is right but for one mistake.

use stoker_engine::Player;
use stoker_engine::basic::{HERO_HEALTH, MAX_MINIONS, Op};

use super::Fault;
use super::mistake::Mistake::{self, *};
use super::occasion::Occasion;
use super::table::Table;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Minion {
    pub attack: i16,
    pub health: i16,
    pub full_health: i16,
    /// How many summons came before its own.
    serial: u32,
    born_in_turn: u32,
    attacks: u32,
    attacks_this_turn: u32,
    hits_taken: u32,
}

#[derive(Default)]
pub(super) struct Counts {
    pub summons: [u32; 2],
    pub deaths: [u32; 2],
    pub attacks: [u32; 2],
    pub turns: u32,
    ops_this_turn: u32,
    summons_this_turn: u32,
}

struct Simulator<'a> {
    fault: &'a Fault,
    table: Table<Minion>,
    counts: Counts,
}

/// The table that the wrong simulator ends with, unless it crashes.
pub(super) fn simulate(fault: &Fault, ops: &[Op]) -> Option<Table<Minion>> {
    let read = match fault.mistake {
        ReadsAtMost(limit) => ops.len().min(limit),
        CountInByte => ops.len() % 256,
        LastOpDropped => ops.len().saturating_sub(1),
        _ => ops.len(),
    };
    let mut simulator = Simulator { fault, table: Table::default(), counts: Counts::default() };
    for &op in &ops[..read] {
        match fault.mistake {
            Crashes(occasion) if simulator.meets(occasion, Some(op)) => return None,
            Ignores(occasion) if simulator.meets(occasion, Some(op)) => {
                // Or else the next attack would be the first too.
                simulator.counts.attacks[simulator.table.mover] += 1;
            }
            _ => simulator.play(op),
        }
    }
    match fault.mistake {
        Crashes(occasion) if simulator.meets(occasion, None) => None,
        _ => Some(simulator.table),
    }
}

impl Simulator<'_> {
    fn meets(&self, occasion: Occasion, next: Option<Op>) -> bool {
        let mut sides = Player::BOTH.into_iter().filter(|&side| self.fault.on(side).is_some());
        sides.any(|side| occasion.arises(side, &self.table, &self.counts, next))
    }

    fn play(&mut self, op: Op) {
        let mistake = self.fault.on(self.table.mover);
        self.counts.ops_this_turn += u32::from(op != Op::End);
        match (op, mistake) {
            (_, Some(TurnLimit(limit))) if self.counts.turns >= limit => {}
            (Op::End, _) => self.end(mistake),
            (_, Some(TurnLength(limit))) if self.counts.ops_this_turn > limit => {}
            (Op::Summon { position, attack, health }, _) => {
                self.summon(position.0.into(), attack.0.into(), health.0.into(), mistake);
            }
            (Op::Attack { attacker, defender }, _) => {
                self.attack(attacker.0.into(), defender.0.into(), mistake);
                if mistake == Some(AttackEndsTurn) {
                    self.end(None);
                }
            }
        }
    }

    fn end(&mut self, mistake: Option<Mistake>) {
        let Simulator { table, counts, .. } = self;
        let idle = counts.ops_this_turn == 0;
        match mistake {
            Some(EndIgnored) => return,
            Some(LeadingEndIgnored) if idle && counts.turns == 0 => return,
            Some(RepeatedEndIgnored) if idle && counts.turns > 0 => return,
            _ => {}
        }
        for minion in &mut table.rows[table.mover].slots {
            minion.attacks_this_turn = 0;
            if mistake == Some(HealsAtTurnEnd) {
                minion.health = minion.full_health;
            }
        }
        table.mover = table.mover.opponent();
        counts.turns += 1;
        (counts.ops_this_turn, counts.summons_this_turn) = (0, 0);
        if mistake == Some(FirstTurnResetsHero) && counts.turns == 1 {
            table.heroes[table.mover] = HERO_HEALTH;
        }
        if let Some(Fatigue(from)) = mistake {
            table.heroes[table.mover] -= (counts.turns / 2 + 2).saturating_sub(from) as i32;
        }
    }

    fn summon(&mut self, position: usize, attack: i16, health: i16, mistake: Option<Mistake>) {
        let Simulator { fault, table, counts } = self;
        let serial = fault.total(counts.summons);
        let is_first = counts.summons[table.mover] == 0;
        if is_first && mistake == Some(FirstSummonResetsHero) {
            table.heroes[table.mover] = HERO_HEALTH;
        }
        counts.summons[table.mover] += 1;
        counts.summons_this_turn += 1;
        let on_board = table.rows[0].len + table.rows[1].len;
        let len = table.rows[table.mover].len;
        let (position, attack, health) = match mistake {
            Some(AttacklessIgnored) if attack == 0 => return,
            Some(RowHolds(limit)) if len >= limit => return,
            Some(BoardHolds(limit)) if on_board >= limit => return,
            Some(SummonsPerTurn(limit)) if counts.summons_this_turn > limit => return,
            Some(SummonPool(size)) if serial >= size => return,
            Some(AttackDigits(digits)) => (position, leading(attack, digits), health),
            Some(HealthDigits(digits)) => (position, attack, leading(health, digits)),
            Some(AttackModulo(modulus)) => (position, attack % modulus, health),
            Some(HealthModulo(modulus)) => (position, attack, health % modulus),
            Some(StatsSwapped) => (position, health, attack),
            Some(AttackAtLeastOne) => (position, attack.max(1), health),
            Some(FirstMinionUnarmed) if is_first => (position, 0, health),
            Some(RefillKeepsOldAttack) if len == 0 && !is_first => {
                (position, table.rows[table.mover].slots[1].attack, health)
            }
            Some(AlwaysAppended) => (len + 1, attack, health),
            Some(AlwaysPrepended) => (1, attack, health),
            Some(Misplaced(slot)) if slot == position => (position - 1, attack, health),
            _ => (position, attack, health),
        };
        let born_in_turn = counts.turns;
        let new = Minion {
            attack,
            health,
            full_health: health,
            serial,
            born_in_turn,
            ..Minion::default()
        };
        if let Some(SummonRing(size)) = mistake {
            let everyone = table.rows.iter_mut().flat_map(|row| &mut row.slots[1..=row.len]);
            everyone.filter(|old| old.serial + size == serial).for_each(|old| *old = new);
        }

        let row = &mut table.rows[table.mover];
        let before = row.slots;
        row.insert(position, new);
        for slot in position + 1..=row.len {
            let moved = &mut row.slots[slot];
            match mistake {
                Some(Overwrites) => *moved = before[slot],
                Some(ShiftSmears) => *moved = before[position],
                Some(ShiftLeavesAttack) => moved.attack = before[slot].attack,
                Some(ShiftIntoLeavesAttack(at)) if at == slot => moved.attack = before[slot].attack,
                Some(ShiftLeavesHealth) => moved.health = before[slot].health,
                _ => {}
            }
        }
    }

    fn attack(&mut self, attacker: usize, defender: usize, mistake: Option<Mistake>) {
        let Simulator { fault, table, counts } = self;
        let (mover, enemy) = (table.mover, table.mover.opponent());
        let (attacker, defender) = match mistake {
            Some(AttackerOffByOne) => (attacker + 1, defender),
            Some(DefenderOffByOne) if defender > 0 => (attacker, defender + 1),
            Some(PositionsSwapped) if defender > 0 => (defender, attacker),
            Some(Taunt) if defender == 0 && table.rows[enemy].len > 0 => return,
            _ => (attacker, defender),
        };
        counts.attacks[mover] += 1;
        let striker = &mut table.rows[mover].slots[attacker];
        striker.attacks += 1;
        striker.attacks_this_turn += 1;
        let dealt = match mistake {
            Some(SummoningSickness) if striker.born_in_turn == counts.turns => return,
            Some(AttacksPerTurn(limit)) if striker.attacks_this_turn > limit => return,
            Some(AttacksPerMinion(limit)) if striker.attacks > limit => return,
            Some(AttackLimit(limit)) if fault.total(counts.attacks) > limit => return,
            Some(HarmlessAttacker(slot)) if slot == attacker => 0,
            Some(HealthIsDamage) => striker.health,
            _ => striker.attack,
        };
        if defender == 0 {
            match mistake {
                Some(HeroNotHit) => return,
                Some(HeroHitsBack) => striker.health -= 1,
                Some(HurtByOwnAttack) => striker.health -= dealt,
                _ => {}
            }
            table.heroes[if mistake == Some(OwnHeroHit) { mover } else { enemy }] -=
                i32::from(dealt);
            return;
        }

        let life = striker.health;
        let target = &mut table.rows[enemy].slots[defender];
        target.hits_taken += 1;
        let (dealt, taken) = match mistake {
            Some(HitsPerMinion(limit)) if target.hits_taken > limit => return,
            Some(NoRetaliation) => (dealt, 0),
            Some(DeadDoNotRetaliate) if dealt >= target.health => (dealt, 0),
            Some(DeadAttackerDealsNothing) if target.attack >= life => (0, target.attack),
            Some(HurtByOwnAttack) => (dealt, dealt),
            _ if fault.on(enemy) == Some(HarmlessDefender(defender)) => (dealt, 0),
            _ => (dealt, target.attack),
        };
        target.health = target.health.saturating_sub(dealt);
        if mistake == Some(OverkillHitsHero) {
            table.heroes[enemy] += i32::from(target.health.min(0));
        }
        table.rows[mover].slots[attacker].health = life.saturating_sub(taken);

        let dead = (self.is_dead(mover, attacker), self.is_dead(enemy, defender));
        if dead.0 && !(dead.1 && mistake == Some(OnlyDefenderDiesInTrade)) {
            self.bury(mover, attacker);
        }
        if dead.1 && !(dead.0 && mistake == Some(OnlyAttackerDiesInTrade)) {
            let slot = if mistake == Some(AttackersSlotRemoved) { attacker } else { defender };
            self.bury(enemy, slot);
        }
    }

    fn is_dead(&self, owner: Player, position: usize) -> bool {
        let health = self.table.rows[owner].slots[position].health;
        match self.fault.on(owner) {
            Some(DiesOnlyAtZero) => health == 0,
            Some(DiesOnlyBelowZero) => health < 0,
            Some(DiesAtOne) => health <= 1,
            Some(Undying(slot)) if slot == position => false,
            Some(DeathPool(size)) if self.fault.total(self.counts.deaths) >= size => false,
            _ => health <= 0,
        }
    }

    fn bury(&mut self, owner: Player, position: usize) {
        self.counts.deaths[owner] += 1;
        let mistake = self.fault.on(owner);
        let row = &mut self.table.rows[owner];
        if mistake == Some(FirstDeathIgnored) && self.counts.deaths[owner] == 1 {
            return;
        }
        let before = *row;
        let position = match mistake {
            Some(LastSlotRemoved) => row.len,
            Some(FirstOfEqualAttackRemoved) => (1..position)
                .find(|&slot| row.slots[slot].attack == row.slots[position].attack)
                .unwrap_or(position),
            _ => position,
        };
        row.remove(position);
        for slot in position..=row.len {
            let moved = &mut row.slots[slot];
            match mistake {
                Some(LastFillsGap) if slot == position => *moved = before.slots[before.len],
                Some(LastFillsGap) => *moved = before.slots[slot],
                Some(CloseLeavesAttack) => moved.attack = before.slots[slot].attack,
                Some(CloseLeavesHealth) => moved.health = before.slots[slot].health,
                _ => {}
            }
        }
        if mistake == Some(LastSlotNotCleared) && before.len == MAX_MINIONS {
            row.len = MAX_MINIONS;
        }
    }
}

fn leading(mut number: i16, digits: u32) -> i16 {
    while number >= 10_i16.pow(digits) {
        number /= 10;
    }
    number
}
