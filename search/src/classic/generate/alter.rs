//! Small changes to a position, each named by two bytes: what to change, and to what.
//!
//! Random bytes and libFuzzer's bytes both reach every stored fact through these.

use stoker_engine::Player;
use stoker_engine::classic::limits::{self, STAT};
use stoker_engine::classic::{
    Boons, CardId, Format, Grant, HandCard, Keywords, Kind, Minion, Opening, Phase, Position,
    Secret, Side,
};

use super::pool::is_starting_card;

/// Values below this stand for small numbers, and the rest for numbers at the rules' bounds.
pub(crate) const MODEST: u8 = 160;

/// What [`alter_minion`] takes to change Attack, and to change health.
pub(super) const MINION_STATS: [u8; 2] = [2, 5];

/// A number for an Attack, a health or the like.
fn amount(value: u8) -> i32 {
    // The widths of machine words, the bound on triggers, and what doubles to the bound on stats.
    const EDGES: [i32; 8] = [130, 258, 2_003, STAT / 2 + 3, STAT - 6, STAT, STAT, STAT];
    match value.checked_sub(MODEST) {
        None => i32::from(value % 10),
        Some(high) => EDGES[usize::from(high % 8)] - i32::from(high / 8 % 6),
    }
}

/// A count of at most `limit`.
fn count(value: u8, limit: u8) -> u8 {
    if value < MODEST { (value % 4).min(limit) } else { limit.saturating_sub(value % 3) }
}

fn nth<T>(items: impl IntoIterator<Item = T>, value: u8) -> T {
    let mut items: Vec<T> = items.into_iter().collect();
    items.swap_remove(usize::from(value) % items.len())
}

pub(crate) fn alter_minion(minion: &mut Minion, what: u8, value: u8) {
    let caster = Player::BOTH[usize::from(what >> 7)];
    match what % 16 {
        0 => minion.damage = amount(value),
        1 => minion.damage = (minion.max_health - 1 - i32::from(value % 3)).max(0),
        2 | 3 => (minion.attack, minion.lasting_attack) = (amount(value), amount(value)),
        4 => minion.attack = STAT.min(minion.lasting_attack + amount(value)),
        5 | 6 => minion.max_health = amount(value),
        7..=9 => minion.keywords.toggle(nth(Keywords::all() - Keywords::MEGA_WINDFURY, value)),
        10 => (minion.silenced, minion.keywords) = (true, Keywords::empty()),
        11 | 12 => {
            let grant = *nth(Grant::ALL, value / 4);
            for _ in 0..count(value, limits::GRANTS).max(1) {
                minion.grants = minion.grants.with(grant, caster).unwrap_or(minion.grants);
            }
        }
        13 => minion.spell_damage = count(value, limits::GRANTED_SPELL_DAMAGE),
        14 => minion.order = value,
        _ => match value % 5 {
            0 => minion.concealed_by[caster] = true,
            1 => minion.new_arrival = true,
            2 => minion.borrowed = true,
            _ => minion.attacks_made = value % 3,
        },
    }
}

pub(crate) fn alter_side(side: &mut Side, format: &Format, what: u8, value: u8) {
    let hero = &mut side.hero;
    match what % 16 {
        0 => hero.health = amount(value).clamp(1, hero.max_health),
        1 => (hero.health, hero.max_health) = (amount(value).max(1), amount(value).max(1)),
        2 => hero.max_health = hero.health.max(amount(value)),
        3 => hero.armor = amount(value),
        4 => hero.attack = amount(value),
        5 => hero.keywords.toggle(nth([Keywords::FROZEN, Keywords::IMMUNE], value)),
        6 => hero.attacks_made = value % 3,
        7 => (side.crystals, side.mana) = (value % 11, value / 11 % 11),
        8 => side.overload = count(value, limits::MANA),
        9 => side.fatigue = amount(value),
        10 | 11 => side.boons.toggle(nth(Boons::all(), value)),
        12 => {
            // The order is part of what a seed means.
            let mut powers = replacements(format, Kind::HeroPower);
            powers[1..].reverse();
            side.power = nth(powers, value);
            if value.is_multiple_of(2) {
                *hero = format.card(nth(replacements(format, Kind::Hero), value / 2)).hero();
            }
        }
        13 => side.weapon.iter_mut().for_each(|weapon| weapon.attack = amount(value)),
        14 => side.weapon.iter_mut().for_each(|weapon| weapon.durability = amount(value).max(1)),
        _ => {
            if let Some(held) = side.hand.get_mut(usize::from(value / 6) % limits::HAND) {
                held.cost_change = (value % 6) as i8 - 3;
            }
        }
    }
}

/// The heroes or the powers that no class starts with. Every format has some.
fn replacements(format: &Format, kind: Kind) -> Vec<CardId> {
    let fits = |&card: &CardId| format.card(card).kind == kind && !is_starting_card(card);
    format.cards().iter().copied().filter(fits).collect()
}

pub(crate) fn alter_turn(position: &mut Position, what: u8, value: u8) {
    match what % 8 {
        0 => position.mover = position.mover.opponent(),
        1 => position.turn = 1 + value % (limits::DRAWN_TURN - 1),
        2 => position.turn = limits::DRAWN_TURN - 1 - value % 4,
        3 if value == u8::MAX || value == MODEST => position.cards_played = u16::MAX - 1,
        3 => position.cards_played = amount(value) as u16,
        4 => position.minion_played = true,
        5 => position.power_used = true,
        6 => position.headcracks = count(value, limits::HAND as u8),
        _ => position.phase = Phase::Tracking,
    }
}

/// Makes the mulligans due, and clears away what the rules allow only after them.
pub(crate) fn before_mulligans(position: &mut Position) {
    let mut fresh = position.format.position(position.sides.each_ref().map(|side| side.class));
    (fresh.phase, fresh.mover) = (Phase::Mulligan, position.mover);
    let old = std::mem::replace(position, fresh).sides;
    for ((side, old), size) in position.sides.iter_mut().zip(old).zip(Opening::HAND_SIZES) {
        (side.hand, side.deck, side.power) = (old.hand, old.deck, old.power);
        (side.crystals, side.mana, side.overload) = (old.crystals, old.mana, old.overload);
        side.hand.resize(size, HandCard::new(CardId::Wisp));
        side.deck.resize(side.deck.len().max(size), CardId::Wisp);
    }
}

/// Undoes what the mover and the phase rule out. A minion may still lack health.
pub(crate) fn reconcile(position: &mut Position) {
    let waiting = &mut position.sides[position.mover.opponent()];
    waiting.hero.attack = 0;
    waiting.board.iter_mut().for_each(|minion| minion.borrowed = false);
    if position.phase == Phase::Tracking && position.sides[position.mover].deck.is_empty() {
        position.phase = Phase::Main;
    }
}

/// Gives every minion at least 1 health without any aura.
pub(crate) fn revive(position: &mut Position) {
    for minion in position.sides.iter_mut().flat_map(|side| &mut side.board) {
        minion.max_health = minion.max_health.max(1);
        minion.damage = minion.damage.min(minion.max_health - 1);
    }
}

/// Puts one fact just out of range, or a card in a zone that may not suit it.
pub(crate) fn corrupt(position: &mut Position, what: u8, value: u8) {
    let format = &position.format;
    let card = format.cards()[usize::from(value) * format.cards().len() / 256];
    let wild = nth([-1, 0, STAT + 1, i32::MAX, i32::MIN], value);
    let side = &mut position.sides[usize::from(what >> 7)];
    match what % 12 {
        0 => side.board.push(format.card(card).minion()),
        1 => side.deck.push(card),
        2 => side.secrets.push(Secret::new(card)),
        3 => side.power = card,
        4 => side.hero.health = wild,
        5 => side.hero.armor = wild,
        6 => side.mana = value,
        7 => side.board.iter_mut().for_each(|minion| minion.max_health = wild),
        8 => side.board.iter_mut().for_each(|minion| minion.damage = minion.max_health),
        9 => side.board.iter_mut().for_each(|minion| {
            // Attack may be negative, so too little of it lies past the lower bound.
            minion.attack = if wild < minion.lasting_attack { wild.min(-STAT - 1) } else { wild };
        }),
        10 => position.turn = value,
        _ => position.phase = Phase::Mulligan,
    }
}
