//! A position as the numbers that the evaluation weighs.
//!
//! The mover is taken to have finished its turn, so the two sides' numbers have separate weights:
//! the waiting player's minions strike first.

use stoker_engine::classic::{CardId, Character, Grant, Grants, Keywords, State};
use stoker_engine::{Game, Player};

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident),* $(,)?) => {
        /// A number about one side. `XToN` is X, but at most N: together those bend a line.
        #[derive(Clone, Copy)]
        enum Term { $($(#[$doc])* $term),* }
        const TERMS: &[&str] = &[$(stringify!($term)),*];
    };
}

terms! {
    Side,
    LifeTo4, LifeTo8, LifeTo14, LifeTo22, LifeTo32, LifeTo60,
    HandTo1, HandTo3, HandTo5, HandTo8, Hand,
    DeckTo2, DeckTo6, DeckTo12,
    Crystals,
    /// Crystals that Overload will lock.
    Overload,
    Secrets,
    WeaponAttack, WeaponDamage,
    Jaraxxus,
    MinionsTo1, MinionsTo3, Minions,
    AttackTo1, AttackTo3, AttackTo6, Attack,
    HealthTo2, HealthTo4, HealthTo7, Health,
    /// The lesser of a minion's Attack and health.
    Balance,
    Wounds,
    Taunts, TauntHealth,
    Shields, ShieldedAttack, WindfuryAttack, StealthAttack, FrozenAttack, IdleAttack,
    Deathrattles,
    /// The damage on the board beyond the health of the enemy's Taunt minions.
    Threat,
    /// That threat in eighths of the enemy's life.
    Pressure,
    /// Whether the threat is enough to win, or would be with three or six more damage.
    Lethal, LethalWith3, LethalWith6,
    /// The Attack and health of the best enemy minion that the strongest attacker kills.
    BestKill,
}

const CARDS: usize = CardId::ALL.len();
const HELD: usize = 2 * TERMS.len();
const IN_PLAY: usize = HELD + CARDS;
/// How many features there are.
pub const COUNT: usize = IN_PLAY + CARDS;
/// Keeps every sum far inside 32 bits.
const LARGEST_STAT: i32 = 40;

/// The features' names, in the order of their numbers.
pub fn names() -> impl Iterator<Item = String> {
    let terms = |role| TERMS.iter().map(move |term| format!("{role} {term}"));
    let cards = |zone| CardId::ALL.iter().map(move |card| format!("{zone} {card}"));
    terms("mover").chain(terms("waiter")).chain(cards("held")).chain(cards("in-play"))
}

/// Reports features by number, each with an amount that counts for the mover. One may come twice.
#[inline(always)]
pub fn describe(state: &State, mut report: impl FnMut(usize, i32)) {
    let mover = state.mover();
    let mut own = Reporter { report: &mut report, first: 0, sign: 1 };
    let own_forces = own.side(state, mover);
    let mut enemy = Reporter { report: &mut report, first: TERMS.len(), sign: -1 };
    let enemy_forces = enemy.side(state, mover.opponent());
    enemy.threats(&enemy_forces, &own_forces);
    Reporter { report: &mut report, first: 0, sign: 1 }.threats(&own_forces, &enemy_forces);
}

/// What one side can do to the other in its next turn.
#[derive(Default)]
struct Forces {
    life: i32,
    damage: i32,
    strongest: i32,
    taunt_health: i32,
    /// The most Attack and health of a minion that dies to a hit, by the least such hit.
    prizes: [u8; 8],
}

struct Reporter<F> {
    report: F,
    first: usize,
    sign: i32,
}

impl<F: FnMut(usize, i32)> Reporter<F> {
    #[inline(always)]
    fn term(&mut self, term: Term, amount: i32) {
        (self.report)(self.first + term as usize, self.sign * amount);
    }

    #[inline(always)]
    fn bent<const N: usize>(&mut self, amount: i32, bends: [(Term, i32); N]) {
        for (term, most) in bends {
            self.term(term, amount.min(most));
        }
    }

    #[inline(always)]
    fn card(&mut self, zone: usize, card: CardId) {
        (self.report)(zone + card as usize, self.sign);
    }

    #[inline(always)]
    fn side(&mut self, state: &State, player: Player) -> Forces {
        use Term::*;
        let life = state.hero(player).health + state.armor(player);
        let mut forces = Forces { life, ..Forces::default() };
        self.term(Side, 1);
        self.bent(life, [(LifeTo4, 4), (LifeTo8, 8), (LifeTo14, 14), (LifeTo22, 22)]);
        self.bent(life, [(LifeTo32, 32), (LifeTo60, 60)]);
        let held = state.hand(player).len() as i32;
        self.bent(held, [(HandTo1, 1), (HandTo3, 3), (HandTo5, 5), (HandTo8, 8), (Hand, 10)]);
        self.bent(state.deck_len(player) as i32, [(DeckTo2, 2), (DeckTo6, 6), (DeckTo12, 12)]);
        self.term(Crystals, state.crystals(player).into());
        self.term(Overload, state.overload(player).into());
        self.term(Secrets, state.secrets(player).count() as i32);
        self.term(Jaraxxus, (state.power(player) == CardId::Inferno).into());
        state.hand(player).for_each(|card| self.card(HELD, card));
        state.secrets(player).for_each(|card| self.card(IN_PLAY, card));
        if let Some((attack, durability)) = state.weapon(player) {
            let attack = attack.min(LARGEST_STAT);
            self.term(WeaponAttack, attack);
            self.term(WeaponDamage, attack * durability.min(4));
            (forces.damage, forces.strongest) = (attack, attack);
        }

        let mut minions = 0;
        for minion in state.minions(player).filter(|minion| !is_leaving(minion)) {
            self.minion(&minion, &mut forces);
            minions += 1;
        }
        self.bent(minions, [(MinionsTo1, 1), (MinionsTo3, 3), (Minions, 7)]);
        forces
    }

    #[inline(always)]
    fn minion(&mut self, minion: &Character, forces: &mut Forces) {
        use Term::*;
        let attack = (minion.attack - minion.fleeting_attack).clamp(0, LARGEST_STAT);
        let health = minion.health.clamp(1, LARGEST_STAT);
        let has = |keyword| i32::from(minion.keywords.contains(keyword));
        self.bent(attack, [(AttackTo1, 1), (AttackTo3, 3), (AttackTo6, 6), (Attack, 15)]);
        self.bent(health, [(HealthTo2, 2), (HealthTo4, 4), (HealthTo7, 7), (Health, 15)]);
        self.term(Balance, attack.min(health));
        self.term(Wounds, (minion.max_health - minion.health).min(8));
        if !minion.silenced {
            self.card(IN_PLAY, minion.card);
        }
        if minion.grants != Grants::NONE {
            let count = |grant| Player::BOTH.map(|by| i32::from(minion.grants.count(grant, by)));
            let counts = [Grant::AncestralSpirit, Grant::SoulOfTheForest].map(count);
            self.term(Deathrattles, counts.as_flattened().iter().sum());
        }

        let (taunt, shield) = (has(Keywords::TAUNT), has(Keywords::DIVINE_SHIELD));
        self.term(Taunts, taunt);
        self.term(TauntHealth, taunt * health);
        self.term(Shields, shield);
        self.term(ShieldedAttack, shield * attack);
        self.term(WindfuryAttack, has(Keywords::WINDFURY) * attack);
        self.term(StealthAttack, has(Keywords::STEALTH) * attack);
        self.term(FrozenAttack, has(Keywords::FROZEN) * attack);
        self.term(IdleAttack, has(Keywords::CANT_ATTACK) * attack);

        forces.taunt_health += taunt * (health + 2 * shield);
        if !minion.keywords.intersects(Keywords::FROZEN | Keywords::CANT_ATTACK) {
            forces.damage += attack << has(Keywords::WINDFURY);
            forces.strongest = forces.strongest.max(attack);
        }
        if !minion.keywords.intersects(Keywords::DIVINE_SHIELD | Keywords::STEALTH) {
            let prize = &mut forces.prizes[health.min(8) as usize - 1];
            *prize = (*prize).max((attack + health) as u8);
        }
    }

    #[inline(always)]
    fn threats(&mut self, own: &Forces, enemy: &Forces) {
        use Term::*;
        let (threat, life) = ((own.damage - enemy.taunt_health).max(0), enemy.life.max(1));
        self.term(Threat, threat.min(20));
        self.term(Pressure, (8 * threat / life).min(8));
        for (term, help) in [(Lethal, 0), (LethalWith3, 3), (LethalWith6, 6)] {
            self.term(term, (threat + help >= life).into());
        }
        let within_reach = (0..)
            .zip(enemy.prizes)
            .map(|(index, prize)| if index < own.strongest { prize } else { 0 });
        self.term(BestKill, within_reach.max().unwrap_or(0).into());
    }
}

/// Whether a minion is lost to its side before it can do much more.
#[inline(always)]
fn is_leaving(minion: &Character) -> bool {
    let fatal = |(grant, _)| {
        matches!(grant, Grant::Corruption | Grant::Nightmare | Grant::PowerOverwhelming)
    };
    minion.borrowed || (minion.grants != Grants::NONE && minion.grants.iter().any(fatal))
}
