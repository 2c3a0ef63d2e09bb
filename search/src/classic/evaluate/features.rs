//! A position as the numbers that the evaluation weighs.
//!
//! The mover is taken to have finished its turn, so the two sides' numbers have separate weights:
//! the waiting player's minions strike first.

use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{CardId, Character, Format, Grants, Keywords, State};
use stoker_engine::{Game, Player};

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident),* $(,)?) => {
        /// A number about one side. `XToN` is X, but at most N: together those make a [`Curve`].
        #[derive(Clone, Copy)]
        enum Term { $($(#[$doc])* $term),* }
        const TERMS: &[&str] = &[$(stringify!($term)),*];
    };
}

terms! {
    Side,
    /// Whether it has had no turn yet.
    Unmoved,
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
const WEIGHED_KEYWORDS: Keywords = Keywords::TAUNT
    .union(Keywords::DIVINE_SHIELD)
    .union(Keywords::WINDFURY)
    .union(Keywords::MEGA_WINDFURY)
    .union(Keywords::STEALTH)
    .union(Keywords::FROZEN)
    .union(Keywords::CANT_ATTACK);

/// The features' names, in the order of their numbers.
pub fn names() -> impl Iterator<Item = String> {
    let terms = |role| TERMS.iter().map(move |term| format!("{role} {term}"));
    let cards = |zone| CardId::ALL.iter().map(move |card| format!("{zone} {card}"));
    terms("mover").chain(terms("waiter")).chain(cards("held")).chain(cards("in-play"))
}

/// Whose numbers they are.
#[derive(Clone, Copy)]
pub enum Role {
    Mover,
    Waiter,
}

impl Role {
    #[inline(always)]
    fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    #[inline(always)]
    fn add(self, scale: &mut impl Scale, term: Term, amount: i32) {
        scale.add(self as usize * TERMS.len() + term as usize, self.sign() * amount);
    }
}

/// Where a card is. In each place, each `classic` card has a feature of its own.
#[derive(Clone, Copy)]
pub enum Zone {
    Held,
    InPlay,
}

impl Zone {
    /// The feature of a `classic` card.
    #[inline(always)]
    pub fn feature(self, card: CardId) -> usize {
        [HELD, IN_PLAY][self as usize] + card as usize
    }
}

/// Terms that all follow from one byte, so that their weighted sum can be kept in a table.
#[derive(Clone, Copy)]
pub enum Curve {
    Life,
    Hand,
    Deck,
    Minions,
    /// A minion's Attack in the upper four bits, and its health in the lower.
    Stats,
}

impl Curve {
    /// Adds the terms one by one.
    #[inline(always)]
    pub fn spell_out(self, role: Role, point: u8, scale: &mut impl Scale) {
        use Term::*;
        let mut bend = |amount: u8, bends: &[(Term, u8)]| {
            bends.iter().for_each(|&(term, most)| role.add(scale, term, amount.min(most).into()));
        };
        match self {
            Curve::Life => {
                bend(point, &[(LifeTo4, 4), (LifeTo8, 8), (LifeTo14, 14)]);
                bend(point, &[(LifeTo22, 22), (LifeTo32, 32), (LifeTo60, 60)]);
            }
            Curve::Hand => {
                bend(point, &[(HandTo1, 1), (HandTo3, 3), (HandTo5, 5), (HandTo8, 8), (Hand, 10)]);
            }
            Curve::Deck => bend(point, &[(DeckTo2, 2), (DeckTo6, 6), (DeckTo12, 12)]),
            Curve::Minions => bend(point, &[(MinionsTo1, 1), (MinionsTo3, 3), (Minions, 7)]),
            Curve::Stats => {
                let (attack, health) = (point >> 4, point & 15);
                bend(attack, &[(AttackTo1, 1), (AttackTo3, 3), (AttackTo6, 6), (Attack, 15)]);
                bend(health, &[(HealthTo2, 2), (HealthTo4, 4), (HealthTo7, 7), (Health, 15)]);
                bend(attack, &[(Balance, health)]);
            }
        }
    }
}

/// Receives features by number, each with an amount that counts for the mover. One may come twice.
pub trait Scale: Sized {
    fn add(&mut self, feature: usize, amount: i32);

    #[inline(always)]
    fn add_curve(&mut self, role: Role, curve: Curve, point: u8) {
        curve.spell_out(role, point, self);
    }

    #[inline(always)]
    fn add_card(&mut self, zone: Zone, card: CardId, amount: i32) {
        self.add(zone.feature(card), amount);
    }
}

impl<F: FnMut(usize, i32)> Scale for F {
    #[inline(always)]
    fn add(&mut self, feature: usize, amount: i32) {
        self(feature, amount);
    }
}

/// Puts a position on the scale.
#[inline(always)]
pub fn describe(state: &State, scale: &mut impl Scale) {
    let mover = side(state, state.mover(), Role::Mover, scale);
    let waiter = side(state, state.mover().opponent(), Role::Waiter, scale);
    threats(&mover, &waiter, Role::Mover, scale);
    threats(&waiter, &mover, Role::Waiter, scale);
}

/// What one side can do to the other in its next turn, and what it stands to lose.
#[derive(Default)]
struct Forces {
    life: i32,
    damage: i32,
    strongest: i32,
    taunt_health: i32,
    /// By health up to 8, the most Attack and health of a minion that one hit can kill.
    prizes: [u8; 8],
}

#[inline(always)]
fn side(state: &State, player: Player, role: Role, scale: &mut impl Scale) -> Forces {
    let life = state.hero(player).health + state.armor(player);
    let mut forces = Forces { life, ..Forces::default() };
    role.add(scale, Term::Side, 1);
    role.add(scale, Term::Unmoved, (state.crystals(player) == 0).into());
    role.add(scale, Term::Crystals, state.crystals(player).into());
    role.add(scale, Term::Overload, state.overload(player).into());
    role.add(scale, Term::Jaraxxus, (state.power(player) == CardId::Inferno).into());
    scale.add_curve(role, Curve::Life, life.clamp(0, 255) as u8);
    scale.add_curve(role, Curve::Deck, state.deck_len(player) as u8);

    let mut held = 0;
    for card in state.hand(player) {
        scale.add_card(Zone::Held, card, role.sign());
        held += u8::from(card != CardId::TheCoin);
    }
    scale.add_curve(role, Curve::Hand, held);
    for card in state.secrets(player) {
        scale.add_card(Zone::InPlay, card, role.sign());
        role.add(scale, Term::Secrets, 1);
    }
    if let Some((attack, durability)) = state.weapon(player) {
        let attack = attack.min(LARGEST_STAT);
        role.add(scale, Term::WeaponAttack, attack);
        role.add(scale, Term::WeaponDamage, attack * durability.min(4));
        (forces.damage, forces.strongest) = (attack, attack);
    }

    let mut minions = 0;
    for character in state.minions(player) {
        if character.borrowed {
            continue;
        }
        if character.grants != Grants::NONE {
            let Some(deathrattles) = granted_deathrattles(character.grants, state.format()) else {
                continue;
            };
            role.add(scale, Term::Deathrattles, deathrattles);
        }
        minion(&character, role, &mut forces, scale);
        minions += 1;
    }
    scale.add_curve(role, Curve::Minions, minions);
    forces
}

#[inline(always)]
fn minion(minion: &Character, role: Role, forces: &mut Forces, scale: &mut impl Scale) {
    let attack = (minion.attack - minion.fleeting_attack).clamp(0, LARGEST_STAT);
    let health = minion.health.clamp(1, LARGEST_STAT);
    scale.add_curve(role, Curve::Stats, (attack.min(15) << 4 | health.min(15)) as u8);
    role.add(scale, Term::Wounds, (minion.max_health - minion.health).min(8));
    scale.add_card(Zone::InPlay, minion.card, role.sign() * i32::from(!minion.silenced));

    let (mut damage, mut prize) = (attack, attack + health);
    if minion.keywords.intersects(WEIGHED_KEYWORDS) {
        let has = |keyword| i32::from(minion.keywords.contains(keyword));
        let (taunt, shield) = (has(Keywords::TAUNT), has(Keywords::DIVINE_SHIELD));
        let more_attacks = has(Keywords::WINDFURY).max(3 * has(Keywords::MEGA_WINDFURY));
        role.add(scale, Term::Taunts, taunt);
        role.add(scale, Term::TauntHealth, taunt * health);
        role.add(scale, Term::Shields, shield);
        role.add(scale, Term::ShieldedAttack, shield * attack);
        role.add(scale, Term::WindfuryAttack, more_attacks * attack);
        role.add(scale, Term::StealthAttack, has(Keywords::STEALTH) * attack);
        role.add(scale, Term::FrozenAttack, has(Keywords::FROZEN) * attack);
        role.add(scale, Term::IdleAttack, has(Keywords::CANT_ATTACK) * attack);
        forces.taunt_health += taunt * (health + 2 * shield);
        damage *= 1 - (has(Keywords::FROZEN) | has(Keywords::CANT_ATTACK));
        forces.damage += more_attacks * damage;
        prize *= 1 - (shield | has(Keywords::STEALTH));
    }
    forces.damage += damage;
    forces.strongest = forces.strongest.max(damage);
    let best = &mut forces.prizes[health.min(8) as usize - 1];
    *best = (*best).max(prize as u8);
}

#[inline(always)]
fn threats(own: &Forces, enemy: &Forces, role: Role, scale: &mut impl Scale) {
    let (threat, life) = ((own.damage - enemy.taunt_health).max(0), enemy.life.max(1));
    role.add(scale, Term::Threat, threat.min(20));
    role.add(scale, Term::Pressure, (8 * threat / life).min(8));
    role.add(scale, Term::Lethal, (threat >= life).into());
    role.add(scale, Term::LethalWith3, (threat + 3 >= life).into());
    role.add(scale, Term::LethalWith6, (threat + 6 >= life).into());
    let mut best_kill = 0;
    for (health, prize) in (1..9).zip(&enemy.prizes) {
        best_kill = best_kill.max(prize * u8::from(health <= own.strongest));
    }
    role.add(scale, Term::BestKill, best_kill.into());
}

/// How many granted deathrattles a minion has, or `None` if a grant will soon destroy it. A summon
/// that is due when the turn ends counts as one.
#[cold]
fn granted_deathrattles(grants: Grants, format: &Format) -> Option<i32> {
    grants.attached().try_fold(0, |count, (giver, _)| {
        let mechanics = format.card(giver).mechanics();
        let dooms = mechanics.contains(Mechanics::DESTROY | Mechanics::TURN_TRIGGER);
        let summons = mechanics.contains(Mechanics::SUMMON | Mechanics::TURN_TRIGGER);
        (!dooms).then(|| count + i32::from(summons || mechanics.contains(Mechanics::DEATHRATTLE)))
    })
}
