//! Crowded positions over one theme.

use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{
    Boons, CardId, Format, Grant, HandCard, Position, Secret, Side, limits,
};
use stoker_engine::{Player, Rng};

use super::alter::{self, MODEST};
use super::decks::any_classes;
use super::{Pool, Theme, amended, later};

/// The most cards in any zone of a full-sized set-up.
pub(crate) const CROWDED: u32 = limits::HAND as u32;

/// A position in the plain syntax, with at most `crowd` cards in each zone.
pub(crate) fn set_up(theme: &Theme, pool: &Pool, crowd: u32, rng: &mut Rng) -> Position {
    let mut position = pool.format().position(any_classes(pool, rng));
    for side in &mut position.sides {
        fill(side, pool.format(), theme, crowd, rng);
    }
    position
}

fn fill(side: &mut Side, format: &Format, theme: &Theme, crowd: u32, rng: &mut Rng) {
    let size = |limit: usize, rng: &mut Rng| {
        let most = crowd.min(limit as u32);
        match rng.below(10) {
            0 => 0,
            1 => most,
            2 => most.saturating_sub(1),
            _ => rng.between(1, most),
        }
    };
    side.hand = (0..size(limits::HAND, rng)).map(|_| HandCard::new(theme.card(rng))).collect();
    let long_deck = crowd == CROWDED && rng.one_in(8);
    let deck = if long_deck { rng.between(20, limits::SET_UP_DECK as u32) } else { size(10, rng) };
    side.deck = (0..deck).map(|_| theme.card(rng)).collect();
    for _ in 0..size(limits::BOARD, rng) {
        let Some(&card) = rng.choose(&theme.minions) else { break };
        let mut minion = format.card(card).minion();
        if rng.one_in(3) {
            minion.damage = rng.below(minion.max_health as u32) as i32;
        }
        side.board.push(minion);
    }
    side.weapon =
        rng.choose(&theme.weapons).filter(|_| rng.one_in(2)).map(|&it| format.card(it).weapon());
    for &card in &theme.secrets {
        let fits =
            side.secrets.len() < limits::SECRETS && side.secrets.iter().all(|it| it.card != card);
        if fits && !rng.one_in(3) {
            side.secrets.push(Secret::new(card));
        }
    }
    rng.shuffle(&mut side.secrets);

    let health = match rng.below(6) {
        0 => rng.between(1, 6),
        1 | 2 => rng.between(7, 29),
        _ => u32::MAX,
    };
    side.hero.health = health.min(side.hero.max_health as u32) as i32;
    if rng.one_in(4) {
        side.hero.armor = rng.between(1, 10) as i32;
    }
    if rng.one_in(6) {
        side.crystals = rng.below(limits::MANA.into()) as u8;
        side.mana = side.crystals;
    }
}

/// How large the numbers of a dense position get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    Modest,
    Extreme,
}

/// A position with enchantments, grants and the other facts of a game under way.
///
/// Each run uses only some kinds of change, so that it has many of each.
pub(crate) fn dense(theme: &Theme, pool: &Pool, scale: Scale, rng: &mut Rng) -> Position {
    let mut position = set_up(theme, pool, CROWDED, rng);
    let byte = |rng: &mut Rng| rng.below(256) as u8;
    let value = |rng: &mut Rng| match scale {
        Scale::Extreme if rng.one_in(2) => rng.between(MODEST.into(), 255) as u8,
        _ => rng.below(MODEST.into()) as u8,
    };
    let mut kinds: Vec<u8> = (0..rng.between(1, 8)).map(|_| byte(rng)).collect();
    if scale == Scale::Extreme {
        kinds.extend(alter::MINION_STATS);
    }
    let (changes, shuffled, cheap) = (rng.below(5), rng.one_in(2), rng.one_in(3));
    for side in &mut position.sides {
        for minion in &mut side.board {
            for _ in 0..rng.between(0, changes) {
                let what = rng.choose(&kinds).map_or(0, |kind| kind % 128) | byte(rng) & 128;
                alter::alter_minion(minion, what, value(rng));
            }
        }
        for _ in 0..rng.between(0, changes + 1) {
            alter::alter_side(side, pool.format(), byte(rng), value(rng));
        }
        if shuffled {
            orders(side).for_each(|order| *order = byte(rng));
        }
        if cheap {
            side.hand.iter_mut().for_each(|held| held.cost_change = -3);
        }
    }
    position.mover = Player::BOTH[rng.below(2) as usize];
    for _ in 0..rng.below(3) {
        alter::alter_turn(&mut position, byte(rng), value(rng));
    }
    // In play only Shadow Madness borrows, which is too rare for it to meet much else.
    if rng.one_in(8) {
        let row = &mut position.sides[position.mover].board;
        row.iter_mut().for_each(|minion| minion.borrowed |= rng.one_in(2));
    }
    alter::reconcile(&mut position);
    // Now and then a minion lives by an aura alone.
    if !rng.one_in(4) || Reference::new(&position).is_err() {
        alter::revive(&mut position);
    }
    amended::repair(&mut position);
    amended::adorn(&mut position, pool, rng);
    later::adorn(&mut position, pool, rng);
    position
}

/// Puts some kinds of number within a few steps of their bounds, on every card that has them.
pub(crate) fn to_the_brink(position: &mut Position, rng: &mut Rng) {
    let [attack, health, gifts, armor, fatigue, blade] = [(); 6].map(|()| rng.one_in(2));
    let reach = 2 << rng.below(3);
    let mut near = |wanted: bool, bound: i32| wanted.then(|| bound - rng.below(reach) as i32);
    for side in &mut position.sides {
        for minion in &mut side.board {
            if let Some(attack) = near(attack, limits::STAT - 2) {
                (minion.attack, minion.lasting_attack) = (attack, attack);
            }
            minion.max_health = near(health, limits::STAT - 2).unwrap_or(minion.max_health);
            let spell_damage = near(gifts, limits::GRANTED_SPELL_DAMAGE.into());
            minion.spell_damage = spell_damage.map_or(minion.spell_damage, |it| it as u8);
            for (&grant, caster) in Grant::ALL.iter().zip(Player::BOTH.into_iter().cycle()) {
                for _ in 0..near(gifts, limits::GRANTS.into()).unwrap_or(0) {
                    minion.grants = minion.grants.with(grant, caster).unwrap_or(minion.grants);
                }
            }
        }
        side.hero.armor = near(armor, limits::STAT).unwrap_or(side.hero.armor);
        side.fatigue = near(fatigue, limits::STAT).unwrap_or(side.fatigue);
        if let Some(weapon) = &mut side.weapon {
            weapon.attack = near(blade, limits::STAT).unwrap_or(weapon.attack);
            weapon.durability = near(blade, limits::STAT).unwrap_or(weapon.durability);
        }
    }
}

/// Fills every zone and grants each minion a trigger, so that lists reach their capacity.
pub(crate) fn to_capacity(position: &mut Position, theme: &Theme, pool: &Pool, rng: &mut Rng) {
    let format = pool.format();
    let mut secrets: Vec<_> =
        pool.cards().iter().filter(|&&it| format.card(it).is_secret()).collect();
    for (side, caster) in position.sides.iter_mut().zip(Player::BOTH) {
        side.hand.resize_with(limits::HAND, || HandCard::new(theme.card(rng)));
        side.deck.resize_with(limits::SET_UP_DECK, || theme.card(rng));
        let missing = side.board.len()..limits::BOARD;
        side.board.extend(
            missing.filter_map(|_| rng.choose(&theme.minions)).map(|&it| format.card(it).minion()),
        );
        for minion in &mut side.board {
            let more = rng.choose(Grant::ALL).and_then(|&grant| minion.grants.with(grant, caster));
            minion.grants = more.unwrap_or(minion.grants);
        }
        rng.shuffle(&mut secrets);
        side.secrets = secrets.iter().take(limits::SECRETS).map(|&&it| Secret::new(it)).collect();
    }
}

/// The ranks in the order of play of a side's cards.
pub(crate) fn orders(side: &mut Side) -> impl Iterator<Item = &mut u8> {
    let minions = side.board.iter_mut().map(|minion| &mut minion.order);
    let weapon = side.weapon.iter_mut().map(|weapon| &mut weapon.order);
    minions.chain(weapon).chain(side.secrets.iter_mut().map(|secret| &mut secret.order))
}

/// Cards that feed each other, for turns of hundreds of moves and for runaway chains: a known
/// combo, or amended or later cards, which may hide a new one.
fn combo(pool: &Pool, rng: &mut Rng) -> Vec<CardId> {
    if let Some(first) = amended::favourite(pool, rng) {
        return [first].into_iter().chain(amended::favourite(pool, rng)).collect();
    }
    if !pool.later().is_empty() && rng.one_in(2) {
        return (0..3).filter_map(|_| rng.choose(pool.later()).copied()).collect();
    }
    let known: Vec<_> =
        include_str!("combos.txt").lines().filter(|it| !it.starts_with('#')).collect();
    let slugs = rng.choose(&known).copied().unwrap_or_default().split(' ');
    slugs.filter_map(CardId::from_slug).collect()
}

/// A dense position in which cards keep coming, and heroes and minions outlast them.
pub(crate) fn marathon(pool: &Pool, rng: &mut Rng) -> Position {
    let engine = combo(pool, rng);
    let theme = Theme::around(&engine, rng.below(4), pool, rng);
    let mut position = dense(&theme, pool, Scale::Modest, rng);
    for side in &mut position.sides {
        let lasting = engine.iter().filter(|card| theme.minions.contains(card));
        side.board.splice(..0, lasting.map(|&card| pool.format().card(card).minion()));
        side.board.truncate(rng.between(engine.len() as u32, limits::BOARD as u32) as usize);
        if !rng.one_in(3) {
            side.board.iter_mut().for_each(|minion| minion.max_health += 1_000);
        }
        // A loop of 1-point hits then ends within a few triggers of the bound.
        let near_bound = limits::TRIGGERS - 4 + rng.below(8);
        let health = *rng.choose(&[200, near_bound as i32, limits::STAT]).unwrap_or(&1);
        (side.hero.health, side.hero.max_health) = (health, health);
        side.boons |= Boons::FREE_SPELLS;
        side.deck.resize_with(limits::SET_UP_DECK, || theme.card(rng));
    }
    alter::revive(&mut position);
    amended::repair(&mut position);
    position
}
