//! A position as the numbers that the evaluation weighs.
//!
//! The mover is taken to have finished its turn, so the two sides' numbers have separate weights:
//! the waiting player's minions strike first.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, mask16x16};
use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{CardId, Format, Grants, Keywords, MinionLanes, State};
use stoker_engine::{Game, Player};

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident),* $(,)?) => {
        /// A number about one side. `XToN` is X, but at most N: together those make a [`Curve`].
        #[derive(Clone, Copy)]
        pub enum Term { $($(#[$doc])* $term),* }
        pub const TERMS: &[&str] = &[$(stringify!($term)),*];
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
/// Keeps the weighted sum over one minion within 16 bits.
pub const LARGEST_STAT: i16 = 40;
/// The lanes of one side.
const SIDE: usize = 8;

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
    pub fn of_lane(lane: usize) -> Role {
        if lane < SIDE { Role::Mover } else { Role::Waiter }
    }

    #[inline(always)]
    fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    #[inline(always)]
    pub fn add(self, scale: &mut impl Scale, term: Term, amount: i32) {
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
    fn add_hand(&mut self, state: &State, player: Player, role: Role) {
        hand(state, player, role, self);
    }

    /// An amount for each minion, in the lanes of [`MinionLanes`].
    #[inline(always)]
    fn add_lanes<S: Simd>(&mut self, term: Term, amounts: i16x16<S>) {
        for (lane, &amount) in amounts.as_slice().iter().enumerate().filter(|it| *it.1 != 0) {
            Role::of_lane(lane).add(self, term, amount.into());
        }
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
pub fn describe<S: Simd>(simd: S, state: &State, scale: &mut impl Scale) {
    let mover = side(state, state.mover(), Role::Mover, scale);
    let waiter = side(state, state.mover().opponent(), Role::Waiter, scale);
    let lanes = state.minion_lanes();
    let counted = lasting_minions(&lanes, state.format(), scale);
    let Forces { damage, strength, taunt_health, health, prize } =
        minions(simd, &lanes, counted, scale);

    let (damage, taunt_health, strength) = (damage.split(), taunt_health.split(), strength.split());
    let threat = |damage: i16x8<S>, taunt_health: i16x8<S>| (damage - taunt_health).reduce_sum();
    threats(mover.weapon + threat(damage.0, taunt_health.1), waiter.life, Role::Mover, scale);
    threats(waiter.weapon + threat(damage.1, taunt_health.0), mover.life, Role::Waiter, scale);

    let blows_on_mover = i16x8::splat(simd, strength.1.reduce_max().max(waiter.weapon));
    let blows_on_waiter = i16x8::splat(simd, strength.0.reduce_max().max(mover.weapon));
    let dies = health.min(8).simd_le(blows_on_mover.combine(blows_on_waiter));
    let prizes = dies.select(prize, i16x16::splat(simd, 0)).split();
    Role::Mover.add(scale, Term::BestKill, prizes.1.reduce_max().into());
    Role::Waiter.add(scale, Term::BestKill, prizes.0.reduce_max().into());
}

/// Puts a hand on the scale card by card.
#[inline(always)]
pub fn hand(state: &State, player: Player, role: Role, scale: &mut impl Scale) {
    let mut held = 0;
    for card in state.hand(player) {
        scale.add_card(Zone::Held, card, role.sign());
        held += u8::from(card != CardId::TheCoin);
    }
    scale.add_curve(role, Curve::Hand, held);
}

struct Hero {
    life: i32,
    /// Its weapon's Attack.
    weapon: i16,
}

/// All but the minions.
#[inline(always)]
fn side(state: &State, player: Player, role: Role, scale: &mut impl Scale) -> Hero {
    let life = state.life(player);
    role.add(scale, Term::Side, 1);
    role.add(scale, Term::Unmoved, (state.crystals(player) == 0).into());
    role.add(scale, Term::Crystals, state.crystals(player).into());
    role.add(scale, Term::Overload, state.overload(player).into());
    role.add(scale, Term::Jaraxxus, (state.power(player) == CardId::Inferno).into());
    scale.add_curve(role, Curve::Life, life.clamp(0, 255) as u8);
    scale.add_curve(role, Curve::Deck, state.deck_len(player) as u8);

    scale.add_hand(state, player, role);
    for card in state.secrets(player) {
        scale.add_card(Zone::InPlay, card, role.sign());
        role.add(scale, Term::Secrets, 1);
    }
    let Some((attack, durability)) = state.weapon(player) else { return Hero { life, weapon: 0 } };
    let attack = attack.min(LARGEST_STAT.into());
    role.add(scale, Term::WeaponAttack, attack);
    role.add(scale, Term::WeaponDamage, attack * durability.min(4));
    Hero { life, weapon: attack as i16 }
}

/// The minions that will still serve their side in the next turn. Their texts go on the scale.
#[inline(always)]
fn lasting_minions(minions: &MinionLanes<'_>, format: &Format, scale: &mut impl Scale) -> u16 {
    let mut lasting = minions.unborrowed();
    for lane in lanes(lasting & minions.may_have_grants()) {
        match granted_deathrattles(minions.grants(lane), format) {
            Some(count) => Role::of_lane(lane).add(scale, Term::Deathrattles, count),
            None => lasting &= !(1 << lane),
        }
    }
    for lane in lanes(lasting & !minions.silenced()) {
        scale.add_card(Zone::InPlay, minions.card(lane), Role::of_lane(lane).sign());
    }
    let [own, enemy] = lasting.to_le_bytes();
    scale.add_curve(Role::Mover, Curve::Minions, own.count_ones() as u8);
    scale.add_curve(Role::Waiter, Curve::Minions, enemy.count_ones() as u8);
    lasting
}

#[inline(always)]
fn lanes(set: u16) -> impl Iterator<Item = usize> {
    let mut left = u32::from(set);
    std::iter::from_fn(move || {
        let lane = (left != 0).then(|| left.trailing_zeros() as usize);
        left &= left.wrapping_sub(1);
        lane
    })
}

/// What each minion can do in its next turn, and what its side stands to lose with it.
struct Forces<S: Simd> {
    /// Of all its attacks.
    damage: i16x16<S>,
    /// Of one attack.
    strength: i16x16<S>,
    taunt_health: i16x16<S>,
    health: i16x16<S>,
    /// Its Attack and health, if one hit can kill it.
    prize: i16x16<S>,
}

#[inline(always)]
fn minions<S: Simd>(
    simd: S,
    minions: &MinionLanes<'_>,
    counted: u16,
    scale: &mut impl Scale,
) -> Forces<S> {
    use Term::*;
    let [attack, health, max_health] = minions.stats(simd);
    let wounds = only(counted, (max_health - health).min(8));
    let one = only(counted, i16x16::splat(simd, 1));
    let attack = only(counted, attack.max(0).min(LARGEST_STAT));
    let health = only(counted, health.max(1).min(LARGEST_STAT));
    for (term, most) in [(AttackTo1, 1), (AttackTo3, 3), (AttackTo6, 6), (Attack, 15)] {
        scale.add_lanes(term, attack.min(most));
    }
    for (term, most) in [(HealthTo2, 2), (HealthTo4, 4), (HealthTo7, 7), (Health, 15)] {
        scale.add_lanes(term, health.min(most));
    }
    scale.add_lanes(Balance, attack.min(15).min(health));
    scale.add_lanes(Wounds, wounds);

    let (taunt, shield) = (minions.with(Keywords::TAUNT), minions.with(Keywords::DIVINE_SHIELD));
    let (frozen, idle) = (minions.with(Keywords::FROZEN), minions.with(Keywords::CANT_ATTACK));
    let stealth = minions.with(Keywords::STEALTH);
    let more_damage = only(minions.with(Keywords::WINDFURY), attack)
        .max(only(minions.with(Keywords::MEGA_WINDFURY), attack * 3));
    scale.add_lanes(Taunts, only(taunt, one));
    scale.add_lanes(TauntHealth, only(taunt, health));
    scale.add_lanes(Shields, only(shield, one));
    scale.add_lanes(ShieldedAttack, only(shield, attack));
    scale.add_lanes(WindfuryAttack, more_damage);
    scale.add_lanes(StealthAttack, only(stealth, attack));
    scale.add_lanes(FrozenAttack, only(frozen, attack));
    scale.add_lanes(IdleAttack, only(idle, attack));
    Forces {
        damage: only(!(frozen | idle), attack + more_damage),
        strength: only(!(frozen | idle), attack),
        taunt_health: only(taunt, health + only(shield, one + one)),
        health,
        prize: only(!(shield | stealth), attack + health),
    }
}

/// With 0 in all other lanes.
#[inline(always)]
fn only<S: Simd>(set: u16, amounts: i16x16<S>) -> i16x16<S> {
    let simd = amounts.simd;
    mask16x16::from_bitmask(simd, set.into()).select(amounts, i16x16::splat(simd, 0))
}

/// `damage` is what is left for the enemy hero once its Taunt minions are dead.
#[inline(always)]
fn threats(damage: i16, enemy_life: i32, role: Role, scale: &mut impl Scale) {
    let (threat, life) = (i32::from(damage.max(0)), enemy_life.max(1));
    role.add(scale, Term::Threat, threat.min(20));
    role.add(scale, Term::Pressure, (8 * threat / life).min(8));
    role.add(scale, Term::Lethal, (threat >= life).into());
    role.add(scale, Term::LethalWith3, (threat + 3 >= life).into());
    role.add(scale, Term::LethalWith6, (threat + 6 >= life).into());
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
